"""The board's Python side. tests/browser/test_notebook.py has the rest."""

import pytest

import kernel_geometry as kg

POINTS, LABELS = [[1, 0], [3, 0], [5, 1]], ["no", "yes", "yes"]


def test_setting_the_points_solves_again_and_keeps_the_labels():
    board, widths = kg.board("max-margin", POINTS, LABELS), []
    board.watch(lambda result: widths.append(result.width))
    board.points = 2 * board.points
    assert board.result.predict([[0, 0], [9, 0]]).tolist() == ["no", "yes"]
    board.watch(None)
    board.points = 2 * board.points
    assert widths == pytest.approx([2, 4])
    assert board.result.width == pytest.approx(8)


def test_what_is_refused_leaves_the_board_as_it_was():
    board = kg.board("max-margin", POINTS, LABELS)
    with pytest.raises(kg.InputError, match=r"2 points for 3 labels.*board\.result ="):
        board.points = POINTS[:2]
    with pytest.raises(kg.InputError, match="takes a result"):
        board.result = POINTS
    with pytest.raises(ZeroDivisionError):
        board.watch(lambda result: 1 / 0)
    assert board.points.tolist() == POINTS


def test_a_board_opens_on_one_panel_as_the_app_does():
    settings = kg.board("soft-margin", POINTS, LABELS, chart=True).result.settings
    assert (settings["dual"], settings["chart"], settings["C"]) == (False, True, 1)


@pytest.mark.parametrize("lesson", ["one-class", "svr"])
def test_without_labels_any_number_of_points_can_be_set(lesson):
    board = kg.board(lesson)
    board.points = POINTS
    assert (board.result.status, board.result.points.tolist()) == ("solved", POINTS)
