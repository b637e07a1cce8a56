"""Numbers and coordinates beside the points."""

from dataclasses import replace

import numpy as np
import pytest

from figures.framing import corner_note, shown_panels
from figures.roles import POINT_NAME
from figures.text import plain
from pages import all_lessons
from teaching.answer import answer
from teaching.point_names import numbered, typed_coordinate, with_point_names

LESSON = all_lessons()["max-margin"]


def scene_of(points, labels, **settings):
    points, labels = np.array(points, float), np.array(labels)
    return replace(LESSON.scene(**settings), points=points, labels=labels)


def names(panel):
    return {plain(m.text): tuple(m.at) for m in panel.marks if m.role == POINT_NAME}


def named_plane(scene, numbers=True, coordinates=True):
    view = with_point_names(scene, answer(LESSON, scene), numbers=numbers, coordinates=coordinates)
    return shown_panels(view, scene)[0]


def test_points_are_numbered_in_the_tables_order_in_every_flat_panel():
    scene = scene_of([[2, -1], [0, 0], [2, 1]], [-1, 1, -1], side_view=True)
    once = numbered(scene, answer(LESSON, scene))
    plane, side = numbered(scene, once).panels
    assert names(plane) == {"P_1": (2, -1), "P_2": (0, 0), "P_3": (2, 1)}
    assert list(names(side)) == ["P_1, P_3", "P_2"]
    assert len(plane.marks) == len(once.panels[0].marks)


def test_points_in_one_place_share_a_label():
    scene = scene_of([[0, 0], [2, 1], [0, 0]], [1, -1, 1])
    assert list(names(named_plane(scene))) == ["P_1, P_3 (0, 0)", "P_2 (2, 1)"]


@pytest.mark.parametrize(
    ("value", "text"),
    [
        *[(2, "2"), (-0.0, "0"), (0.5, "0.5"), (1 / 3, "1/3"), (-22 / 7, "−22/7")],
        *[(0.125, "0.125"), (1234.567, "1234.567"), (2e6, "2000000"), (2**0.5, None)],
    ],
)
def test_a_coordinate_is_written_as_it_was_typed(value, text):
    assert typed_coordinate(value) == text


def test_a_rounded_coordinate_says_so():
    scene = scene_of([[2**0.5, 1], [3, 1 / 3]], [1, -1])
    assert list(names(named_plane(scene, numbers=False))) == ["≈ (1.414, 1)", "(3, 1/3)"]


def test_under_a_decimal_comma_every_pair_has_a_semicolon():
    scene = replace(scene_of([[0.5, 1 / 3], [2, 3]], [1, -1]), words={"language": "sk"})
    assert list(names(named_plane(scene))) == ["P_1 (0,5; 1/3)", "P_2 (2; 3)"]


@pytest.mark.parametrize(
    ("count", "first", "note"),
    [
        (15, ["P_1 (0, 0)"], ""),
        (16, ["P_1"], "over 15 points: no coordinates"),
        (31, [], "over 30 points: no numbers, over 15 points: no coordinates"),
    ],
)
def test_past_a_limit_the_corner_says_what_is_left_out(count, first, note):
    x = np.arange(count)
    plane = named_plane(scene_of(np.column_stack([x, x % 2]), np.where(x % 2, 1, -1)))
    assert list(names(plane))[:1] == first
    assert corner_note(plane, plane.window) == note


def test_a_moved_name_stays_with_its_point():
    scene = scene_of([[0, 0], [2, 1]], [1, -1])
    moved = replace(scene, moved_labels={"plane: point 2": (0.5, 0)})
    assert names(named_plane(moved, coordinates=False))["P_2"] == (2.5, 1)
