"""Print passes the same cases as the board does in shared_cases.test.js."""

import json
from pathlib import Path

import numpy as np
import pytest

from figures.marks import Label
from figures.printing.labels import Obstacles, place_labels
from figures.printing.lettering import text_width
from figures.printing.space_axes import Camera
from figures.printing.style import PrintStyle
from figures.roles import NOTE
from figures.theme import crowding
from figures.ticks import round_ticks
from figures.view import Space
from geometry.window import Window

CASES = json.loads((Path(__file__).parent / "shared_cases.json").read_text("utf-8"))
STYLE, SHEET = PrintStyle(), Window(-200, 200, -200, 200)


@pytest.mark.parametrize("case", CASES["ticks"], ids=lambda case: f"{case['low']}..{case['high']}")
def test_ticks(case):
    ticks = round_ticks(case["low"], case["high"], case["wanted"], case["log"])
    assert [place for place, _ in ticks] == pytest.approx(case["places"])
    assert [text for _, text in ticks] == case["texts"]


@pytest.mark.parametrize("case", CASES["camera"], ids=lambda case: case["name"])
def test_camera(case):
    """The place is in shares of the box's sides, and the answer in lengths of the longest."""
    box = np.array([[0, 0, 0], case["aspect"]], dtype=float)
    camera = Camera.fitted(Space("space", "", [], box=box, camera=case["eye"]), SHEET, STYLE)
    seen = (camera.project(box[1] * case["place"]) - camera.shift) / camera.scale
    assert seen == pytest.approx(case["rightUpNear"], abs=1e-3)


@pytest.mark.parametrize("case", CASES["labels"], ids=lambda case: case["name"])
def test_labels(case):
    """Each point lies where the label's centre would be at that corner."""
    anchor, size = np.zeros(2), STYLE.font_size
    corner = np.array([text_width("margin", size), size]) / 2 + 0.3 * size
    points = np.reshape(case["points"], (-1, 2)) * corner
    obstacles = Obstacles()
    obstacles.add_markers(points, np.full(len(points), 0.3 * size))
    [words] = place_labels([(Label(NOTE, anchor, "margin"), anchor)], obstacles, SHEET, STYLE)
    assert np.sign(words.at).tolist() == case["rightUp"]


@pytest.mark.parametrize("case", CASES["crowding"], ids=lambda case: case["count"])
def test_crowding(case):
    assert crowding(case["count"]) == pytest.approx(case["size"])
