"""A 3D panel as the board gets it."""

import numpy as np
import orjson

from figures.marks import Path, Points, Polygon
from figures.roles import BAND, BOUNDARY, POINTS
from figures.view import Space
from figures.wire import encode, panel_json

FAR = 1e9
BOX = FAR + np.array([[0, 0, 0], [10, 10, 4]])


def sent(*marks):
    return orjson.loads(encode(panel_json(Space("space", "", marks, box=BOX))))


def test_places_and_ticks_are_shares_of_the_box_however_far_off_it_is():
    panel = sent(Points(POINTS, FAR + np.array([[5, 10, 1]]), ids=np.array([3]), of=-1))
    assert panel["marks"] == [
        {
            "kind": "points",
            "layer": "points",
            "look": "points",
            "of": -1,
            "at": [0.5, 1, 0.25],
            "ids": [3],
            "sizes": None,
        }
    ]
    assert [share for share, _ in panel["ticks"][2]] == [0, 0.5, 1]


def test_a_filled_polygon_comes_with_its_triangles():
    floor = FAR + np.array([[0, 0, 0], [10, 0, 0], [10, 10, 0], [0, 10, 0]])
    [mark] = sent(Polygon(BAND, floor))["marks"]
    assert mark["surface"] == {"triangles": [0, 1, 2, 0, 2, 3], "opacity": 0.11}


def test_a_break_is_nulls_and_an_empty_mark_is_left_out():
    broken = Path(BOUNDARY, np.array([BOX[0], [np.nan] * 3, BOX[1]]))
    [mark] = sent(broken, Points(POINTS, np.empty((0, 3))))["marks"]
    assert mark["at"] == [0, 0, 0, None, None, None, 1, 1, 1]
