"""Practise: what is right passes, and each reason and hint is true by an independent solver."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest
from pytest import approx
from sympy import Rational, S, sqrt

from figures.marks import Label, Points
from figures.text import plain
from pages import all_lessons
from scenes.errors import InputError
from teaching.exercises.kinds import KINDS
from teaching.exercises.practice.hints import hint
from teaching.exercises.practice.lines import places_on_line
from teaching.exercises.practice.marking import miss_of
from teaching.exercises.practice.numbers import blanks_of
from teaching.exercises.practice.picture import lifted_picture, picture
from teaching.exercises.practice.reading import read_blanks
from teaching.exercises.practice.records import Attempt, Unfinished, practice_of
from teaching.exercises.practice.working import key, working
from teaching.exercises.records import Blank, Choice, Numbers
from teaching.exercises.variants import variants_of_kind
from teaching.export.exercise_files import ExerciseOptions
from teaching.slow_work import finished
from teaching.worked.steps import WorkedSolution
from teaching.worked.writing import as_text
from tests.exercise_oracle import solved
from tools.harness.practising import right_attempt

SEEDS = range(1, 5)
NEAR = 5e-3


def kinds_that_ask(subject):
    return pytest.mark.parametrize("kind", [k.name for k in KINDS.values() if subject in k.asks])


each_kind = kinds_that_ask("removal")


@cache
def problems(kind):
    return [practice_of(all_lessons()[KINDS[kind].lesson], kind, seed) for seed in SEEDS]


def reason(practice, subject, **attempt):
    """Empty for a right answer."""
    miss = miss_of(practice, practice.question(subject), Attempt(**attempt))
    return plain(miss.reason) if miss else ""


def values_of(practice, subject):
    return [blank.value for blank in blanks_of(practice.question(subject).answer)]


def named_places(scene, text):
    shifts = {"P": 0, "U": 1, "D": -1}
    return [
        scene.points[int(number) - 1] + [0, shifts[letter] * scene.settings.get("epsilon", 0)]
        for letter, number in re.findall(r"([PUD])_(\d)", text)
    ]


def named_rows(text):
    return [int(number) - 1 for number in re.findall(r"P_(\d)", text)]


def with_rows(scene, rows):
    labels = scene.labels[rows] if len(scene.labels) else scene.labels
    return replace(scene, points=scene.points[rows], labels=labels)


@pytest.mark.parametrize(
    ("value", "right", "wrong", "unfinished"),
    [
        (2 / sqrt(5), ["2/√5", "2√5/5", "2/sqrt(5)", "0.894", "0,8944"], ["8/9", "0.9"], ["0.89"]),
        (Rational(2, 5), ["0.4", "4/10", ".4", "0,4"], ["0.401", "-0.4"], ["", "2/", "2 5", "x"]),
        (Rational(-2, 3), ["−2/3", "-0.667", "-0.666"], ["-0.66667+1", "-0.7"], ["-0.67"]),
        (Rational(31, 3), ["10.3", "10.333", "10,333"], ["103/10", "72/7"], ["1/0", "10^9"]),
        (S.Zero, ["0", "0.0", "-0"], ["0.001"], [" "]),
    ],
)
def test_a_number_is_exact_or_a_decimal_of_three_digits(value, right, wrong, unfinished):
    blank = [Blank("$b$", value)]
    assert [text for text in right + wrong if read_blanks(blank, [text]) == [value]] == right
    for text in unfinished:
        with pytest.raises(Unfinished):
            read_blanks(blank, [text])


def test_no_seed_of_a_lecturer_names_a_problem():
    def points_of(seed):
        (first,) = finished(variants_of_kind(KINDS["max-margin"], all_lessons(), 1, seed))
        return first.scene.points.tolist()

    for number, practice in zip(SEEDS, problems("max-margin"), strict=True):
        assert points_of(-number) == practice.scene.points.tolist() != points_of(number)
        with pytest.raises(InputError, match="The seed must be"):
            ExerciseOptions(ending="pdf", seed=-number)


@kinds_that_ask("multipliers")
def test_multipliers_in_the_wrong_boxes_are_told_from_wrong_ones(kind):
    for practice in problems(kind):
        first, *rest = (f"{float(v):.3g}" for v in values_of(practice, "multipliers"))
        assert "wrong boxes" in reason(practice, "multipliers", numbers=[*rest, first])
        assert "wrong boxes" not in reason(practice, "multipliers", numbers=[*rest, "77"])


def test_the_plane_of_a_lift_has_its_margin_only_with_the_answer():
    for practice in problems("lift"):
        before, after = (lifted_picture(practice, answered) for answered in (False, True))
        assert {mark.role.name for mark in before.marks} == {"guide", "points", "note"}
        (rings,) = (m for m in after.marks if isinstance(m, Points) and m.role.name == "support")
        support = practice.scene.points[sorted(solved(practice.scene)["support"]), 0]
        assert rings.at.tolist() == [[x, x * x] for x in support]
        assert after.equal


@each_kind
def test_right_answers_pass_and_an_empty_one_is_no_miss(kind):
    for practice in problems(kind):
        for question in practice.exercise.questions:
            assert miss_of(practice, question, right_attempt(practice, question)) is None
            with pytest.raises(Unfinished):
                miss_of(practice, question, Attempt())
            if isinstance(question.answer, Numbers):
                rounded = [f"{float(v):.3g}" for v in values_of(practice, question.subject)]
                assert not reason(practice, question.subject, numbers=rounded)


@each_kind
def test_every_wrong_number_or_choice_has_a_reason_and_is_drawn(kind):
    random = Random(kind)
    for practice in problems(kind):
        for question in practice.exercise.questions:
            if isinstance(question.answer, Choice):
                attempt = Attempt(choice=1 - question.answer.right)
            elif isinstance(question.answer, Numbers):
                values = values_of(practice, question.subject)
                values[random.randrange(len(values))] += Rational(1, random.choice([1, 2, 132]))
                attempt = Attempt(numbers=list(map(str, values)))
            else:
                continue
            miss = miss_of(practice, question, attempt)
            assert miss.reason.endswith(".")
            assert miss.marks or "no boundary inside the picture" in miss.reason


@kinds_that_ask("support")
def test_a_missing_support_vector_is_shown_by_the_solution_without_it(kind):
    for practice in problems(kind):
        scene, support = practice.scene, solved(practice.scene)["support"]
        spare = next(row for row in range(len(scene.points)) if row not in support)
        assert named_rows(reason(practice, "support", rows=[*support, spare])) == [spare]
        for missing in support:
            rows = [row for row in support if row != missing]
            said = reason(practice, "support", rows=rows)
            if "green" not in said:
                if "class" in said:
                    fewest = min(np.sum(scene.labels[rows] == y) for y in (1, -1))
                    assert fewest * scene.settings.get("mu", 1) < 1
                continue
            assert named_rows(said)
            if len(rows) > 1:
                assert all(_breaks(scene, rows, row) for row in named_rows(said)), said


def _breaks(scene, rows, row):
    alone, at = solved(with_rows(scene, rows)), scene.points[[row]]
    if "distance" in alone:
        return solved(with_rows(scene, [*rows, row]))["distance"] < alone["distance"] - 1e-6
    if len(scene.labels):
        return scene.labels[row] * alone["f"](at)[0] < 1
    return abs(at[0, 1] - alone["f"](at[:, :1])[0]) > scene.settings["epsilon"]


@kinds_that_ask("line")
def test_the_line_can_be_reached_by_grips_and_typed_at_any_scale(kind):
    for practice in problems(kind):
        places = np.array(places_on_line(practice), float)
        assert (2 * places == np.round(2 * places)).all()
        assert all(map(practice.window.contains, places))
        (across, up), offset = practice.question("line").answer
        x, y = ("x1", "x2") if len(practice.scene.labels) else ("x", "t")
        slope, height = -across / up, -offset / up
        rounded = f"{y} = {float(slope):.3f}{x} + ({float(height):.3f})"
        for equation in (f"({-7 * across}){x} + ({-7 * up}){y} = {7 * offset}", rounded):
            assert not reason(practice, "line", equation=equation)
        assert not reason(practice, "line", equation=rounded.replace(".", ","))
        if abs(slope) != 1:
            swapped = f"{x} = ({slope}){y} + ({height})"
            assert "are swapped" in reason(practice, "line", equation=swapped)
        assert reason(practice, "line", equation=f"{y} = ({slope}){x} + ({height}) + 1/12")


@kinds_that_ask("line")
def test_the_reason_against_a_line_is_true(kind):
    random = Random(kind)
    for practice in problems(kind):
        scene, places = practice.scene, np.array(places_on_line(practice), float)
        for _ in range(8):
            start, end = places + np.reshape(random.choices([-1, -0.5, 0, 0.5, 2], k=4), (2, 2))
            if (start == end).all():
                continue
            said = reason(practice, "line", grips=[tuple(start), tuple(end)])
            normal = (end - start)[::-1] * [1, -1]
            heights = [(at - start) @ normal for at in named_places(scene, said)]
            if not said:
                assert (places - start) @ normal == approx([0, 0])
            elif "between" in said:
                assert heights[0] * heights[1] >= 0
            elif "nearer" in said:
                assert abs(heights[-2]) < abs(heights[-1])
            elif "vertical" in said:
                assert start[0] == end[0]
            elif "tube" in said:
                errors = np.abs((scene.points - start) @ normal / normal[1])
                outside = [int(number) - 1 for number in re.findall(r"\d", said)]
                assert outside == np.flatnonzero(errors > 1 + 1e-9).tolist()
                assert outside or abs(normal[0] / normal[1]) > abs(solved(scene)["slope"])
            else:
                sides = np.sign((scene.points - start) @ normal * scene.labels)
                named = {int(number) - 1 for number in re.findall(r"[1-9]", said)}
                assert named in [set(np.flatnonzero(way * sides <= 0)) for way in (1, -1)]


@kinds_that_ask("line")
def test_the_hint_for_the_line_leads_to_it(kind):
    for practice in problems(kind):
        scene, own = practice.scene, solved(practice.scene)
        if kind == "svr":
            errors = scene.points[:, 1] - own["f"](scene.points[:, :1])
            assert sorted(errors[list(own["support"])]) == approx([-1, 1], abs=NEAR)
            continue
        *ends, corner = named_places(scene, plain(hint(practice, "line")))
        middles = (np.array(ends) + corner) / 2
        off = own["f"](middles) - (0 if len(scene.labels) else middles[:, 1])
        assert off == approx([0, 0], abs=NEAR)


def test_the_hint_for_a_soft_margin_is_true_of_its_support_vectors():
    for practice in problems("soft-margin"):
        scene, own = practice.scene, solved(practice.scene)
        (stray,) = np.flatnonzero(scene.labels * own["f"](scene.points) < 0)
        assert named_rows(plain(hint(practice, "support"))) == [stray]
        rest = [row for row in own["support"] if row != stray]
        assert own["f"](scene.points[rest]) == approx(scene.labels[rest], abs=NEAR)
        assert sorted(np.unique(scene.labels[rest], return_counts=True)[1]) == [1, 2]


@kinds_that_ask("width")
def test_a_wrong_width_is_named(kind):
    for practice in problems(kind):
        own = solved(practice.scene)
        width = own["distance" if practice.hulls else "width"]
        slips = {0.5: "middle|one side", 0.9: "not reach|too narrow", 1.1: "goes past|too wide"}
        for factor, words in slips.items():
            said = reason(practice, "width", numbers=[f"{factor * width:.4f}"])
            assert re.search(words, said) or _is_another_slip(said, factor * width, width)


@pytest.mark.parametrize("kind", ["max-margin", "lift", "kernel-svm"])
def test_half_the_width_is_drawn_where_f_is_a_half(kind):
    for practice in problems(kind):
        scene, own = practice.scene, solved(practice.scene)
        attempt = Attempt(numbers=[f"{own['width'] / 2:.5f}"])
        edges = miss_of(practice, practice.question("width"), attempt).marks
        at = np.vstack([edge.at for edge in edges])[:, : scene.dimension]
        assert np.median(np.abs(own["f"](at))) == approx(0.5, abs=0.05)


def _is_another_slip(said, typed, width):
    slips = {"‖w‖.": 2 / width, "2/‖w‖^2": width**2 / 2, "‖c − d‖^2": width**2}
    return any(f"That is {name}" in said and typed == approx(v, 0.01) for name, v in slips.items())


@kinds_that_ask("function")
def test_a_wrong_b_is_told_from_a_wrong_w(kind):
    for practice in problems(kind):
        *w, b = values_of(practice, "function")
        assert "is right, but b is not" in reason(
            practice, "function", numbers=[*map(str, w), f"{b}+1"]
        )
        assert "is right" not in reason(
            practice, "function", numbers=[*(f"{v}+1" for v in w), str(b)]
        )


@each_kind
def test_the_picture_has_nothing_of_the_solution_before_it_is_earned(kind):
    telling = {
        "line": {"boundary", "fit", "bisector"},
        "function": {"margin", "tube", "curve"},
        "pair": {"closest"},
        "width": {"width"},
        "multipliers": {"weights"},
    }
    for practice in problems(kind):
        given = {mark.role.name for mark in picture(practice, 0).marks}
        assert given <= {"points", "note", "guide", "copies"}
        for index, question in enumerate(practice.exercise.questions):
            marks = picture(practice, index).marks
            assert not {mark.role.name for mark in marks} & telling.get(question.subject, set())
            if question.subject in ("line", "function", "pair"):
                texts = [m.text for m in marks if isinstance(m, Label)]
                assert all(re.fullmatch(r"\$([PUD]_\{\d\}|c|d)\$", text) for text in texts)


@kinds_that_ask("pair")
def test_c_and_d_are_written_as_sums_only_when_the_weights_are_asked_for(kind):
    for practice in problems(kind):
        for question in practice.exercise.questions:
            text = as_text(WorkedSolution(working(practice, question)))
            sums = re.findall(r"\b[cd] = (?:\(\d+/\d+\)[PUD]. \+ )+", text)
            assert bool(sums) == (question.subject == "multipliers"), text


@each_kind
def test_the_working_stops_short_of_the_later_answers(kind):
    telling = {
        "function": r"[wab] = [−(\d]|t = [−(\dx]",
        "width": r"2/‖w‖ =|‖c − d‖ =",
        "multipliers": r"⇒ [αβ]",
    }
    for practice in problems(kind):
        questions = practice.exercise.questions
        for index, question in enumerate(questions):
            text = as_text(WorkedSolution(working(practice, question)))
            assert re.search(telling.get(question.subject, "."), text) or practice.hulls
            text += plain(key(practice, question))
            for later in questions[index + 1 :]:
                assert not re.search(telling.get(later.subject, "^$"), text), text
