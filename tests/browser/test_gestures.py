"""Pointers, fingers and keys on the panels."""

import pytest
from playwright.sync_api import expect

from tools.harness.samples import THREE_POINTS, link_path

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
GRIPS_IN_VIEW = "board.stage.planes[0].handles.map(({ at }) => board.stage.inView(at))"


@pytest.mark.parametrize(
    ("lesson", "menu"), [("function-space", "Kernel"), ("kernel-workshop", "k_1")]
)
def test_side_panels_fit_again_after_a_drag_that_rested(board, lesson, menu):
    held = "[...board.stage.panels.values()].filter((p) => p.window && !p.panel.editable)"
    stale = f"{held}.filter((p) => String(p.window) !== String(p.panel.window)).length"
    board.open(lesson).choose(menu, "polynomial")
    panel = board.read("board.stage.planes[0].panel.key")
    _, right, _, top = board.read("board.stage.planes[0].viewport.window")
    assert board.drag(board.scene["points"][1], (right, top), panel, release=False).read(stale)
    board.page.mouse.up()
    assert not board.rest().read(stale)


def test_a_point_that_is_let_go_outside_the_picture_stays_whole_in_it(board):
    left, _, _, top = board.open(link_path(THREE_POINTS)).read("board.stage.visibleWindow")
    x, y = board.pixel(board.drag([0, 0], [left - 0.2, top + 0.2]).scene["points"][0])
    edge_x, edge_y = board.pixel([left, top])
    assert 5 < x - edge_x < 15 and 5 < y - edge_y < 15


def test_grips_are_in_view_after_a_preset_and_after_fit(board):
    board.open("lift").choose("Feature map", "bump (a hill)").preset("Two Iris species")
    assert board.read(GRIPS_IN_VIEW) == [True, True]
    for _ in range(4):
        board.press("Zoom in")
    assert not all(board.read(GRIPS_IN_VIEW))
    assert board.press("Fit").read(GRIPS_IN_VIEW) == [True, True]


def test_your_line_is_dragged_whole_in_one_step_and_a_click_on_it_adds_a_point(board):
    settings = {"own_line": True, "own_from": [1, 0.5], "own_to": [1, 1.5]}
    board.open(link_path(THREE_POINTS | {"settings": settings})).press("Snap")
    scene = board.drag([1, 1], [0.5, 1]).scene
    assert (scene["settings"]["own_from"], scene["settings"]["own_to"]) == ([0.5, 0.5], [0.5, 1.5])
    assert not scene.get("ranges")
    assert board.press("Undo").scene["settings"].items() >= settings.items()
    assert board.click([1, 1]).scene["points"][-1] == [1, 1]


def test_a_macs_control_click_deletes(board):
    x, y = board.open(link_path(THREE_POINTS)).pixel([2, 0])
    board.page.mouse.move(x, y)
    board.page.keyboard.down("Control")
    board.page.mouse.down()
    menu = "(e, at) => e.dispatchEvent(new MouseEvent('contextmenu', at))"
    board.page.get_by_role("application").evaluate(menu, {"clientX": x, "clientY": y})
    board.page.mouse.up()
    assert board.rest().scene["points"] == [[0, 0], [0, 2]]


def test_a_tap_may_slide_and_its_tooltip_leaves_with_it(new_board):
    board = new_board(**PHONE).open(link_path(THREE_POINTS)).press("Snap")
    fingers = board.page.context.new_cdp_session(board.page)

    def touch(kind, *places):
        touches = [{"x": x, "y": y} for x, y in places]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    x, y = board.pixel([2, 2])
    touch("Start", (x, y))
    touch("Move", (x + 8, y))
    touch("End")
    assert board.until("board.store.scene.points.length === 4").scene["points"][3] == [2, 2]
    touch("Start", board.pixel([0, 0]))
    expect(board.page.locator(".kg-tooltip")).to_be_visible()
    touch("End")
    expect(board.page.locator(".kg-tooltip")).to_be_hidden()


def test_the_keyboard_shows_its_grip_and_its_focus(board):
    plane = (
        board.open("lift")
        .choose("Feature map", "bump (a hill)")
        .page.get_by_role("application")
        .first
    )
    plane.focus()
    before = plane.evaluate("(canvas) => canvas.toDataURL()")
    plane.press("g")
    board.rest()
    assert plane.evaluate("(canvas) => canvas.toDataURL()") != before
    board.page.get_by_role("button", name="Present").press("Tab")
    guide = board.page.get_by_role("button", name="Guide me")
    expect(guide).to_be_focused()
    ring, fill = guide.evaluate(
        "(e) => [getComputedStyle(e).outlineColor, getComputedStyle(e).backgroundColor]"
    )
    assert ring != fill
