"""The worked solution beside the picture: live, and in a lecture's file."""

import json

from playwright.sync_api import expect

from kernel_geometry import cli
from tools.harness.samples import THREE_POINTS

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def present_step(board):
    return board.page.locator(".kg-worked [aria-current=step]")


def glowing(board):
    return [mark for mark in board.marks("guide") if mark["look"] == "glow"]


def test_it_unfolds_waits_for_a_drag_and_is_copied(new_board):
    board = new_board(permissions=["clipboard-read"], **PROJECTOR)
    page = board.open("max-margin").tick("Show the worked solution").page
    pane = page.get_by_role("region", name="The worked solution")
    expect(pane).to_contain_text("up to 12 points")
    pane.get_by_role("button", name="Show a small example").click()
    pane.get_by_role("button", name="The next step").click()
    expect(present_step(board)).to_contain_text("Guess the support vectors")
    assert glowing(board.rest())
    page.keyboard.press("ArrowRight")
    expect(present_step(board)).to_contain_text("Write their equations")
    for box in (pane, present_step(board), page.locator(".kg-stage")):
        expect(box).to_be_in_viewport(ratio=0.99)

    board.drag([3, 2], [2.5, 1.5], release=False)
    expect(pane).to_contain_text("follows when you let go")
    assert not glowing(board)
    page.mouse.up()
    expect(pane).to_contain_text("step 3 of 7")
    assert board.rest().reload().scene["settings"]["worked_step"] == 3
    expect(present_step(board)).to_be_in_viewport(ratio=0.99)

    pane.get_by_role("button", name="Show all").click()
    expect(present_step(board)).to_contain_text("The answer")
    pane.get_by_role("button", name="Copy as LaTeX").click()
    assert r"\alpha_{2} = \frac{1}{2}" in page.evaluate("navigator.clipboard.readText()")
    pane.get_by_role("button", name="Hide the worked solution").click()
    expect(pane).to_be_hidden()


def test_a_lectures_file_keeps_the_step_and_goes_on_from_it(new_board, tmp_path):
    scene = THREE_POINTS | {"settings": {"worked_solution": True, "worked_step": 2}}
    folded = THREE_POINTS | {"settings": {"worked_solution": True}}
    slides = [{"scene": scene}, {"scene": folded}]
    (tmp_path / "talk.json").write_text(json.dumps({"slides": slides}))
    assert cli.main(["lecture", str(tmp_path / "talk.json"), "-o", str(tmp_path / "a.html")]) == 0
    board = new_board(tmp_path.as_uri(), offline=True, **PROJECTOR).open("a.html")
    expect(present_step(board)).to_contain_text("Guess the support vectors")
    assert glowing(board)
    board.press("One step back")
    expect(present_step(board)).to_contain_text("The problem")
    assert not glowing(board)
    for _ in range(2):
        board.page.keyboard.press("PageDown")
        board.rest()
    assert board.read("board.tour.index") == 1
    expect(present_step(board)).to_contain_text("Guess the support vectors")
    board.requests[:] = [url for url in board.requests if not url.startswith(board.url)]
