"""On a phone, a finger scrolls where it means to, and what matters is on the screen."""

import pytest
from playwright.sync_api import expect

from pages import all_lessons
from teaching.steps import Predict
from tools.harness.samples import THREE_POINTS, link_path

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
UNCOVERED = """(node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const shows = (y) => node.contains(document.elementFromPoint((left + right) / 2, y));
    return shows(top + 2) && shows(bottom - 2);
}"""


@pytest.fixture
def phone(new_board):
    return new_board(**PHONE)


def swipe(board, start, across, down):
    fingers = board.page.context.new_cdp_session(board.page)
    for step in range(9):
        place = {"x": start[0] + across * step / 8, "y": start[1] + down * step / 8}
        kind = "touchMove" if step else "touchStart"
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return board.until("!board.store.gesture")


def top_of(board):
    return board.page.locator(".kg").bounding_box()["y"]


@pytest.mark.parametrize(
    ("path", "panel"),
    [(link_path(THREE_POINTS), "plane"), ("lift", "space"), ("model-selection?step=4", "folds")],
    ids=["plane", "3D", "chart that picks"],
)
def test_a_swipe_up_scrolls_the_page_and_changes_nothing(phone, path, panel):
    node = phone.open(path).page.locator(f"[data-panel={panel}]")
    node.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    box, before, top = node.bounding_box(), phone.rest().scene, top_of(phone)
    swipe(phone, (box["x"] + 0.8 * box["width"], box["y"] + 0.3 * box["height"]), 5, -120)
    phone.until(f"board.root.getBoundingClientRect().top < {top - 50}")
    assert phone.scene == before


def test_a_finger_on_a_point_drags_it_up_and_the_page_stays(phone):
    phone.open(link_path(THREE_POINTS)).page.locator(".kg-stage").evaluate(
        "(node) => node.scrollIntoView({ block: 'center' })"
    )
    top = top_of(phone)
    assert swipe(phone, phone.pixel([0, 0]), 0, -60).scene["points"][0][1] > 0.2
    assert top_of(phone) == top


def test_a_swipe_up_from_a_slider_leaves_its_setting(phone):
    before = phone.open("kernel-svm").scene
    box = phone.page.locator(".kg-controls input[type=range]").first.bounding_box()
    swipe(phone, (box["x"] + 0.85 * box["width"], box["y"] + box["height"] / 2), 0, -150)
    assert phone.scene == before


def test_fit_is_offered_when_no_point_is_in_view(phone):
    fit = phone.open(link_path(THREE_POINTS)).page.get_by_label("Bring the points into view")
    expect(fit).to_have_count(0)
    for _ in range(2):
        swipe(phone, (350, phone.pixel([2, 1.6])[1]), -300, 0)
    fit.tap()
    expect(fit).to_have_count(0)
    assert phone.rest().read("board.store.scene.points.every((at) => board.stage.inView(at))")
    assert phone.scene["points"] == THREE_POINTS["points"]


def test_a_panel_that_a_control_adds_comes_into_sight(phone):
    phone.open("many-features").choose("Beside it", "ROC curve")
    assert phone.page.locator("[data-panel=roc]").evaluate(UNCOVERED)
    assert phone.control("Beside it").get_by_text("ROC curve").evaluate(UNCOVERED)


def test_a_message_and_a_refusal_are_on_screen(phone):
    message = phone.open("kernel-svm").page.locator(".kg-message p")
    assert message.evaluate(UNCOVERED)
    expect(phone.type("Penalty C", "many").page.locator(".kg-alarm")).to_contain_text(
        "not a number"
    )
    assert message.evaluate(UNCOVERED)


@pytest.mark.parametrize("name", all_lessons())
def test_the_control_that_a_step_asks_for_is_on_screen_with_the_message(phone, name):
    phone.open(f"{name}?step=1")
    for index, step in enumerate(all_lessons()[name].steps):
        if index:
            phone.press("Next step")
        assert phone.page.locator(".kg-message").evaluate(UNCOVERED), index
        if step.uses and not isinstance(step.task, Predict):
            asked = phone.page.locator(".kg-asked-for")
            expect(asked).to_have_count(len(step.uses))
            assert all(control.evaluate(UNCOVERED) for control in asked.all()[:2]), index
