"""The user's points, names and lecture are never lost."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.test_presenting import SLOW_NETWORK, WITH_THE_EXPLANATION
from tools.harness.samples import THREE_POINTS, link_path

OTHER = THREE_POINTS | {"points": [[5, 5], [7, 5], [5, 8]]}


def cloud(lesson, count, labels=(1, 1, -1)):
    points = np.random.RandomState(0).normal(size=(count, 2)).round(3).tolist()
    return {"lesson": lesson, "points": points, "labels": np.resize(labels, count).tolist()}


def placed(board, lesson="max-margin"):
    return board.open(lesson).click([2.5, -2.5]).scene["points"]


def test_own_points_follow_to_the_next_lesson_and_a_preset_gives_way(board):
    first = board.open("max-margin").scene["points"]
    assert board.go("Next:", "closest-points").go("Next:", "soft-margin").scene["points"] != first
    own = board.type("Penalty C", 7).click([2.5, -2.5]).scene["points"]
    assert board.go("←", "closest-points").scene["points"] == own
    assert board.go("Next:", "soft-margin").scene["settings"]["C"] == 7


def test_a_preset_stays_in_its_lesson_and_undo_outlasts_a_reload(board):
    own = placed(board)
    xor = board.go("Next:", "closest-points").preset("XOR").scene["points"]
    assert board.back("max-margin").scene["points"] == own != xor
    assert board.go("Next:", "closest-points").reload().scene["points"] == xor
    assert board.press("Undo").scene["points"] == own


@pytest.mark.parametrize("lesson", ["max-margin", "soft-margin"])
def test_back_from_a_link_shows_the_users_points(board, lesson):
    own = placed(board)
    board.open(link_path(OTHER | {"lesson": lesson}))
    assert board.reload().scene["points"] == OTHER["points"]
    assert board.back("max-margin").scene["points"] == own


def test_a_links_points_go_on_to_the_next_lesson_and_undo_leads_back(board):
    own = placed(board)
    board.open(link_path(OTHER))
    assert board.go("Next:", "closest-points").scene["points"] == OTHER["points"]
    board.go("←", "max-margin").tool("Recent").get_by_role("button", name="25 points").click()
    assert board.rest().scene["points"] == own


def test_an_undone_change_does_not_follow(board):
    opening = board.open("closest-points").scene["points"]
    board.go("←", "max-margin").click([2.5, -2.5]).press("Undo").open_file(OTHER).press("Undo")
    assert board.go("Next:", "closest-points").scene["points"] == opening


def test_a_sample_leaves_all_the_points_to_the_other_lessons(board):
    crowd = cloud("max-margin", 1200)
    board.open("max-margin").open_file(crowd).open("algorithms")
    assert "the limit here is 1,000" in board.message
    dialog = board.tool("Table")
    assert len(board.download(dialog, "Points as CSV").splitlines()) == 1201
    board.page.keyboard.press("Escape")
    saved = json.loads(board.download(board.tool("Save and share"), "Save the scene file"))
    board.page.keyboard.press("Escape")
    assert board.open_file(saved).scene["points"] == crowd["points"]

    board.page.get_by_role("button", name="Keep 1,000 of them").click()
    sample = board.until("board.answer.parts.status === 'flat'").reload().scene
    assert (len(sample["points"]), sample["labels"].count(-1)) == (1000, 333)
    assert board.press("Undo").scene["points"] == crowd["points"]
    assert board.press("Redo").open("max-margin").scene["points"] == crowd["points"]


def test_model_selection_shows_the_points_chosen_last(board):
    three = cloud("model-selection", 30, (1, -1, 2))
    board.open("model-selection").open_file(three)
    own = placed(board)
    assert board.open("model-selection").scene["points"] == own
    assert board.press("Undo").scene["labels"] == three["labels"]


def test_work_outlasts_its_tab_until_it_is_forgotten(board):
    opening = board.open("max-margin").scene["points"]
    own = board.click([2.5, -2.5]).scene["points"]
    board.tool("Lecture").get_by_role("button", name="Add the scene").click()
    board.page.keyboard.type("Kept")
    tab = board.new_tab()
    board.page.close()
    assert tab.open("max-margin").scene["points"] == own
    expect(tab.tool("Lecture").get_by_role("textbox")).to_have_value("Kept")

    dialog = tab.press("Close").press("Clear").tool("Recent")
    expect(dialog.locator(".kg-tile")).to_have_count(1)
    dialog.get_by_role("button", name="Forget everything").click()
    with tab.page.expect_navigation():
        dialog.get_by_role("button", name="Yes, forget them").click()
    assert tab.rest().scene["points"] == opening
    assert tab.read("board.storage.size") == 0


def test_two_tabs_share_a_lecture_and_keep_each_others_points(board):
    placed(board)
    tab = board.new_tab().open("max-margin")
    versions = [each.click(at).scene["points"] for each, at in ((board, [3, -2]), (tab, [1, -2.5]))]
    for each in (board, tab):
        each.tool("Lecture").get_by_role("button", name="Add the scene").click()
    board.reload()
    assert board.read("board.lecture.slides.map(({ scene }) => scene.points)") == versions
    kept = board.read("board.workspace.sets(board.card).map(({ data }) => data.points)")
    assert kept == versions[::-1]


def test_a_large_lecture_outlasts_a_reload_and_what_is_saved_opens(board):
    points = np.random.RandomState(0).normal(size=(5000, 2)).tolist()
    scene = {"lesson": "svr", "points": points}
    board.open("max-margin").open_file({"slides": [{"scene": scene}] * 48})
    own = board.press("Close").click([2.5, -2.5]).scene["points"]
    board.until("board.storage.unsaved.size === 0")
    assert board.reload().scene["points"] == own
    saved = board.download(board.tool("Lecture"), "Save the lecture file")
    assert len(saved) > 9.5e6
    board.press("Close").open_file(json.loads(saved))
    expect(board.page.get_by_role("dialog").get_by_role("textbox")).to_have_count(48)


@pytest.mark.parametrize(
    ("method", "error", "cause"),
    [
        ("IDBFactory.prototype.open", "SecurityError", "does not let"),
        ("IDBObjectStore.prototype.put", "QuotaExceededError", "is full"),
    ],
)
def test_storage_that_fails_says_so_and_the_visit_goes_on(board, method, error, cause):
    board.page.add_init_script(f"{method} = () => {{ throw new DOMException('', '{error}') }}")
    own = placed(board)
    expect(board.page.locator(".kg-notice")).to_contain_text(cause)
    assert board.go("Next:", "closest-points").scene["points"] == own


def test_undo_of_a_point_leaves_what_was_named_and_turned_since(board):
    count = len(board.open("lift").scene["points"])
    board.click([0, 1.4]).tool("Figure").get_by_label("Axis across").fill("length")
    board.press("Close").press("Stretch").press("Zoom in")
    board.page.locator("[data-panel=space] [role=application]").press("ArrowLeft")
    board.page.locator(".kg-layers button:visible").first.click()
    before, after = board.rest().scene, board.press("Undo").scene
    assert len(after["points"]) == count
    for key in ("axis_names", "stretch", "ranges", "camera", "hidden"):
        assert after[key] == before[key], key


def test_standardising_takes_the_pin_along(board):
    two = THREE_POINTS | {"points": [[20, 1000], [60, 9000]], "labels": [-1, 1]}
    board.open(link_path(two)).press("Pin").tool("Table").get_by_text("Standardise").click()
    scene = board.until("board.store.scene.axis_names").scene
    assert scene["points"] == scene["pinned"]["points"] == [[-1, -1], [1, 1]]


def test_the_table_in_a_guide_changes_the_guides_points_alone(board):
    own = placed(board)
    board.press("Guide me").tool("Table").get_by_label("x₁ of point 1", exact=True).fill("9")
    assert board.press("Close").scene["points"][0][0] == 9
    assert board.press("Guide me").scene["points"] == own


def test_weights_stay_with_their_points(board):
    points = [[0, 1], [1, 2], [2, 1], [3, 0.5]]
    scene = {
        "lesson": "function-space",
        "points": points,
        "settings": {"heights": [-1, -2, -3, -4]},
    }
    board.open(link_path(scene)).click(points[1], button="right")
    assert board.click([1.5, 2]).scene["settings"]["heights"] == [-1, -3, -4, None]
    assert board.status == "solved"
    board.open("kernel-svr").click(points[0], button="right")
    assert board.open("function-space").scene["settings"]["heights"] == [-3, -4, None]
    assert board.preset("A sine").scene["settings"]["heights"] is None


def test_weights_survive_a_deletion_and_an_addition_in_another_lesson(board):
    points = [[0, 1], [1, 2], [2, 1]]
    scene = {"lesson": "function-space", "points": points, "settings": {"heights": [-1, -2, -3]}}
    board.open(link_path(scene)).drag(points[1], [1.2, 2])
    board.open("kernel-svr").click(points[0], button="right").click([0.5, 1.5])
    assert board.open("function-space").scene["settings"]["heights"] == [-2, -3, None]


def test_a_third_class_is_not_overwritten_by_a_lesson_for_two(board):
    two = placed(board, "soft-margin")
    three = board.open("model-selection").press("Add points of class 2").click([0, 0]).scene
    assert board.open("soft-margin").press("Zoom in").scene["points"] == two
    assert board.open("model-selection").scene["labels"] == three["labels"]


def test_two_tabs_that_take_turns_make_two_sets(board):
    placed(board)
    tab = board.new_tab().open("closest-points")
    for turn in range(3):
        board.click([2, -2 + turn / 2])
        tab.click([-2, 2 - turn / 2])
    expect(tab.tool("Recent").locator(".kg-tile")).to_have_count(2)
    with board.page.expect_navigation():
        tab.page.get_by_role("button", name="Forget everything").click()
        tab.page.get_by_role("button", name="Yes, forget them").click()
    assert len(board.rest().scene["points"]) == 24


def test_passing_through_a_link_again_changes_nothing(board):
    board.open("soft-margin").type("Penalty C", 7)
    board.open(link_path(OTHER | {"lesson": "soft-margin"})).go("←", "closest-points")
    own = board.click([6.5, 7]).scene["points"]
    assert board.back("soft-margin").scene["points"] == OTHER["points"]
    board.page.go_forward()
    assert board.until("board.card.name === 'closest-points'").scene["points"] == own
    assert board.go("Next:", "soft-margin").scene["settings"]["C"] == 7


def test_forward_outlasts_a_rerun_that_was_under_way_at_back(new_board):
    board = new_board(viewport=WITH_THE_EXPLANATION)
    board.page.add_init_script(SLOW_NETWORK)
    board.open("soft-margin").go("←", "closest-points").settle().page.evaluate("holding = true")
    own = board.click([2.5, -2.5]).scene["points"]
    board.page.wait_for_function("held.length > 3")
    board.page.go_back()
    board.page.locator(".kg").wait_for(state="detached")
    board.page.evaluate("holding = false; held.forEach((deliver) => deliver())")
    board.until("board.card.name === 'soft-margin'").page.go_forward()
    assert board.until("board.card.name === 'closest-points'").scene["points"] == own
    assert board.go("←", "max-margin").page.url.endswith("/max-margin")


def test_storage_is_opened_again_when_the_browser_has_closed_it(board):
    placed(board)
    board.read("board.storage.database.close()")
    own = board.click([3, -2]).until("board.storage.unsaved.size === 0").scene["points"]
    expect(board.page.locator(".kg-notice")).to_have_count(0)
    assert board.reload().scene["points"] == own


def test_a_lecture_outlasts_files_opened_over_it_and_a_removal_in_another_tab(board):
    board.open("max-margin").tool("Lecture").get_by_role("button", name="Add the scene").click()
    tab = board.new_tab().open("svr")
    tab.tool("Lecture").get_by_role("button", name="Remove", exact=True).click()
    board.until("board.lecture.slides.length === 0").page.get_by_label("caption").fill("Mine")
    for _ in range(2):
        board.press("Close").open_file({"slides": [{"caption": "Theirs", "scene": OTHER}]})
    dialog = board.reload().tool("Lecture")
    dialog.get_by_role("button", name="Switch to the lecture before").click()
    expect(dialog.get_by_role("textbox")).to_have_value("Mine")


def test_coming_back_from_the_home_page_opens_the_lesson_anew(board):
    own = placed(board)
    board.press("Guide me").page.get_by_role("link", name="Kernel Geometry").click()
    board.page.locator(".st-key-card-max-margin a").click()
    assert board.until("!board.tour.active").scene["points"] == own
