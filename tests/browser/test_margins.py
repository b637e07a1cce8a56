"""The three margin lessons and Cover's count, driven as a student would."""

import numpy as np
import pytest
from playwright.sync_api import expect

from pages import all_lessons
from tools.harness.samples import link_path


def places(mark):
    return np.reshape(mark["at"], (-1, 2))


def distances_from(line, points):
    start, end = places(line)
    normal = np.array([start[1] - end[1], end[0] - start[0]])
    return (np.array(points) - start) @ normal / np.linalg.norm(normal)


def test_the_band_follows_a_held_support_vector(board):
    board.open("max-margin")
    before = float(board.readouts["width"])
    board.drag([0.433, 0.899], [0, 0.4], release=False)
    scene = board.scene
    signed = distances_from(board.marks("boundary")[0], scene["points"]) * scene["labels"]
    width = float(board.readouts["width"])
    assert width < before - 0.4
    assert len(set(np.sign(signed))) == 1
    assert np.abs(signed).min() == pytest.approx(width / 2, abs=2e-3)


def test_the_hulls_shrink_to_their_centroids(board):
    board.open("closest-points")
    board.control("Cap μ").press("Home")
    board.until("board.store.scene.settings.mu < 0.09")
    points, labels = np.array(board.scene["points"]), np.array(board.scene["labels"])
    centroids = [points[labels == label].mean(axis=0) for label in (1, -1)]
    assert board.status == "solved"
    (ends,) = [mark for mark in board.marks("closest") if mark["kind"] == "points"]
    np.testing.assert_allclose(places(ends), centroids, atol=1e-3)


def test_a_click_on_the_chart_sets_the_penalty(board):
    board.open(link_path(all_lessons()["soft-margin"].scene(dual=True, chart=True).document()))
    before = float(board.readouts["width"])
    board.click([2, 4], panel="chart-1")
    assert board.scene["settings"]["C"] == pytest.approx(100, rel=0.2)
    assert float(board.readouts["width"]) < before
    line, bisector = (board.marks(layer, "hulls")[0] for layer in ("boundary", "bisector"))
    assert np.ptp(distances_from(line, places(bisector))) < 1e-3


def test_a_seventh_point_and_a_lift_change_covers_count(board):
    board.open("cover")
    assert board.readouts["separable"] == "32 of 64"
    board.click([-2.7, -0.6])
    assert board.readouts["separable"] == "44 of 128"
    board.choose("Feature map", "paraboloid")
    assert board.readouts["separable"] == "84 of 128"
    assert len(board.marks("separable", "tiles")) == 84


def guide_at(board, lesson, index):
    board.open(lesson).press("Guide me")
    for _ in range(index):
        board.press("Next step")
    return board.page.locator(".kg-task")


def test_the_students_own_line_goes_through_the_first_lesson(board):
    guide_at(board, "first-classifier", 0)
    settings = board.drag(board.scene["settings"]["own_from"], [4.8, 2.2]).scene["settings"]
    grips = [settings["own_from"], settings["own_to"]]
    for index in range(1, 6):
        settings = board.press("Next step").scene["settings"]
        assert [settings["own_from"], settings["own_to"]] == grips, index
    assert grips[0] == pytest.approx([4.8, 2.2], abs=0.02)


@pytest.mark.parametrize(
    ("lesson", "index", "start", "end"),
    [("max-margin", 1, [1.258, 2.299], [3.5, 2]), ("soft-margin", 0, [4.4, 0.11], [4.4, -2])],
)
def test_the_right_move_counts_once_a_stray_click_is_taken_back(board, lesson, index, start, end):
    task = guide_at(board, lesson, index)
    board.click([-3, 2.7]).drag(start, end)
    expect(task).to_contain_text("You have added to the points")
    task.get_by_role("button", name="Put the points back").click()
    expect(task).to_contain_text("Right.")


def test_the_strip_is_turned_until_it_fills_the_gap(board):
    task = guide_at(board, "closest-points", 1)
    assert board.type("Angle of a strip (°)", 40).readouts["width of the strip"] == "0"
    expect(task).to_have_text("Show me")
    board.type("Angle of a strip (°)", 130)
    expect(task).to_contain_text("Right.")
