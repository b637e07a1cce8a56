"""The main flow, with the geometry checked against paper and pencil."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tools.harness.driving import serving
from tools.harness.samples import THREE_POINTS, link_path


def width(board):
    return float(board.readouts["width"].split()[-1])


def test_a_deep_link_opens_on_a_fresh_server(new_board):
    with serving() as fresh:
        board = new_board(fresh.url).open("closest-points")
        assert board.scene["lesson"] == "closest-points"
        assert board.status == "solved"


def test_add_drag_relabel_delete_and_undo(board):
    board.open(link_path(THREE_POINTS))
    assert width(board) == pytest.approx(np.sqrt(2), abs=1e-3)
    board.press("Snap").press("Add points of class −1").click([0.5, 0.5])
    assert board.scene["points"][3] == [0.5, 0.5]
    assert width(board) == pytest.approx(np.sqrt(0.5), abs=1e-3)

    board.drag([0.5, 0.5], [1, 0.5], release=False)
    assert width(board) == pytest.approx(np.sqrt(0.125), abs=1e-3), "it follows while held"
    board.page.mouse.up()
    assert board.rest().press("Relabel").scene["labels"] == [-1, 1, 1, 1]
    assert width(board) == pytest.approx(np.hypot(1, 0.5), abs=0.02)
    assert len(board.press("Delete").scene["points"]) == 3

    for _ in range(3):
        board.press("Undo")
    assert board.scene["points"][3] == [0.5, 0.5]
    assert board.press("Redo").scene["points"][3] == [1, 0.5]
    assert board.press("Clear").status == "incomplete"
    assert board.marks("boundary") == []


def test_the_solution_follows_a_held_slider(board):
    two = {"lesson": "soft-margin", "points": [[-1, 0], [1, 0]], "labels": [-1, 1]}
    board.open(link_path(two | {"settings": {"C": 10}}))
    assert width(board) == pytest.approx(2)
    box = board.page.locator(".kg input[type=range]").first.bounding_box()
    board.page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + box["height"] / 2)
    board.page.mouse.down()
    board.page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + box["height"] / 2, steps=4)
    price = board.rest().scene["settings"]["C"]
    # Below C = ½ both α are C, so w = 2C.
    assert price < 0.5
    assert width(board) == pytest.approx(1 / price, rel=1e-3)
    board.page.mouse.up()
    assert width(board.rest().type("Penalty C", "0,25")) == pytest.approx(4)


def test_hovering_gives_a_points_numbers(board):
    board.open(link_path(THREE_POINTS))
    board.page.mouse.move(*board.pixel([0, 0]))
    expect(board.page.locator(".kg-tooltip")).to_contain_text("on the margin")
    assert "α\n1\n" in board.page.locator(".kg-tooltip").inner_text()


def test_a_reload_keeps_the_work_and_drags_leave_the_history_alone(board):
    board.open(link_path(THREE_POINTS))
    entries = board.page.evaluate("history.length")
    moved = board.drag([0, 0], [0.4, 0.2]).drag([2, 0], [1.6, 0.2]).scene["points"]
    assert board.page.evaluate("history.length") == entries
    board.page.reload()
    assert board.rest().scene["points"] == moved != THREE_POINTS["points"]


def test_a_guided_lesson_from_start_to_end(board):
    own = board.open(link_path(THREE_POINTS)).scene["points"]
    steps = board.press("Guide me").read("board.card.steps")
    verdict = board.page.locator(".kg-verdict")
    for number, step in enumerate(steps, 1):
        assert board.scene["points"] == step["scene"]["points"]
        expect(verdict).to_have_count(0)
        if step["task"]:
            board.page.locator(".kg-task button").first.click()
            expect(verdict).to_contain_text("Like this" if step["task"] == "do" else ".")
        board.rest().press("Finish" if number == len(steps) else "Next")
    assert board.scene["points"] == own


def test_a_pinned_solution_stays_while_the_points_move(board):
    before = board.open(link_path(THREE_POINTS)).marks("boundary")[0]["at"]
    board.press("Pin").drag([0, 0], [0.5, 0.5])
    assert board.marks("boundary")[0]["at"] != before
    assert any(np.allclose(m["at"], before) for m in board.marks("pinned") if len(m["at"]) == 4)


def test_the_play_button_sweeps_the_main_slider(board):
    start = board.open("closest-points").scene["settings"]["mu"]
    board.page.locator(".kg button[aria-label^='Play']").click()
    board.page.wait_for_function(
        f"document.querySelector('.kg').board.store.scene.settings.mu !== {start}"
    )
    assert board.read("board.store.gesture") == "setting"


def test_the_board_is_saved_as_a_png(board):
    board.open("max-margin")
    with board.page.expect_download() as saved:
        board.press("Screenshot")
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
