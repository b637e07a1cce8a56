"""From a guess to w, b and the multipliers: the steps that margins and tubes share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence

import sympy
from sympy import Expr, S, Symbol

from solvers.exact.gram import Vector, dot
from teaching.worked.elimination import Numbered, Working, independent, left_open
from teaching.worked.guess import B, Guess
from teaching.worked.notation import (
    AND,
    chain,
    factor,
    in_words,
    linear,
    number,
    point,
    products,
    signed_sum,
    vector,
    vector_factor,
)
from teaching.worked.steps import Equation, Lit, Part, WorkedStep


class Solving(ABC):
    """What is common to working with w and working with a kernel. `steps` fills in the answers."""

    def __init__(self, guess: Guess) -> None:
        self.guess, self.words, self.working = guess, guess.words, Working()
        self.working.known |= {guess.symbol(row): value for row, value in guess.settled.items()}
        self.on_it = Lit(list(guess.heights))

    @abstractmethod
    def steps(self) -> Iterator[WorkedStep]: ...

    @abstractmethod
    def score(self, row: int) -> Expr:
        """f − b at a point, in the multipliers that are still unknown."""

    @property
    def b(self) -> Expr:
        return self.working.value(self.guess.b)

    def multiplier(self, row: int) -> Expr:
        """Its value, or its symbol while that is unknown."""
        return self.working.value(self.guess.symbol(row))

    def share(self, row: int) -> Expr:
        return self.guess.signs[row] * self.multiplier(row)

    def f(self, row: int) -> Expr:
        return self.score(row) + self.b

    @property
    def support(self) -> list[int]:
        """The points whose multiplier is not known to be 0."""
        return [row for row in sorted(self.guess.signs) if self.multiplier(row) != 0]

    @property
    def squared_norm(self) -> Expr:
        return dot([self.share(row) for row in self.support], list(map(self.score, self.support)))

    @property
    def balance(self) -> Expr:
        return sympy.Add(*map(self.share, self.guess.signs))

    def written_balance(self) -> Equation:
        """Once all multipliers are known."""
        terms = signed_sum((self.share(row), "") for row in self.support)
        return Equation(chain(f"∑ {self.words.coefficient}", terms, "0"))

    def try_open_multipliers(self, expressions: Sequence[Expr]) -> list[Part]:
        """Give values to those that equations for these expressions would leave open."""
        rows = {self.guess.symbol(row): row for row in self.guess.unknown_rows}
        chosen = [each for each in left_open(expressions, [B, *rows]) if each != B]
        if not chosen:
            return []
        self.working.known |= {each: self.guess.trials[rows[each]] for each in chosen}
        trials = in_words(f"{each.name} = {number(self.working.known[each])}" for each in chosen)
        return [
            f"So many points lie {self.words.on_it} that the equations cannot settle every "
            f"${self.words.multiplier}$. Try {trials}. If the check fails, try another choice."
        ]

    def try_open_in_the_dual(self) -> list[Part]:
        heights = [self.score(row) + self.guess.b for row in self.guess.heights]
        return self.try_open_multipliers([*heights, self.balance] if self.guess.has_b else heights)

    def bias_step(self) -> WorkedStep:
        """Where no point gives an equation."""
        lines, lows, highs = [], [], []
        for row, (low, high) in self.guess.limits.items():
            score = self.score(row)
            needed = _between(low, f"{number(score)} + b" if score else "b", high)
            so = f" ⇒ {_between(low - score, 'b', high - score)}" if score else ""
            lines.append(Equation(needed + so, f"${point(row)}$:"))
            lows.append(low - score)
            highs.append(high - score)
        low, high = max(lows), min(highs)
        self.working.known[B] = (low + high) / 2
        parts: list[Part] = [
            f"No point lies {self.words.on_it}, so no equation gives $b$. "
            "But $f$ must keep each point where we guessed it:",
            *lines,
            "So $b$ is not unique. All these values are equally good, and we take the middle one:",
            Equation(f"{_between(low, 'b', high)}{AND}b = {number(self.b)}"),
        ]
        tightest = zip(self.guess.limits, lows, highs, strict=True)
        lit = Lit([row for row, least, most in tightest if least == low or most == high])
        return WorkedStep("Find $b$", parts, lit, ["function", "multipliers"])


def _between(low: Expr, maths: str, high: Expr) -> str:
    if not low.is_finite:
        return f"{maths} ≤ {number(high)}"
    if not high.is_finite:
        return f"{maths} ≥ {number(low)}"
    return f"{number(low)} ≤ {maths} ≤ {number(high)}"


class SolvingForW(Solving):
    """For points, or their images, whose coordinates are written out."""

    def __init__(
        self, guess: Guess, images: Sequence[Vector], weights: Sequence[Symbol], image: str
    ) -> None:
        """`weights` are the entries of w, and `image` is the maths for that of point i."""
        super().__init__(guess)
        self.images, self.weights, self.image = images, weights, image
        self.name = weights[0].name[0]
        self.w_as_a_sum = f"{self.name} = ∑ {self.words.coefficient} {image}"

    @property
    def w(self) -> list[Expr]:
        """As the sum over the points, in the multipliers that are still unknown."""
        shares = [self.share(row) for row in self.support]
        axes = range(len(self.weights))
        return [dot(shares, [self.images[row][axis] for row in self.support]) for axis in axes]

    def score(self, row: int) -> Expr:
        return dot(self.w, self.images[row])

    def steps(self) -> Iterator[WorkedStep]:
        guess = self.guess
        if not guess.heights:
            yield self._w_from_known_multipliers()
            yield self.bias_step()
            return
        equations = [
            self.working.equation(dot(self.weights, self.images[row]) + guess.b, height)
            for row, height in guess.heights.items()
        ]
        yield self._equations_step(equations)
        rows = [(*self.images[row], S(int(guess.has_b))) for row in guess.heights]
        if len(independent(rows)) == len(self.weights) + guess.has_b:
            parts = [*self.working.solve(equations), self._result()]
            yield WorkedStep(f"Solve for {self._unknowns}", parts, _THE_FUNCTION, ["function"])
            yield self._multipliers_from_w()
        else:
            yield from self._through_the_multipliers(equations)

    @property
    def _unknowns(self) -> str:
        return f"${self.name}$ and $b$" if self.guess.has_b else f"${self.name}$"

    @property
    def _rules(self) -> Equation:
        balance = f"{AND}∑ {self.words.coefficient} = 0" if self.guess.has_b else ""
        return Equation(self.w_as_a_sum + balance)

    def _result(self) -> Equation:
        w = vector([self.working.value(weight) for weight in self.weights])
        b = f"{AND}b = {number(self.b)}" if self.guess.has_b else ""
        return Equation(f"{self.name} = {w}{b}", "So")

    def _sum_over_points(self) -> str:
        """With each multiplier's value, or else its symbol."""
        terms = []
        for row in self.support:
            image, multiplier = vector_factor(self.images[row]), self.multiplier(row)
            if multiplier.is_number:
                terms.append((self.share(row), f"{' · ' * (abs(multiplier) != 1)}{image}"))
            else:
                terms.append((self.guess.signs[row], f"{multiplier.name} · {image}"))
        return signed_sum(terms) if terms else vector([S.Zero] * len(self.weights))

    def _equations_step(self, equations: Sequence[Numbered]) -> WorkedStep:
        lines = []
        for row, equation in zip(self.guess.heights, equations, strict=True):
            terms = zip(self.images[row], (weight.name for weight in self.weights), strict=True)
            left = signed_sum(terms, zeros=True) + (" + b" if self.guess.has_b else "")
            maths = f"f({self.guess.argument(row)}) = {left} = {number(equation.right)}"
            lines.append(Equation(maths, tag=equation.tag))
        intro = (
            f"We know the value of $f$ at each point {self.words.on_it}. Put the point into $f$:"
        )
        return WorkedStep("Write their equations", [intro, *lines], self.on_it)

    def _w_from_known_multipliers(self) -> WorkedStep:
        parts: list[Part] = [
            f"The guess gives every ${self.words.multiplier}$. At the optimum,",
            self._rules,
            "Put in the numbers:",
            Equation(chain(self.name, self._sum_over_points(), vector(self.w))),
            self.written_balance(),
        ]
        return WorkedStep(f"Find ${self.name}$", parts, Lit(self.support))

    def _multipliers_from_w(self) -> WorkedStep:
        guess, working = self.guess, self.working
        values = [working.value(weight) for weight in self.weights]

        def sides() -> list[Expr]:
            return [*self.w, self.balance] if guess.has_b else self.w

        parts: list[Part] = ["At the optimum, the multipliers satisfy", self._rules]
        parts += self.try_open_multipliers(sides())
        parts.append(Equation(f"{vector(values)} = {self._sum_over_points()}", "Here"))
        leads = [f"For ${weight.name}$:" for weight in self.weights] + ["The sum:"]
        equations = []
        for side, value, lead in zip(sides(), [*values, S.Zero], leads, strict=False):
            if side.free_symbols:
                equations.append(working.equation(side, value))
                parts.append(equations[-1].written(lead))
        parts += working.solve(equations)
        heading = f"Find the multipliers ${self.words.multiplier}$"
        return WorkedStep(heading, parts, self.on_it, ["multipliers"])

    def _through_the_multipliers(self, equations: Sequence[Numbered]) -> Iterator[WorkedStep]:
        guess = self.guess
        these = "One equation is" if len(equations) == 1 else "These equations are"
        parts: list[Part] = [
            f"{these} not enough to settle {self._unknowns}. But at the optimum we also have",
            self._rules,
            *self.try_open_in_the_dual(),
        ]
        written_out = self._sum_over_points()
        replaced: dict[Symbol, Expr] = {}
        if guess.has_b:
            last = guess.symbol(max(r for r in guess.heights if not self.multiplier(r).is_number))
            replaced[last] = sympy.expand(last - self.balance / self.balance.coeff(last))
            balance, result = f"{linear(self.balance)} = 0", f"{last} = {linear(replaced[last])}"
            maths = result if balance == result else f"{balance} ⇒ {result}"
            parts.append(Equation(maths, "The sum:"))
        w = {
            weight: sympy.expand(entry.xreplace(replaced))
            for weight, entry in zip(self.weights, self.w, strict=True)
        }
        parts.append(Equation(f"{self.name} = {written_out}"))
        entries = AND.join(f"{weight.name} = {linear(entry)}" for weight, entry in w.items())
        parts.append(Equation(entries, "So"))
        is_a_pair = sorted(guess.heights.values()) == [-1, 1] and len(self.support) == 2
        if guess.has_b and is_a_pair and len(w) > 1:
            first, second = (self.image.replace("P_i", point(row)) for row in self.support)
            parts.append(
                f"This $w$ is parallel to the segment from ${first}$ to ${second}$, and $f$ will "
                "be 0 on the perpendicular bisector of that segment."
            )
        yield WorkedStep("Bring in the multipliers", parts, Lit(self.support))
        yield self._solved_through(equations, w, replaced)

    def _solved_through(
        self,
        equations: Sequence[Numbered],
        w: Mapping[Symbol, Expr],
        replaced: Mapping[Symbol, Expr],
    ) -> WorkedStep:
        working = self.working
        parts: list[Part] = [f"Put this ${self.name}$ into the equations:"]
        new = [working.equation(each.left.xreplace(w), each.right) for each in equations]
        parts += [n.written(f"({old.tag}) becomes") for old, n in zip(equations, new, strict=True)]
        parts += working.solve(new)
        for unknown, expression in (*replaced.items(), *w.items()):
            value = working.value(expression)
            if expression.free_symbols:
                filled_in = linear(expression, working.known)
                sides = [unknown.name, linear(expression)]
                sides += [] if filled_in == factor(value) else [filled_in]
                parts.append(Equation(chain(*sides, number(value)), "Then"))
            working.known[unknown] = value
        heading = f"Solve for ${self.words.multiplier}$, {self._unknowns}"
        return WorkedStep(
            heading, [*parts, self._result()], _THE_FUNCTION, ["function", "multipliers"]
        )


class SolvingTheDual(Solving):
    """For points of which only the Gram matrix is known."""

    def __init__(self, guess: Guess, gram: Mapping[tuple[int, int], Expr]) -> None:
        super().__init__(guess)
        self.gram = gram

    def score(self, row: int) -> Expr:
        shares = [self.share(other) for other in self.support]
        return dot(shares, [self.gram[other, row] for other in self.support])

    def steps(self) -> Iterator[WorkedStep]:
        guess, words, working = self.guess, self.words, self.working
        bias = " + b" if guess.has_b else ""
        rule = Equation(f"f({words.argument}_j) = ∑ {words.coefficient} K_{{ij}}{bias}")
        if not guess.heights:
            parts: list[Part] = [f"The guess gives every ${words.multiplier}$. In $f$ at a point,"]
            parts += [rule, "only $b$ is unknown:", *map(self._written_f, guess.limits)]
            yield WorkedStep("Write $f$ at the points", parts, Lit(self.support))
            yield self.bias_step()
            return
        parts = ["At point $j$, $f$ takes its numbers from column $j$ of $K$:", rule]
        parts += self.try_open_in_the_dual()
        parts.append(f"We know the value of $f$ at each point {words.on_it}:")
        equations = []
        for row, height in guess.heights.items():
            score = self.score(row)
            equations.append(working.equation(score + guess.b, height))
            maths = f"f({guess.argument(row)}) = {linear(score + guess.b)} = {number(height)}"
            if equations[-1].right != height:
                maths += f" ⇒ {equations[-1].written().maths}"
            parts.append(Equation(maths, tag=equations[-1].tag))
        equations.append(working.equation(self.balance, S.Zero))
        parts.append(equations[-1].written(f"From $∑ {words.coefficient} = 0$:"))
        yield WorkedStep("Write their equations", parts, self.on_it)
        parts = working.solve(equations)
        found = [f"{guess.symbol(row)} = {number(self.multiplier(row))}" for row in guess.heights]
        parts.append(Equation(AND.join([*found, f"b = {number(self.b)}"]), "So"))
        yield WorkedStep(
            f"Solve for ${words.multiplier}$ and $b$",
            parts,
            self.on_it,
            ["function", "multipliers"],
        )

    def _written_f(self, row: int) -> Equation:
        terms = products((self.share(other), self.gram[other, row]) for other in self.support)
        sides = f"{terms} + b", f"{number(self.score(row))} + b"
        return Equation(chain(f"f({self.guess.argument(row)})", *sides))


_THE_FUNCTION = Lit(layers=("boundary", "cut", "fit"))
