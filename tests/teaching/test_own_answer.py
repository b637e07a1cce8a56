"""My answer, as the board, figures and the command line get it."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import kernel_geometry as kg
from figures.text import plain
from kernel_geometry.cli import main
from pages import all_lessons
from scenes.scene import Paper
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.controls import shown_controls
from teaching.marks.own_line import OwnLine
from teaching.own_answer.settings import boxes_in_use
from teaching.paper import on_paper
from ui.server.parts import board_parts

LESSONS = all_lessons()
WITH_ANSWER = [name for name, lesson in LESSONS.items() if "my_answer" in lesson.scene().settings]
# On paper: w = (2/5, 4/5), b = −11/5, α = (2/5, 0, 2/5), and the optimum is 2/5.
POINTS, LABELS = [[1, 1], [0, 0], [2, 3]], [-1, -1, 1]


def shown(name="max-margin", points=POINTS, labels=LABELS, hidden=False, quick=False, **settings):
    scene = kg.solve(name, points, labels, **settings)._scene
    scene = replace(scene, paper=Paper(solution=not hidden))
    return on_paper(scene, answer(LESSONS[name], scene, quick))


def said(view):
    return plain(f"{view.feedback.headline} {view.feedback.text}").strip()


def marks(view, layer):
    return [mark for plane in view.planes for mark in plane.marks if mark.role.name == layer]


def test_a_wrong_answer_is_drawn_worked_out_and_told_what_to_mend():
    view = shown(my_w="1/2, 1/2", my_b="-3/2")
    assert said(view).startswith("Not optimal. Point 1 is inside your margin.")
    assert "is 1/4, and the optimum is 2/5" in said(view)
    assert list(view.feedback.table.values()) == [
        ["−1/2", "−3/2", "1"],
        ["1/2", "3/2", "1"],
        ["√2/2", "3√2/2", "√2"],
        ["1/2", "0", "0"],
    ]
    (line,), (rings,) = marks(view, "your-boundary"), marks(view, "broken")
    assert line.at.sum(axis=1) == pytest.approx([3, 3])
    assert sorted(edge.at[0].sum() for edge in marks(view, "your-margins")) == pytest.approx([1, 5])
    assert (rings.at.tolist(), view.feedback.faulty) == ([[1, 1]], [0])


@pytest.mark.parametrize("how", [{"decimals": True}, {"quick": True}, {"my_b": "-1.51"}])
def test_decimals_are_shown_if_asked_for_typed_or_in_a_hurry(how):
    view = shown(**{"my_w": "1/2, 1/2", "my_b": "-3/2"} | how)
    assert view.feedback.table["functional margin $y f(x)$"][0].startswith("0.5")


@pytest.mark.parametrize(
    "typed",
    [
        {"my_w": "2, 4", "my_b": "-11"},
        {"my_w": "0, 1", "my_b": "-2"},
        {"my_equation": "2x1 + 4x2 = 12"},
        {"my_alpha": "0, 1, 1"},
    ],
)
@pytest.mark.parametrize("lesson", [{}, {"name": "soft-margin", "C": 10}])
def test_a_hidden_optimum_is_not_given_away(lesson, typed):
    view = shown(hidden=True, **lesson, **typed)
    texts = " ".join([said(view), *(text for _, text in view.readouts)])
    assert not re.search(r"(?<!\d)(2/5|4/5|11/5)|by 5|the optimum", texts), texts
    assert marks(view, "your-boundary") and not marks(view, "boundary")


def test_a_right_line_under_a_hidden_optimum_leaves_w_and_b_to_be_found():
    assert "means w = (2/5, 4/5) and b = −11/5" in said(shown(my_equation="2x1 + 4x2 = 11"))
    view = shown(hidden=True, my_equation="2x1 + 4x2 = 11")
    assert said(view).startswith("Optimal, exactly. Now find its w and b.")
    assert "4/5" not in said(view) + str(view.readouts)


@pytest.mark.parametrize(
    ("w", "b", "advice"),
    [("0, 1", "-3", "larger b"), ("0, 1", "-1/2", "smaller b"), ("0, 4", "-8", "wider margin")],
)
def test_a_soft_margin_is_told_a_change_that_helps(w, b, advice):
    assert advice in said(shown("soft-margin", hidden=True, C=10, my_w=w, my_b=b))


def test_without_an_optimum_the_answer_still_has_its_picture_and_numbers():
    view = shown(points=[1, 2, 4], labels=[1, -1, 1], my_w="1", my_b="-3")
    assert view.status == "overlap" and marks(view, "your-boundary")
    assert "no optimum" in said(view) and "Point 1 is on the wrong side" in said(view)
    assert view.feedback.table["slack $ξ$"] == ["3", "0", "0"]


@pytest.mark.parametrize(
    ("settings", "prompt"),
    [
        ({"my_answer": True}, "Type your answer"),
        ({"my_w": "1, 1"}, "Give b too"),
        ({"my_b": "1"}, "Give w too"),
        ({"my_w": "1", "my_b": "1"}, "w has 1 entry, and needs 2"),
        ({"my_alpha": "1, 1"}, "α has 2 entries, and needs 3"),
        ({"my_equation": "x2 = 1", "points": [1, 2, 4]}, "In the equation"),
        ({"my_equation": "x2 = 1", "labels": [1, 1, 1]}, "Your answer is kept"),
        ({"my_equation": "x2 = 1", "form": "unit"}, "Set “Problem” to canonical"),
    ],
)
def test_half_an_answer_gets_a_calm_prompt(settings, prompt):
    view = shown(**settings)
    assert prompt in said(view)
    assert (view.feedback.headline, marks(view, "your-boundary")) == ("", [])


def test_the_whole_part_of_an_answer_is_judged_beside_the_prompt_for_the_rest():
    text = said(shown(my_w="2/5, 4/5", my_b="-11/5", my_alpha="2/5"))
    assert text.startswith("Optimal, exactly. α has 1 entry")


@pytest.mark.parametrize("name", WITH_ANSWER)
def test_it_is_folded_and_any_numbers_in_any_box_get_a_verdict(name):
    lesson, random = LESSONS[name], np.random.default_rng(0)
    opening = lesson.scene()
    in_sight = shown_controls(lesson, opening, answer(lesson, opening))
    assert not [w for w in in_sight if "my_" in str(w) or "own_equation" in str(w)]
    scene = opening.with_settings(my_answer=True)
    if name == "lift":
        scene = replace(scene, points=scene.points[:, :1]).with_settings(query=None)
    for zeros in (False, True):
        typed = {
            box.name: ("t = x" if lesson.data == "regression" else "x2 = x1 - 1")
            if box.part == "equation"
            else " ".join(map(str, random.integers(0, 1 if zeros else 3, box.count(scene))))
            for box in boxes_in_use(scene)
        }
        for emptied in (None, *typed):
            chosen = scene.with_settings(**{k: "" if k == emptied else v for k, v in typed.items()})
            parts = board_parts(lesson, chosen, answer(lesson, chosen, quick=zeros), {})
            assert parts["feedback"]["text"] and not parts["feedback"]["right"]
            assert parts["feedback"]["headline"] or emptied


def test_solve_prints_the_verdict_and_a_link_keeps_the_answer(tmp_path, capsys):
    kg.solve("max-margin", POINTS, LABELS).save(path := tmp_path / "scene.json")
    assert not main(["solve", str(path), "--set", "my_w=[2, 4]", "--set", "my_b=-11"])
    printed = json.loads(capsys.readouterr().out)["my_answer"]
    assert printed["verdict"].startswith("The right line, at another scale.")
    assert (printed["slips"], printed["functional_margin"]) == (["scale"], [5, 11, 5])
    assert kg.solve(kg.solve(path, my_alpha=[0.4, 0, "2/5"]).link()).my_answer["exact"]


@pytest.mark.parametrize("name", ["first-classifier", "max-margin"])
def test_an_equation_is_the_own_line_until_a_grip_is_moved(name):
    result = kg.solve(name, POINTS, LABELS, own_equation="x2 = 3/2")
    assert result.own_margin == pytest.approx(0.5)
    grip = OwnLine.of(result._scene).marks(result._scene.window())[-1]
    assert grip.at[1] == grip.also["own_from"][1] == 1.5
    (x, _), scene = grip.also["own_from"], result._scene.with_settings(**grip.also)
    assert OwnLine.of(scene).margin == pytest.approx(0.5)
    assert OwnLine.of(scene.with_settings(own_to=[x, 0])).w == pytest.approx([1, 0])


def test_in_feature_space_the_answer_has_its_colour_to_itself():
    settings = {"map": "formula", "formula": "x, x^2", "my_answer": True, "my_alpha": "1, 1, 0, 0"}
    data = {"points": [[1], [2], [4], [6]], "labels": [1, -1, -1, 1]}
    scene = read_scene({"lesson": "lift", "settings": settings, **data}, LESSONS)
    [space] = [panel for panel in answer(LESSONS["lift"], scene).panels if panel.key == "space"]
    looks = {mark.role.title: mark.role.look for mark in space.marks}
    assert looks["your boundary"] != looks["image of the axis"]
