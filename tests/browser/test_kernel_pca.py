"""Kernel PCA in a browser."""

from itertools import pairwise

import numpy as np


def projected(board):
    """The core's points and then the ring's."""
    return [np.reshape(mark["at"], (-1, 2)) for mark in board.marks("points", "projection")]


def test_component_1_parts_core_from_ring_and_no_sign_flips_in_a_drag(board):
    core, ring = projected(board.open("kernel-pca"))
    assert (np.outer(core[:, 0], ring[:, 0]) < 0).all()

    seen = [np.vstack([core, ring])]
    board.drag(board.scene["points"][1], (2.4, 0.9), release=False)
    for angle in np.linspace(0.6, 6, 10):
        board.page.mouse.move(*board.pixel((2.4 * np.cos(angle), 2.4 * np.sin(angle))))
        seen.append(np.vstack(projected(board.rest())))
    board.page.mouse.up()
    seen.append(np.vstack(projected(board.rest())))
    assert not np.allclose(seen[0], seen[5])
    assert all((np.sum(a * b, axis=0) > 0).all() for a, b in pairwise(seen))


def test_a_click_on_a_bar_shows_its_component(board):
    second = np.vstack(projected(board.open("kernel-pca")))[:, 1]
    assert board.click((2, 1), "spectrum").scene["settings"]["shown"] == 2
    assert np.allclose(np.vstack(projected(board))[:, 0], second)
