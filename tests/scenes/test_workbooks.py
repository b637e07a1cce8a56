"""Sheets, merged cells, formulas and dates in workbooks."""

from datetime import date, datetime

import pytest

from scenes.errors import InputError
from tests.scenes.tables import REGRESSION, imported, ods, xls, xlsx


def test_a_hidden_sheet_is_read_only_if_chosen():
    def hide(book):
        book["Sheet 1"].sheet_state = "hidden"

    content = xlsx([[1, 2]], [[3, 4]], change=hide)
    assert imported(content, REGRESSION).points.tolist() == [[3, 4]]
    assert imported(content, REGRESSION, sheet="sheet 1").points.tolist() == [[1, 2]]
    with pytest.raises(InputError, match=r"no sheet “3”\. The sheets are “Sheet 1”, “Sheet 2”"):
        imported(content, REGRESSION, sheet="3")


MERGED = [["x", "y", "kind"], [1, 2, "a"], [3, 4], [5, 6], [7, 8, "b"]]
FIRST_CLASS = 'office:value-type="string"><text:p>a'


@pytest.mark.parametrize(
    "content",
    [
        xlsx(MERGED, change=lambda book: book["Sheet 1"].merge_cells("C2:C4")),
        xls(MERGED, change=lambda book: book.get_sheet(0).merge(1, 3, 2, 2)),
        ods(
            MERGED,
            change=lambda xml: xml.replace(
                FIRST_CLASS, f'table:number-rows-spanned="3" {FIRST_CLASS}'
            ),
        ),
    ],
    ids=["xlsx", "xls", "ods"],
)
def test_a_merged_class_holds_for_each_of_its_rows(content):
    assert imported(content).labels.tolist() == [-1, -1, -1, 1]


@pytest.mark.parametrize("more", [[], [[3, 4]]])
def test_formulas_without_values_are_named(more):
    content = xlsx([["x", "t"], [1, "=A2*2"], *more])
    try:
        told = imported(content, REGRESSION).account()
    except InputError as error:
        told = str(error)
    assert "formulas that were saved without their values" in told


def test_true_numbers_and_dates_are_never_in_doubt():
    content = xlsx([[date(2021, 1, 1), 600], [datetime(2020, 7, 2), 1.825]])
    assert imported(content, REGRESSION, decimal=",").points.tolist() == [
        [2021, 600],
        [2020.5, 1.825],
    ]


def test_a_note_beside_a_row_does_not_cost_the_row():
    rows = [[], [None, "x", "t"], *([None, k, 5] for k in range(9)), [None, 9, 5, "checked"]]
    found = imported(xlsx(rows), REGRESSION)
    assert (found.lines, found.left_out) == (list(range(3, 13)), {})


def test_a_stray_cell_far_away_is_refused_before_memory_is_set_aside():
    far = '<table:table-row table:number-rows-repeated="90000"/><table:table-row>'
    far += '<table:table-cell table:number-columns-repeated="999"/>'
    for content in (
        xlsx([[1, 2]], change=lambda book: book["Sheet 1"].cell(90_002, 1_000, 5)),
        ods([[1, 2], [5]], change=lambda xml: xml.replace("row><table:table-row>", f"row>{far}")),
    ):
        with pytest.raises(InputError, match="reaches row 90,002 and column 1,000"):
            imported(content, REGRESSION)


def test_a_workbook_cut_short_is_refused():
    for content in (xls(MERGED)[:700], xlsx(MERGED)[:700]):
        with pytest.raises(InputError, match="not a readable"):
            imported(content)
