"""Slides of text alone, a caption's preview, and a slide that looks the same everywhere."""

import json
import re

from playwright.sync_api import expect

from kernel_geometry import cli
from tests.browser.test_slides import PROJECTOR, SMALLEST_TYPE, key, layers, present
from tools.harness.samples import THREE_POINTS, link_path

TEXT = {
    "text": "The <b>margin</b>\nIts width is\n$\\frac{2}{\\|w\\|}$\n---\n- A short $w$ widens it.",
    "question": {"choices": ["Yes", "$\\alpha$"], "right": 2},
}
LONG = {"text": "\n".join(["Many lines", *(f"- line {k}" for k in range(1, 26))])}
# The closest points are (0, 0) and (2, 1), so that ‖w‖ = 2/√5.
ROOTED = {"lesson": "max-margin", "points": [[0, 0], [2, 1]], "labels": [-1, 1]}
SLIDES = [TEXT, {"scene": ROOTED, "question": {"field": "norm"}}, LONG]


def test_no_line_breaks_in_a_short_formula(new_board):
    board = new_board(viewport={"width": 390, "height": 700}).open("max-margin")
    text = " or ".join(f"$b = -3 + 1 + 2 + 3 + {k}$" for k in range(8))
    board.open_file({"slides": [{"text": text, "scene": ROOTED}]})
    board.page.get_by_role("button", name="Present the lecture").click()
    letters, sums = (board.page.locator(f".kg-tour .kg-{font}") for font in ("italic", "upright"))
    expect(sums).to_have_count(8)
    feet = "(all) => all.map((each) => Math.round(each.getBoundingClientRect().bottom))"
    assert letters.evaluate_all(feet) == sums.evaluate_all(feet)
    assert len(set(sums.evaluate_all(feet))) > 2


def go_through(board):
    page = board.page
    expect(page.get_by_role("heading", name="The <b>margin</b>")).to_be_visible()
    expect(page.locator(".kg-displayed svg")).to_be_visible()
    expect(page.locator(".kg-stage")).to_be_hidden()
    item, choice = page.get_by_text("widens it"), page.get_by_role("button", name="α")
    expect(item).to_be_hidden()
    expect(choice).to_be_hidden()
    key(board, "PageDown")
    expect(item).to_be_visible()
    choice.click()
    expect(page.locator(".kg-verdict")).to_contain_text("Right.")

    assert "boundary" in layers(key(board, "PageDown"))
    for typed, said in (("2/3", "Not 0.6667."), ("2√", "not a number"), ("2√5/5", "Right: 0.8944")):
        page.get_by_label("Your answer").fill(typed)
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".kg-tour")).to_contain_text(said)

    key(board, "PageDown").reload()
    last = page.get_by_text("line 25")
    expect(last).not_to_be_in_viewport()
    assert page.evaluate(f"(sizes) => ({SMALLEST_TYPE})()", []) >= 24
    key(key(board, "PageDown"), "PageDown")
    expect(last).to_be_in_viewport(ratio=0.9)
    assert "boundary" in layers(key(board, "PageUp"))
    key(board, "PageUp")
    expect(item).to_be_visible()


def test_text_slides_are_presented(new_board):
    board = present(new_board(viewport={"width": 800, "height": 450}), *SLIDES)
    board.page.set_viewport_size(PROJECTOR["viewport"])
    expect(board.page.locator(".kg")).to_have_css("font-size", re.compile(r"^24\b"))
    go_through(board)


def test_text_slides_are_presented_without_a_network(new_board, tmp_path):
    for name, slides in (("talk", SLIDES), ("text", [TEXT])):
        source = tmp_path / f"{name}.json"
        source.write_text(json.dumps({"slides": slides}))
        assert cli.main(["lecture", str(source), "-o", str(source.with_suffix(".html"))]) == 0
    board = new_board(tmp_path.as_uri(), offline=True, **PROJECTOR)
    go_through(board.open("talk.html"))
    expect(board.open("text.html").page.locator(".kg-displayed svg")).to_be_visible()
    board.requests[:] = [url for url in board.requests if not url.startswith(board.url)]


def test_no_key_reaches_the_users_work_behind_a_text(board):
    own = board.open(link_path(THREE_POINTS)).click([1.5, 2]).scene["points"]
    board.open_file({"slides": [TEXT]})
    board.page.get_by_role("button", name="Present the lecture").click()
    key(key(board.until("board.presenting.on"), "Control+z"), "Escape")
    expect(board.page.get_by_role("heading", name="The <b>margin</b>")).to_be_visible()
    board.page.get_by_role("button", name="Next step").click()
    board.page.get_by_role("button", name="Finish").click()
    assert board.until("!board.tour.active").scene["points"] == own != THREE_POINTS["points"]
    expect(board.page.locator(".kg-stage")).to_be_visible()


def test_the_dialog_makes_a_text_slide_and_previews_what_is_typed(board):
    dialog = board.open(link_path(THREE_POINTS)).tool("Lecture")
    dialog.get_by_role("button", name="Add the scene").click()
    asks = dialog.get_by_text("What it shows and asks")
    place = asks.bounding_box()
    board.page.keyboard.type(r"Find $\frac{\xi}{2}$ and $\alpha$")
    previews = dialog.get_by_role("group", name="Preview")
    expect(previews).to_contain_text("and α")
    expect(previews.locator("svg")).to_be_visible()
    assert asks.bounding_box() == place
    asks.click()
    dialog.get_by_label("Question").select_option(label="a number: the width of the margin (1.414)")

    dialog.get_by_role("button", name="Add a text slide").click()
    board.page.keyboard.type("Slack\n- $\\xi$")
    dialog.get_by_role("button", name="Earlier").last.click()
    expect(previews.first.get_by_role("listitem")).to_have_text("ξ")
    text, scene = json.loads(board.download(dialog, "Save the lecture file"))["slides"]
    assert text == {"caption": "", "text": "Slack\n- $\\xi$"}
    assert scene["question"]["field"] == "width"
    dialog = board.reload().tool("Lecture")
    expect(dialog.get_by_label("1. Text and maths")).to_have_value(text["text"])


def test_a_slide_does_not_depend_on_what_the_lesson_has_unfolded(board):
    page = board.open("max-margin").page
    unfolded = page.locator(".kg-fold[aria-expanded=true]")
    for fold in ("numbers", "checked", "settings"):
        page.locator(f".kg-fold-{fold}").click()
    expect(unfolded).to_have_count(3)
    present(board, {"scene": THREE_POINTS}, {"scene": THREE_POINTS})
    w = page.locator(".kg-readouts dt").get_by_text("w", exact=True).last
    expect(unfolded).to_have_count(0)
    page.get_by_role("button", name="More numbers").click()
    expect(w).to_be_visible()
    key(board, "PageDown")
    expect(w).to_be_hidden()
    page.get_by_role("button", name="Finish").click()
    expect(unfolded).to_have_count(3)
