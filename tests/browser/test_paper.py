"""Squared paper from the View menu and from the Figure dialog."""

from playwright.sync_api import expect

from tools.harness.samples import THREE_POINTS, link_path


def test_the_view_menu_makes_an_exercise_which_the_figure_dialog_takes_over(board):
    board.open(link_path(THREE_POINTS))
    for name in ("Squared paper", "Number the points", "Hide the solution"):
        board.press(name)
    assert board.scene["paper"] == {"squared": True, "numbered": True, "solution": False}
    assert board.read("board.answer.parts['panel:plane'].squares") == [1, 1]
    assert (board.marks("boundary"), board.readouts) == ([], {})

    board.drag([2, 0], [3, 1])
    names = {mark["key"]: mark["at"] for mark in board.marks("note")}
    assert names["plane: point 2"] == board.scene["points"][1] != [2, 0]

    dialog = board.tool("Figure")
    expect(dialog.get_by_label("Squared paper")).to_be_checked()
    dialog.get_by_label("Coordinates").check()
    dialog.get_by_label("Hide the solution").uncheck()
    picture = board.download(dialog, "TikZ").decode()
    assert "(0, 2)" in picture and "boundary" in picture
    board.page.keyboard.press("Escape")
    assert "paper" not in board.press("Reset the lesson").scene
