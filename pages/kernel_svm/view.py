"""The decision function over the points, beside the same machine in feature space."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from figures import roles
from figures.contours import level_curves
from figures.marks import Mark, Path, Role
from figures.text import number, plain
from figures.view import AnyPanel, Panel, Prediction, View
from geometry.arrays import Array
from geometry.polynomial_features import feature_count
from pages.kernel_svm import messages, worked_example
from pages.kernel_svm.explicit import LARGEST_IN_A_GESTURE, ExplicitMachine, problem_size
from pages.kernel_svm.feature_panel import feature_panel
from pages.kernel_svm.large import is_large
from pages.kernel_svm.marks import point_marks
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.solution import Solution
from pages.kernel_svm.spectrum import spectrum_panel
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import KernelClassifier
from solvers.functions import on_grid
from solvers.roles import INSIDE, MISCLASSIFIED
from teaching import penalty, query
from teaching.marks import drawing, number_line, votes
from teaching.marks.decision import COARSE_NODES, FINE_NODES, solution_marks
from teaching.marks.outdated import outdated
from teaching.marks.over_the_crowd import over_the_crowd
from teaching.optional import optional_marks
from teaching.words.solver_words import solver_remark

EXPLICIT = Role("explicit", "from the features", "link")


def draw(scene: Scene[Settings], solution: Solution) -> View:
    machine = solution.machine
    if solution.progress is not None:
        view = _under_way(scene, solution)
    else:
        view = _solved(scene, solution, machine) if machine else _unsolved(scene, solution)
    if scene.settings.shows_worked_example:
        return worked_example.with_worked_example(scene, view)
    return view


def _unsolved(scene: Scene[Settings], solution: Solution) -> View:
    weights = solution.weights
    return drawing.unsolved(
        solution.status,
        _panels(scene, solution, []),
        messages.why_unsolved(scene, solution),
        table={} if weights is None else {"weight $u$": np.round(weights, 9)},
    )


def _under_way(scene: Scene[Settings], solution: Solution) -> View:
    """It has no numbers, and only faint marks of the last answer, which no pin copies."""
    marks: list[Mark] = []
    if solution.earlier and solution.earlier.machine:
        rough = _decision_marks(replace(scene, quick=True), solution.earlier.machine)
        marks = outdated([mark for mark in rough if isinstance(mark, Path)])
    names = ["support vectors", "training error"]
    names.append("width" if solution.training.all() else "test error")
    return drawing.unsolved(
        "incomplete",
        _panels(scene, solution, marks),
        messages.training_under_way(scene, solution),
        alarming=False,
        hint=messages.hint(scene, solution),
        readouts=[(name, "…") for name in names],
        progress=solution.progress,
    )


def _panels(
    scene: Scene[Settings],
    solution: Solution,
    marks: list[Mark],
    prediction: Prediction | None = None,
) -> list[AnyPanel]:
    """Feature space keeps its place in every state, so that the plane never jumps in a drag."""
    panels: list[AnyPanel] = [_plane(scene, solution, marks)]
    if scene.settings.feature_space != "none" and not scene.settings.shows_worked_example:
        panels.append(feature_panel(scene, solution, scene.settings.dimensions, prediction))
    if is_large(scene):
        panels = [
            replace(p, marks=over_the_crowd(p.marks)) if isinstance(p, Panel) else p for p in panels
        ]
    # The votes take the spectrum's place, since there is no room to read both.
    voting = prediction and prediction.panels and query.NEW_POINT.name not in scene.hidden
    if solution.eigenvalues is not None and not voting:
        panels.append(replace(spectrum_panel(solution.eigenvalues), below=len(panels) > 1))
    return panels


def _plane(scene: Scene[Settings], solution: Solution, marks: list[Mark]) -> Panel:
    plane = drawing.plane(scene, marks, title="The points")
    backdrop = [mark for mark in plane.marks if mark.role != roles.POINTS]
    return replace(plane, marks=[*backdrop, *point_marks(drawing.places(scene.points), solution)])


def _solved(scene: Scene[Settings], solution: Solution, machine: KernelClassifier) -> View:
    marks = _decision_marks(scene, machine) + _stems_and_slacks(scene, solution, machine)
    values: dict[str, Any] = {
        "alpha": machine.alpha,
        "b": machine.b,
        "decision": machine.decision,
        "width": machine.width,
        "C": solution.C,
        "mu": solution.mu[1],
        "mu_positive": solution.mu[0],
        "distance": solution.distance,
        "training_error": float(solution.wrong[solution.training].mean()),
    }
    if not solution.training.all():
        values["test_error"] = float(solution.wrong[~solution.training].mean())
    if polynomial := scene.settings.polynomial:
        values["features"] = feature_count(polynomial, scene.dimension)
    if explicit := _shown_explicit_machine(scene, solution):
        values["explicit_difference"] = float(
            np.abs(explicit(scene.points) - machine.decision).max()
        )
        marks += _explicit_boundary(scene, explicit)

    table = _table(solution, machine)
    prediction = _prediction(scene, solution, machine)
    panels = _panels(scene, solution, marks, prediction)
    message = messages.remark(scene, solution, values.get("explicit_difference"), marks, panels)
    if not solution.printable:
        withheld = messages.withheld(scene, solution)
        values |= {"alpha": None, "b": None, "withheld": plain(withheld)}
        message = withheld if solution.status == "solved" else f"{message} {withheld}"
        del table["$α$"]
    if is_large(scene):
        values["solver"] = machine.found_by
    if solver := solver_remark(machine.found_by):
        message = f"{message} {solver}".lstrip()
    return View(
        solution.status,
        panels,
        message=message,
        summary=messages.summary(scene, solution),
        hint=messages.hint(scene, solution),
        readouts=_readouts(scene, solution, machine, values),
        predictor=query.predictor(scene, machine.f),
        prediction=prediction,
        values=values,
        certificate=machine.certificate,
        table=table,
    )


def _decision_marks(scene: Scene[Settings], machine: KernelClassifier) -> list[Mark]:
    """A constant f has no contours in the plane, but over a number line it has a graph."""
    if not (machine.norm or scene.on_a_line):
        return []
    return solution_marks(
        scene, machine.f, machine.f.points[machine.f.support], machine.f.kernel.may_jump
    )


def _stems_and_slacks(
    scene: Scene[Settings], solution: Solution, machine: KernelClassifier
) -> list[Mark]:
    support = machine.alpha > 0
    if not scene.on_a_line or support.sum() > number_line.MOST_STEMS:
        return []
    points, labels, f = scene.points, scene.labels, machine.decision
    short = solution.training & np.isin(machine.roles, [INSIDE, MISCLASSIFIED])
    return [
        *number_line.stems(points[support], f[support]),
        *number_line.slacks(points[short], labels[short], f[short]),
    ]


def _shown_explicit_machine(scene: Scene[Settings], solution: Solution) -> ExplicitMachine | None:
    """A large one is left out during a gesture, since even its curve is slow to find."""
    explicit = solution.explicit
    if explicit is None:
        return None
    large = problem_size(explicit.kernel, scene.points[solution.training]) > LARGEST_IN_A_GESTURE
    return None if large and scene.quick else explicit


def _prediction(
    scene: Scene[Settings], solution: Solution, machine: KernelClassifier
) -> Prediction | None:
    if not solution.printable:
        return query.by_value(scene, machine.f)
    ids = np.flatnonzero(solution.training)
    unrepaired = (machine.alpha * scene.labels)[ids] if solution.status == "repaired" else None
    low = scene.settings.feature_space != "none"
    return votes.by_kernel_sum(scene, machine.f, ids, before_repair=unrepaired, low=low)


@optional_marks("the contours")
def _explicit_boundary(scene: Scene[Settings], f: Callable[[Array], Array]) -> list[Mark]:
    window, quick = scene.window(), scene.quick
    if scene.on_a_line:
        return number_line.curve(number_line.graph_of(window, f, quick), EXPLICIT)
    field = on_grid(f, *window.axes(COARSE_NODES if quick else FINE_NODES))
    # Wide and underneath, since a thin line would vanish under the one that it agrees with.
    return [Path(EXPLICIT, curve, boldness=1.2) for curve in level_curves(window, field, 0)]


def _table(solution: Solution, machine: KernelClassifier) -> dict[str, Any]:
    margins = machine.margins
    point_roles = np.where(solution.training, machine.roles, "held out")
    return {
        "$α$": machine.alpha,
        "slack $ξ$": np.round(np.maximum(0, 1 - margins) * solution.training, 10),
        "$y f(x)$": margins,
        "role": point_roles.tolist(),
    }


def _readouts(
    scene: Scene[Settings], solution: Solution, machine: KernelClassifier, values: dict[str, Any]
) -> list[tuple[str, str]]:
    training = solution.training
    readouts = [
        ("support vectors", phrase("# of #", np.count_nonzero(machine.alpha), training.sum()))
    ]
    for name, part in (("training error", training), ("test error", ~training)):
        if part.any():
            wrong = solution.wrong[part]
            readouts.append(
                (name, phrase("# of #, *", wrong.sum(), len(wrong), f"{wrong.mean():.0%}"))
            )
    readouts += [("width", number(machine.width)), ("$‖c − d‖$", number(solution.distance))]
    if solution.printable:
        readouts.append(("$b$", number(values["b"] if abs(values["b"]) > 1e-9 else 0)))
    readouts += penalty.cap_readouts(solution.mu)
    if solution.C and not scene.settings.sets_C:
        readouts.append(("the same as $C$", number(solution.C)))
    if "features" in values:
        readouts.append(("explicit features", str(values["features"])))
    return readouts
