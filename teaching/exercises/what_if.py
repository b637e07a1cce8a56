"""The questions that change the scene: a new point comes, or one of the points goes."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np
from sympy import Expr

from geometry.arrays import Array
from scenes.phrases import phrase
from solvers.exact.answers import ExactHulls, ExactMargin, ExactShift
from solvers.exact.gram import Vector, dot, exact_points
from teaching.answer import answer
from teaching.exercises.moves import round_steps, with_rows
from teaching.exercises.questions import Proved
from teaching.exercises.records import Blank, Choice, Numbers, Question
from teaching.lesson import Lesson
from teaching.worked.notation import chain, factor, number, point, products, vector

_CLASSES = ("class +1", "class −1")
_OUTCOMES = ("It stays the same.", "It changes.")
_PLACES_TRIED = 12
_LEAST_HEIGHT = 0.045


def new_point(proved: Proved, random: Random) -> Question | None:
    exact, predictor = proved.exact, proved.view.predictor
    is_reduced = isinstance(exact, ExactHulls) and exact.mu < 1
    if is_reduced or predictor is None or not proved.has_one_b:
        return None
    if "slope" in proved.fields:
        batches = _free_places(proved.scene.points[:, :1], random)
        # At x = 0 it would only ask for the intercept again.
        return next((_prediction(proved, x) for places in batches for x in places if x.any()), None)
    for places in _free_places(proved.scene.points, random):
        heights = np.abs(predictor.f(places))
        # Near the boundary, the class is not plain to see. Nearer still, rounding would decide it.
        for place in places[np.lexsort((heights.round(9), heights < _LEAST_HEIGHT))]:
            if question := _class_of(proved, place):
                return question
    return None


def _free_places(points: Array, random: Random) -> Iterator[Array]:
    """Some round places among the points, and then all those among or just beside them.

    So chance picks the new point, but never decides whether there is one.
    """
    axes = [
        [float(step * count) for count in range(round(low / step) - 1, round(high / step) + 2)]
        for step, low, high in zip(
            round_steps(points), points.min(axis=0), points.max(axis=0), strict=True
        )
    ]
    taken = points.tolist()
    some = [[random.choice(axis[1:-1]) for axis in axes] for _ in range(_PLACES_TRIED)]
    if free := [place for place in some if place not in taken]:
        yield np.array(free)
    free = [place for place in map(list, product(*axes)) if place not in taken]
    yield np.array(random.sample(free, len(free)))


def _prediction(proved: Proved, place: Array) -> Question:
    (x,), slope, intercept = _exact(place), proved.fields["slope"], proved.fields["intercept"]
    name, value = f"f({number(x)})", slope * x + intercept
    working = chain(name, f"{products([(slope, x)])} + {factor(intercept)}", number(value))
    return Question(
        "new-point",
        phrase("What does the fit predict at *?", f"$x = {number(x)}$"),
        Numbers({"prediction": [Blank(f"${name}$", value)]}),
        f"${name} = {number(value)}$",
        f"Put the new $x$ into the fit: ${working}$.",
        proved.scene.with_settings(query=float(place[0])),
    )


def _class_of(proved: Proved, place: Array) -> Question | None:
    z = _exact(place)
    # A typed map may have a pole there, or a value that nobody can work out on paper.
    if isinstance(proved.exact, ExactMargin) and not proved.exact.f(z).is_Rational:
        return None
    value, working = _decision(proved, z)
    if value == 0:
        return None
    right = 0 if value > 0 else 1
    sign = "positive" if value > 0 else "negative"
    return Question(
        "new-point",
        phrase("Which class does the new point * get?", f"$z = {vector(z)}$"),
        Choice(_CLASSES, right),
        _CLASSES[right],
        f"{working} That is {sign}, so $z$ gets {_CLASSES[right]}.",
        proved.scene.with_settings(query=place.tolist()),
    )


def _decision(proved: Proved, z: Vector) -> tuple[Expr, str]:
    """A number that has the sign of the new point's class, and a sentence that works it out."""
    exact = proved.exact
    if isinstance(exact, ExactHulls):
        middle = tuple((c + d) / 2 for c, d in zip(exact.c, exact.d, strict=True))
        step = tuple(end - start for end, start in zip(z, middle, strict=True))
        value = dot(exact.normal, step)
        score = chain(
            "(c − d) · (z − m)", f"{vector(exact.normal)} · {vector(step)}", number(value)
        )
        return value, f"The middle of $c$ and $d$ is $m = {vector(middle)}$, and ${score}$."
    assert isinstance(exact, ExactMargin)
    if exact.w:
        general = "w · φ(z)" if exact.gram.features else "w · z"
        terms = list(zip(exact.w, exact.gram.image(z), strict=True))
    else:
        general = "∑ α_i y_i k(P_i, z)"
        terms = [(exact.g[row], exact.gram.with_point(row, z)) for row in proved.support]
    value, sides = exact.f(z), [general, products(terms)]
    if proved.has_b:
        sides = [f"{sides[0]} + b", f"{sides[1]} + {factor(exact.b)}"]
    return value, f"Work out ${chain('f(z)', *sides, number(value))}$."


def _exact(place: Array) -> Vector:
    return exact_points(place[None])[0]


def removal(lesson: Lesson, proved: Proved, random: Random) -> Question | None:
    """As often of a support vector as of another point. The scene is solved again without it."""
    if not (proved.has_one_b and proved.has_one_set_of_multipliers):
        return None
    rows, wants_support = list(range(len(proved.scene.points))), random.random() < 0.5
    random.shuffle(rows)
    for row in sorted(rows, key=lambda row: (row in proved.support) != wants_support):
        scene = with_rows(proved.scene, sorted(set(rows) - {row}))
        after = Proved.of(scene, answer(lesson, scene))
        if after and after.has_one_b and _changes(proved, after) == (row in proved.support):
            return _removal_of(row, proved, after)
    return None


def _solution_fields(proved: Proved) -> list[str]:
    if isinstance(proved.exact, ExactHulls):
        return ["distance"]
    if "slope" in proved.fields:
        return ["slope", "intercept"]
    name = "width" if proved.is_by_kernel else "w"
    return [name, "b"] if proved.has_b else [name]


def _changes(before: Proved, after: Proved) -> bool:
    return any(before.fields[name] != after.fields[name] for name in _solution_fields(before))


def _removal_of(row: int, before: Proved, after: Proved) -> Question:
    name, changes = f"${point(row)}$", row in before.support
    subject = "the distance" if isinstance(before.exact, ExactHulls) else "$f$"
    if changes:
        working = (
            f"{name} is a support vector. Solved without it, the problem has "
            f"{after.written(_solution_fields(after))}. So {subject} changes."
        )
    else:
        has_weights = isinstance(before.exact, ExactHulls | ExactShift)
        part = "$c$ or $d$" if has_weights else "$f$"
        working = (
            f"{name} is no support vector, so it has no part in {part}. Without it the same "
            "solution still meets every condition of the optimum."
        )
    return Question(
        "removal",
        phrase(
            "* is taken away, and the problem is solved again. What happens to *?", name, subject
        ),
        Choice(_OUTCOMES, int(changes)),
        _OUTCOMES[changes],
        working,
        after.scene,
    )
