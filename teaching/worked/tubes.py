"""The worked solution of a tube around points (x, t): straight, or under a kernel."""

from collections.abc import Iterator

from sympy import Expr, S, Symbol, sign

from solvers.exact.answers import ExactTube
from teaching.worked import kernel_steps
from teaching.worked.guess import GUESS_WAS_RIGHT, Guess, Words
from teaching.worked.margins import given_points
from teaching.worked.notation import (
    AND,
    chain,
    in_words,
    indexed,
    number,
    point,
    points_that,
    polynomial,
    products,
    signed_sum,
)
from teaching.worked.solving import Solving, SolvingForW, SolvingTheDual
from teaching.worked.steps import Equation, Lit, Part, Table, WorkedStep

_X = Symbol("x")
_HALF = r"\frac{1}{2}"


class WorkedTube:
    def __init__(self, exact: ExactTube, *, other_betas: bool) -> None:
        self.exact, self.other_betas = exact, other_betas
        self.rows = list(range(len(exact.targets)))
        self.soft, self.epsilon = bool(exact.C.is_finite), exact.epsilon
        self.sides = [sign(error) for error in exact.errors]
        self.on, self.inside, self.outside = (
            [row for row in self.rows if sign(abs(exact.errors[row]) - self.epsilon) == side]
            for side in (0, -1, 1)
        )
        self.half_norm = f"{_HALF}a^2" if exact.is_line else f"{_HALF}‖w‖^2"
        self.guess = self._guess()
        self.solving: Solving
        if exact.is_line:
            self.solving = SolvingForW(self.guess, exact.gram.points, [Symbol("a")], "x_i")
        else:
            self.solving = SolvingTheDual(self.guess, kernel_steps.gram_of(exact.gram, self.rows))

    def steps(self) -> Iterator[WorkedStep]:
        solving = self.solving
        yield self._problem_step()
        if isinstance(solving, SolvingTheDual):
            yield kernel_steps.gram_step(self.guess, solving.gram)
            yield self._dual_step(solving)
        yield self._guess_step()
        yield from solving.steps()
        if isinstance(solving, SolvingTheDual):
            yield kernel_steps.function_step(solving, self.exact.gram, [_X])
        yield self._check_step()
        yield self._answer_step()

    def _guess(self) -> Guess:
        t, beta, epsilon, C = self.exact.targets, self.exact.g, self.epsilon, self.exact.C
        limits = {}
        for row in sorted(self.inside + self.outside):
            if row in self.inside:
                limits[row] = t[row] - epsilon, t[row] + epsilon
            elif self.sides[row] > 0:
                limits[row] = -S.Infinity, t[row] - epsilon
            else:
                limits[row] = t[row] + epsilon, S.Infinity
        return Guess(
            Words("β", "β_i", "x", "on an edge of the tube"),
            signs=dict.fromkeys(self.rows, 1),
            heights={row: t[row] - self.sides[row] * epsilon for row in self.on},
            limits=limits,
            settled={row: S.Zero if row in self.inside else self.sides[row] * C for row in limits},
            trials={row: beta[row] for row in self.on},
            at_a_bound=[row for row in self.on if abs(beta[row]) in (0, C)],
        )

    def _problem_step(self) -> WorkedStep:
        exact = self.exact
        points = [(*x, t) for x, t in zip(exact.gram.points, exact.targets, strict=True)]
        parts: list[Part] = [
            f"The points $P_i = (x_i, t_i)$ are {given_points(points, self.rows)}."
        ]
        if exact.is_line:
            parts.append("Find $f(x) = a x + b$ that solves")
        else:
            parts += [
                "The kernel gives the dot product of two inputs in feature space:",
                kernel_steps.kernel_equation(exact.gram.kernel),
                "Find $f(x) = w · φ(x) + b$ that solves",
            ]
        objective, within = self.half_norm, "|t_i − f(x_i)| ≤ ε"
        given = f"$ε = {number(self.epsilon)}$"
        if self.soft:
            objective, within = f"{objective} + C ∑ ξ_i", f"{within} + ξ_i{AND}ξ_i ≥ 0"
            given += f" and $C = {number(exact.C)}$"
        parts += [Equation(objective, "minimise"), Equation(within, "subject to"), f"Here {given}."]
        return WorkedStep("The problem", parts)

    def _dual_step(self, solving: SolvingTheDual) -> WorkedStep:
        betas = [self.guess.symbol(row).name for row in self.rows]
        sizes = " + ".join(f"|{beta}|" for beta in betas)
        first = signed_sum(
            [*zip(self.exact.targets, betas, strict=True), (-self.epsilon, f"({sizes})")]
        )
        bounds = f"{AND}|β_i| ≤ {number(self.exact.C)}" if self.soft else ""
        parts: list[Part] = [
            "The dual has one multiplier $β_i$ for each point, and needs only $K$:",
            Equation(f"W = ∑ t_i β_i − ε ∑ |β_i| − {_HALF} ∑ β_i β_j K_{{ij}}", "maximise"),
            "With our numbers:",
            Equation(f"W = {first}{kernel_steps.dual_squares(self.guess, solving.gram)}"),
            Equation(f"{' + '.join(betas)} = 0{bounds}", "subject to"),
        ]
        return WorkedStep("The dual", parts)

    def _guess_step(self) -> WorkedStep:
        def on_side(rows: list[int], side: int) -> list[int]:
            return [row for row in rows if self.sides[row] == side]

        C = number(self.exact.C) if self.soft else ""
        groups = [
            (on_side(self.on, 1), "on the upper edge of the tube. There $f = t − ε$ and $β ≥ 0$"),
            (on_side(self.on, -1), "on the lower edge of the tube. There $f = t + ε$ and $β ≤ 0$"),
            (on_side(self.on, 0), "on the tube, which has no width. There $f = t$"),
            (on_side(self.outside, 1), f"above the tube. There $β = C = {C}$"),
            (on_side(self.outside, -1), f"below the tube. There $β = −C = −{C}$"),
            (self.inside, "inside the tube. There $β = 0$"),
        ]
        parts: list[Part] = [
            "Each point has a multiplier $β$, which depends on where it lies. "
            "Look at the picture, and guess. We will check the guess at the end.",
            *(f"{points_that(rows, 'lies', 'lie')} {where}." for rows, where in groups if rows),
        ]
        lit = Lit(self.on + self.outside, ("tube",))
        return WorkedStep("Guess the support vectors", parts, lit, ["support"])

    def _written_function(self) -> Equation:
        f = kernel_steps.function_of(self.solving, self.exact.gram, [_X])
        written = kernel_steps.kernel_sum(self.solving) if f is None else polynomial(f, [_X])
        return Equation(f"f(x) = {written}")

    def _error(self, row: int) -> Expr:
        return self.exact.targets[row] - self.solving.f(row)

    def _slack(self, row: int) -> Expr:
        return max(S.Zero, abs(self._error(row)) - self.epsilon)

    def _check_step(self) -> WorkedStep:
        solving, rows = self.solving, []
        for row in self.rows:
            cells = [self.exact.targets[row], solving.f(row), self._error(row)]
            cells += [solving.multiplier(row), *([self._slack(row)] if self.soft else [])]
            rows.append([f"${point(row)}$", *(f"${number(cell)}$" for cell in cells)])
        header = ["point", "$t$", "$f$", "$t − f$", "$β$", *(["$ξ$"] if self.soft else [])]
        epsilon = f"ε = {number(self.epsilon)}"
        rules = [f"No $|t − f|$ is above ${epsilon}$."]
        if self.soft:
            rules = [
                f"No $|β|$ is above $C$. Where $|t − f|$ is above ${epsilon}$, $|β|$ is $C$, "
                "and the slack is $ξ = |t − f| − ε$."
            ]
        if self.epsilon:
            rules.append("Where $|t − f| < ε$, $β$ is 0.")
        rules.append("No $β$ has the opposite sign to its $t − f$.")
        rules.append(GUESS_WAS_RIGHT)
        parts: list[Part] = [self._written_function(), Table(header, rows), " ".join(rules)]
        return WorkedStep("Check every point", parts, Lit(self.rows))

    def _answer_step(self) -> WorkedStep:
        solving = self.solving
        parts: list[Part] = [self._written_function()]
        if self.epsilon:
            parts.append(f"The tube reaches ${number(self.epsilon)}$ above and below $f$.")
        terms = [(S.Half, solving.squared_norm)]
        terms += [(self.exact.C, self._slack(row)) for row in self.outside]
        if isinstance(solving, SolvingTheDual):
            shares = ((solving.share(row), solving.f(row)) for row in solving.support)
            norm = chain("‖w‖^2", "∑ β_i f(x_i)", products(shares), number(solving.squared_norm))
            parts.append(Equation(norm))
        objective = f"{self.half_norm} + C ∑ ξ_i" if self.soft else self.half_norm
        total = sum(weight * value for weight, value in terms)
        parts.append(Equation(chain(objective, products(terms), number(total)), "The minimum:"))
        if rows := solving.support:
            support = points_that(rows, "is the support vector", "are the support vectors")
            betas = (f"{indexed('β', row)} = {number(solving.multiplier(row))}" for row in rows)
            parts.append(f"{support}, with {in_words(betas)}.")
        else:
            parts.append("A flat tube holds every point, so there are no support vectors.")
        if self.other_betas:
            parts.append("These $β$ are not unique: other values give the same $f$.")
        if not self.on:
            parts.append("This $b$ is not unique: it is the middle of its range.")
        return WorkedStep("The answer", parts, Lit(solving.support, ("fit",)))
