"""A verdict in words that a student can act on."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from figures.text import number, verbatim
from geometry.kernels import Linear
from scenes.scene import Scene
from solvers.checking import hulls, machines, svm
from solvers.checking.arithmetic import Number, floats, tidy
from solvers.checking.records import NEARLY, TOLERANCE, Fault, Part, Slip, Verdict
from solvers.problems import HullProblem, MarginProblem, Optimisation, TubeProblem
from teaching.own_answer.numbers import Writer
from teaching.own_answer.reading import is_regression, multiplier_name
from teaching.own_answer.reasons import MOVES, SLIPS, fault_sentence
from teaching.words.nouns import nouns

# With more, the rings would be on nearly every point, and would say nothing.
_MOST_BORROWED = 3
_SAME_BOUNDARY = {"scale", "classes-swapped"}
_CONSTRAINTS = {
    *(svm.NEGATIVE, svm.ABOVE_C, svm.MARGIN, machines.IN_TUBE, machines.BETA_ABOVE_C),
    *(hulls.NEGATIVE, hulls.ABOVE_CAP, hulls.OWN_SIDE),
    *("alpha-sum", "c-sum", "d-sum", "c-outside", "d-outside"),
}


@dataclass(frozen=True)
class Explanation:
    """The sentences of one verdict, with maths between dollar signs."""

    scene: Scene
    found: Optimisation
    verdict: Verdict
    tolerance: float = TOLERANCE
    for_python: bool = False
    """It names rows from 0 in place of points from 1, and lists every broken condition."""
    hides_optimum: bool = False

    @cached_property
    def write(self) -> Writer:
        return Writer.of(self.scene, self.verdict)

    @property
    def headline(self) -> str:
        verdict = self.verdict
        if verdict.optimal is None and not self.hides_optimum:
            return "There is no optimum to compare with."
        if verdict.optimal:
            return "Optimal, exactly." if verdict.exact else f"Optimal, within {self._share(1)}."
        names = {slip.name for slip in verdict.slips}
        if names and names <= _SAME_BOUNDARY and verdict.claim.part != "pair":
            how = "at another scale" if "scale" in names else "with the other sign"
            return f"The right {self._boundary}, {how}."
        return "Nearly optimal." if verdict.nearly and not names else "Not optimal."

    @cached_property
    def faults(self) -> list[Fault]:
        """Those that are named. What borrows from the optimum is a last resort."""
        verdict = self.verdict
        if self.for_python:
            return list(verdict.faults)
        own = [fault for fault in verdict.faults if not fault.borrowed]
        if verdict.slips:
            return [fault for fault in own if fault.condition in _CONSTRAINTS]
        are_few = sum(len(fault.rows) for fault in verdict.faults) <= _MOST_BORROWED
        has_advice = own or verdict.untouched is not None
        return own if has_advice or self.hides_optimum or not are_few else list(verdict.faults)

    @property
    def withholds_solution(self) -> bool:
        """Whether the w and b that follow from the answer would be the hidden optimum's."""
        verdict = self.verdict
        is_near = verdict.optimal or verdict.nearly or (verdict.w_error or 1) <= self.tolerance
        return self.hides_optimum and bool(is_near) and verdict.claim.part != "w"

    def causes(self) -> list[str]:
        """What is said first, after the headline."""
        verdict, said = self.verdict, []
        if verdict.right_parts and not verdict.optimal:
            said += [f"{self._part(part, whole=True)} right." for part in verdict.right_parts]
            said.append(f"The rest is about your {self._part(verdict.claim.part)}.")
        return [*said, *self.contradictions(), *map(self.slip, verdict.slips)]

    def contradictions(self) -> list[str]:
        return [self._contradiction(*pair) for pair in self.verdict.contradictions]

    def details(self) -> Iterator[str]:
        verdict = self.verdict
        if verdict.nearly:
            yield (
                f"It is within {self._share(NEARLY)}. If you have rounded, give fractions or more "
                "digits."
            )
        if meaning := self._meaning():
            yield meaning
        for fault in self.faults:
            yield fault_sentence(fault, verdict.workings, self._boundary, self.for_python)
        needs_advice = verdict.optimal is False and not (verdict.slips or verdict.nearly)
        if needs_advice and verdict.untouched is not None:
            yield self._how_to_widen()
        if needs_advice and verdict.move:
            yield MOVES[verdict.move].format(w=self._part("w"))
        if verdict.optimal and not self.hides_optimum and (free := self._not_unique()):
            yield f"There are other optimal {free} too."

    def objective(self) -> str:
        verdict, own = self.verdict, self.verdict.workings
        if own.objective is None:
            return ""
        # Near the optimum, four digits would hide the difference.
        is_near = verdict.optimum is not None and np.isclose(
            float(own.objective), float(verdict.optimum), rtol=1e-3, atol=0
        )
        digits = 6 if self.for_python or (is_near and not verdict.optimal) else 4
        value = self.write.with_size(own.objective, digits)
        yours = f"{self._objective_name} is {value}"
        if verdict.optimum is None or self.hides_optimum:
            can_improve = verdict.optimal is False and self._is_feasible and not verdict.slips
            way = "lower" if own.kind in ("primal", "distance") else "higher"
            return f"{yours}, and it can be {way}." if can_improve else f"{yours}."
        best = self.write.with_size(verdict.optimum, digits)
        if value == best:
            but = "" if self._is_feasible else ", but your answer breaks a constraint"
            return f"{yours}, as at the optimum{but}."
        is_lower = float(own.objective) < float(verdict.optimum)
        passes = is_lower == (own.kind in ("primal", "distance")) and not self._is_feasible
        why = " Yours can pass it only because it breaks a constraint." if passes else ""
        return f"{yours}, and the optimum is {best}.{why}"

    def slip(self, slip: Slip) -> str:
        is_tube = isinstance(self.found.problem, TubeProblem)
        match slip:
            case Slip("alpha-sum", total):
                terms = "$Σ β_i$" if is_tube else "$Σ α_i y_i$"
                return f"{terms} is {self.write(total)}, and must be 0."
            case Slip("alpha-above-C") if is_tube:
                return "Each $β$ must lie between $−C$ and $C$."
            case Slip("b", amount, ""):
                wrong = "is not" if self.hides_optimum else f"is off by {self.write(amount)}"
                right = "The slope is" if self._is_straight_fit else "$w$ is"
                if self.verdict.claim.part == "multipliers":
                    right = f"{multiplier_name(self.found.problem)} is"
                return f"{right} right, but $b$ {wrong}."
            case Slip("scale", ratio):
                return self._scale(ratio)
            case Slip("classes-swapped", _, ""):
                sorts = " Class +1 is the label that sorts last." if self.for_python else ""
                return (
                    f"The classes are swapped: $f$ must be positive for {self._class(1)}. "
                    f"Multiply $w$ and $b$ by −1.{sorts}"
                )
            case Slip("c-sum" | "d-sum", total):
                owner = self._hull(slip.name[0])
                return (
                    f"The weights of {owner} add up to {self.write(total)}, and must add up to 1."
                )
            case Slip("c-outside" | "d-outside"):
                hull = "hull" if self.scene.settings["mu"] == 1 else "reduced hull"
                return f"Your ${slip.name[0]}$ is not in the {hull} of {self._hull(slip.name[0])}."
        return SLIPS[slip.name, slip.case]

    def _scale(self, ratio: Number) -> str:
        own, problem = self.verdict.workings, self.found.problem
        scaled = "$α$" if self.verdict.claim.part == "multipliers" else "$w$"
        if self.verdict.claim.b is not None:
            scaled += " and $b$"
        cause = "The margins must lie at $f = ±1$."
        if abs(float(own.norm) - 1) <= self.tolerance:
            cause = "You have $‖w‖ = 1$, but here the margins must lie at $f = ±1$."
        if not self.hides_optimum:
            if self.write.fractions and float(ratio) < 1:
                return f"{cause} Multiply {scaled} by {self.write(tidy(1 / ratio))}."
            return f"{cause} Divide {scaled} by {self.write(ratio)}."
        if isinstance(problem, MarginProblem) and problem.C is None:
            return f"{cause} Scale {scaled} so that the nearest points have $y f(x) = 1$."
        return f"{cause} Find the multiple of {scaled} that has the best objective."

    def _meaning(self) -> str:
        """The w and b that an equation or the multipliers stand for."""
        claim, own, write = self.verdict.claim, self.verdict.workings, self.write
        is_scaled_line = claim.is_line and own.slack is not None
        if claim.f or self.withholds_solution:
            return "Now find its $w$ and $b$." if is_scaled_line and self.verdict.optimal else ""
        if is_scaled_line and own.w is not None:
            is_hard = getattr(self.found.problem, "C", None) is None
            scale = "With $y f(x) = 1$ at its nearest point" if is_hard else "At its best scale"
            w, b = write.vector(own.w), write.bias(own)
            return f"{scale}, your equation means $w$ = {w} and $b$ = {b}."
        if claim.is_line and getattr(self.found.problem, "C", None) is not None:
            return "At no scale does it have a better objective than $f = 0$."
        if claim.multipliers is None or not floats(claim.multipliers).any():
            return ""
        if own.pair is not None:
            c, d = map(write.vector, own.pair)
            return f"Your weights give $c$ = {c} and $d$ = {d}."
        name, said = multiplier_name(self.found.problem), []
        if own.w is not None:
            w_name = "the slope" if self._is_straight_fit else "$w$ ="
            said.append(f"Your {name} gives {w_name} {write.vector(own.w)}.")
        has_bias = own.b is not None and not getattr(self.found.problem, "through_origin", False)
        if has_bias and claim.b is None:
            said.append(f"The $b$ that suits your {name} best is {write.bias(own)}.")
        return " ".join(said)

    def _how_to_widen(self) -> str:
        untouched, boundary = self.verdict.untouched or (), self._boundary
        if len(untouched) == 2:
            return "No point touches your margin, so it can be wider. Make $w$ and $b$ smaller."
        if untouched:
            return (
                f"No point of {self._class(untouched[0])} touches your margin. Move the "
                f"{boundary} towards that class, and the margin can be wider."
            )
        return "Both classes touch your margin, but another direction of $w$ has a wider one."

    def _contradiction(self, one: Verdict, other: Verdict) -> str:
        first, second = self._part(one.claim.part), self._part(other.claim.part)
        said = f"Your {first} and your {second} contradict each other"
        if other.claim.part == "multipliers" and isinstance(self.found.problem, MarginProblem):
            x = "φ(x_i)" if self.found.problem.features else "x_i"
            return f"{said}: $w$ must be $Σ α_i y_i {x}$."
        return f"{said}."

    def _not_unique(self) -> str:
        others, part = self.found.others, self.verdict.claim.part
        if part == "multipliers" and others.ranges is not None:
            return multiplier_name(self.found.problem)
        return "$b$" if others.bias_moves else ""

    def _part(self, part: Part, whole: bool = False) -> str:
        """Its short name, or all of it as the beginning of a sentence."""
        name = {
            "w": "slope" if self._is_straight_fit else "$w$",
            "equation": "equation",
            "multipliers": multiplier_name(self.found.problem),
            "pair": "pair of points",
        }[part]
        if not whole:
            return name
        return f"Your {name} and $b$ are" if part == "w" else f"Your {name} is"

    def _share(self, times: int) -> str:
        return f"{number(100 * times * self.tolerance)}%"

    def _class(self, label: int) -> str:
        return verbatim(self.scene.class_name(label))

    def _hull(self, point: str) -> str:
        if is_regression(self.found.problem):
            return "Up" if point == "c" else "Down"
        return self._class(1 if point == "c" else -1)

    @property
    def _boundary(self) -> str:
        problem = self.found.problem
        is_straight = isinstance(problem, HullProblem) or (
            isinstance(problem, MarginProblem)
            and isinstance(problem.kernel, Linear)
            and not problem.features
        )
        return nouns(self.scene).line if is_straight else "boundary"

    @property
    def _is_straight_fit(self) -> bool:
        return is_regression(self.found.problem) and self.verdict.workings.w is not None

    @property
    def _is_feasible(self) -> bool:
        verdict = self.verdict
        broken = {fault.condition for fault in verdict.faults} | {s.name for s in verdict.slips}
        if verdict.workings.kind == "dual":
            broken -= {svm.MARGIN, machines.IN_TUBE}
        if verdict.workings.kind == "strip":
            return True
        return not broken & _CONSTRAINTS

    @property
    def _objective_name(self) -> str:
        match self.verdict.workings.kind:
            case "dual":
                return "Your dual objective"
            case "distance":
                return "Your distance $‖c − d‖$"
            case "strip":
                return "In your direction, the gap between the hulls"
        is_hard = getattr(self.found.problem, "C", None) is None
        norm = "½a²" if self._is_straight_fit else "½‖w‖²"
        weighted = getattr(self.found.problem, "positive_weight", 1) != 1
        slack = "" if is_hard else " + Σ C_i ξ_i" if weighted else " + C Σ ξ_i"
        return f"Your objective ${norm}{slack}$"
