"""Importing a module only defines names, so a program that uses it keeps its own settings."""

import ast
import re
import tomllib

import pytest

from tools.harness.driving import ROOT
from tools.hatch_build import nested

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
# A fork server can only be told what to import, so this one module is there for its effect.
FOR_THE_FORK_SERVER = ROOT / "ui/server/frozen_imports.py"


def actions(source):
    """The lines at the top level that call something for its effect, or assign into an object."""
    found = []
    for statement in ast.parse(source).body:
        guarded = isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)
        if guarded or isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(statement):
            called = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
            part = isinstance(node, ast.Attribute | ast.Subscript)
            if called or (part and not isinstance(node.ctx, ast.Load)):
                found.append(node.lineno)
    return found


def test_an_action_is_noticed():
    assert actions("import os\nos.umask(0)\nos.environ['A'] = ''\nB = os.getcwd()") == [2, 3]


@pytest.mark.parametrize("package", PROJECT["tool"]["importlinter"]["root_packages"])
def test_no_import_changes_global_state(package):
    sources = {path: path.read_text("utf-8") for path in (ROOT / package).rglob("*.py")}
    sources.pop(FOR_THE_FORK_SERVER, None)
    imports = re.compile(rf"^\s*(from|import) .*{FOR_THE_FORK_SERVER.stem}", re.MULTILINE)
    assert [path for path, source in sources.items() if imports.search(source)] == []
    found = {path: actions(source) for path, source in sources.items()}
    assert found
    assert {path: lines for path, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    ("written", "built"),
    [
        ("from ui import live", "from kernel_geometry.ui import live"),
        ("    from ui.live import a", "    from kernel_geometry.ui.live import a"),
        ("import ui.live as a", "import kernel_geometry.ui.live as a"),
        ("import ui.live", "import kernel_geometry.ui.live; from kernel_geometry import ui"),
        ("from uid import ui", "from uid import ui"),
    ],
)
def test_the_wheel_nests_each_form_of_import(written, built):
    assert nested(written, ["ui"]) == built
