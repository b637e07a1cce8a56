"""Tables as people save them all give the same points."""

import io
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scenes.errors import InputError
from scenes.limits import MAX_COLUMNS, MAX_FILE_BYTES, MAX_POINTS, MAX_ROWS
from scenes.scene import Scene
from scenes.tables.numbers import readings
from scenes.tables.points import import_points, suggested_columns
from scenes.tables.table import read_table
from scenes.tables.writing import as_csv
from scenes.validation import SceneRules

CLASSES, REGRESSION = SceneRules(name="a"), SceneRules(name="b", data="regression")
POINTS, LABELS = [[1.5, -2], [0.25, 3], [-4, 1200.5]], [1, -1, 1]
CLEAN = "x,y,class\n1.5,-2,1\n0.25,3,0\n-4,1200.5,1\n"


def imported(content, rules=CLASSES, **options):
    table = read_table(content.encode() if isinstance(content, str) else content)
    return import_points(table, suggested_columns(table, rules), rules, **options)


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


SPELLINGS = {
    "clean": CLEAN,
    "no header": CLEAN.partition("\n")[2],
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "aligned": "   x       y  class\n 1.5      -2      1\n0.25       3      0\n  -4  1200.5      1",
    "Windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "title": "Survey, 2024\n\n" + CLEAN,
    "separator hint": "sep=,\n" + CLEAN,
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "European": "größe;höhe;art\n1,5;-2;Zèbre\n0,25;3;Ane\n-4;1.200,5;ZÈBRE\n",
    "European, 8 bit": "größe;höhe;art\n1,5;-2;zèbre\n0,25;3;ane\n-4;1200,5;zèbre".encode("cp1252"),
    "quoted": '"x","y","c"\n"+1.5","−2","yes"\n".25","3e0","No"\n"-4.","1,200.5","YES"\n',
    "accents composed or not": "1.5,-2,Zéro\n0.25,3,Été\n-4,1200.5,Ze\u0301ro.\n",
    "pandas index": ",x,y,class\n0,1.5,-2,1.0\n1,0.25,3,0\n2,-4,1200.5,1\n",
    "numeric order": "1.5,-2,10\n0.25,3,9\n-4,1200.5,10\n",
    "an ID": "User ID,x,y,class\n71,1.5,-2,1\n72,0.25,3,0\n73,-4,1200.5,1\n",
    "LIBSVM": "+1 1:1.5 2:-2\n-1 1:0.25 2:3 # note\n+1 1:-4 2:1200.5\n",
    "xlsx": workbook(
        [["Notes"]], [["Title"], [], ["x", "y", "c"], [1.5, -2, 1], [0.25, 3, 0], [-4, 1200.5, 1]]
    ),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_points(spelling):
    found = imported(SPELLINGS[spelling])
    assert (found.points.tolist(), found.labels.tolist(), found.left_out) == (POINTS, LABELS, {})


def test_a_feature_missing_from_a_sparse_row_is_zero():
    assert imported("1 2:5\n-1 1:3\n").points.tolist() == [[0, 5], [3, 0]]


def test_rows_left_out_are_counted_by_reason():
    rows = "x,y,kind\n1,2,a\nNA,2,a\n1,two,b\n3,4,\n5,6,c\n7,8,b\n1e99,1,a\n"
    assert imported(rows, classes=["A", "b"]).account() == (
        "2 points. Rows left out: 1 with no value for “x” (line 3); 1 where “y” is no number "
        "(line 4); 1 with no label (line 5); 1 of other classes (line 6); "
        "1 where “x” is beyond ±10¹⁵ (line 8)."
    )


def test_a_number_that_could_be_two_is_not_guessed():
    unsure = "x;t\n1,234;5\n2,500;6\n"
    with pytest.raises(InputError, match=r"line 2, “1,234” may be 1234 or 1\.234"):
        imported(unsure, REGRESSION)
    assert imported(unsure, REGRESSION, decimal=",").points[0, 0] == 1.234
    assert imported(unsure + "0,5;7\n", REGRESSION).points[0, 0] == 1.234


def test_standardising_is_named_on_the_axes():
    scaled = imported(CLEAN).standardised()
    np.testing.assert_allclose([scaled.points.mean(0), scaled.points.std(0) - 1], 0, atol=1e-12)
    assert scaled.axis_names == ("x (standardised)", "y (standardised)")


def packed_zeros(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", bytes(size))
    return file.getvalue()


REFUSED = {
    "is empty": lambda: " \n\n",
    "No row has two numbers": lambda: "a,b\nc,d\n",
    "not a text file": lambda: bytes(range(256)),
    "two coordinates and a class": lambda: "1,2\n3,4\n",
    "There are 3 classes": lambda: "1,2,a\n3,4,b\n5,6,c\n",
    "line 2 is not closed": lambda: '1,2,a\n3,4,"b\n' + "5,6,a\n" * 9,
    "Line 2 has": lambda: "1 1:2 2:3\n1 1:2 x\n-1 1:0 2:1\n",
    "not a readable .xlsx": lambda: packed_zeros(10),
    "over the limit of 20 MB": lambda: packed_zeros(21 * 2**20),
    "limit of 10 MB": lambda: b"1" * (MAX_FILE_BYTES + 1),
    "the limit here is 5,000": lambda: "1,2,1\n" * (MAX_POINTS + 1),
    "more than 50,000 rows": lambda: "1,2,1\n" * (MAX_ROWS + 2),
    "more than 1,000 columns": lambda: "1," * MAX_COLUMNS + "1\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        imported(REFUSED[cause]())


@given(st.floats(-1e15, 1e15))
def test_a_float_is_read_exactly_with_either_mark(value):
    assert readings(repr(value))["."] == readings(repr(value).replace(".", ","))[","] == value


CELLS = st.sampled_from(["1", "-2.5", "3,5", "nan", "inf", "1e999", "", "a", '"', "1:2", "#", "é"])


@given(st.lists(st.lists(CELLS, max_size=5), max_size=8), st.sampled_from(",;\t |"), st.binary())
def test_a_malformed_table_gives_finite_points_or_a_message(rows, separator, noise):
    text = "\n".join(separator.join(row) for row in rows).encode()
    for content in (text, text + noise, b"PK\x03\x04" + noise):
        for rules in (CLASSES, REGRESSION):
            with suppress(InputError):
                found = imported(content, rules)
                assert np.isfinite(found.points).all()
                assert len(found.labels) == len(found.points) * (rules is CLASSES)


def test_downloaded_points_load_again_and_names_stay_text():
    scene = Scene("a", np.array(POINTS) / 3, np.array(LABELS), {})
    again = imported(as_csv(scene))
    assert (again.points.tolist(), again.labels.tolist()) == (scene.points.tolist(), LABELS)
    risky = as_csv(replace(scene, axis_names=("=1+1", "@A1"))).decode("utf-8-sig")
    assert risky.startswith("'=1+1,'@A1,label")
