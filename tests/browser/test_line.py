"""Points on a line, as a student enters and moves them."""

import pytest
from playwright.sync_api import expect

from tools.harness.driving import choose_file


def test_an_exercise_is_typed_in_and_moved_and_the_plane_keeps_its_points(board):
    plane = board.open("max-margin").click([2.5, -2.5]).scene["points"]
    dialog = board.tool("Table")
    dialog.get_by_label("The points lie").select_option(label="on a line")
    for row, (x, kind) in enumerate([(1, "class −1"), (2, "class −1"), (4, "class +1")], 1):
        dialog.get_by_label(f"x of point {row}").fill(str(x))
        dialog.get_by_label(f"class of point {row}").select_option(label=kind)
    assert board.press("Close").scene["points"] == [[1], [2], [4]]
    assert board.readouts["width"] == "2"
    expect(board.page.locator("[aria-label^='Stretch']")).to_have_attribute("hidden", "")

    board.press("Snap").drag([4, 0], [3, 2])
    assert (board.scene["points"], board.readouts["width"]) == ([[1], [2], [3]], "1")
    board.page.mouse.dblclick(*board.pixel([4, -2]))
    assert board.rest().scene["points"] == [[1], [2], [3], [4]]

    assert board.go("Next:", "closest-points").scene["points"] == plane
    assert board.go("Next:", "soft-margin").reload().scene["points"] == [[1], [2], [3], [4]]
    board.tool("Table").get_by_label("The points lie").select_option(label="in the plane")
    assert board.press("Close").scene["points"] == plane


def test_one_column_of_a_table_is_chosen_and_panned_sideways(board):
    dialog = board.open("soft-margin").tool("Your data")
    choose_file(dialog, b"dose,age,ill\n1,30,no\n2,50,no\n4,40,yes\n", "doses.csv")
    dialog.get_by_label("Up").select_option(label="none: on a line")
    dialog.get_by_role("button", name="Put on the board").click()
    scene = board.until("board.store.scene.dimension === 1").scene
    assert (scene["points"], scene["axis_names"]) == ([[1], [2], [4]], ["dose", ""])
    x, y = board.pixel([1, 0])
    moved_x, moved_y = board.drag([2, -2.5], [2.5, -1.5]).pixel([1, 0])
    assert moved_x > x and moved_y == pytest.approx(y)
