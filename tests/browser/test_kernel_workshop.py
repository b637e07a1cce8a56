"""Composing a kernel, breaking it, and taking it to other lessons."""

import numpy as np
import pytest

from pages import all_lessons
from scenes.kernel_setting import KernelSetting

BORROWERS = [
    (lesson, setting)
    for lesson in all_lessons().values()
    for setting in lesson.settings.declared
    if isinstance(setting, KernelSetting) and setting.composed and not setting.workshop
    if setting.when(lesson.scene().settings)
]


def test_the_level_curves_follow_x_and_a_difference_gets_a_witness(board):
    board.open("kernel-workshop")
    (grip,) = (mark for mark in board.marks("x") if mark["kind"] == "handle")
    board.drag(grip["at"], (-1, -2))
    x = board.scene["settings"]["x"]
    assert x == pytest.approx([-1, -2], abs=0.03)
    curves = [mark["at"] for mark in board.marks("levels") if mark["kind"] == "path"]
    assert len(curves) >= 3
    for curve in curves:
        assert np.ptp(np.linalg.norm(np.reshape(curve, (-1, 2)) - x, axis=1)) < 0.02

    board.choose("Kernel k", "difference k₁ − k₂")
    assert board.status == "repaired"
    assert board.message.startswith("Not a kernel")
    assert board.marks("witness-positive")


def test_every_other_kernel_lesson_can_use_the_composed_kernel(board):
    board.open("kernel-workshop").choose("Kernel k", "product k₁k₂").choose("k_2", "polynomial")
    composed = board.scene["settings"]["kernel"]
    assert composed["right"]["name"] == "polynomial"
    assert len(BORROWERS) >= 2
    for lesson, setting in BORROWERS:
        board.open(lesson.name).choose(setting.label, "from the workshop")
        assert board.scene["settings"][setting.name] == composed, lesson.name
        assert board.status == "solved", lesson.name


def test_a_rule_of_one_part_takes_the_whole_sum_and_its_sliders_go_along(board):
    whole = board.open("kernel-workshop").scene["settings"]["kernel"]
    board.choose("Kernel k", "power k₁ᵈ").choose("k_12", "polynomial")
    assert board.scene["settings"]["kernel"]["of"]["left"] == whole["left"]
    board.open("kernel-svr").choose("Kernel", "from the workshop")
    formula = board.page.locator(".kg-controls option:checked").inner_text()
    assert formula == "composed: (exp(−3 ‖x − z‖²) + (x·z + 1)²)²"
    before = board.readouts
    board.page.get_by_label("γ of k_11", exact=True).click()
    board.until("board.store.scene.settings.kernel.of.left.gamma !== 3")
    assert board.readouts != before


def test_the_workshops_opening_kernel_is_offered_before_any_visit(board):
    board.open("kernel-svm").choose("Kernel", "from the workshop")
    opening = all_lessons()["kernel-workshop"].scene().settings["kernel"]
    assert (board.scene["settings"]["kernel"], board.status) == (opening, "solved")
