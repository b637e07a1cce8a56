"""The worked solution of a hard or a soft margin: in the plane, after a lift, or under a kernel."""

from collections.abc import Iterator, Sequence

import sympy
from sympy import Expr, S, Symbol

from geometry.lifts import FormulaLift
from solvers.exact.answers import ExactMargin
from solvers.exact.gram import dot
from solvers.problems import Features, MarginProblem
from teaching.worked import kernel_steps
from teaching.worked.guess import GUESS_WAS_RIGHT, Guess, Words
from teaching.worked.notation import (
    AND,
    TooLong,
    base,
    boundary_equation,
    chain,
    components,
    in_words,
    indexed,
    is_writable,
    listed,
    number,
    point,
    points_that,
    polynomial,
    products,
    signed_sum,
    vector,
    with_decimal,
)
from teaching.worked.solving import Solving, SolvingForW, SolvingTheDual
from teaching.worked.steps import Equation, Lit, Part, Table, WorkedStep

# With more features, the Gram matrix is less to write than w.
MOST_FEATURES = 6
_HALF = r"\frac{1}{2}"


def has_short_images(exact: ExactMargin) -> bool:
    """Whether each feature is a fraction at every point, times one square root for them all."""
    images = exact.gram.images
    if images is None or len(images[0]) > MOST_FEATURES:
        return False
    return all(
        all(map(is_writable, column)) and is_writable(sum(map(abs, column)))
        for column in zip(*images, strict=True)
    )


def given_points(points: Sequence[Sequence[Expr]], rows: Sequence[int]) -> str:
    return ", ".join(f"${point(row)} = {vector(points[row])}$" for row in rows)


def features_maths(features: Features, x: Sequence[Symbol]) -> list[str]:
    if isinstance(features, FormulaLift):
        return list(features.formula.maths)
    written = [polynomial(feature, x) for feature in features.symbolic(x)]
    return [each or f"{indexed('φ', place)}(x)" for place, each in enumerate(written)]


class WorkedMargin:
    def __init__(
        self, problem: MarginProblem, exact: ExactMargin, *, by_dual: bool, other_alphas: bool
    ) -> None:
        self.problem, self.exact, self.other_alphas = problem, exact, other_alphas
        self.rows = [row for row, used in enumerate(problem.training) if used]
        self.y, self.soft = exact.labels, problem.C is not None
        self.weighted = self.soft and problem.positive_weight != 1
        self.C = "C_i" if self.weighted else "C"
        self.x = components("x", len(exact.gram.points[0]))
        self.on, self.inside, self.outside = (
            [row for row in self.rows if sympy.sign(exact.margins[row] - 1) == side]
            for side in (0, -1, 1)
        )
        self.guess = self._guess()
        self.solving: Solving
        if by_dual:
            self.solving = SolvingTheDual(self.guess, kernel_steps.gram_of(exact.gram, self.rows))
        else:
            images = exact.gram.images or []
            image = "φ(P_i)" if problem.features else "P_i"
            self.solving = SolvingForW(self.guess, images, components("w", len(images[0])), image)

    def steps(self) -> Iterator[WorkedStep]:
        solving = self.solving
        yield self._problem_step()
        if self.problem.features:
            yield self._map_step(self.problem.features)
        if isinstance(solving, SolvingTheDual):
            yield kernel_steps.gram_step(self.guess, solving.gram)
            yield self._dual_step(solving)
        yield self._guess_step()
        yield from solving.steps()
        if isinstance(solving, SolvingTheDual):
            yield kernel_steps.function_step(solving, self.exact.gram, self.x)
        yield self._check_step()
        yield self._answer_step()

    def _guess(self) -> Guess:
        alpha, caps, y = self.exact.alpha, self.exact.penalties, self.y
        limits = {}
        for row in sorted(self.inside + self.outside):
            at_least = (y[row] > 0) == (row in self.outside)
            limits[row] = (S(y[row]), S.Infinity) if at_least else (-S.Infinity, S(y[row]))
        on_it = "on a margin edge" if len(self.x) == 1 else "on a margin line"
        return Guess(
            Words("α", "α_i y_i", "P", on_it),
            signs={row: y[row] for row in self.rows},
            heights={row: S(y[row]) for row in self.on},
            limits=limits,
            settled={row: caps[row] if row in self.inside else S.Zero for row in limits},
            trials={row: alpha[row] for row in self.on},
            at_a_bound=[row for row in self.on if alpha[row] in (0, caps[row])],
            has_b=not self.problem.through_origin,
        )

    def _class(self, label: int) -> list[int]:
        return [row for row in self.rows if self.y[row] == label]

    def _problem_step(self) -> WorkedStep:
        points, problem = self.exact.gram.points, self.problem
        parts: list[Part] = [
            f"Class ${name}$: {given_points(points, rows)}."
            for name, rows in (("y = +1", self._class(1)), ("y = −1", self._class(-1)))
            if rows
        ]
        if held_out := [row for row in range(len(points)) if row not in self.rows]:
            parts.append(f"{points_that(held_out, 'is', 'are')} held out, and not used.")
        bias = " + b" if self.guess.has_b else ""
        if problem.features:
            parts.append(f"Find $f(x) = w · φ(x){bias}$ that solves")
        elif isinstance(self.solving, SolvingForW):
            terms = "w x" if len(self.x) == 1 else "w_1 x_1 + w_2 x_2"
            parts.append(f"Find $f(x) = {terms}{bias}$ that solves")
        else:
            parts += [
                "The kernel gives the dot product of two points in feature space:",
                kernel_steps.kernel_equation(problem.kernel),
                "Find $f(x) = w · φ(x) + b$ that solves",
            ]
        return WorkedStep("The problem", parts + self._primal())

    def _primal(self) -> list[Part]:
        if not self.soft:
            return [
                Equation(f"{_HALF}‖w‖^2", "minimise"),
                Equation("y_i f(P_i) ≥ 1", "subject to"),
                "The shortest $w$ gives the widest margin.",
            ]
        plus, minus = (number(self.exact.penalties[self._class(y)[0]]) for y in (1, -1))
        penalty = f"$C = {minus}$"
        if self.weighted:
            penalty = f"$C_i = {plus}$ in class +1, and $C_i = {minus}$ in class −1"
        return [
            Equation(f"{_HALF}‖w‖^2 + {self._slack_cost}", "minimise"),
            Equation(f"y_i f(P_i) ≥ 1 − ξ_i{AND}ξ_i ≥ 0", "subject to"),
            f"The penalty is {penalty}.",
        ]

    @property
    def _slack_cost(self) -> str:
        return "∑ C_i ξ_i" if self.weighted else "C ∑ ξ_i"

    def _map_step(self, features: Features) -> WorkedStep:
        parts: list[Part] = [Equation(f"φ(x) = {listed(features_maths(features, self.x))}")]
        if isinstance(self.solving, SolvingForW):
            images = self.solving.images
            parts += [Equation(f"φ({point(row)}) = {vector(images[row])}") for row in self.rows]
            parts.append("From here on it is a linear problem, for these images of the points.")
        else:
            parts.append("It is less work to use only their dot products:")
            parts.append(Equation("k(x, z) = φ(x) · φ(z)"))
        return WorkedStep("Map the points", parts, Lit(self.rows))

    def _dual_step(self, solving: SolvingTheDual) -> WorkedStep:
        alphas = [self.guess.symbol(row).name for row in self.rows]
        balance = signed_sum(zip((self.y[row] for row in self.rows), alphas, strict=True))
        bounds = f"0 ≤ α_i ≤ {self.C}" if self.soft else "α_i ≥ 0"
        squares = kernel_steps.dual_squares(self.guess, solving.gram)
        parts: list[Part] = [
            "The dual has one multiplier $α_i$ for each point, and needs only $K$:",
            Equation(f"W = ∑ α_i − {_HALF} ∑ α_i α_j y_i y_j K_{{ij}}", "maximise"),
            "With our numbers:",
            Equation(f"W = {' + '.join(alphas)}{squares}"),
            Equation(f"{balance} = 0{AND}{bounds}", "subject to"),
        ]
        return WorkedStep("The dual", parts)

    def _guess_step(self) -> WorkedStep:
        on_it = self.guess.words.on_it
        parts: list[Part] = ["Look at the picture, and guess. We will check the guess at the end."]
        if not self.exact.squared_norm:
            parts = ["The picture has no boundary, so guess that $f$ is the same everywhere."]
        if self.on:
            parts.append(
                f"{points_that(self.on, 'lies', 'lie')} {on_it}, where $y f = 1$. "
                "A point there can be a support vector. Its multiplier $α$ is still unknown."
            )
        if self.inside:
            values = dict.fromkeys(number(self.exact.penalties[row]) for row in self.inside)
            each = in_words(
                f"{indexed('α', row)} = {number(self.exact.penalties[row])}" for row in self.inside
            )
            value = f": {each}" if self.weighted else f", $α = C = {next(iter(values))}$"
            parts.append(
                f"{points_that(self.inside, 'lies', 'lie')} inside the margin or on the wrong "
                "side, where $y f < 1$. A point there is a support vector, with the largest "
                f"multiplier that is allowed{value}."
            )
        if self.outside:
            parts.append(
                f"{points_that(self.outside, 'lies', 'lie')} outside the margin, where $y f > 1$. "
                "A point there has $α = 0$."
            )
        lit = Lit(self.on + self.inside, ("margin",))
        return WorkedStep("Guess the support vectors", parts, lit, ["support"])

    def _function(self) -> Expr | None:
        """f in the coordinates, if it is a polynomial."""
        if not isinstance(self.solving, SolvingForW):
            return kernel_steps.function_of(self.solving, self.exact.gram, self.x)
        f = dot(self.solving.w, self.exact.gram.image(self.x)) + self.solving.b
        return f if polynomial(f, self.x) else None

    def _written_function(self) -> Equation:
        solving, f = self.solving, self._function()
        if f is not None:
            return Equation(f"f(x) = {polynomial(f, self.x)}")
        if not isinstance(solving, SolvingForW):
            return Equation(f"f(x) = {kernel_steps.kernel_sum(solving)}")
        phi = self.problem.features
        written = features_maths(phi, self.x) if phi else [x.name for x in self.x]
        features = [f"({each})" if " " in each or each[0] == "−" else each for each in written]
        terms = [*zip(solving.w, features, strict=True)]
        constant = signed_sum([(1, "b"), (solving.b, "")]).removeprefix("b")
        return Equation(f"f(x) = {signed_sum(terms, ' · ')}{constant}")

    def _slack(self, row: int) -> Expr:
        return max(S.Zero, 1 - self.y[row] * self.solving.f(row))

    def _check_step(self) -> WorkedStep:
        solving, rows = self.solving, []
        for row in self.rows:
            f = solving.f(row)
            margin = self.y[row] * f
            cells = [
                point(row),
                "+1" if self.y[row] > 0 else "−1",
                number(f),
                number(margin) + ("" if margin == 1 else f" {'>' if margin > 1 else '<'} 1"),
                number(solving.multiplier(row)),
                *([number(self._slack(row))] if self.soft else []),
            ]
            rows.append([f"${cell}$" for cell in cells])
        header = ["point", "$y$", "$f$", "$y f$", "$α$", *(["$ξ$"] if self.soft else [])]
        rules = "No $y f$ is below 1, and no $α$ is negative. Where $y f > 1$, $α$ is 0."
        if self.soft:
            rules = (
                f"Every $α$ is between 0 and ${self.C}$. Where $y f > 1$, it is 0. "
                f"Where $y f < 1$, it is ${self.C}$, and the slack is $ξ = 1 − y f$."
            )
        parts: list[Part] = [
            self._written_function(),
            Table(header, rows),
            f"{rules} {GUESS_WAS_RIGHT}",
        ]
        return WorkedStep("Check every point", parts, Lit(self.rows))

    def _answer_step(self) -> WorkedStep:
        solving = self.solving
        parts: list[Part] = []
        if isinstance(solving, SolvingForW):
            parts.append(Equation(f"w = {vector(solving.w)}{AND}b = {number(solving.b)}"))
        parts.append(self._written_function())
        if solving.squared_norm:
            parts += [*self._boundary(), *self._width()]
        else:
            parts.append("Since $w = 0$, $f$ is the same everywhere, and there is no boundary.")
        if self.soft:
            parts.append(self._objective())
        support = points_that(solving.support, "is the support vector", "are the support vectors")
        alphas = (f"{indexed('α', r)} = {number(solving.multiplier(r))}" for r in solving.support)
        parts.append(f"{support}, with {in_words(alphas)}.")
        if idle := [row for row in self.on if row not in solving.support]:
            parts.append(f"{points_that(idle, 'lies', 'lie')} {solving.words.on_it}, but $α = 0$.")
        if self.other_alphas:
            parts.append("These $α$ are not unique: other values give the same $f$.")
        if not self.on:
            parts.append("This $b$ is not unique: it is the middle of its range.")
        return WorkedStep("The answer", parts, Lit(solving.support, ("boundary", "cut", "width")))

    def _boundary(self) -> list[Part]:
        f = self._function()
        if f is None or f.is_number:
            return ["The boundary is where $f(x) = 0$."]
        equation = boundary_equation(f, self.x)
        if len(self.x) == 1 and (roots := _short_roots(f)) and roots != equation:
            equation = f"{equation} ⇒ {roots}"
        return [Equation(equation, "The boundary, $f = 0$:")]

    def _width(self) -> list[Part]:
        solving = self.solving
        squared = solving.squared_norm
        if isinstance(solving, SolvingForW):
            sides = [" + ".join(f"{base(entry)}^2" for entry in solving.w)]
        else:
            terms = ((solving.share(row), solving.f(row)) for row in solving.support)
            sides = ["∑ α_i y_i f(P_i)", products(terms)]
        in_plane = isinstance(solving, SolvingForW) and not self.problem.features
        lead = "The width:" if in_plane else "The width in feature space:"
        return [
            Equation(chain("‖w‖^2", *sides, number(squared))),
            Equation(rf"\frac{{2}}{{‖w‖}} = {with_decimal(2 / sympy.sqrt(squared))}", lead),
        ]

    def _objective(self) -> Equation:
        costs = [(self.exact.penalties[row], self._slack(row)) for row in self.inside]
        terms = [(S.Half, self.solving.squared_norm), *costs]
        total = sum(weight * value for weight, value in terms)
        sides = f"{_HALF}‖w‖^2 + {self._slack_cost}", products(terms), number(total)
        return Equation(chain(*sides), "The minimum:")


def _short_roots(f: Expr) -> str:
    """Where a polynomial in x is 0, if fractions and square roots can say so."""
    whole = sympy.Poly(f)
    if not (whole.domain.is_QQ or whole.domain.is_ZZ):
        return ""
    factors = [each for each, _ in whole.factor_list()[1] if each.count_roots()]
    if any(each.degree() > 2 for each in factors):
        return ""
    roots = sorted(sympy.expand(root) for each in factors for root in sympy.roots(each))
    try:
        return AND.join(f"x = {number(root)}" for root in roots)
    except TooLong:
        return ""
