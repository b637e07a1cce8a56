"""The problem that stands beside a picture."""

import re

import pytest

from figures.text import number
from figures.wording import Wording
from pages import all_lessons
from scenes.presets import NOTHING
from scenes.settings import Choice, Switch
from teaching.answer import answer
from teaching.problem import COLOURED, typeset

LESSONS = all_lessons()


def stated(name, **settings):
    lesson = LESSONS[name]
    scene = lesson.scene(**settings)
    view = answer(lesson, scene)
    return lesson.problem(scene, view), view


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("max-margin", {}),
        ("soft-margin", {}),
        ("soft-margin", {"norm": "plain", "C": 2}),
        ("soft-margin", {"slack": "squared", "positive_weight": 3}),
        ("soft-margin", {"nu": 0.6}),
        ("lift", {}),
        ("lift", {"C": 0.05}),
        ("kernel-svm", {}),
        ("kernel-svm", {"C": None}),
        ("kernel-svm", {"held_out": True, "positive_weight": 2}),
        ("svr", {}),
        ("svr", {"method": "flattest", "epsilon": 0.8}),
        ("kernel-svr", {}),
        *(("losses", {"loss": loss}) for loss in ("hinge", "squared-hinge", "logistic", "squared")),
        ("function-space", {"weights": "solved"}),
        ("one-class", {"nu": 0.3}),
    ],
)
def test_the_numbers_add_up_to_the_certified_value(name, settings):
    lines, view = stated(name, **settings)
    assert view.status == "solved"
    total = COLOURED.sub(r"\2", lines[1][1]).rpartition("= ")[2]
    assert total == number(view.certificate.primal, 3)


def test_terms_take_the_colours_of_their_marks_and_the_users_symbols():
    lines, view = stated("soft-margin")
    (lead, objective), (_, numbers), *_ = typeset(
        lines, view, Wording({"language": "sk", "symbols": {"w": "a"}})
    )
    assert (lead, objective) == (
        "minimalizuj",
        [("$½‖a‖^2$", "accent"), ("$ + C $", "ink"), ("$Σξ_i$", "alert")],
    )
    assert ("$6,4$", "alert") in numbers


@pytest.mark.parametrize("name", LESSONS)
def test_every_lesson_states_it_under_every_choice_and_without_points(name):
    lesson = LESSONS[name]
    assert lesson.problem, "Give the Lesson a `problem`: see teaching/problem.py."
    open_all = {
        s.name: True for s in lesson.settings.declared if isinstance(s, Switch) and s.display_only
    }
    choices = [
        {s.name: o} for s in lesson.settings.declared if isinstance(s, Choice) for o in s.options
    ]
    named, drawn, opening = set(), set(), lesson.scene()
    for scene in [
        lesson.scene(NOTHING),
        *map(lesson.step_scene, lesson.steps),
        *(lesson.scene(**open_all | c) for c in [{}, *choices]),
        *(lesson.scene(**a.run(opening)) for a in lesson.actions if a.when(opening.settings)),
    ]:
        view = answer(lesson, scene)
        text = " ".join(formula for _, formula in lesson.problem(scene, view))
        assert text
        assert not re.search("None|nan|undefined", text)
        named |= {layer for layer, _ in COLOURED.findall(text)}
        drawn |= {mark.role.name for panel in view.panels for mark in panel.marks}
    assert named <= drawn
