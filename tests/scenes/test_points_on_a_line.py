"""Points with one coordinate: in a scene's document, in tables, and pasted."""

import json
from dataclasses import replace

import numpy as np
import pytest

from pages import all_lessons
from scenes.errors import InputError
from scenes.links import make_link, unpack_link
from scenes.tables.columns import evident_columns, suggested_columns
from scenes.tables.dialect import ChoiceNeeded, Dialect
from scenes.tables.labelled import read_labelled
from scenes.tables.pasted import read_pasted
from scenes.tables.points import import_points
from scenes.tables.writing import as_csv
from scenes.transforms import sampled, standardised
from scenes.validation import read_scene
from tests.scenes.tables import mat, npy, npz, ods, xls, xlsx

LESSONS = all_lessons()
LESSON = LESSONS["soft-margin"]
X, LABELS = [1.5, 2, -4, 7], [-1, -1, 1, 1]
POINTS, WORDS = [[x] for x in X], ["no", "no", "yes", "yes"]
ROWS = [["dose", "ill"], *map(list, zip(X, WORDS, strict=True))]


def scene_with(**keys):
    return read_scene({"lesson": LESSON.name, "points": POINTS, "labels": LABELS} | keys, LESSONS)


def imported(content):
    table = read_labelled(content.encode() if isinstance(content, str) else content)
    return import_points(table, suggested_columns(table, LESSON), LESSON)


@pytest.mark.parametrize("count", [0, 4])
def test_a_link_keeps_the_line_even_without_points(count):
    scene = scene_with(axis_names=["dose"])
    scene = replace(scene, points=scene.points[:count], labels=scene.labels[:count], pinned=scene)
    opened = read_scene(unpack_link(make_link("", scene).partition("scene=")[2]), LESSONS)
    assert (opened.points.shape, opened.pinned.points.shape) == ((count, 1), (4, 1))
    assert opened.axis_names == ("dose", "")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"points": [[1], [2, 0], [3], [4]]}, r"points\[1\]”: it has 2 coordinates, but the first"),
        ({"dimension": 2}, r"points\[0\]”: it has 1 coordinate, but the scene's dimension is 2"),
        ({"pinned": {"points": [[0, 0]], "labels": [1]}}, r"pinned.points\[0\]"),
        ({"lesson": "closest-points"}, "for the lessons max-margin, soft-margin, lift, kernel-svm"),
    ],
)
def test_a_wrong_dimension_is_named(keys, cause):
    with pytest.raises(InputError, match=cause):
        scene_with(**keys)


@pytest.mark.parametrize(("given", "kept"), [(3, 3), ([3], 3), ([3, 1], None)])
def test_the_new_point_is_a_number(given, kept):
    assert scene_with(settings={"query": given}).settings["query"] == kept


def test_a_lesson_of_the_plane_alone_refuses_a_number_for_the_new_point():
    with pytest.raises(InputError, match="query must be a point"):
        read_scene({"lesson": "losses", "settings": {"query": 3}}, LESSONS)


def test_the_window_holds_the_points_or_is_the_users_across():
    left, right, bottom, top = scene_with(settings={"query": 30}).window()
    assert left < -4 and right > 30 and bottom == -top
    assert scene_with(ranges=[0, 1, 5, 6]).window() == (0, 1, bottom, top)


def test_standardising_moves_only_x():
    scene = scene_with(settings={"query": 1.625}, notes=[{"at": [1.625, 2]}])
    scaled = standardised(scene)
    assert (scaled.points.mean(), scaled.points.std()) == pytest.approx((0, 1))
    assert (scaled.settings["query"], scaled.notes[0].at) == (0, (0, 2))
    assert scaled.axis_names == ("x (standardised)", "")
    assert sampled(scene, 2).points.shape == (2, 1)


SPELLINGS = {
    "numbers": "1.5,-1\n2,-1\n-4,1\n7,1\n",
    "words": "dose,ill\n1.5,no\n2,no\n-4,yes\n7,yes\n",
    "the class first": "-1 1.5\n-1 2\n1 -4\n1 7\n",
    "a word first": "no,1.5\nno,2\nyes,-4\nyes,7\n",
    "semicolons": "dose;ill\n1,5;no\n2;no\n-4;yes\n7;yes\n",
    "tabs and a decimal comma": "1,5\tno\n2\tno\n-4\tyes\n7\tyes\n",
    "all with a decimal comma": "dose\till\n1,5\tno\n2,0\tno\n-4,0\tyes\n7,0\tyes\n",
    "a title with numbers": "Doses of 2019, 2020\ndose,ill\n1.5,no\n2,no\n-4,yes\n7,yes\n",
    "numbers in the names of classes": "1.5,class 1\n2,class 1\n-4,class 2\n7,class 2\n",
    "semicolons and numbered classes": "1,5;kind 1\n2,0;kind 1\n-4,0;kind 2\n7,0;kind 2\n",
    "aligned": "dose  ill\n 1.5   no\n   2   no\n  -4  yes\n   7  yes\n",
    "the index of pandas": ",dose,ill\n0,1.5,no\n1,2,no\n2,-4,yes\n3,7,yes\n",
    "names beside": "who,dose,ill\nA,1.5,no\nB,2,no\nC,-4,yes\nD,7,yes\n",
    "pairs": "(1.5, -1), (2, -1), (-4, +1), (7, +1)",
    "a list": '[[1.5, "no"], [2, "no"], [-4, "yes"], [7, "yes"]]',
    "records": json.dumps([{"x": x, "label": word} for x, word in ROWS[1:]]),
    "LIBSVM": "-1 1:1.5\n-1 1:2\n+1 1:-4\n+1 1:7\n",
    "ARFF": "@relation r\n@attribute x numeric\n@attribute c {no,yes}\n@data\n"
    "1.5,no\n2,no\n-4,yes\n7,yes\n",
    "xlsx": xlsx([["Notes"]], ROWS),
    "xls": xls(ROWS),
    "ods": ods(ROWS),
    "npy": npy(np.column_stack([X, LABELS])),
    "npz": npz(y=WORDS, X=POINTS),
    "mat": mat(X=POINTS, y=LABELS),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_one_column_and_a_class_in_every_format(name):
    found = imported(SPELLINGS[name])
    assert (found.points.tolist(), found.labels.tolist()) == (POINTS, LABELS)


@pytest.mark.parametrize(
    "text",
    [
        "1,5,a\n2,7,b\n",
        "1,5 a\n2,7 b\n",
        "x, y: c\n1, 5: a\n2, 7: b\n3, ?: a\n",
        "(1, 5): a\n(2, 7): b\n",
        "1,5,a\n2,7,b\n3,,a\n4,,b\n",
        "1\t5 a\n2\t7 b\n",
        "1\t5, -1\n2\t7, +1\n",
    ],
)
def test_two_coordinates_come_first(text):
    assert imported(text).points.tolist() == [[1, 5], [2, 7]]


def test_a_comma_that_may_be_a_decimal_mark_is_told():
    assert "If “1,5” is one number" in imported("1,5\ta\n2,7\tb\n").account()


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("6,0 -1\n1,2 1\n", "“6,0” is read as one number"),
        ("1,5\ta\n2,7\tb\n3\ta\n", "“1,5” is read as one number"),
        ("x y\tclass\n1,5\ta\n2,5\tb\n", "“1,5” is read as one number"),
        ("6 0,0\n1 0,1\n3 0,0\n", "is taken as the class"),
        ("x1,x2\n0,0\n0,1\n1,0\n1,1\n", "“x2” is taken as the class"),
        ("x1,x2,label\n1,2cm,a\n2,3cm,b\n", "“x2” holds no numbers"),
        ("x1,x2,label\n1,,a\n2,,b\n", "Column 2 is empty"),
        ("x,label\n6,5,0\n1,5,1\n3,25,0\n", "the first of 3 cells is a row's number"),
    ],
)
def test_what_might_be_a_second_coordinate_is_told(text, doubt):
    found = imported(text)
    assert found.points.shape[1] == 1
    assert doubt in found.account()


@pytest.mark.parametrize("name", ["numbers", "words", "semicolons", "all with a decimal comma"])
def test_a_plain_table_raises_no_doubt(name):
    assert imported(SPELLINGS[name]).remarks == []


def test_a_space_between_thousands_makes_no_second_coordinate():
    found = imported("dose;ill\n1,5;no\n-4;yes\n1\u00a0207,5;yes\n")
    assert found.points.tolist() == [[1.5], [-4], [1207.5]]


def test_a_semicolon_does_not_cut_off_the_first_coordinate():
    with pytest.raises(InputError, match="the same separator"):
        imported("6;0\t0\n1;2\t1\n3;5\t0\n")


def test_measurements_are_not_taken_for_classes():
    with pytest.raises(InputError, match="one or two coordinates and a class"):
        imported("x,t\n1,0.5\n2,0.7\n3,1.1\n")


@pytest.mark.parametrize("names", [{}, {"axis_names": ["dose"], "class_names": {"1": "ill"}}])
@pytest.mark.parametrize("solution", [None, {"α": [0, 0.5, 0.5, 0]}])
def test_a_download_loads_back(names, solution):
    scene = scene_with(**names)
    table = read_labelled(as_csv(scene, solution))
    loaded = import_points(table, evident_columns(table, LESSON), LESSON).into(scene)
    assert loaded.document() == scene.document()


@pytest.mark.parametrize(
    ("text", "column", "rows"),
    [
        ("1.5\n2\n", 0, [[1.5], [2]]),
        ("x\tclass\n1,5\tno\n2\tyes\n", 0, [[1.5, -1], [2, 1]]),
        ("1.5, no\n2, yes\n", 0, [[1.5, -1], [2, 1]]),
        ("1 -1\n2 +1\n", 0, [[1, -1], [2, 1]]),
        ("-1\n1\n", 1, [[-1], [1]]),
    ],
)
def test_pasted_rows_have_one_coordinate(text, column, rows):
    assert read_pasted(text, column, scene_with(), 2, Dialect()).rows == rows


def test_a_paste_that_may_hold_classes_asks():
    with pytest.raises(ChoiceNeeded, match="one number or two"):
        read_pasted("1,1\n2,1\n", 0, scene_with(), 2, Dialect())
