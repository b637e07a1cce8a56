"""Zooming side panels, the buttons in a message, and the HTML figure's legend."""

from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from figures.framing import shown_panels, shown_window
from figures.printing.style import PrintStyle
from pages import all_lessons
from scenes.presets import IRIS, MOONS
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.export.files import export
from tools.harness.samples import link_path

LESSONS = all_lessons()
SVM, KEY = LESSONS["kernel-svm"], "feature-space"
FLAT, SPACE = (f"board.stage.panels.get('{kind} {KEY}')" for kind in ("flat", "space"))
CHARTED = LESSONS["soft-margin"].scene(dual=True, chart=True)
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def opened(board, scene):
    return board.open(link_path(scene.document()))


def polynomial(preset, degree, **settings):
    return SVM.scene(preset, kernel={"name": "polynomial", "degree": degree, "c": 1}, **settings)


def wheel(board, pixel, turns, keys=("Control",)):
    board.page.mouse.move(*pixel)
    for key in keys:
        board.page.keyboard.down(key)
    for _ in range(abs(turns)):
        board.page.mouse.wheel(0, -100 if turns > 0 else 100)
    for key in keys:
        board.page.keyboard.up(key)
    return board.until("board.store.scene.zooms")


def factors(board, key=KEY):
    return board.scene["zooms"][key]["factors"]


def default_view(board):
    return board.page.get_by_role("button", name="Default view")


@pytest.mark.parametrize(("preset", "degree"), [(IRIS, 3), (MOONS, 5)])
def test_the_margin_is_wide_and_zooming_out_finds_the_other_points(board, preset, degree):
    opened(board, polynomial(preset, degree))
    assert float(board.readouts["width"]) * board.read(f"{FLAT}.viewport.scale[1]") > 30
    assert board.read(f"{FLAT}.note").endswith("points outside")
    assert wheel(board, board.pixel([0, 0], KEY), -16).read(f"{FLAT}.note") == "angles distorted"


def test_the_wheel_zooms_about_the_pointer_and_a_figure_shows_the_same(board):
    pixel = np.round(board.open("kernel-svm").pixel([0.3, 0.2], KEY))
    expect(default_view(board)).to_have_count(0)
    wheel(board, pixel, 3)
    wheel(board, pixel, 2, ("Control", "Shift"))
    assert factors(board) == pytest.approx(np.exp(np.array([3, 5]) * 25 / 120), 1e-4)
    assert board.pixel([0.3, 0.2], KEY) == pytest.approx(pixel, abs=2)
    board.drag([0.3, 0.2], [0.2, 0.1], KEY)
    assert board.pixel([0.3, 0.2], KEY)[1] > pixel[1] + 50

    scene, box = read_scene(board.scene, LESSONS), board.read(f"{FLAT}.viewport.box")
    panel = shown_panels(answer(SVM, scene), scene)[1]
    window = board.read(f"{FLAT}.viewport.window")
    assert list(shown_window(panel, box["width"] / box["height"])) == pytest.approx(
        window, abs=1e-5
    )
    assert board.read(f"{FLAT}.note").startswith("angles distorted")
    assert board.reload().read(f"{FLAT}.viewport.window") == pytest.approx(window, abs=0.02)
    default_view(board).click()
    assert "zooms" not in board.rest().scene
    expect(default_view(board)).to_have_count(0)


@pytest.mark.parametrize(("shown", "stretched"), [("2d", [1.3, 1.69]), ("3d", [1.3, 1.3, 1.69])])
def test_the_keys_zoom_stretch_and_go_back(board, shown, stretched):
    before = opened(board, SVM.scene(feature_space=shown)).scene
    board.page.get_by_role("application").first.focus()
    for key in ("Tab", "+", "Shift+ArrowUp", "a"):
        board.page.keyboard.press(key)
    assert factors(board.rest()) == pytest.approx(stretched)
    assert "stretched" in board.read(f"board.answer.parts['panel:{KEY}'].title[0][0]")
    board.page.keyboard.press("ArrowLeft")
    board.page.keyboard.press("Home")
    assert board.rest().scene == before


def test_a_zoomed_chart_picks_the_value_under_the_pointer(board):
    opened(board, CHARTED)
    key = board.read("[...board.stage.panels.values()].find((p) => p.panel.picks[0]).panel.key")
    flat = f"board.stage.panels.get('flat {key}')"
    height = board.read(f"{flat}.viewport.centre[1]")
    wheel(board, board.pixel([1, height], key), 6)
    assert board.click([np.log10(20), height], key).scene["settings"]["C"] == pytest.approx(
        20, 0.03
    )
    wheel(board, board.pixel([1, height], key), -12)
    right = board.read(f"{flat}.window[1]")
    picked = board.click([right + 2, height], key).scene["settings"]["C"]
    assert picked == pytest.approx(10**right, 0.01), "no further than the chart goes"
    assert "zooms" not in board.press("Fit").scene


@pytest.mark.parametrize(("reach", "expected"), [((20, 20), [2, 2]), ((0, 20), [1, 2])])
def test_two_fingers_zoom_or_stretch_and_pick_nothing(new_board, reach, expected):
    board = opened(new_board(**PHONE), CHARTED)
    key = board.read("[...board.stage.panels.values()].find((p) => p.panel.picks[0]).panel.key")
    panel = board.page.locator(f"[data-panel='{key}']")
    panel.evaluate("(e) => e.scrollIntoView({ block: 'start' })")
    box, settings = panel.bounding_box(), board.scene["settings"]
    middle = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    fingers = board.page.context.new_cdp_session(board.page)
    for kind, scale, count in (("Start", 1, 2), ("Move", 1.5, 2), ("Move", 2, 2), ("End", 2, 0)):
        places = [middle + side * scale * np.array(reach) for side in (-1, 1)][:count]
        touches = [{"x": x, "y": y} for x, y in places]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert factors(board.until("!board.store.gesture"), key) == pytest.approx(expected, 0.02)
    assert board.scene["settings"] == settings


@pytest.mark.parametrize(
    ("shown", "frame"), [("2d", f"{FLAT}.viewport.window"), ("3d", f"{SPACE}.panel.frame.box")]
)
def test_feature_space_holds_still_in_a_drag(board, shown, frame):
    opened(board, polynomial(MOONS, 5, feature_space=shown))
    before, width = board.read(frame), board.readouts["width"]
    board.drag(board.marks("support")[0]["at"][:2], (0, -1.2), release=False)
    assert board.readouts["width"] != width
    assert board.read(frame) == before
    board.page.mouse.up()
    assert board.rest().read(frame) != before


def test_the_message_stretches_and_standardises_and_undo_brings_the_points_back(board):
    scene = SVM.scene()
    before = opened(board, replace(scene, points=scene.points * [10, 2e4])).scene["points"]
    buttons = board.page.locator(".kg-message").get_by_role("button")
    expect(buttons).to_have_text(["Standardise the points", "Stretch the axes"])
    buttons.last.click()
    expect(buttons).to_have_text(["Standardise the points"])
    assert board.scene["stretch"]
    buttons.click()
    expect(buttons).to_have_count(0)
    assert np.std(board.rest().scene["points"], axis=0) == pytest.approx(1)
    board.page.keyboard.press("Control+z")
    assert board.rest().scene["points"] == before
    expect(buttons).to_have_text(["Standardise the points"])


def test_the_html_legend_shows_what_is_drawn_and_switches_it(board):
    scene = replace(SVM.scene(), pinned=SVM.scene(kernel={"name": "linear"}))
    page = board.page
    page.set_content(export(SVM, scene, "html", PrintStyle()).decode())

    def sample(name):
        source = page.get_by_role("button", name=name).locator("img").get_attribute("src")
        return page.evaluate("(source) => atob(source.split(',')[1])", source)

    assert all(part in sample("margin lines") for part in ("dasharray", "#0072b2", "#d55e00"))
    assert "dasharray" not in sample("pinned")
    lines = page.locator(".scatterlayer .js-line")
    count = lines.count()
    page.get_by_role("button", name="pinned").click()
    expect(lines).to_have_count(count - 3)
    page.get_by_role("button", name="pinned").click()
    expect(lines).to_have_count(count)


@pytest.mark.parametrize(
    ("name", "everything"),
    [("kernel-workshop", "all four pictures"), ("kernel-pca", "both, and plain PCA")],
)
def test_a_lesson_of_five_panels_opens_on_two_and_keeps_the_rest_once_opened(
    board, name, everything
):
    panels = board.open(name).page.locator(".kg-panel")
    expect(panels).to_have_count(2)
    assert board.page.locator(".kg :is(button, input, select):visible").count() <= 22
    board.choose("Beside it", everything).reload()
    expect(panels).to_have_count(5)
