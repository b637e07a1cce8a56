"""The lift's 3D panel in a browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

SPACE = "board.stage.panels.get('space space')"


def drawn_points(board):
    """Where each of the scene's points is in the 3D panel, in pixels."""
    marks = board.read(f"{SPACE}.marks.filter((mark) => mark.ids)")
    ids = np.concatenate([mark["ids"] for mark in marks])
    return np.concatenate([mark["at"] for mark in marks]).reshape(-1, 2)[np.argsort(ids)]


def turn(board, across, down):
    box = board.page.locator("[data-panel='space']").bounding_box()
    board.page.mouse.move(box["x"] + 30, box["y"] + 60)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + 30 + across, box["y"] + 60 + down, steps=3)
    board.page.mouse.up()
    board.rest()


def test_the_camera_stays_where_it_was_put(board):
    unturned = drawn_points(board.open("lift"))
    turn(board, 70, 30)
    turned, camera = drawn_points(board), board.scene["camera"]
    assert np.abs(turned - unturned).max() > 20

    board.drag(board.scene["points"][0], (0.2, 0.1))
    assert np.linalg.norm(drawn_points(board)[0] - turned[0]) > 5
    board.type("Penalty C", 0.1).choose("Feature map", "product (a saddle)")
    board.choose("Feature map", "paraboloid (a bowl)")
    assert drawn_points(board)[1:] == pytest.approx(turned[1:], abs=0.5)
    assert board.press("Undo").scene["camera"] == camera
    assert board.open("lift").read(f"{SPACE}.eye") == camera


def test_from_above_the_lifted_points_are_those_of_the_plane(board):
    turn(board.open("lift"), 0, 250)
    points, drawn = np.array(board.scene["points"]), drawn_points(board)
    apart, pixels = (np.linalg.norm(each[1:] - each[0], axis=1) for each in (points, drawn))
    assert pixels == pytest.approx(apart * pixels.sum() / apart.sum(), abs=1)

    box = board.page.locator("[data-panel='space']").bounding_box()
    board.page.mouse.move(box["x"] + drawn[7, 0], box["y"] + drawn[7, 1])
    assert board.rest().read("board.edits.hovered") == 7


def test_the_nearer_of_two_points_covers_the_other(board):
    # They lie at one height on the bowl, one behind the other as seen along the first axis.
    def colour_from(side):
        scene = {"points": [[1, 0], [-1, 0]], "labels": [1, -1], "camera": [side, 0, 0]}
        scene["hidden"] = ["surface", "hull", "closest", "plane"]
        board.read(f"board.store.takeResult({scene})")
        x, y = drawn_points(board.rest())[0]
        return board.read(f"[...{SPACE}.behind.getContext('2d').getImageData({x}, {y}, 1, 1).data]")

    board.open("lift")
    assert (colour_from(1), colour_from(-1)) == ([0, 114, 178, 255], [213, 94, 0, 255])


def test_a_stray_click_does_not_make_the_right_map_go_unnoticed(board):
    board.open("lift?step=5").click([0, 0.3]).choose("Feature map", "product (a saddle)")
    task = board.page.locator(".kg-task")
    expect(task).to_contain_text("You have added to the points")
    task.get_by_role("button", name="Put the points back").click()
    expect(task).to_contain_text("Right.")


def test_a_typed_map_lifts_points_on_a_line_and_follows_a_drag(board):
    board.open("lift").preset("On a line: one class between")
    board.choose("Feature map", "own formula")
    board.page.get_by_role("textbox", name="Features").fill("x², x")
    board.page.locator("[data-panel='space']").click()
    expect(board.page.locator(".kg-readouts")).to_contain_text("x2 z2 + x z")
    board.drag((3, 0), (2, 0))
    x = np.array(board.scene["points"])[:, 0]
    marks = board.marks("points", "space")
    drawn = np.concatenate([mark["at"] for mark in marks]).reshape(-1, 2)
    order = np.concatenate([mark["ids"] for mark in marks])
    assert (board.status, x[-1]) == ("solved", pytest.approx(2, abs=0.05))
    assert drawn == pytest.approx(np.column_stack([x**2, x])[order], abs=1e-3)
