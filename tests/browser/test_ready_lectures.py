"""The ready lectures: from the home page, by an address, and as the user's own."""

import re

from playwright.sync_api import expect

from tools.harness.samples import THREE_POINTS

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
OWN = {"slides": [{"caption": "My own slide", "scene": THREE_POINTS}]}


def tour(board):
    return board.page.locator(".kg-tour")


def captions(board):
    return board.read("board.lecture.slides.map(({ text, caption }) => text ?? caption)")


def with_own_lecture(board):
    board.open("max-margin").open_file(OWN)
    dialog = board.page.get_by_role("dialog", name="Lecture")
    dialog.get_by_label("1. The maximum margin: caption").fill("Only in this browser")
    return dialog


def test_a_click_presents_it_and_the_users_work_stays(new_board):
    board = new_board(**PROJECTOR)
    with_own_lecture(board).get_by_role("button", name="Close").click()
    own = board.click([0, 0]).scene
    board.page.goto(board.url)
    board.page.get_by_role("link", name="ready lectures", exact=True).click()
    expect(board.page.get_by_role("link", name="Lifts and kernels")).to_be_in_viewport()
    board.go("The soft margin and reduced hulls", "max-margin")
    expect(tour(board)).to_contain_text("Real classes often overlap")
    for _ in range(4):
        board.page.keyboard.press("ArrowRight")
    board.rest().drag([1, 2], [5, 5]).reload()
    expect(tour(board)).to_contain_text("3 / 11")
    assert board.read("board.presenting.on")

    board.page.keyboard.press("Escape")
    board.until("board.card.name === 'soft-margin'").reload()
    expect(tour(board)).to_contain_text("This is a soft margin")
    assert board.open("max-margin").scene == own
    assert captions(board) == ["Only in this browser"]


def test_the_lecture_on_show_becomes_the_users_own_at_the_same_slide(new_board):
    board = new_board(**PROJECTOR)
    with_own_lecture(board).get_by_role("button", name="Close").click()
    board.open("lecture/lifts-and-kernels")
    for _ in range(2):
        board.page.keyboard.press("ArrowRight")
    edit = board.rest().page.get_by_role("button", name="Edit a copy")
    # A second row of tools would cover the picture.
    assert board.page.locator(".kg-toolbar").bounding_box()["height"] < 60
    edit.click()
    dialog = board.page.get_by_role("dialog", name="Lecture")
    dialog.get_by_label("2. Lifting: the feature map: caption").fill("In my words")
    dialog.get_by_role("button", name="Close").click()
    expect(tour(board)).to_contain_text("In my words")
    expect(edit).to_be_hidden()
    expect(tour(board.rest().reload())).to_contain_text("In my words")

    board.page.keyboard.press("Escape")
    board.tool("Lecture").get_by_role("button", name="Switch to the lecture before").click()
    assert captions(board) == ["Only in this browser"]


def test_edit_opens_the_dialog_at_the_slide_on_show(board):
    board.open("max-margin?lecture=slack-and-reduced-hulls&slide=9&present=1")
    board.page.mouse.move(300, 300)
    dialog = board.press("Edit a copy").page.get_by_role("dialog", name="Lecture")
    expect(dialog.get_by_label(re.compile(r"^9\. "))).to_be_in_viewport(ratio=1)
    expect(dialog.get_by_role("button", name="Update")).to_be_in_viewport()


def test_the_dialog_opens_a_copy_and_puts_the_users_lecture_aside(board):
    dialog = with_own_lecture(board)
    dialog.get_by_role("button", name="Regression and the ε-shift").click()
    expect(dialog.get_by_label("11. The ε-shift: caption")).to_be_attached()
    dialog.get_by_role("button", name="Switch to the lecture before").click()
    assert captions(board) == ["Only in this browser"]


def test_its_exercise_is_checked_and_leads_on_to_practise(board):
    board.open("max-margin?lecture=slack-and-reduced-hulls&slide=11&present=1")
    tour(board).get_by_label("Your answer").fill("5√2/4")
    tour(board).get_by_role("button", name="Check").click()
    expect(tour(board)).to_contain_text("Right")
    for _ in range(3):
        tour(board).get_by_role("button", name="Next").click()
    tour(board).get_by_role("button", name="Finish").click()
    board.page.locator(".kg-recap").get_by_role("button", name="Practise").click()
    expect(board.page).to_have_url(re.compile(r"/practise\?.*kind=reduced-hulls"))


def test_an_unknown_name_gets_those_that_there_are(board):
    board.open("svr?lecture=margins&slide=1&present=1")
    expect(board.page.get_by_role("alert")).to_contain_text(
        "There is no ready lecture “margins”. There are: margins-and-hulls,"
    )
    assert not board.read("board.tour.active")
