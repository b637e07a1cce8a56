"""The Practise page, by mouse, by keyboard and by touch."""

import re

import pytest
from playwright.sync_api import expect

from pages import all_lessons
from teaching.exercises.practice.records import Attempt, practice_of
from tests.browser.test_proxies import proxy
from tools.harness.course_sites import strict_site
from tools.harness.practising import Student, right_attempt

ADDRESS = "practise?kind=max-margin&problem=3"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def answers():
    practice = practice_of(all_lessons()["max-margin"], "max-margin", 3)
    return [right_attempt(practice, question) for question in practice.exercise.questions]


def said(student):
    return expect(student.page.locator(".kg-remarks"))


def asked(student):
    return expect(student.page.locator(".kg-asked h2"))


def test_a_flawless_problem_is_mastered_though_another_tab_is_open(new_board, answers):
    student = new_board(kind=Student).open(ADDRESS)
    other = student.new_tab().open(ADDRESS)
    student.page.bring_to_front()
    student.button("Check").click()
    said(student).to_contain_text("Choose some of the points")
    for attempt in answers:
        student.give(attempt).button(re.compile("Next question|Finish")).click()
        student.rest()
    asked(student).to_contain_text("You have mastered")
    other.page.bring_to_front()
    other.give(Attempt(rows=[0])).rest().reload()
    expect(other.page.locator(".kg-mastery .kg-is-right")).to_have_text(["The maximum margin ✓"])
    asked(other).to_contain_text("Finished")


def test_misses_bring_the_reason_the_hint_and_the_working(new_board):
    student = new_board(kind=Student).open(ADDRESS).give(Attempt(rows=[0]))
    student.button("Check").click()
    said(student.rest()).to_have_text(re.compile("Not yet. A support vector is missing[^H]*$"))
    said(student.give(Attempt(rows=[2]))).to_contain_text("Hint.")
    said(student.reload()).to_contain_text("inside the green margin")
    student.give(Attempt(rows=[3]))
    expect(student.page.locator(".kg-worked")).to_contain_text("Guess the support vectors")
    expect(student.button("Next question")).to_be_focused()


def test_by_keyboard_alone(new_board, answers):
    student = new_board(kind=Student).open(ADDRESS)
    keys = student.page.keyboard

    def go_on():
        said(student).to_contain_text("Right.")
        keys.press("Enter")
        student.rest()

    student.page.get_by_role("link", name="Go to the lesson").focus()
    for row in range(6):
        keys.press("Tab")
        if row in answers[0].rows:
            keys.press("Space")
    keys.press("Tab")
    keys.press("Enter")
    go_on()
    for index, (start, end) in enumerate(
        zip([(0.5, -0.5), (5.5, -0.5)], answers[1].grips, strict=True)
    ):
        if index:
            keys.press("Tab")
        keys_by_axis = {1: ("ArrowDown", "ArrowUp"), 0: ("ArrowLeft", "ArrowRight")}
        for axis, arrows in keys_by_axis.items():
            for _ in range(int(2 * abs(end[axis] - start[axis]))):
                keys.press(arrows[end[axis] > start[axis]])
    keys.press("Enter")
    go_on()
    for text, key in zip(answers[2].numbers, ("Tab", "Tab", "Enter"), strict=True):
        keys.type(text)
        keys.press(key)
    go_on()
    asked(student).to_contain_text("Question 4 of 7")


def test_on_a_phone(new_board, answers):
    student = new_board(kind=Student, **PHONE).open(ADDRESS)
    page = student.page
    for row in answers[0].rows:
        student.button(f"Point {row + 1},").tap()
    student.button("Check").tap()
    student.button("Next question").tap()
    finger = page.context.new_cdp_session(page)
    for name, place in zip(("First grip", "Second grip"), answers[1].grips, strict=True):
        box = student.button(name).bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, at in (
            ("touchStart", start),
            ("touchMove", student.pixel(place)),
            ("touchEnd", ()),
        ):
            points = [{"x": at[0], "y": at[1]}] if at else []
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    student.button("Check").tap()
    student.button("Next question").tap()
    student.give(answers[2]).button("Next question").tap()
    page.get_by_label("2/‖w‖").tap()
    for digits, sign in (("2", "divided by"), ("", "square root")):
        page.keyboard.type(digits)
        student.button(f"Type {sign}").tap()
    page.keyboard.type("2")
    student.button("Check").tap()
    said(student).to_contain_text("Right.")
    said(student).to_be_in_viewport()
    assert page.locator(".kg-practice").evaluate("(node) => node.scrollWidth <= innerWidth")


def test_on_a_small_phone_the_picture_and_its_feedback_are_both_in_sight(new_board):
    small = PHONE | {"viewport": {"width": 390, "height": 664}}
    student = new_board(kind=Student, **small).open(ADDRESS)
    for row in (0, 2):
        student.give(Attempt(rows=[row])).rest()
    said(student).to_contain_text("Hint.")
    picture, feedback = map(student.page.locator, (".kg-given .kg-figure", ".kg-remarks"))
    for part in (picture, feedback):
        expect(part).to_be_in_viewport(ratio=0.99, timeout=5000)
    box = picture.bounding_box()
    assert box["y"] + box["height"] <= feedback.bounding_box()["y"]


def test_back_a_reload_and_a_lost_server_keep_the_place(new_board, server, tmp_path, answers):
    with proxy(tmp_path, server, "$http_host") as url:
        student = new_board(url, kind=Student).open(ADDRESS)
        page, box = student.page, student.page.get_by_label("Or type its equation")
        student.give(answers[0]).button("Next question").click()
        box.fill("x2 = x1")
        student.button("Another problem").click()
        asked(student).to_contain_text("Question 1 of 7")
        page.get_by_label("Kind of problem").select_option("svr")
        expect(page).to_have_url(re.compile(r"/practise\?kind=svr&problem=\d+$"))
        page.go_back()
        page.go_back()
        expect(box).to_have_value("x2 = x1")
        page.go_forward()
        asked(student).to_contain_text("Question 1 of 7")
        page.go_back()
        assert student.reload().page.url == f"{url}/{ADDRESS}"
        page.route("**/kg-call/practice", lambda route: route.abort())
        student.button("Check").click()
        expect(page.get_by_role("alert")).to_contain_text("No connection")
        page.unroute("**/kg-call/practice")
        student.button("Check").click()
        said(student).to_contain_text("Right.")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_way_in_and_out_leaves_the_own_points(new_board):
    last_step = len(all_lessons()["svr"].steps)
    board = new_board().open("svr")
    own = board.click(board.scene["points"][0][:1] + [board.scene["points"][0][1] + 1]).scene
    board.open(f"svr?step={last_step}").press("Finish")
    page = board.page
    page.get_by_role("button", name="Practise").click()
    expect(page).to_have_url(re.compile(r"/practise\?kind=svr&problem=\d+$"))
    address = page.url
    page.get_by_role("button", name="Point 1,").click()
    assert board.go("Go to the lesson", "svr").scene["points"] == own["points"]
    page.get_by_role("link", name="Kernel Geometry").click()
    page.locator(".st-key-practise a").click()
    expect(page.get_by_role("button", name="Point 1,")).to_have_attribute("aria-pressed", "true")
    expect(page).to_have_url(address)


def test_the_recap_in_a_frame_on_a_course_page_does_not_offer_practise(board):
    address = f"{board.url}/svr?step={len(all_lessons()['svr'].steps)}"
    page = f"<iframe src='{address}' width=1200 height=700></iframe>".encode()
    with strict_site(page, f"frame-src {board.url}") as site:
        board.page.goto(site)
        frame = board.page.frame_locator("iframe")
        frame.get_by_role("button", name="Finish").click()
        offers = frame.get_by_role("region", name="What to remember").get_by_role("button")
        expect(offers).to_have_text(["Stay here", re.compile("^Next: ")])


def test_the_hint_for_a_lift_shows_its_plane_until_the_next_question(new_board):
    student = new_board(kind=Student).open("practise?kind=lift&problem=3")
    plane = expect(student.page.get_by_role("img", name="The lifted points"))
    plane.to_have_count(0)
    student.button("Give me a hint").click()
    plane.to_be_in_viewport(ratio=1)
    student.button("Show the working").click()
    student.button("Next question").click()
    plane.to_have_count(0)


def test_an_address_that_names_no_problem_says_so(new_board):
    student = new_board(kind=Student).open("practise?kind=nothing&problem=-1")
    expect(student.page.get_by_role("alert")).to_contain_text("names no problem")
    asked(student).to_contain_text("Question 1")
