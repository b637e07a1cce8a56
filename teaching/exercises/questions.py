"""The questions that a proved solution answers by itself. Each is None without one right answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from sympy import Expr, S

from figures.view import View
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.exact.answers import (
    ExactAnswer,
    ExactFunction,
    ExactHulls,
    ExactMargin,
    ExactShift,
    ExactTube,
    Fields,
)
from solvers.exact.gram import dot
from solvers.problems import Optimisation
from teaching.exercises.records import Blank, Line, Numbers, Question, Rows, Subject
from teaching.worked.kernel_steps import gram_of
from teaching.worked.notation import (
    boundary_equation,
    components,
    indexed,
    number,
    point,
    signed_sum,
    vector,
    with_decimal,
)

# By the name of a field in `exact`.
_SYMBOLS = {
    **{"w": "w", "b": "b", "alpha": "α", "width": "2/‖w‖"},
    **{"positive_point": "c", "negative_point": "d", "weights": "u", "distance": "‖c − d‖"},
    **{"slope": "a", "intercept": "b", "beta": "β"},
}


@dataclass(frozen=True, eq=False)
class Proved:
    """A scene whose solution is known in fractions."""

    scene: Scene
    view: View
    found: Optimisation
    exact: ExactAnswer

    @classmethod
    def of(cls, scene: Scene, view: View) -> Self | None:
        if view.status != "solved" or view.optimisation is None or view.exact is None:
            return None
        return cls(scene, view, view.optimisation, view.exact)

    @cached_property
    def fields(self) -> Fields:
        return self.exact.fields()

    @property
    def has_b(self) -> bool:
        return not getattr(self.found.problem, "through_origin", False)

    @property
    def has_one_b(self) -> bool:
        return self.found.others.bias_moves is None

    @property
    def has_one_set_of_multipliers(self) -> bool:
        return self.found.others.ranges_known and self.found.others.ranges is None

    @property
    def is_by_kernel(self) -> bool:
        return isinstance(self.exact, ExactFunction) and self.exact.w is None

    @property
    def can_be_seen(self) -> bool:
        """Whether its support vectors can be found in a flat picture."""
        return not isinstance(self.exact, ExactMargin) or len(self.exact.w or ()) in (1, 2)

    @cached_property
    def support(self) -> tuple[int, ...]:
        """The rows of the points whose multiplier is not 0. In a shift, either copy's."""
        exact = self.exact.hulls if isinstance(self.exact, ExactShift) else self.exact
        multipliers = exact.weights if isinstance(exact, ExactHulls) else exact.g
        count = len(self.scene.points)
        return tuple(sorted({row % count for row, value in enumerate(multipliers) if value}))

    def written(self, names: Sequence[str]) -> str:
        """Some of its fields, such as "$w = (1, 2)$, $b = 3$"."""
        values = {name: self.fields[name] for name in names}
        return ", ".join(
            f"${_SYMBOLS[name]} = "
            f"{vector(value) if isinstance(value, Sequence) else with_decimal(value, 4)}$"
            for name, value in values.items()
        )


def kernel_values(proved: Proved) -> Question | None:
    """Of the support vectors, which the later questions need."""
    if not (isinstance(proved.exact, ExactMargin) and proved.is_by_kernel):
        return None
    first, *others = proved.support[:3]
    gram = gram_of(proved.exact.gram, [first, *others])
    blanks = [
        Blank(f"$k({point(first)}, {point(row)})$", gram[first, row]) for row in (first, *others)
    ]
    key = ", ".join(f"{label[:-1]} = {number(value)}$" for label, value in blanks)
    text = phrase("Work out *.", ", ".join(blank.label for blank in blanks))
    return Question("kernel", text, Numbers({"kernel": blanks}), key)


def support_vectors(proved: Proved) -> Question | None:
    exact, rows = proved.exact, proved.support
    if not (proved.can_be_seen and proved.has_one_set_of_multipliers):
        return None
    text = "Which points are the support vectors?"
    if isinstance(exact, ExactHulls | ExactShift):
        text = "Which points are needed to make $c$ and $d$? They are the support vectors."
    elif rows != _reaching_the_margin(exact):
        # Books differ on a point that is on the margin and has α = 0.
        return None
    elif with_slack := sum(map(bool, exact.slack)):
        lead = phrase("There are # of them, # with slack.", len(rows), with_slack)
        text = joined([text, lead], " ")
    return Question("support", text, Rows(rows), named(rows))


def _reaching_the_margin(exact: ExactMargin | ExactTube) -> tuple[int, ...]:
    if isinstance(exact, ExactMargin):
        return tuple(row for row, margin in enumerate(exact.margins) if margin <= 1)
    return tuple(row for row, error in enumerate(exact.errors) if abs(error) >= exact.epsilon)


def closest_pair(proved: Proved) -> Question | None:
    if "positive_point" not in proved.fields or not proved.has_one_set_of_multipliers:
        return None
    return _numbers(proved, "pair", "Find $c$ and $d$.", "positive_point", "negative_point")


def drawn_line(proved: Proved) -> Question | None:
    exact, fields, x = proved.exact, proved.fields, components("x", 2)
    if proved.scene.on_a_line or not proved.has_one_b:
        return None
    if "slope" in fields:
        slope, intercept = fields["slope"], fields["intercept"]
        key = f"$t = {signed_sum([(slope, 'x'), (intercept, '')])}$"
        return Question("line", "Draw the fit.", Line((slope, S.NegativeOne), intercept), key)
    if isinstance(exact, ExactHulls) and exact.mu >= 1:
        text = "Draw the boundary. It cuts the segment from $c$ to $d$ in half, at a right angle."
        line = Line(exact.normal, -sum(exact.edges) / 2)
    elif isinstance(exact, ExactMargin) and exact.w and exact.gram.features is None:
        text, line = "Draw the boundary.", Line(exact.w, exact.b)
    else:
        return None
    key = f"${boundary_equation(dot(line.normal, x) + line.offset, x)}$"
    return Question("line", text, line, key)


def function(proved: Proved) -> Question | None:
    if isinstance(proved.exact, ExactHulls) or proved.is_by_kernel:
        return None
    if "slope" in proved.fields:
        if proved.has_one_b:
            text = "Find the slope $a$ and the intercept $b$."
            return _numbers(proved, "function", text, "slope", "intercept")
        return _numbers(proved, "function", "Find the slope $a$.", "slope")
    if proved.has_b and proved.has_one_b:
        return _numbers(proved, "function", "Find $w$ and $b$.", "w", "b")
    return _numbers(proved, "function", "Find $w$.", "w")


def multipliers(proved: Proved) -> Question | None:
    if isinstance(proved.exact, ExactShift) or not proved.has_one_set_of_multipliers:
        return None
    if isinstance(proved.exact, ExactHulls):
        text = "Find the weight $u_i$ that each point has in $c$ or in $d$."
        return _numbers(proved, "multipliers", text, "weights")
    if isinstance(proved.exact, ExactTube):
        text = "Find the multipliers $β_i$, for which $a = ∑ β_i x_i$ and $∑ β_i = 0$."
        return _numbers(proved, "multipliers", text, "beta")
    if proved.is_by_kernel and proved.has_one_b:
        text = "Find the Lagrange multipliers $α_i$, and $b$."
        return _numbers(proved, "multipliers", text, "alpha", "b")
    return _numbers(proved, "multipliers", "Find the Lagrange multipliers $α_i$.", "alpha")


def width(proved: Proved) -> Question | None:
    if isinstance(proved.exact, ExactMargin):
        return _numbers(proved, "width", "Find the width of the margin, $2/‖w‖$.", "width")
    if "distance" in proved.fields:
        return _numbers(proved, "width", "Find the distance $‖c − d‖$.", "distance")
    return None


def named(rows: Sequence[int]) -> str:
    return ", ".join(f"${point(row)}$" for row in rows)


def _numbers(proved: Proved, subject: Subject, text: str, *names: str) -> Question:
    blanks: Mapping[str, Sequence[Blank]] = {
        name: _blanks(_SYMBOLS[name], proved.fields[name]) for name in names
    }
    return Question(subject, text, Numbers(blanks), proved.written(names))


def _blanks(symbol: str, value: Expr | Sequence[Expr]) -> list[Blank]:
    values = value if isinstance(value, Sequence) else [value]
    if len(values) == 1:
        return [Blank(f"${symbol}$", values[0])]
    return [Blank(f"${indexed(symbol, place)}$", each) for place, each in enumerate(values)]
