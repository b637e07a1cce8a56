"""Exercises of each kind, over many seeds."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog

from pages import all_lessons
from scenes.errors import InputError
from scenes.limits import MAX_VARIANTS
from teaching.exercises.kinds import KINDS
from teaching.exercises.records import Choice, Numbers
from teaching.exercises.variants import shortfall, variants_of_kind
from teaching.slow_work import finished
from teaching.worked.solution import worked_solution
from tests.exercise_oracle import check, solved

each_kind = pytest.mark.parametrize("name", KINDS)


def variants(name, count=1, seed=1):
    return finished(variants_of_kind(KINDS[name], all_lessons(), count, seed))


@cache
def of_a_class(name):
    return variants(name, 30)


@cache
def of_many_seeds(name):
    return [*of_a_class(name), *(variants(name, seed=seed)[0] for seed in range(2, 22))]


@each_kind
def test_every_answer_is_that_of_an_independent_solver(name):
    for exercise in of_many_seeds(name):
        assert exercise.view.status == "solved"
        check(exercise)


@each_kind
def test_points_are_few_and_whole_and_answers_come_out_even(name):
    for exercise in of_many_seeds(name):
        points = exercise.scene.points
        assert 3 <= len(points) == len(np.unique(points, axis=0)) <= 8
        assert (points == points.round()).all()
        asked = [q.answer.blanks for q in exercise.questions if isinstance(q.answer, Numbers)]
        values = [blank.value for blanks in asked for line in blanks.values() for blank in line]
        assert max(value.as_numer_denom()[1] for value in values) <= 12


@each_kind
def test_no_other_multipliers_or_support_vectors_would_be_right(name):
    """Another solver, given the points backwards, finds the same."""
    for exercise in of_many_seeds(name):
        scene = exercise.scene
        forwards = solved(scene)
        backwards = solved(scene.with_data(scene.points[::-1], scene.labels[::-1], None, {}))
        last = len(scene.points) - 1
        assert forwards["support"] == tuple(last - row for row in backwards["support"][::-1])
        for field in {"alpha", "beta", "weights"} & exercise.answers.keys():
            assert forwards[field] == pytest.approx(backwards[field][::-1], abs=2e-3, rel=2e-3)
            assert (np.ptp(exercise.view.values[f"{field}_range"], axis=1) == 0).all()


@each_kind
def test_variants_differ_by_more_than_the_order_of_their_points(name):
    def unordered(answers):
        per_point = ("alpha", "beta", "weights")
        return str({k: sorted(v) if k in per_point else v for k, v in answers.items()})

    assert len({unordered(exercise.answers) for exercise in of_a_class(name)}) == 30


@each_kind
def test_variants_are_equally_hard(name):
    def shape(exercise):
        support = solved(exercise.scene)["support"]
        classes = sorted(Counter(exercise.scene.labels.tolist()).values())
        subjects = [question.subject for question in exercise.questions]
        return str((len(exercise.scene.points), classes, len(support), subjects))

    assert len(set(map(shape, of_many_seeds(name)))) == 1


@each_kind
def test_a_choice_cannot_be_guessed_from_the_other_variants(name):
    rights = Counter(
        (question.subject, question.answer.right)
        for exercise in of_many_seeds(name)
        for question in exercise.questions
        if isinstance(question.answer, Choice)
    )
    assert len(rights) == 2 * len({subject for subject, _ in rights})
    assert min(rights.values()) >= 12


@each_kind
def test_each_has_a_worked_solution(name):
    for exercise in of_a_class(name)[:10]:
        assert worked_solution(exercise.scene, exercise.view).steps[-1].heading == "The answer"


@pytest.mark.parametrize("name", ["lift", "kernel-svm"])
def test_no_straight_line_would_do_where_a_lift_or_a_kernel_is_asked_for(name):
    infeasible = 2
    for exercise in of_many_seeds(name):
        points, labels = exercise.scene.points, exercise.scene.labels
        rows = -labels[:, None] * np.column_stack([points, np.ones(len(points))])
        found = linprog(0 * rows[0], rows, -np.ones(len(rows)), bounds=(None, None))
        assert found.status == infeasible


@each_kind
def test_a_seed_gives_the_same_variants_and_more_of_them_begin_alike(name):
    def content(exercises):
        return [(e.scene.document(), [(q.text, q.key) for q in e.questions]) for e in exercises]

    assert content(variants(name, 3)) == content(of_a_class(name)[:3])
    assert content(variants(name, seed=2)) != content(of_a_class(name)[:1])


@pytest.mark.slow
def test_too_few_variants_are_counted():
    found = variants("lift", MAX_VARIANTS)
    assert 30 < len(found) < MAX_VARIANTS
    assert f"Only {len(found)} of {MAX_VARIANTS} variants" in shortfall(found, MAX_VARIANTS)
    assert shortfall(found, len(found)) == ""


@pytest.mark.parametrize("count", [0, -1, MAX_VARIANTS + 1])
def test_a_count_beyond_the_limits_is_refused(count):
    with pytest.raises(InputError, match=f"from 1 to {MAX_VARIANTS}"):
        variants("max-margin", count)
