"""The regression lessons, driven as a student would."""

import numpy as np
import pytest


def vertices(board, layer, panel="plane"):
    """Of the layer's mark with the fewest, which leaves out the right angle beside cd."""
    places = [np.reshape(mark["at"], (-1, 2)) for mark in board.marks(layer, panel)]
    return min((at for at in places if len(at) > 1), key=len)


def test_the_line_bisects_the_closest_points_until_the_hulls_meet(board):
    board.open("epsilon-shift").type("Shift ε", 1.3)
    x, t = board.scene["points"][5]
    board.drag((x, t), (x, t + 0.9))
    (c, d), (start, end) = vertices(board, "closest"), vertices(board, "fit")
    for end_of_line in (start, end):
        assert np.hypot(*(end_of_line - c)) == pytest.approx(np.hypot(*(end_of_line - d)), rel=1e-3)
    board.type("Shift ε", 0.2)
    assert board.status == "overlap"
    assert not board.marks("fit")


def hulls_fill(board):
    """The share of the picture's height that the hulls take up. All of them must be in it."""
    layers = [*board.marks("hull"), *board.marks("reduced-hull"), *board.marks("closest")]
    x, t = np.concatenate([mark["at"] for mark in layers]).reshape(-1, 2).T
    left, right, bottom, top = board.read("board.stage.visibleWindow")
    assert left < x.min() and x.max() < right and bottom < t.min() and t.max() < top
    return np.ptp(t) / (top - bottom)


def test_the_hulls_stay_in_sight_at_any_shift(board):
    board.open("epsilon-shift")
    for shift in (3, 40, 1):
        assert hulls_fill(board.type("Shift ε", shift)) > 0.5


def test_the_matching_shift_comes_into_sight_or_says_why_not(board):
    def match():
        name = "Solve the matching shift"
        board.reach(board.page.locator(".kg-controls button", has_text=name)).click()
        return board.rest()

    board.open("svr").type("Tube ε", 2)
    assert match().message.startswith("No shift matches")
    assert board.scene["settings"]["method"] == "soft"
    assert not board.type("Tube ε", 1).message.startswith("No shift")
    assert match().scene["settings"]["epsilon"] > 20
    assert hulls_fill(board) > 0.5


def test_the_shift_gets_the_points_of_svr(board):
    points = board.open("svr").click([1, -1]).scene["points"]
    board.page.get_by_text("Regression", exact=True).first.click()
    assert board.go("The ε-shift", "epsilon-shift").scene["points"] == points


def test_the_curved_tube_follows_a_point_and_is_straight_beside_it(board):
    board.open("kernel-svr").type("Penalty C", 100).type("Narrowness γ", 10)
    board.tick("Show feature space")
    x, t = board.scene["points"][15]
    before = np.interp(x, *vertices(board, "fit").T)
    board.drag((x, t), (x, t + 0.4))
    assert np.interp(x, *vertices(board, "fit").T) > before + 0.05
    (c, d), (start, end) = (vertices(board, name, "features") for name in ("closest", "fit"))
    cosine = (c - d) @ (end - start) / np.hypot(*(c - d)) / np.hypot(*(end - start))
    assert cosine == pytest.approx(0, abs=0.02)


def test_a_point_closes_the_interval_and_the_map_sets_the_kernel(board):
    def band_at(x):
        outline = vertices(board, "band")
        upper, lower = np.split(outline, [outline[:, 0].argmax() + 1])
        return np.interp(x, *upper.T) - np.interp(x, *lower[::-1].T)

    def likelihood():
        return float(board.readouts["log likelihood"].replace("−", "-"))

    board.open("gaussian-process").tick("Show the likelihood map")
    before = band_at(0.4)
    board.click((0.4, 1))
    assert band_at(0.4) < before / 4
    board.click((1, -3), "likelihood")
    assert board.scene["settings"]["kernel"]["gamma"] == pytest.approx(10, rel=0.1)
    assert board.scene["settings"]["noise_variance"] == pytest.approx(1e-3, rel=0.15)
    low = likelihood()
    board.page.get_by_role("button", name="Maximise the likelihood").click()
    board.until("board.store.scene.settings.kernel.gamma < 3")
    assert likelihood() > low + 1
