"""What goes into a check, and what comes out of it. Rows are counted from 0."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from geometry.arrays import Array, Integers
from solvers.checking.arithmetic import Number, Numbers

Part: TypeAlias = Literal["w", "equation", "multipliers", "pair"]
Objective: TypeAlias = Literal["primal", "dual", "distance", "strip"]
Move: TypeAlias = Literal["raise-b", "lower-b", "scale-up", "scale-down", "change-w"]

# Ten times the error at which LIBSVM and Platt's SMO stop.
TOLERANCE = 0.01
# An answer that is right at so many times the tolerance has probably been rounded too early.
NEARLY = 5


@dataclass(frozen=True, eq=False)
class Claim:
    """One way of stating an answer. Several can be given together."""

    part: Part
    w: Numbers | None = None
    b: Number | None = None
    multipliers: Numbers | None = None
    """α, a tube's β, or hull weights, as in `Optimisation`."""
    pair: Numbers | None = None
    """(2, 2): c and d."""
    is_line: bool = False
    """Whether w and b only stand for w·x + b = 0, which has no scale and no orientation."""
    f: Callable[[Array], Array] | None = None
    """Where f is known better than from the numbers: a fitted model's own."""

    def numbers(self) -> Numbers:
        given = (self.w, self.b, self.multipliers, self.pair)
        return np.concatenate([np.ravel(each) for each in given if each is not None])

    def converted(self, convert: Callable[[Any], Any]) -> "Claim":
        given = {name: getattr(self, name) for name in ("w", "b", "multipliers", "pair")}
        return replace(self, **{k: convert(v) for k, v in given.items() if v is not None})


@dataclass(frozen=True, eq=False, kw_only=True)
class Workings:
    """What follows from a claim and the problem alone. It owes nothing to the optimum."""

    kind: Objective
    objective: Number | None
    f: Callable[[Array], Array] | None = None
    """None if the claim gives no function, as c = d does not."""
    w: Numbers | None = None
    """None under a kernel."""
    b: Number | None = None
    norm: Number = 0.0
    level: float | None = None
    """|f| on the margin lines, or a tube's ε. None if there are none."""
    decision: Numbers | None = None
    """f at the points."""
    margins: Numbers | None = None
    """The functional margins y f(x)."""
    distances: Numbers | None = None
    """The geometric margins y f(x) / ‖w‖."""
    errors: Numbers | None = None
    """t − f(x)."""
    slack: Numbers | None = None
    pair: Numbers | None = None


class Fault(NamedTuple):
    """A constraint or a KKT condition, and the points that break it."""

    condition: str
    rows: Integers
    borrowed: bool = False
    """Whether it takes the optimum's multipliers, for want of the answer's own."""


class Slip(NamedTuple):
    """A mistake that was recognised."""

    name: str
    amount: Number | None = None
    """A factor, a sum or a difference."""
    case: str = ""
    """Which of the mistakes of this name it is."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Verdict:
    claim: Claim
    """That the rest speaks of: of several, the first that is wrong."""
    workings: Workings
    faults: Sequence[Fault] = ()
    slips: Sequence[Slip] = ()
    optimal: bool | None = None
    """Within the tolerance. None if there is no optimum to compare with."""
    exact: bool = False
    """Whether it is proved optimal in exact arithmetic."""
    nearly: bool = False
    """Whether it is not optimal, but would be at `NEARLY` times the tolerance."""
    optimum: Number | None = None
    w_error: float | None = None
    """‖w − w*‖ / ‖w*‖."""
    untouched: Sequence[int] | None = None
    """Of a hard margin that holds: the classes that have no point on their margin line."""
    move: Move | None = None
    """For w and b that pay for slack: which small change lowers their objective most."""
    right_parts: Sequence[Part] = ()
    """The other claims, as far as they are optimal."""
    contradictions: Sequence[tuple["Verdict", "Verdict"]] = ()
    """Claims that do not describe the same solution."""
