"""The working for one question, which stops short of the answers to the later ones."""

from sympy import sqrt

from solvers.exact.answers import ExactHulls, ExactMargin, ExactShift, ExactTube
from solvers.exact.gram import Vector, dot, exact_points
from teaching.exercises.practice.lines import holders, places_on_line
from teaching.exercises.practice.numbers import kernel_pairs
from teaching.exercises.practice.records import Practice
from teaching.exercises.records import Question
from teaching.worked.faces import members
from teaching.worked.hulls import CLOSEST
from teaching.worked.notation import (
    base,
    chain,
    factor,
    in_words,
    number,
    point,
    products,
    signed_sum,
    vector,
    with_decimal,
)
from teaching.worked.solution import worked_solution
from teaching.worked.steps import Equation, Part, WorkedStep


def whole_working(practice: Practice) -> list[WorkedStep]:
    return list(worked_solution(practice.scene, practice.proved.view).steps)


def working(practice: Practice, question: Question) -> list[WorkedStep]:
    if question.working:
        return [WorkedStep("Work it out", [question.working])]
    own = {"kernel": _kernel_step, "line": _line_step, "width": _width_step}
    if isinstance(practice.exact, ExactShift):
        own["function"] = _slope_step
    if question.subject in own:
        return [own[question.subject](practice)]
    steps = whole_working(practice)
    last = next(at for at, step in enumerate(steps) if question.subject in step.finds)
    questions = practice.exercise.questions
    earlier = {each.subject for each in questions[: questions.index(question)]}
    # The first step only states the problem.
    known = max((at for at in range(last) if earlier.intersection(steps[at].finds)), default=0)
    shown = steps[known + 1 : last + 1]
    if practice.hulls and question.subject == "multipliers":
        shown.append(_weights_step(practice.hulls))
    return shown


def key(practice: Practice, question: Question) -> str:
    """The answer in a line. The equation of a line would answer the question after it."""
    if question.subject != "line":
        return question.key
    return f"The line through {in_words(map(vector, places_on_line(practice)))}"


def _kernel_step(practice: Practice) -> WorkedStep:
    exact, points = practice.exact, exact_points(practice.scene.points)
    assert isinstance(exact, ExactMargin)
    parts: list[Part] = []
    for first, second in kernel_pairs(practice):
        x, z, names = points[first], points[second], (point(first), point(second))
        product, value = dot(x, z), exact.gram.kernel.symbolic(x, z)
        sides = " · ".join(names), products(zip(x, z, strict=True)), number(product)
        parts.append(Equation(chain(*sides)))
        sides = f"k({', '.join(names)})", f"({number(product)} + 1)^2", number(value)
        parts.append(Equation(chain(*sides), "So"))
    return WorkedStep("Put each dot product into the kernel", parts)


def _line_step(practice: Practice) -> WorkedStep:
    held, places = holders(practice), list(map(vector, places_on_line(practice)))
    parts: list[Part]
    if isinstance(practice.exact, ExactTube):
        words = {1: ("upper", "below"), -1: ("lower", "above")}
        parts = [
            f"${each.name}$ lies on the {words[each.side][0]} edge of the tube. So the fit passes "
            f"$ε$ {words[each.side][1]} it, through ${place}$."
            for each, place in zip(held, places, strict=True)
        ]
    else:
        corner, *ends = held
        parts = [
            f"${corner.name}$ is on one side of the line, and {in_words(e.name for e in ends)} "
            "are on the other. All three are equally far from it. So it passes through these "
            "two midpoints:",
            *(
                Equation(rf"\frac{{{corner.name} + {end.name}}}{{2}} = {place}")
                for end, place in zip(ends, places, strict=True)
            ),
        ]
    return WorkedStep("Find two places on the line", parts)


def _slope_step(practice: Practice) -> WorkedStep:
    (x, t), (far_x, far_t) = places = sorted(places_on_line(practice))
    slope, intercept = (practice.proved.fields[name] for name in ("slope", "intercept"))
    up, across = number(far_t - t), number(far_x - x)
    parts: list[Part] = [
        f"The fit passes through {in_words(map(vector, places))}. From the first to the second, "
        f"$x$ changes by ${across}$ and $t$ by ${up}$. Divide the second change by the first:",
        Equation(f"a = {number(slope)}"),
        "Put the first place into $b = t − a x$:",
        Equation(f"b = {number(t)} − {factor(slope)} · {factor(x)} = {number(intercept)}"),
    ]
    return WorkedStep("Read $a$ and $b$ from the line", parts)


def _width_step(practice: Practice) -> WorkedStep:
    exact = practice.exact
    if hulls := practice.hulls:
        squared = dot(hulls.normal, hulls.normal)
        parts = [
            Equation(f"c − d = {vector(hulls.normal)}"),
            Equation(chain("‖c − d‖^2", _squares(hulls.normal), number(squared))),
            Equation(f"‖c − d‖ = {with_decimal(sqrt(squared))}"),
        ]
        return WorkedStep("Find the length of $c − d$", parts)
    assert isinstance(exact, ExactMargin)
    sides = [_squares(exact.w)] if exact.w else ["∑ α_i", signed_sum((a, "") for a in exact.alpha)]
    parts = [
        Equation(chain("‖w‖^2", *sides, number(exact.squared_norm))),
        Equation(rf"\frac{{2}}{{‖w‖}} = {with_decimal(2 / exact.norm)}"),
    ]
    return WorkedStep("Find the length of $w$", parts)


def _weights_step(hulls: ExactHulls) -> WorkedStep:
    parts: list[Part] = [
        "Write $c$ and $d$ as sums of the points. A point that is a share $s$ of the way along an "
        "edge is $1 − s$ times its start, plus $s$ times its end:"
    ]
    for label, name in CLOSEST.items():
        terms = ((hulls.weights[row], point(row)) for row in members(hulls, label))
        parts.append(Equation(f"{name} = {signed_sum(terms)}"))
    parts.append(
        "The weight $u_i$ is the number in front of $P_i$. A point that is in neither sum has "
        "the weight 0."
    )
    return WorkedStep("Read the weights", parts)


def _squares(entries: Vector) -> str:
    return " + ".join(f"{base(entry)}^2" for entry in entries)
