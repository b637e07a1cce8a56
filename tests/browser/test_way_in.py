"""A beginner's way in: a calm screen, the glossary, and from one guide to the next."""

import pytest
from playwright.sync_api import expect

from pages import all_lessons
from tools.harness.samples import THREE_POINTS, link_path

LESSONS = all_lessons()
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def controls_in_sight(board):
    """With the grips and the “?”, which are drawn on the canvas."""
    panels = board.read(
        "board.answer.parts.panels.map((key) => board.answer.parts[`panel:${key}`])"
    )
    grips = sum(mark["kind"] == "handle" for panel in panels for mark in panel["marks"])
    return grips + board.page.locator(".kg :is(button, input, select):visible").count()


def button(board, name):
    return board.page.locator(".kg").get_by_role("button", name=name)


def picture(board):
    return board.rest().read("board.stage.planes[0].canvas.toDataURL()")


@pytest.mark.parametrize("name", ["first-classifier", "max-margin", "soft-margin"])
def test_the_first_screen_has_one_panel_and_few_controls(board, name):
    assert controls_in_sight(board.open(name)) <= 22
    assert board.page.locator(".kg-panel").count() == 1
    assert 1 <= board.page.locator(".kg dt:visible").count() <= 4


def test_the_first_screen_has_few_controls_also_on_points_from_the_lesson_before(board):
    first = board.open("max-margin").scene["points"][0]
    board.drag(first, [-1, -2.2]).open("soft-margin")
    expect(button(board, "Use this lesson’s points")).to_be_visible()
    assert board.readouts["misclassified"] == "1"
    assert controls_in_sight(board) <= 22


def test_relabel_and_delete_come_with_a_chosen_point_and_move_nothing(new_board):
    board = new_board(**PHONE).open(link_path(THREE_POINTS)).settle()
    expect(button(board, "Delete")).to_be_hidden()
    before = board.page.locator(".kg-stage").bounding_box()
    board.click([0, 2])
    assert board.page.locator(".kg-stage").bounding_box() == before
    assert board.press("Delete").scene["points"] == [[0, 0], [2, 0]]
    expect(button(board, "Relabel")).to_be_hidden()


def test_the_checked_mark_opens_to_the_primal_and_the_dual(board):
    board.open(link_path(THREE_POINTS))
    expect(board.page.locator(".kg dt", has_text="duality gap")).to_be_hidden()
    button(board, "checked").click()
    expect(board.page.locator(".kg dt", has_text="duality gap")).to_be_visible()
    assert (board.readouts["primal"], board.readouts["dual"]) == ("1", "1")
    assert board.press("Clear").status == "incomplete"
    expect(button(board, "checked")).to_be_hidden()


def test_a_fold_stays_open_in_its_own_lesson(board):
    closed = controls_in_sight(board.open("soft-margin"))
    for name in ("More settings", "More numbers"):
        button(board, name).click()
    opened = controls_in_sight(board.rest())
    assert opened > closed
    assert controls_in_sight(board.reload()) == opened
    expect(board.page.locator(".kg dl").first.locator("dt").last).to_be_visible()
    expect(button(board.open("max-margin"), "More settings")).to_be_visible()


def test_a_folded_setting_that_a_link_has_changed_is_in_sight_until_and_after_it_is_undone(board):
    board.open(link_path(THREE_POINTS | {"settings": {"through_origin": True}}))
    box = board.page.get_by_role("checkbox", name="Through the origin")
    box.uncheck()
    assert board.rest().status == "solved"
    expect(box).to_be_visible()
    expect(button(board, "More settings")).to_be_visible()


def test_a_layer_that_the_lesson_opens_without_waits_under_more_settings(board):
    entry = board.open("max-margin").page.locator(".kg-layers button", has_text="convex hulls")
    expect(entry).to_be_hidden()
    button(board, "More settings").click()
    board.page.get_by_role("checkbox", name="Show convex hulls").check()
    assert "hull" not in board.rest().scene["hidden"]
    entry.click()
    expect(entry).to_have_attribute("aria-pressed", "false")
    expect(entry).to_be_visible()


def test_a_click_beside_a_menu_closes_it_and_adds_no_point(board):
    board.open(link_path(THREE_POINTS))
    button(board, "Data").click()
    expect(button(board, "Presets")).to_be_visible()
    assert len(board.click([1, 1]).scene["points"]) == 3
    expect(button(board, "Presets")).to_be_hidden()


def test_a_menu_works_from_the_keyboard_and_escape_leaves_only_the_menu(board):
    button(board.open("max-margin?present=1"), "View").focus()
    for key in ("ArrowDown", "Escape", *["ArrowUp"] * 8, "Enter"):
        board.page.keyboard.press(key)
    assert "pinned" in board.rest().scene
    assert board.read("board.presenting.on")
    expect(button(board, "View")).to_be_focused()


def test_a_term_is_explained_on_hover_and_focus_and_its_marks_light_up(board):
    plain = picture(board.open("max-margin"))
    term, line = board.page.locator("dt [data-term='margin']"), board.page.get_by_role("tooltip")
    term.hover()
    expect(line).to_contain_text("The room on each side")
    lit = picture(board)
    board.page.mouse.move(0, 0)
    expect(line).to_be_hidden()
    assert picture(board) == plain != lit
    term.focus()
    assert picture(board) == lit
    board.page.keyboard.press("Escape")
    expect(line).to_be_hidden()


def test_a_tap_explains_a_term_in_the_derivation_and_leads_nowhere(new_board):
    board = new_board(**PHONE).open("max-margin").settle()
    board.page.locator("a[href='#term-margin']").first.tap()
    expect(line := board.page.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    expect(line).to_contain_text("The room on each side")
    assert board.page.url.endswith("/max-margin")


def test_start_here_leads_through_the_guides_and_the_browser_remembers(board):
    def ticked():
        tick = "(card) => getComputedStyle(card, '::after').content.includes('finished')"
        cards = board.page.locator("[class*='st-key-card-']:has(img)")
        expect(cards).to_have_count(len(LESSONS))
        return cards.evaluate_all(f"(cards) => cards.map({tick})")

    board.page.goto(board.url)
    board.go("Start here", "first-classifier")
    expect(board.page.locator(".kg-tour")).to_contain_text("1 /")
    expect(board.page.locator(".kg-advice")).to_be_hidden()
    for _ in LESSONS["first-classifier"].steps[1:]:
        button(board, "Next step").click()
    button(board, "Finish").click()
    expect(board.page.locator(".kg-recap")).to_contain_text("support vector machine")
    button(board, "Next: ").click()
    board.until("board.card.name === 'max-margin' && board.tour.active")
    board.page.get_by_role("link", name="Kernel Geometry").click()
    board.page.locator(".st-key-progress style").wait_for(state="attached")
    assert ticked() == [True] + [False] * (len(LESSONS) - 1)


@pytest.mark.parametrize("name", ["first-classifier", "soft-margin", "lift"])
def test_on_a_phone_each_step_is_on_screen_with_its_picture(new_board, name):
    board = new_board(**PHONE).open(name).press("Guide me")
    for index in range(len(LESSONS[name].steps)):
        if index:
            board.press("Next step")
        parts = (".kg-tour", ".kg-panel", ".kg-dock")
        step, panel, controls = (board.page.locator(part).first.bounding_box() for part in parts)
        assert 0 <= step["y"] < step["y"] + step["height"] <= panel["y"] + 1, index
        assert panel["y"] + panel["height"] <= min(667, controls["y"]) + 1, index


@pytest.mark.parametrize(("scheme", "inverted"), [("light", "invert(0)"), ("dark", "invert(0.92)")])
def test_thumbnails_follow_the_theme(new_board, scheme, inverted):
    page = (board := new_board(color_scheme=scheme)).page
    page.goto(board.url)
    page.locator(".st-key-progress style").wait_for(state="attached")
    assert inverted in page.locator(".st-key-home img").first.evaluate(
        "(image) => getComputedStyle(image).filter"
    )


def test_a_lesson_that_opens_on_carried_points_offers_its_own(board):
    offer = button(board, "Use this lesson’s points")
    first = board.open("max-margin").scene["points"][0]
    mine = board.drag(first, [first[0] + 0.3, first[1]]).scene["points"]
    expect(offer).to_be_hidden()
    assert board.open("lift").scene["points"] == mine
    offer.click()
    assert board.rest().scene["points"] == LESSONS["lift"].scene().points.tolist()
    expect(offer).to_be_hidden()
    assert board.press("Undo").scene["points"] == mine
