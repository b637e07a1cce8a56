"""Builds the wheel with everything under `kernel_geometry`, and its imports rewritten to suit."""

import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = "kernel_geometry"


class Nesting(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._copy = TemporaryDirectory()
        if version == "editable":
            return
        root, copy = Path(self.root), Path(self._copy.name)
        for part in self.config["parts"]:
            if (root / part).is_dir():
                without = shutil.ignore_patterns("__pycache__", "secrets.toml")
                shutil.copytree(root / part, copy / part, ignore=without)
            else:
                shutil.copy(root / part, copy)
        shutil.copy(root / f"{PACKAGE}.py", copy / "__init__.py")
        (copy / "py.typed").touch()
        names = "|".join(re.escape(Path(part).stem) for part in self.config["parts"])
        imports = re.compile(rf"^( *from )(?=(?:{names})(?:\.\w+)* import )", re.MULTILINE)
        for path in copy.rglob("*.py"):
            path.write_text(imports.sub(rf"\1{PACKAGE}.", path.read_text("utf-8")), "utf-8")
        build_data["force_include"][str(copy)] = PACKAGE

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._copy.cleanup()
