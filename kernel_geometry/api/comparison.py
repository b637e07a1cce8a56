"""A user's own SVM beside the optimum."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from figures.contours import level_curves
from figures.marks import Mark, Path, Points, Role
from figures.text import number
from figures.view import Panel, View
from geometry.arrays import Integers
from geometry.window import Window
from kernel_geometry.api.arrays import listed
from kernel_geometry.api.candidates import has_another_kernel, read_answer, svm_of
from kernel_geometry.api.model_slips import model_slips
from kernel_geometry.api.picture import Picture
from kernel_geometry.api.slips import slips
from scenes.errors import InputError
from scenes.scene import Scene
from scenes.settings import is_number
from solvers.kkt import ABOVE_C, MARGIN, NEGATIVE
from teaching.lesson import Lesson
from teaching.marks.decision import COARSE_NODES, FINE_NODES
from teaching.optional import optional_marks
from teaching.session import Session

# Ten times the error at which LIBSVM and Platt's SMO stop.
TOLERANCE = 0.01
_BOUNDARY = Role("your-boundary", "your boundary", "second")
_MARGINS = Role("your-margins", "your margin lines", "second-dashed")
_BROKEN = Role("broken", "breaks a condition", "second-ring")


class Comparison(Picture):
    """Your SVM, checked. It shows and saves as a figure with both boundaries."""

    optimal: bool
    """Whether it is the optimum, within the tolerance."""
    objective: float
    """Yours: the primal's for w and b, and the dual's for α."""
    optimum: float
    gap: float
    """How far the two are apart."""
    violations: dict[str, Integers]
    """For each constraint or KKT condition that is broken, the rows of the points that break it."""
    slips: dict[str, str]
    """The mistakes that were recognised, such as "b-sign", each with its remedy."""
    message: str
    """All of this in words."""

    def __init__(
        self,
        lesson: Lesson,
        scene: Scene,
        session: Session,
        view: View,
        answer: Mapping[str, Any],
        tolerance: float,
    ) -> None:
        if not is_number(tolerance, 1e-9, 0.2):
            raise InputError("The tolerance must be a number from 1e-9 to 0.2.")
        drawn = replace(lesson, draw=lambda scene, found: self._over(lesson.draw(scene, found)))
        super().__init__(drawn, scene, session)
        svm = svm_of(scene, view)
        given = read_answer(svm, answer)
        # ν can leave the margin lines free between two points, and with them C and the length of w.
        if scene.settings.get("nu") and not svm.is_optimal(given.candidate, tolerance):
            scaled = svm.scaled_to(given.candidate)
            svm = scaled if scaled.is_optimal(given.candidate, tolerance) else svm
        self._svm, self._given = svm, given
        model = answer["model"]
        self._other_kernel = model is not None and has_another_kernel(svm, given, tolerance)
        self.optimal = svm.is_optimal(given.candidate, tolerance) and not self._other_kernel
        self.objective = svm.objective(given.candidate)
        self.optimum = svm.objective(svm.from_alpha(svm.best_alpha))
        self.gap = abs(self.objective - self.optimum)
        self.violations = svm.violations(given.candidate, tolerance)
        if self.optimal:
            self.slips = {}
        elif model is not None:
            self.slips = model_slips(svm, given, model, tolerance)
        else:
            self.slips = slips(svm, given, tolerance)
        self._decision = view.values["decision"]
        self.message = "\n".join(self._sentences(tolerance))

    def _sentences(self, tolerance: float) -> Iterator[str]:
        svm, candidate = self._svm, self._given.candidate
        side = "primal" if candidate.alpha is None else "dual"
        verdict = f"Optimal, within {100 * tolerance:g}%." if self.optimal else "Not optimal."
        objective = (
            f"Your {side} objective is {number(self.objective, 6)}, and the optimum is "
            f"{number(self.optimum, 6)}: a gap of {number(self.gap, 2)}."
        )
        if self.optimal:
            yield f"{verdict} {objective}"
            return
        yield " ".join([verdict, *(self.slips.values() or [objective])])
        if self._other_kernel:
            # Its α belong to another problem, so their objective here would say nothing.
            yield self._how_f_differs()
            return
        if self.slips:
            yield objective
        constraints = [MARGIN] if candidate.alpha is None else [NEGATIVE, ABOVE_C]
        if svm.imbalance(candidate, tolerance) or self.violations.keys() & constraints:
            yield "Your answer breaks a constraint, so its objective can even pass the optimum."
        if (distance := svm.distance(candidate)) > tolerance:
            yield f"Your w is off by {number(100 * distance, 3)}% of the optimal w's length."
        for condition, rows in self.violations.items():
            borrows_alpha = candidate.alpha is None and "α" in condition
            whose = ", with the optimum's α" if borrows_alpha else ""
            yield f"{condition} fails in {listed(rows)}{whose}."

    def _how_f_differs(self) -> str:
        own = self._given.f(self._svm.points)
        most = number(np.abs(own - self._decision).max(), 2)
        other_class = np.count_nonzero((own > 0) != (self._decision >= 0))
        return (
            f"Its f differs from the optimal one by up to {most} at the points, and it gives "
            f"another class to {other_class:,} of the {len(own):,}."
        )

    def _over(self, view: View, quick: bool = False) -> View:
        """With this answer drawn in the plane."""
        panels = [
            replace(p, marks=[*p.marks, *self._marks(p.window, quick)])
            if isinstance(p, Panel) and p.key == "plane"
            else p
            for p in view.panels
        ]
        return replace(view, panels=panels)

    @optional_marks("your boundary")
    def _marks(self, window: Window, quick: bool) -> list[Mark]:
        nodes = COARSE_NODES if quick else FINE_NODES
        blocks = np.array_split(window.grid(nodes), nodes // 14)
        values = np.concatenate([self._given.f(block) for block in blocks]).reshape(nodes, nodes)
        marks: list[Mark] = [
            Path(_MARGINS if level else _BOUNDARY, curve)
            for level in (0, 1, -1)
            for curve in level_curves(window, values, level)
        ]
        if self.violations:
            rows = np.unique(np.concatenate(list(self.violations.values())))
            marks.append(Points(_BROKEN, self._svm.points[rows], rows, np.full(len(rows), 1.6)))
        return marks

    def _remark(self) -> str:
        return self.message

    def __bool__(self) -> bool:
        return self.optimal

    def __repr__(self) -> str:
        return self.message
