"""Builds the wheel with everything under `kernel_geometry`, and its imports rewritten to suit."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "kernel_geometry"


def nested(source: str, names: list[str]) -> str:
    module = rf"(?P<module>(?P<top>{'|'.join(names)})(?:\.\w+)*)"
    for before, after in (
        (rf"(from|import) {module} (?P<word>import|as) ", rf"\1\2 {PACKAGE}.\g<module> \g<word> "),
        (rf"import {module}$", rf"\1import {PACKAGE}.\g<module>; from {PACKAGE} import \g<top>"),
    ):
        source = re.sub(f"^( *){before}", after, source, flags=re.MULTILINE)
    return source


class Nesting(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._copy = TemporaryDirectory()
        if version == "editable":
            return
        root, copy = Path(self.root), Path(self._copy.name)
        without = shutil.ignore_patterns("__pycache__")
        shutil.copytree(root / PACKAGE, copy, ignore=without, dirs_exist_ok=True)
        for part in self.config["parts"]:
            if (root / part).is_dir():
                shutil.copytree(root / part, copy / part, ignore=without)
            else:
                shutil.copy(root / part, copy)
        for folder in self.config["left-out"]:
            shutil.rmtree(copy / folder)
        (copy / "py.typed").touch()
        names = [Path(part).stem for part in self.config["parts"]]
        for path in copy.rglob("*.py"):
            path.write_text(nested(path.read_text("utf-8"), names), "utf-8")
        build_data["force_include"][str(copy)] = PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copy.cleanup()
