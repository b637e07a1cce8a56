"""The notebooks that are shipped, run against the wheel."""

import nbformat
import pytest
from nbclient import NotebookClient

from tools.harness.driving import ROOT

pytestmark = pytest.mark.slow


def outputs_of(name, folder, environment):
    notebook = nbformat.read(ROOT / "docs/notebooks" / name, 4)
    NotebookClient(notebook, timeout=300).execute(cwd=str(folder), env=environment)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return [output.get("data", {"text/plain": output.get("text")}) for output in outputs]


def test_the_tour_runs_and_leaves_a_picture_of_its_board(installed, tmp_path):
    outputs = outputs_of("tour.ipynb", tmp_path, installed)
    assert "overlap: " in outputs[0]["text/html"]
    assert "['versicolor', 'virginica']" in outputs[3]["text/plain"]
    [board] = [k for k, data in enumerate(outputs) if any("widget-view" in kind for kind in data)]
    assert "image/png" in outputs[board + 1]
    assert (tmp_path / "iris.pdf").read_bytes().startswith(b"%PDF")


def test_the_smo_notebook_shows_its_slip_and_mends_it(installed, tmp_path):
    texts = [data.get("text/plain", "") for data in outputs_of("smo.ipynb", tmp_path, installed)]
    careless, *mended = [text for text in texts if "ptimal" in text]
    assert careless.startswith("Not optimal. Some α is above C")
    assert [text[:7] for text in mended] == ["Optimal"] * 3
