"""The notebooks that are shipped, got as the manual says and run against the wheel."""

import re
import shlex
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tools.harness.driving import ROOT

pytestmark = pytest.mark.slow

FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)
FUNCTION = re.compile(r"def (step|line)\(.*\n(?: +.*\n)+")
WRONG_STEPS = {
    "slope / curvature": "above C",
    "min(slope / curvature, up)": "above C",
    "-slope / curvature": "below 0",
    "min(up, down)": "can gain more",
    "np.nan": "NaN",
}


@pytest.fixture(scope="module")
def folder(installed, tmp_path_factory):
    home = tmp_path_factory.mktemp("student")
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    [copying] = re.findall(r"^python (-c .*)$", manual, re.MULTILINE)
    subprocess.run([sys.executable, *shlex.split(copying)], cwd=home, env=installed, check=True)
    return home / "notebooks"


@pytest.fixture
def smo(folder):
    return nbformat.read(folder / "smo.ipynb", 4)


def outputs_of(notebook, folder, environment):
    NotebookClient(notebook, timeout=300).execute(cwd=str(folder), env=environment)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return [output.get("data", {"text/plain": output.get("text")}) for output in outputs]


def solutions_in(notebook):
    folds = [fold for cell in notebook.cells for fold in FOLD.findall(cell.source)]
    return {found[1]: found[0] for found in FUNCTION.finditer("".join(folds))}


def exercise(notebook, name):
    return next(cell for cell in notebook.cells if cell.source.startswith(f"def {name}("))


def test_the_tour_runs_and_leaves_a_picture_of_its_board(installed, folder):
    outputs = outputs_of(nbformat.read(folder / "tour.ipynb", 4), folder, installed)
    assert "overlap: " in outputs[0]["text/html"]
    assert "['versicolor', 'virginica']" in outputs[3]["text/plain"]
    [board] = [k for k, data in enumerate(outputs) if any("widget-view" in kind for kind in data)]
    assert "image/png" in outputs[board + 1]
    assert (folder / "iris.pdf").read_bytes().startswith(b"%PDF")


def test_the_smo_notebook_gives_nothing_away_before_a_right_attempt(smo, installed, folder):
    assert not any(cell.get("outputs") for cell in smo.cells)
    in_sight = "".join(FOLD.sub("", cell.source) for cell in smo.cells)
    assert not re.search(r"min\(slope|/ curvature|\) @ X|\\alpha_i y_i x_i", in_sight)

    untried = exercise(smo, "step").source
    for t in WRONG_STEPS:
        smo.cells.append(nbformat.v4.new_code_cell(untried.replace("return 0", f"return {t}")))
    points, *outputs = outputs_of(smo, folder, installed)
    assert points["text/plain"].startswith("<Figure")
    expected = ["all zeros", *["Do exercise 1 first"] * 3, *WRONG_STEPS.values()]
    for data, said in zip(outputs, expected, strict=True):
        assert list(data) == ["text/plain"]
        assert said in data["text/plain"]
        assert not re.search(r"\d\.\d|\d/\d", data["text/plain"])


def test_the_smo_notebook_confirms_its_folded_solutions(smo, installed, folder):
    for name, solution in solutions_in(smo).items():
        cell = exercise(smo, name)
        cell.source = FUNCTION.sub(solution, cell.source)
    right = exercise(smo, "line").source
    for b in ("-b", "b + 2"):
        smo.cells.append(nbformat.v4.new_code_cell(right.replace("return w, b", f"return w, {b}")))
    *outputs, other_sign, shifted = outputs_of(smo, folder, installed)
    texts = [data.get("text/plain", "") for data in outputs]
    assert [text[:7] for text in texts if "ptimal" in text] == ["Optimal"] * 3
    assert any("widget-view" in kind for data in outputs for kind in data)
    assert other_sign["text/plain"].startswith("Not yet. b has the other sign.")
    assert shifted["text/plain"].endswith("on a margin line only?\n")
