"""The three regression lessons, driven as a student would."""

import numpy as np
import pytest


def vertices(board, layer, panel="plane"):
    """Of the layer's mark with the fewest, which leaves out the right angle beside cd."""
    places = [np.reshape(mark["at"], (-1, 2)) for mark in board.marks(layer, panel)]
    return min((at for at in places if len(at) > 1), key=len)


def test_the_line_bisects_the_closest_points_until_the_hulls_meet(board):
    board.open("svr").choose("Method", "shift and bisect").type("Tube ε", 1.3)
    x, t = board.scene["points"][5]
    board.drag((x, t), (x, t + 0.9))
    (c, d), (start, end) = vertices(board, "closest"), vertices(board, "fit")
    for end_of_line in (start, end):
        assert np.hypot(*(end_of_line - c)) == pytest.approx(np.hypot(*(end_of_line - d)), rel=1e-3)
    board.type("Tube ε", 0.2)
    assert board.status == "overlap"
    assert not board.marks("fit")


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
