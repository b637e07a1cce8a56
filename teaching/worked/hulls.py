"""The worked solution for the closest points of two hulls, and for the ε-shift, which uses them."""

from collections.abc import Iterator, Sequence

import sympy
from sympy import Expr, Symbol

from solvers.exact.answers import ExactHulls, ExactShift
from solvers.exact.gram import Vector, dot
from teaching.worked.faces import (
    Mixture,
    difference,
    face,
    members,
    mixture,
    overlap,
)
from teaching.worked.margins import given_points
from teaching.worked.notation import (
    boundary_equation,
    chain,
    components,
    indexed,
    number,
    point,
    polynomial,
    products,
    signed_sum,
    vector,
    with_decimal,
)
from teaching.worked.steps import Equation, Lit, Part, Place, Table, WorkedStep

CLOSEST = {1: "c", -1: "d"}
# For the corners of reduced hulls. C and D already mean something.
_CORNERS = {1: ("A", "B"), -1: ("E", "F")}


def _place(at: Vector) -> Place:
    return tuple(map(float, at))


class WorkedHulls:
    sets = {1: "class +1", -1: "class −1"}

    def __init__(self, hulls: ExactHulls) -> None:
        self.hulls, self.reduced = hulls, bool(hulls.mu < 1)
        self.faces = {label: face(hulls, label) for label in (1, -1)}
        self.pair: dict[int, Mixture] = {}
        """c and d by their labels, once the steps have found them."""

    def steps(self) -> Iterator[WorkedStep]:
        yield from self._opening_steps()
        yield self._facing_step()
        yield self._pair_step()
        yield self._check_step()
        yield from self._closing_steps()

    def _name(self, row: int) -> str:
        return point(row)

    def _lit(self, rows: Sequence[int], layers: Sequence[str] = ()) -> Lit:
        return Lit(rows, layers)

    @property
    def _normal(self) -> Vector:
        return difference(self.pair[1].at, self.pair[-1].at)

    @property
    def _used(self) -> list[int]:
        return [row for end in self.pair.values() for row in end.weights]

    def _opening_steps(self) -> Iterator[WorkedStep]:
        parts: list[Part] = [
            f"{name.capitalize()}: {given_points(self.hulls.points, members(self.hulls, label))}."
            for label, name in self.sets.items()
        ]
        yield WorkedStep("The problem", parts + self._task(), Lit(layers=("hull", "reduced-hull")))

    def _task(self) -> list[Part]:
        hull = "reduced hull" if self.reduced else "convex hull"
        most = f"μ = {number(self.hulls.mu)}" if self.reduced else "1"
        return [
            f"Find $c$ in the {hull} of {self.sets[1]}, and $d$ in that of {self.sets[-1]}, "
            "so that $‖c − d‖$ is as small as possible.",
            f"A point of a {hull} is a weighted mean. Its weights lie between 0 and ${most}$, "
            "and add up to 1.",
        ]

    def _corner_names(self, label: int) -> list[str]:
        ends = self.faces[label]
        if self.reduced:
            return list(_CORNERS[label][: len(ends)])
        return [self._name(row) for end in ends for row in end.weights]

    def _mixed(self, mixed: Mixture) -> str:
        return signed_sum((weight, self._name(row)) for row, weight in mixed.weights.items())

    def _facing_step(self) -> WorkedStep:
        parts: list[Part] = [
            "Look at the picture, and guess which parts of the hulls face each other. "
            "We will check the guess at the end."
        ]
        if self.reduced:
            parts.append(
                "A corner of a reduced hull gives the weight $μ$ to the points that are farthest "
                "out, one by one, until the weights add up to 1."
            )
        places = {}
        for label, ends in self.faces.items():
            names = self._corner_names(label)
            what = "the corner ${}$" if len(ends) == 1 else "the edge from ${}$ to ${}$"
            parts.append(f"For {self.sets[label]} it is {what.format(*names)}:")
            for name, end in zip(names, ends, strict=True):
                parts.append(Equation(chain(name, self._mixed(end), vector(end.at))))
                places[name] = _place(end.at)
        edges = [(_place(e[0].at), _place(e[1].at)) for e in self.faces.values() if len(e) == 2]
        lit = self._lit([row for ends in self.faces.values() for e in ends for row in e.weights])
        lit = Lit(lit.points, places=places if self.reduced else lit.places, strokes=edges)
        return WorkedStep("Guess what faces what", parts, lit, ["support"])

    def _pair_step(self) -> WorkedStep:
        finds = "pair", "multipliers"
        corners = [label for label, ends in self.faces.items() if len(ends) == 1]
        if len(corners) == 2:
            parts: list[Part] = ["Two corners face each other, so they are the closest points:"]
            parts += [self._take_corner(label, 0) for label in corners]
            return WorkedStep("Find $c$ and $d$", parts, self._lit(self._used, ("closest",)), finds)
        if corners:
            (label,), parts = corners, ["The corner is one of the closest points:"]
            parts.append(self._take_corner(label, 0))
        else:
            label, parts = self._choose_on_parallel_edges()
        parts += self._foot(-label)
        return WorkedStep("Drop a perpendicular", parts, self._lit(self._used, ("closest",)), finds)

    def _take_corner(self, label: int, end: int) -> Equation:
        self.pair[label] = self.faces[label][end]
        name = self._corner_names(label)[end]
        return Equation(f"{CLOSEST[label]} = {name} = {vector(self.pair[label].at)}")

    @property
    def _slides(self) -> bool:
        """Whether c and d can move along their edges together."""
        low, high = overlap(self.hulls, list(self.faces.values()))
        return bool(low < high)

    def _choose_on_parallel_edges(self) -> tuple[int, list[Part]]:
        """The pair that the picture shows: one of its points is a corner, or a simple mixture."""
        hulls = self.hulls
        shown = {1: hulls.c, -1: hulls.d}
        text = "The two edges are parallel, and only their ends are opposite each other. Take"
        if self._slides:
            text = "The two edges are parallel, so many pairs are equally close. Choose one, with"
        for label, ends in self.faces.items():
            for place, end in enumerate(ends):
                if end.at == shown[label]:
                    return label, [text, self._take_corner(label, place)]
        mixed = {
            label: mixture(hulls.points, {row: hulls.weights[row] for row in members(hulls, label)})
            for label in shown
        }
        label = min(mixed, key=lambda y: sum(u != hulls.mu for u in mixed[y].weights.values()))
        self.pair[label] = mixed[label]
        maths = f"{CLOSEST[label]} = {self._mixed(mixed[label])} = {vector(shown[label])}"
        return label, [text, Equation(maths)]

    def _foot(self, label: int) -> list[Part]:
        """The closest point on this hull's edge, from the other one."""
        (start, end), (first, second) = self.faces[label], self._corner_names(label)
        own, other = CLOSEST[label], CLOSEST[-label]
        edge, offset = difference(end.at, start.at), difference(self.pair[-label].at, start.at)
        reach, length = dot(offset, edge), dot(edge, edge)
        s = reach / length
        weights = {
            row: (1 - s) * start.weights.get(row, 0) + s * end.weights.get(row, 0)
            for row in {*start.weights, *end.weights}
        }
        foot = self.pair[label] = mixture(self.hulls.points, weights)
        along = f"({second} − {first})"
        worked_out = f"{vector(offset)} · {vector(edge)} − s {vector(edge)} · {vector(edge)} = 0"
        collected = signed_sum([(reach, ""), (-length, "s")])
        moved = f"{vector(start.at)} + {number(s)} · {vector(edge)}"
        return [
            f"Then ${own}$ is the foot of the perpendicular from ${other}$ to the edge. "
            "It is a share $s$ of the way along:",
            Equation(f"{own} = {first} + s{along}"),
            "At a right angle, the dot product is 0:",
            Equation(f"({other} − {own}) · {along} = 0"),
            Equation(f"({other} − {first}) · {along} − s{along} · {along} = 0"),
            Equation(worked_out),
            Equation(f"{collected} = 0 ⇒ s = {number(s)}"),
            "Since $0 ≤ s ≤ 1$, the foot is on the edge:",
            Equation(chain(own, moved, vector(foot.at))),
        ]

    def _check_step(self) -> WorkedStep:
        hulls, normal = self.hulls, self._normal
        scores = [dot(normal, at) for at in hulls.points]
        parts: list[Part] = [
            f"Give each point a score: its dot product with $c − d = {vector(normal)}$."
        ]
        for label, extreme in ((1, "lowest"), (-1, "highest")):
            rows, name = members(hulls, label), CLOSEST[label]
            header = [self.sets[label], *(f"${self._name(row)}$" for row in rows)]
            parts.append(Table(header, [["score", *(f"${number(scores[row])}$" for row in rows)]]))
            score = number(dot(normal, self.pair[label].at))
            if self.reduced:
                corner = self.faces[label][0].weights
                best = products((weight, scores[row]) for row, weight in corner.items())
                parts.append(
                    f"With weights up to $μ$, the {extreme} mean is the score of ${name}$:"
                )
                parts.append(Equation(chain(best, score, f"(c − d) · {name}")))
            else:
                parts.append(
                    f"The {extreme} is the score of ${name}$, $(c − d) · {name} = {score}$."
                )
        parts.append(
            "So no part of a hull lies between the lines through $c$ and $d$ at right angles to "
            "$c − d$. No pair is closer, and the guess was right."
        )
        return WorkedStep("Check every point", parts, self._lit(range(len(scores)), ("closest",)))

    def _bisector(self, x: Sequence[Symbol]) -> tuple[Expr, list[Part]]:
        """A function that is 0 on it, and the lines that find it."""
        normal = self._normal
        middle = [(c + d) / 2 for c, d in zip(self.pair[1].at, self.pair[-1].at, strict=True)]
        level = dot(normal, middle)
        left = signed_sum(zip(normal, (each.name for each in x), strict=True))
        return dot(normal, x) - level, [
            "The bisector goes through the midpoint of $c$ and $d$, at right angles to $c − d$. "
            "So all its points have the score of the midpoint:",
            Equation(rf"m = \frac{{c + d}}{{2}} = {vector(middle)}"),
            Equation(f"(c − d) · m = {vector(normal)} · {vector(middle)} = {number(level)}"),
            Equation(f"{left} = {number(level)}", "The bisector:"),
        ]

    def _pair_and_distance(self) -> list[Part]:
        squared = dot(self._normal, self._normal)
        distance = chain("‖c − d‖", rf"\sqrt{{{number(squared)}}}", number(sympy.sqrt(squared)))
        roughly = with_decimal(sympy.sqrt(squared)).removeprefix(number(sympy.sqrt(squared)))
        parts: list[Part] = [
            Equation(chain(name, self._mixed(self.pair[y]), vector(self.pair[y].at)))
            for y, name in CLOSEST.items()
        ]
        parts.append(Equation(distance + roughly, "Their distance:"))
        found = {**self.pair[1].weights, **self.pair[-1].weights}
        if self._slides:
            parts.append("This pair is not unique, but every closest pair has the same bisector.")
        if any(found.get(row, 0) != weight for row, weight in enumerate(self.hulls.weights)):
            parts.append("The weights are not unique: others give the same $c$ and $d$.")
        return parts

    def _closing_steps(self) -> Iterator[WorkedStep]:
        x = components("x", 2)
        f, parts = self._bisector(x)
        lit = Lit(layers=("bisector",) if self.reduced else ("bisector", "boundary"))
        yield WorkedStep("Bisect", parts, lit)
        parts = self._pair_and_distance()
        if self.reduced:
            parts.append(Equation(boundary_equation(f, x), "The bisector:"))
            parts += self._soft_boundary(f, x)
        else:
            parts.append(Equation(boundary_equation(f, x), "The boundary is the bisector:"))
            parts.append("The width of its margin is the distance from $c$ to $d$.")
        yield WorkedStep("The answer", parts, Lit(layers=("closest", "bisector", "boundary")))

    def _soft_boundary(self, bisector: Expr, x: Sequence[Symbol]) -> list[Part]:
        upper, lower = self.hulls.edges
        f = dot(self._normal, x) - (upper + lower) / 2
        text = (
            "The margin lines of the soft margin go through the last point of each class that a "
            f"facing corner uses. Their scores are ${number(upper)}$ and ${number(lower)}$. "
            "Its boundary is halfway between them"
        )
        if f == bisector:
            return [f"{text}, and here that is the bisector."]
        return [
            f"{text}, parallel to the bisector:",
            Equation(boundary_equation(f, x), "Boundary:"),
        ]


class WorkedShift(WorkedHulls):
    sets = {1: "Up", -1: "Down"}

    def __init__(self, shift: ExactShift) -> None:
        super().__init__(shift.hulls)
        self.shift = shift

    def _name(self, row: int) -> str:
        copy, original = divmod(row, len(self.shift.points))
        return indexed("UD"[copy], original)

    def _lit(self, rows: Sequence[int], layers: Sequence[str] = ()) -> Lit:
        places = {self._name(row): _place(self.hulls.points[row]) for row in rows}
        return Lit(layers=layers, places=places)

    def _opening_steps(self) -> Iterator[WorkedStep]:
        points, copies = self.shift.points, self.hulls.points
        rows = range(len(points))
        parts: list[Part] = [
            f"The points $P_i = (x_i, t_i)$ are {given_points(points, rows)}.",
            f"Fit a line to them. Shift them up and down by $ε = {number(self.shift.epsilon)}$, "
            "and find the line that best separates the two copies, Up and Down.",
        ]
        yield WorkedStep("The problem", parts)
        table = Table(
            ["point", "$U_i = (x_i, t_i + ε)$", "$D_i = (x_i, t_i − ε)$"],
            [
                [f"${point(row)}$", *(f"${vector(at)}$" for at in copies[row :: len(points)])]
                for row in rows
            ],
        )
        yield WorkedStep("Shift the points", [table, *self._task()], self._lit(range(len(copies))))

    def _closing_steps(self) -> Iterator[WorkedStep]:
        x, t = sympy.symbols("x t")
        f, parts = self._bisector([x, t])
        fit = sympy.expand(t - f / f.coeff(t))
        line = f"t = {polynomial(fit, [x])}"
        parts.append(Equation(line, "Solve for $t$:"))
        lit = Lit(layers=("fit", "bisector"))
        yield WorkedStep("Bisect", parts, lit)
        parts = [Equation(line, "The line:"), *self._pair_and_distance()]
        if not self.reduced:
            reach = max(abs(target - fit.subs(x, at)) for at, target in self.shift.points)
            parts.append(f"No point is more than ${number(reach)}$ above or below the line.")
        yield WorkedStep("The answer", parts, lit)
