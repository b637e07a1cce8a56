import numpy as np
import pytest
from playwright.sync_api import expect


def drawn_width(board):
    margins = [mark for mark in board.marks("margin", "feature-space") if mark["kind"] == "path"]
    return np.ptp([mark["at"][1] for mark in margins])


def test_feature_space_follows_a_drag_and_shares_the_point_under_the_pointer(board):
    board.open("kernel-svm")
    before, start = drawn_width(board), board.marks("support")[0]["at"][:2]
    board.drag(start, (0, -1.2), release=False)
    assert drawn_width(board) == pytest.approx(float(board.readouts["width"]), rel=1e-3)
    assert drawn_width(board) != pytest.approx(before, rel=1e-3)
    board.page.mouse.up()
    board.rest()

    positives = board.marks("points", "feature-space")[0]
    places = np.reshape(positives["at"], (-1, 2))
    lowest = np.argmin(places[:, 1])
    board.page.mouse.move(*board.pixel(places[lowest], "feature-space"))
    board.until(f"board.edits.hovered === {positives['ids'][lowest]}")


def test_a_held_out_point_can_be_dragged_and_changes_only_the_test_error(board):
    before = board.open("kernel-svm").tick("Hold out every third point").readouts
    negative = np.array(board.scene["points"])[np.array(board.scene["labels"]) < 0]
    board.drag(board.marks("held-out")[0]["at"][:2], negative[negative[:, 1].argmin()] + 0.2)
    changed = [name for name, text in board.readouts.items() if text != before[name]]
    assert [name for name in changed if name != "duality gap"] == ["test error"]


def test_a_grip_of_the_worked_example_jumps_to_whole_numbers(board):
    board.open("kernel-svm?step=1").drag((2, 1), (-0.8, 1.1))
    assert [mark["at"] for mark in board.marks("pair") if mark["kind"] == "handle"][1] == [-1, 1]
    assert list(board.readouts.values())[:2] == ["1", "1"]
    expect(board.page.locator(".kg-task")).to_contain_text("is called a kernel")
