"""The projector, the course page, the phone, the keyboard and the screen reader."""

import pytest
from playwright.sync_api import expect

from figures.printing.style import PrintStyle
from pages import all_lessons
from scenes.validation import read_scene
from teaching.export.files import export
from tools.harness.driving import ROOT
from tools.harness.samples import THREE_POINTS, link_path

LESSONS = all_lessons()


def serious_faults(page, inside):
    page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    found = page.evaluate("(inside) => axe.run(inside)", inside)["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in serious]


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_fits_a_projector_and_passes_axe(board, name):
    board.open(name).until("board.answer.parts.progress === null").settle()
    box = board.page.locator(".kg").bounding_box()
    assert box["y"] + box["height"] <= 768
    for part in (".kg-side", ".kg-message p"):
        hidden = board.page.locator(part).evaluate("(e) => e.scrollHeight - e.clientHeight")
        assert hidden <= 2, part
    # The first lesson opens with no formula.
    typeset = "p" if name == "first-classifier" else ".katex"
    expect(board.page.locator(f".st-key-derivation {typeset}").first).to_be_attached()
    assert board.page.locator(".katex-error").count() == 0
    assert serious_faults(board.page, ".kg") == []


@pytest.mark.parametrize("name", ["kernel-svr", "algorithms", "authorship"])
def test_a_small_projector_shows_the_whole_legend_and_leaves_room_for_pictures(new_board, name):
    board = new_board(viewport={"width": 1024, "height": 768}).open(f"{name}?present=1")
    board.until("board.answer.parts.progress === null")
    for part in (".kg-layers", ".kg-message p"):
        hidden = "(e) => Math.max(e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth)"
        assert board.page.locator(part).evaluate(hidden) <= 1, part
    assert board.page.locator(".kg-stage").bounding_box()["width"] > 700
    small = board.read("board.appearance.look.zoom")
    board.page.set_viewport_size({"width": 1920, "height": 1080})
    board.until(f"board.appearance.look.zoom > {1.4 * small}")


def test_on_a_phone_the_slider_is_beside_the_picture_and_formulas_fit(new_board):
    board = new_board(viewport={"width": 390, "height": 844}).open("soft-margin").settle()
    board.page.locator("[data-panel='plane']").scroll_into_view_if_needed()
    expect(board.page.get_by_role("slider").first).to_be_in_viewport()
    expect(board.page.get_by_role("link", name="Next:")).to_be_attached()
    formulas = board.page.locator(".st-key-derivation .katex-display")
    expect(formulas.first).to_be_attached()
    assert max(formulas.evaluate_all("(all) => all.map((e) => e.scrollWidth - e.clientWidth)")) <= 2


def test_the_dark_board_with_a_guided_step_passes_axe(new_board):
    board = new_board(color_scheme="dark").open("soft-margin").press("Guide me")
    corner = "board.stage.planes[0].canvas.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
    assert board.read(corner) < 40
    shade = "(e) => getComputedStyle(e).backgroundColor"
    assert len({board.page.locator(part).evaluate(shade) for part in (".kg", ".stApp")}) == 1
    assert serious_faults(board.page, ".kg") == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_boards_dialogs_pass_axe_and_fit_a_phone(new_board, scheme):
    board = new_board(color_scheme=scheme, viewport={"width": 390, "height": 844})
    board.open("max-margin").click([0, 0])
    menus = dict.fromkeys(["Presets", "Table", "Recent"], "Data") | {"Figure": "Export"}
    menus |= dict.fromkeys(["Save and share", "Lecture", "Exercises"], "Share")
    for name, menu in menus.items():
        body = board.tool(name).locator(".kg-dialog-body")
        assert serious_faults(board.rest().page, ".kg-dialog") == [], name
        assert body.evaluate("(e) => e.scrollWidth - e.clientWidth") == 0, name
        board.press("Close")
        expect(board.page.locator(".kg-drops", has_text=menu)).to_be_focused()


def test_the_home_page_leads_to_every_lesson(board):
    board.page.goto(board.url)
    expect(board.page.locator("[class*='st-key-card-']:has(img) a")).to_have_count(len(LESSONS))
    assert serious_faults(board.page, ".st-key-home") == []
    board.page.locator(".st-key-card-soft-margin").click(position={"x": 40, "y": 40})
    assert board.rest().scene["lesson"] == "soft-margin"


def test_points_and_sliders_work_from_the_keyboard(board):
    board.open(link_path(THREE_POINTS | {"lesson": "soft-margin", "settings": {"C": 100}}))
    board.press("Snap").page.get_by_role("application").first.focus()
    for key in ("n", "ArrowRight"):
        board.page.keyboard.press(key)
    x, y = board.rest().scene["points"][0]
    assert x > 0 == y
    width = board.readouts["width"]
    assert float(width.split()[-1]) == pytest.approx((2 - x) / 2**0.5, rel=1e-3)
    expect(board.page.locator(".kg-spoken")).to_contain_text(f"width {width}")
    board.page.get_by_role("slider").first.press("ArrowLeft")
    assert board.rest().scene["settings"]["C"] < 100


def test_a_finger_adds_and_drags_on_a_phone(new_board):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    board = new_board(**phone).open(link_path(THREE_POINTS)).settle().press("Snap")
    board.page.locator(".kg-stage").scroll_into_view_if_needed()
    assert board.page.locator(".kg").evaluate("(e) => e.scrollWidth") <= 390
    board.page.touchscreen.tap(*board.pixel([2, 2]))
    assert board.rest().scene["points"][3] == [2, 2]
    fingers = board.page.context.new_cdp_session(board.page)
    for kind, places in (("Start", [[0, 0]]), ("Move", [[0.3, 0.3]]), ("Move", [[0.5, 0.5]])):
        touches = [dict(zip("xy", board.pixel(place), strict=True)) for place in places]
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    assert board.until("board.store.scene.points[0][0] === 0.5").readouts["width"] == "0.7071"


def test_presenting_inside_a_course_page(board, course_site, tmp_path):
    link = f"{board.url}/{link_path(THREE_POINTS)}&present=1"
    (tmp_path / "index.html").write_text(f'<iframe src="{link}" width="1000" height="620">')
    board.page.goto(course_site)
    frame = board.page.frame_locator("iframe")
    expect(frame.locator(".kg-presenting dd").first).to_have_text("√2/2 ≈ 0.7071")
    assert frame.locator(".kg").bounding_box()["height"] == 620
    frame.locator(".kg-message").click()
    frame.get_by_role("button", name="Guide me").click()
    for key, step in (("ArrowRight", "2 /"), ("PageDown", "3 /"), ("ArrowLeft", "2 /")):
        board.page.keyboard.press(key)
        expect(frame.locator(".kg-tour")).to_contain_text(step)


def test_the_html_figure_stands_alone_and_names_stay_text(board, course_site, tmp_path):
    name = "</script><b>50%</b> & $c$"
    scene = read_scene(THREE_POINTS | {"lesson": "lift", "class_names": {"1": name}}, LESSONS)
    (tmp_path / "index.html").write_bytes(export(LESSONS["lift"], scene, "html", PrintStyle()))
    board.page.goto(course_site)
    expect(board.page.get_by_role("button", name=name)).to_be_visible()
    expect(board.page.locator(".gl-container canvas").first).to_be_attached()
    expect(board.page.get_by_role("button", name="Zoom in")).to_be_attached()
    assert board.page.get_by_role("button", name="Share chart").count() == 0
    assert [url for url in board.requests if url.startswith("http")] == [f"{course_site}/"]


def test_on_a_projector_a_tables_message_and_scores_are_in_sight(new_board):
    board = new_board(viewport={"width": 1280, "height": 720}).open("many-features?present=1")
    board.choose("Beside it", "ROC curve")
    message = board.page.locator(".kg-message p")
    expect(message).to_contain_text("false alarm")
    expect(message).to_be_in_viewport(ratio=1)
    expect(board.page.locator(".kg-readouts").get_by_text("3 of 142")).to_be_in_viewport(ratio=1)
