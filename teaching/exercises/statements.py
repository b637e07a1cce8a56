"""What an exercise gives: its problem in a few sentences, and a table of its points.

Each sentence is a phrase, so that a wording can translate it.
"""

from collections.abc import Iterator

from figures.text import verbatim
from geometry.exact_arithmetic import exact_number
from geometry.kernels import Linear
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.exact.gram import exact_points
from solvers.problems import HullProblem, MarginProblem, Problem, ShiftProblem, TubeProblem
from teaching.worked.kernel_steps import kernel_equation
from teaching.worked.margins import features_maths
from teaching.worked.notation import components, listed, number, point
from teaching.worked.steps import Table


def statement(scene: Scene, problem: Problem) -> str:
    return joined(_sentences(scene, problem), " ")


def table_of_points(scene: Scene) -> Table:
    """A column for each point, and a row for each coordinate and for the class."""
    has_classes = len(scene.labels) > 0
    columns = zip(*exact_points(scene.points), strict=True)
    rows = [
        [f"${name}$", *(f"${number(value)}$" for value in values)]
        for name, values in zip(_coordinates(scene), columns, strict=True)
    ]
    if has_classes:
        rows.append(["$y$", *("$+1$" if label > 0 else "$−1$" for label in scene.labels)])
    return Table(["", *(f"${point(row)}$" for row in range(len(scene.points)))], rows)


def _coordinates(scene: Scene) -> list[str]:
    return [x.name for x in components("x", scene.dimension)] if len(scene.labels) else ["x", "t"]


def _sentences(scene: Scene, problem: Problem) -> Iterator[str]:
    if scene.class_names:
        names = (verbatim(scene.class_name(label)) for label in (1, -1))
        yield phrase("Class +1 is “*”, and class −1 is “*”.", *names)
    for symbol, name in zip(_coordinates(scene), scene.axis_names or (), strict=False):
        if name.strip():
            yield phrase("The coordinate * is “*”.", f"${symbol}$", verbatim(name))
    match problem:
        case MarginProblem():
            yield from _of_margin(scene, problem)
        case TubeProblem():
            yield from _of_tube(problem)
        case HullProblem():
            yield from _of_hulls(problem.mu, "class +1", "class −1")
        case ShiftProblem():
            shift = _equals("ε", problem.epsilon)
            yield phrase("Shift the points up by * to get the set Up, and down to get Down.", shift)
            yield from _of_hulls(problem.mu, "Up", "Down")
            yield (
                "The fit $f(x) = a x + b$ cuts the segment from $c$ to $d$ in half, at a right "
                "angle."
            )


def _of_margin(scene: Scene, problem: MarginProblem) -> Iterator[str]:
    bias = "" if problem.through_origin else " + b"
    f = f"$f(x) = w · x{bias}$"
    if problem.features:
        features = listed(features_maths(problem.features, components("x", scene.dimension)))
        yield phrase("The feature map is *.", f"$φ(x) = {features}$")
        f = f"$f(x) = w · φ(x){bias}$"
    elif not isinstance(problem.kernel, Linear):
        yield phrase("The kernel is *.", f"${kernel_equation(problem.kernel).maths}$")
        f = f"$f(x) = ∑ α_i y_i k(P_i, x){bias}$"
    if problem.C is None:
        yield phrase("The classifier * has the maximum margin.", f)
        yield "The nearest points have $y f(x) = 1$."
        return
    yield phrase("The classifier * has a soft margin, with *.", f, _equals("C", problem.C))
    yield phrase(
        "It minimises *, where the slack of a point is *.",
        "$½‖w‖^2 + C ∑ ξ_i$",
        "$ξ_i = max(0, 1 − y_i f(P_i))$",
    )
    if problem.positive_weight != 1:
        weight = number(exact_number(problem.positive_weight))
        yield phrase("In that sum, each slack of class +1 is multiplied by *.", f"${weight}$")


def _of_tube(problem: TubeProblem) -> Iterator[str]:
    epsilon = _equals("ε", problem.epsilon)
    if problem.C is None:
        yield phrase(
            "The fit $f(x) = a x + b$ is the flattest line that passes within * above or below "
            "every point.",
            epsilon,
        )
        return
    penalty = _equals("C", problem.C)
    yield phrase("The fit $f(x) = a x + b$ has a soft tube, with * and *.", epsilon, penalty)
    yield phrase(
        "It minimises *, where the slack of a point is *.",
        "$½a^2 + C ∑ ξ_i$",
        "$ξ_i = max(0, |t_i − f(x_i)| − ε)$",
    )


def _of_hulls(mu: float, first: str, second: str) -> Iterator[str]:
    if mu >= 1:
        yield phrase(
            "Two convex hulls are closest at $c$, in the hull of *, and at $d$, in that of *.",
            first,
            second,
        )
        return
    yield phrase(
        "Two reduced hulls are closest at $c$, in the hull of *, and at $d$, in that of *.",
        first,
        second,
    )
    yield phrase(
        "A reduced hull holds the weighted means in which no weight is above *.", _equals("μ", mu)
    )


def _equals(symbol: str, value: float) -> str:
    return f"${symbol} = {number(exact_number(value))}$"
