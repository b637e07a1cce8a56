"""A text is typed, and something else is done before the server has read it."""

import json

import kernel_geometry as kg
from kernel_geometry import cli

XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]


def opened(board, **settings):
    board.page.goto(kg.solve("kernel-svm", *XOR, formula="(1 + x.z)^2", **settings).link(board.url))
    return board.rest()


def test_the_worked_solution_that_is_copied_is_that_of_the_new_formula(new_board):
    board = new_board(permissions=["clipboard-read", "clipboard-write"])
    opened(board, worked_solution=True).control("Formula").fill("(2 + x.z)^2")
    board.page.get_by_role("button", name="Copy as LaTeX").click()
    board.page.get_by_role("button", name="Copied").wait_for()
    wanted = kg.solve("kernel-svm", *XOR, formula="(2 + x.z)^2").worked_solution.latex
    assert board.page.evaluate("navigator.clipboard.readText()") == wanted


def test_a_reset_takes_away_a_text_that_was_refused(board):
    opened(board, my_answer=True).control("My b").fill("((")
    board.press("Reset the lesson").until("!board.store.scene.settings.my_answer").tick("My answer")
    assert board.control("My b").input_value() == ""


def test_undo_brings_back_a_formula_that_was_typed_just_before_the_clicker(board):
    scene = opened(board).scene
    board.open_file({"slides": [{"scene": scene}, {"scene": scene}]})
    board.page.get_by_role("button", name="Present the lecture").click()
    board.until("board.presenting.on").control("Formula").fill("(2 + x.z)^2")
    board.page.keyboard.press("PageDown")
    board.until("board.tour.index === 1")
    assert board.scene["settings"]["kernel"]["formula"] == "(1 + x.z)^2"
    board.page.keyboard.press("PageUp")
    board.until("board.tour.index === 0").page.keyboard.press("Control+z")
    assert board.scene["settings"]["kernel"]["formula"] == "(2 + x.z)^2"


def test_a_recording_offers_no_switch_that_it_cannot_answer(new_board, tmp_path):
    scene = {"lesson": "max-margin", "settings": {"my_answer": True, "my_equation": "x1 = 0"}}
    (tmp_path / "talk.json").write_text(json.dumps({"slides": [{"scene": scene}]}))
    assert cli.main(["lecture", str(tmp_path / "talk.json"), "-o", str(tmp_path / "a.html")]) == 0
    board = new_board(tmp_path.as_uri(), offline=True).open("a.html")
    assert board.page.get_by_role("group", name="The verdict on my answer").is_visible()
    assert not board.page.get_by_label("Hide the solution").is_visible()
    board.requests[:] = [url for url in board.requests if not url.startswith(board.url)]
