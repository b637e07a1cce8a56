"""The lesson in docs/adding-a-lesson.md, put into a copy of the checkout just as it is printed."""

import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import linprog

from scenes.presets import OVERLAPPING
from tools.harness.driving import ROOT, module_command

pytestmark = pytest.mark.slow

PAGE = (ROOT / "docs/adding-a-lesson.md").read_text("utf-8")
FILES = dict(re.findall(r"`([\w/]+\.py)`:\n\n```python\n(.*?)```", PAGE, re.DOTALL))
ASK = """
import json
from pages import all_lessons
from ui.server.protocol import replies

lessons = all_lessons()
scene = lessons["sparse-svm"].scene().document()
for reveal in (False, True):
    request = json.dumps({"scene": scene, "step": 0, "reveal": reveal})
    parts = next(replies(request, lessons)).parts
    print(parts["status"], parts["controls"][0]["kind"], "verdict" in parts)
"""


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("example") / "app"
    shutil.copytree(
        ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "tests", "docs")
    )
    assert FILES.keys() == {"solvers/sparse_svm.py", "pages/sparse_svm.py"}
    for path, source in FILES.items():
        (copy / path).write_text(source, "utf-8")
    return copy


def by_linprog(points, labels, C):
    """The variables are w₊, w₋, b and ξ."""
    signed, count = labels[:, None] * points, len(points)
    margins = np.hstack([signed, -signed, labels[:, None], np.eye(count)])
    costs, bounds = [1] * 4 + [0] + [C] * count, [(0, None)] * (count + 5)
    bounds[4] = (None, None)
    best = linprog(costs, -margins, -np.ones(count), bounds=bounds)
    return best.fun, best.x[:2] - best.x[2:4]


def test_it_solves_as_a_linear_programme_does_and_prints_a_figure(checkout, tmp_path):
    points, labels = OVERLAPPING.sample()
    scene = {"lesson": "sparse-svm", "points": (30 * points).tolist(), "labels": labels.tolist()}
    penalties = {"high.json": 1, "low.json": 0.002}
    for name, C in penalties.items():
        (tmp_path / name).write_text(json.dumps(scene | {"settings": {"C": C}}))
    command = module_command(checkout)
    printed = subprocess.check_output([*command, "solve", *penalties], cwd=tmp_path)
    for line, C in zip(printed.splitlines(), penalties.values(), strict=True):
        answer, (objective, w) = json.loads(line), by_linprog(30 * points, labels, C)
        assert answer["status"] == "solved"
        assert answer["primal"] == pytest.approx(objective)
        assert answer["w"] == pytest.approx(w, abs=1e-8)
    subprocess.run([*command, "figure", "low.json", "-o", "a.svg"], cwd=tmp_path, check=True)
    assert "<svg" in (tmp_path / "a.svg").read_text("utf-8")


def test_the_board_gets_a_slider_and_the_task_can_be_done(checkout):
    printed = subprocess.check_output([sys.executable, "-c", ASK], cwd=checkout, text=True)
    assert printed.splitlines() == ["solved slider False", "solved slider True"]


def test_it_passes_the_linters(checkout, tmp_path):
    for check in (["check"], ["format", "--check"]):
        subprocess.run([sys.executable, "-m", "ruff", *check, *FILES], cwd=checkout, check=True)
    # As one module beside the real checkout, mypy finds all else in its cache.
    both = "".join(FILES.values()).replace("from solvers.sparse_svm import", "#")
    (tmp_path / "example.py").write_text(both, "utf-8")
    subprocess.run([sys.executable, "-m", "mypy", tmp_path / "example.py"], cwd=ROOT, check=True)
