"""What a student sees on making a prediction."""

import pytest
from playwright.sync_api import expect


def at_step(board, lesson, index):
    board.open(lesson).press("Guide me").read(f"board.tour.go({index})")
    return board.rest().until("board.answer.parts.progress === null")


def predict(board, choice):
    board.page.locator(".kg-task").get_by_role("button", name=choice, exact=True).click()
    return board.page.locator(".kg-verdict")


@pytest.mark.parametrize(
    ("lesson", "index", "choice"),
    [("model-selection", 5, "Over 55%"), ("authorship", 2, "Under 65%")],
)
def test_a_prediction_that_needs_slow_work_is_judged(board, lesson, index, choice):
    expect(predict(at_step(board, lesson, index), choice)).to_contain_text("Right.")
    assert board.rest().read("board.store.past.length") == 1


def test_the_message_does_not_give_the_answer_away(board):
    assert at_step(board, "soft-margin", 2).message.startswith("Choose an answer")
    expect(predict(board, "It grows")).to_contain_text("The answer is “It stays”")
    assert board.rest().message.startswith("Each red stroke")


@pytest.mark.parametrize(
    ("lesson", "index", "choice", "lit"), [("lift", 5, "No", 0), ("gaussian-process", 4, "Both", 1)]
)
def test_moved_points_stay_in_view_and_a_single_one_lights_up(board, lesson, index, choice, lit):
    expect(predict(at_step(board, lesson, index), choice)).to_be_visible()
    left, right, bottom, top = board.rest().read("board.stage.visibleWindow")
    assert all(left < x < right and bottom < y < top for x, y in board.scene["points"])
    assert board.read("board.edits.selected !== null") == lit


def test_a_stray_click_is_named_and_taken_back(board):
    points = at_step(board, "max-margin", 1).scene["points"]
    board.click([3.2, 2.9])
    task = board.page.locator(".kg-task")
    expect(task).to_contain_text("You have added to the points")
    task.get_by_role("button", name="Put the points back").click()
    expect(task).to_have_text("Show me")
    assert board.rest().scene["points"] == points


def test_the_hint_follows_the_solution(board):
    hint = board.open("max-margin").page.locator(".kg-advice")
    expect(hint).to_contain_text("ringed point")
    board.preset("XOR")
    expect(hint).not_to_contain_text("ringed point")


def test_a_reason_that_speaks_of_the_picture_follows_it(board):
    verdict = at_step(board, "svr", 1).type("Tube ε", 0.7).page.locator(".kg-verdict")
    expect(verdict).to_contain_text("They have rings")
    board.type("Tube ε", 3)
    expect(verdict).to_contain_text("no point has to hold the line")
    board.type("Tube ε", 0.1)
    expect(verdict).to_have_text("Right.")
