"""Why typed numbers are wrong, for each subject that asks for some."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np
from sympy import Expr, S

from figures.marks import Label, Path, Points
from solvers.checking.records import Claim
from solvers.exact.answers import ExactMargin, ExactShift
from solvers.exact.gram import dot, exact_points
from teaching.exercises.practice.judging import drawn, explained, workings_of
from teaching.exercises.practice.lines import holders, places_on_line
from teaching.exercises.practice.reading import read_blanks, stands_for
from teaching.exercises.practice.records import Miss, Practice
from teaching.exercises.records import Blank, Numbers, Subject
from teaching.marks import drawing
from teaching.own_answer.marks import BROKEN, MARGINS, PAIR
from teaching.own_answer.reasons import fault_sentence
from teaching.words.lists import and_list
from teaching.worked.notation import number, vector

_Typed = Mapping[str, Sequence[Expr]]
"""By the names of `Numbers.blanks`."""


def blanks_of(numbers: Numbers) -> list[Blank]:
    return [blank for line in numbers.blanks.values() for blank in line]


def miss_of_numbers(
    practice: Practice, subject: Subject, right: Numbers, texts: Sequence[str]
) -> Miss | None:
    blanks = blanks_of(right)
    values = read_blanks(blanks, texts)
    if values == [blank.value for blank in blanks]:
        return None
    rest = iter(values)
    typed = {name: list(islice(rest, len(line))) for name, line in right.blanks.items()}
    miss = _BY_SUBJECT.get(subject, _of_claim)(practice, typed)
    if subject == "multipliers" and _is_reordered(blanks, values, texts):
        return miss._replace(
            reason=f"Your numbers are right, but in the wrong boxes. {miss.reason}"
        )
    return miss


def _is_reordered(blanks: Sequence[Blank], values: Sequence[Expr], texts: Sequence[str]) -> bool:
    typed = sorted(zip(values, texts, strict=True))
    right = sorted(blank.value for blank in blanks)
    return all(stands_for(own, its, text) for (own, text), its in zip(typed, right, strict=True))


def _of_claim(practice: Practice, typed: _Typed) -> Miss:
    """Of the multipliers, or of c and d. A slip that is recognised is reason enough."""
    said = explained(practice, _claim(typed))
    workings = said.verdict.workings
    if practice.hulls:
        # The pair alone, without the line that would follow from it.
        workings = replace(workings, f=None)
    if causes := said.causes():
        marks = drawn(practice, workings)
        if practice.proved.is_by_kernel and not marks:
            causes = [*causes, "Your $f$ has no boundary inside the picture."]
        return Miss(" ".join(causes), marks)
    reason = " ".join(said.details()) or said.objective()
    if isinstance(practice.exact, ExactShift) and said.faults:
        reason = f"Look at the copies of the points. {reason}"
    return Miss(reason, drawn(practice, workings, said.faults))


def _of_function(practice: Practice, typed: _Typed) -> Miss:
    """Where it breaks no constraint, it still misses a value that the earlier answers fix."""
    said = explained(practice, _claim(typed))
    workings = said.verdict.workings
    faults = [fault_sentence(fault, workings, "boundary") for fault in said.faults]
    reasons = [*said.causes(), *(faults or [_missed_value(practice, typed)])]
    return Miss(" ".join(reasons), drawn(practice, workings, said.faults))


def _missed_value(practice: Practice, typed: _Typed) -> str:
    exact, (w, (b,)) = practice.exact, typed.values()
    if isinstance(exact, ExactMargin):
        needs = [
            (name, S(side), dot(w, exact.gram.image(at)) + b, f"${name}$ is on a margin line")
            for name, at, side in holders(practice)
        ]
    else:
        needs = [
            (number(x), t, w[0] * x + b, f"The fit passes through ${vector((x, t))}$")
            for x, t in places_on_line(practice)
        ]
    name, right, own, because = next(need for need in needs if need[1] != need[2])
    size = "large" if own > right else "small"
    return f"{because}, so $f({name})$ must be ${number(right)}$. Your $f$ is too {size} there."


def _claim(typed: _Typed) -> Claim:
    given = {name: np.array(values, object) for name, values in typed.items()}
    if "positive_point" in given:
        return Claim("pair", pair=np.array([given["positive_point"], given["negative_point"]]))
    b = next((given[name][0] for name in ("b", "intercept") if name in given), None)
    first, numbers = next(iter(given.items()))
    if first in ("w", "slope"):
        return Claim("w", numbers, b)
    return Claim("multipliers", b=b, multipliers=numbers)


def kernel_pairs(practice: Practice) -> list[tuple[int, int]]:
    """The rows of the two points of each blank."""
    rows = practice.proved.support[:3]
    return [(rows[0], row) for row in rows]


def _of_kernel(practice: Practice, typed: _Typed) -> Miss:
    right = practice.question("kernel").answer
    assert isinstance(right, Numbers)
    entries = zip(blanks_of(right), typed["kernel"], kernel_pairs(practice), strict=True)
    wrong = [(blank, value, pair) for blank, value, pair in entries if value != blank.value]
    blank, value, pair = wrong[0]
    product = dot(*(exact_points(practice.scene.points)[row] for row in pair))
    slips = {
        product**2 + 1: "First add 1 to the dot product, and then square the sum.",
        product**2: "Add 1 to the dot product before you square it.",
        product + 1: "You have the dot product plus 1. Now square that.",
        product: "You have the dot product. Now put it into the kernel.",
    }
    other = "A square is never negative." if value < 0 else "Check the signs in the dot product."
    labels = and_list(each.label for each, _, _ in wrong)
    verdict = f"Your {labels} {'are' if wrong[1:] else 'is'} wrong."
    lead = f"Look at {blank.label}. " if wrong[1:] else ""
    rings = drawing.support_rings(practice.scene.points[list(pair)], np.ones(2), BROKEN, 1.15)
    return Miss(f"{verdict} {lead}{slips.get(value, other)}", rings)


def _of_width(practice: Practice, typed: _Typed) -> Miss:
    ((name, (value,)),) = typed.items()
    if value <= 0:
        return Miss(f"A {name} is a length, so it is above 0.")
    return _of_distance(practice, value) if practice.hulls else _of_margin(practice, value)


def _of_margin(practice: Practice, width: Expr) -> Miss:
    exact = practice.exact
    assert isinstance(exact, ExactMargin)
    slips = {
        "That is $1/‖w‖$, from the boundary to one side only. The margin has two sides.": (
            1 / exact.norm
        ),
        "That is $2/‖w‖^2$. Take the square root, to get $‖w‖$.": 2 / exact.squared_norm,
        "That is $‖w‖$. The width is 2 divided by it.": exact.norm,
    }
    level = float(width * exact.norm / 2)
    other = (
        "That is too wide. The points with $y f(x) = 1$ would be inside your margin."
        if level > 1
        else "That is too narrow. The points with $y f(x) = 1$ would be outside your margin."
    )
    right = workings_of(practice.proved)
    f, w = right.f, right.w
    assert f is not None
    # A curved margin is always drawn at ±1, so f is scaled to have this width.
    scaled = replace(
        right,
        f=lambda x: f(x) / level,
        w=None if w is None else w / level,
        b=float(exact.b) / level,
    )
    marks = drawn(practice, scaled)
    edges = [mark for mark in marks if mark.role.name == MARGINS.name]
    return Miss(_slip(width, slips) or other, edges)


def _of_distance(practice: Practice, distance: Expr) -> Miss:
    hulls = practice.hulls
    assert hulls is not None
    slips = {
        "That is $‖c − d‖^2$. Take its square root.": hulls.distance**2,
        "That reaches only from $c$ to the middle.": hulls.distance / 2,
        "That adds the step across to the step up. Use Pythagoras.": sum(map(abs, hulls.normal)),
    }
    share = float(distance / hulls.distance)
    other = f"From $c$, that length {'goes past' if share > 1 else 'does not reach'} $d$."
    c, d = np.array([hulls.c, hulls.d], float)
    end = c + share * (d - c)
    return Miss(
        _slip(distance, slips) or other,
        [Path(PAIR, np.array([c, end])), Points(PAIR, end[None]), Label(PAIR, end, "your length")],
    )


def _slip(value: Expr, slips: Mapping[str, Expr]) -> str:
    """The sentence of the number that was typed, perhaps rounded."""
    return next((said for said, slip in slips.items() if abs(float(value / slip) - 1) < 0.005), "")


def _of_prediction(practice: Practice, typed: _Typed) -> Miss:
    (value,), (x,) = typed["prediction"], practice.new_place
    slope, intercept = (S(practice.proved.fields[name]) for name in ("slope", "intercept"))
    rise = slope * int(x)
    side = "above" if value > rise + intercept else "below"
    reason = f"At $x = {number(int(x))}$, your prediction lies {side} the fit."
    if value == rise:
        reason += " You have $a x$. Now add $b$."
    at = np.array([x, float(value)])
    return Miss(reason, [Points(PAIR, at[None]), Label(PAIR, at, "your prediction")])


_BY_SUBJECT: Mapping[Subject, Callable[[Practice, _Typed], Miss]] = {
    "kernel": _of_kernel,
    "function": _of_function,
    "width": _of_width,
    "new-point": _of_prediction,
}
