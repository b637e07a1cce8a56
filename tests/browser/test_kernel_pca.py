"""Kernel PCA in a browser."""

from itertools import pairwise

import numpy as np

from pages.kernel_pca import LESSON
from scenes.validation import read_scene
from teaching.answer import answer
from tools.harness.samples import link_path


def projected(board):
    """The core's points and then the ring's."""
    return [np.reshape(mark["at"], (-1, 2)) for mark in board.marks("points", "projection")]


def test_component_1_separates_core_from_ring_and_no_sign_flips_in_a_drag(board):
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


def test_a_link_and_a_reload_have_the_signs_that_a_drag_and_a_new_gamma_left(board, new_board):
    board.open("kernel-pca").drag(board.scene["points"][1], (-2.4, -0.9))
    shown = np.vstack(projected(board.type("Narrowness γ", 2)))
    scene = read_scene(board.scene, {LESSON.name: LESSON})
    fixed_rule = answer(LESSON, scene.with_settings(signs=None)).values["projection"]
    assert not np.allclose(fixed_rule[:, :2], answer(LESSON, scene).values["projection"][:, :2])

    linked = new_board().open(link_path(board.scene))
    assert np.allclose(np.vstack(projected(linked)), shown, atol=1e-3)
    assert np.allclose(np.vstack(projected(board.reload())), shown, atol=1e-3)


def test_a_click_on_a_bar_shows_its_component(board):
    second = np.vstack(projected(board.open("kernel-pca")))[:, 1]
    board.choose("Beside it", "both, and plain PCA")
    assert board.click((2, 1), "spectrum").scene["settings"]["shown"] == 2
    assert np.allclose(np.vstack(projected(board))[:, 0], second)
