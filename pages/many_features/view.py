"""A table's SVM: its picture, its scores, and the panel that was chosen to stand beside them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from figures.view import View
from geometry.arrays import Array
from pages.many_features import messages
from pages.many_features.confusion import confusion_side
from pages.many_features.lighting import with_lit
from pages.many_features.machines import Machine
from pages.many_features.model import Solution
from pages.many_features.outcome import Outcome
from pages.many_features.picture import main_panel
from pages.many_features.roc import roc_side
from pages.many_features.search import as_trained
from pages.many_features.search_side import search_side, winner_side
from pages.many_features.settings import Beside, Settings
from pages.many_features.side import Side
from pages.many_features.threshold import with_threshold
from pages.many_features.values import printed_values
from pages.many_features.weights import weights_side
from scenes.scene import Scene
from solvers.results import Certificate
from teaching.marks import drawing
from teaching.words.solver_words import solver_remark

# Each is asked in every state of the solution, and gets no outcome until all machines are trained.
_SIDES: Mapping[Beside, Callable[[Scene[Settings], Solution, Outcome | None], Side]] = {
    "confusion": confusion_side,
    "roc": roc_side,
    "weights": weights_side,
    "search": search_side,
}


def draw(scene: Scene[Settings], solution: Solution) -> View:
    scene = as_trained(scene, solution.search)
    outcome = Outcome.of(scene, solution)
    chosen = _SIDES.get(scene.settings.beside)
    side = chosen(scene, solution, outcome) if chosen and solution.shown else Side()
    view = _with_side(_main_view(scene, solution, outcome), side)
    if scene.settings.search and scene.settings.beside != "search":
        winner = winner_side(scene, solution)
        view = _with_side(view, replace(winner, message="") if side.message else winner)
    far = messages.far_boundary(scene, view.panels[0])
    if view.status == "solved" and far not in view.message:  # No side explains such a picture.
        view = replace(view, message=f"{far} {view.message}")
    view = with_threshold(view, scene, solution)
    if view.status == "solved" and (machine := solution.shown_machine):
        solver = solver_remark(machine.found_by, "row")
        return replace(view, message=f"{view.message} {solver}".strip())
    return view


def _with_side(view: View, side: Side) -> View:
    """Until there is a machine, the side adds its panels and says nothing."""
    [main, *others], beside = view.panels, list(side.panels)
    if beside:
        beside[0] = replace(beside[0], summary=side.summary)
    panels = [with_lit(main, side.lit) if side.lit else main, *others, *beside]
    view = replace(
        view,
        panels=panels,
        values={**view.values, **side.values},
        offers=[*view.offers, *side.offers],
        progress=view.progress if side.progress is None else side.progress,
    )
    if not view.readouts:
        return view
    first, rest = view.readouts[: view.prominent], view.readouts[view.prominent :]
    if view.status != "solved":  # Its message is a warning, which a caption repeats.
        side = replace(side, message="", hint=side.message or side.hint)
    return replace(
        view,
        message=side.message or view.message,
        hint=side.hint or view.hint,
        readouts=[*first, *side.readouts, *side.more_readouts, *rest],
        prominent=len(first) + len(side.readouts),
    )


def _main_view(scene: Scene[Settings], solution: Solution, outcome: Outcome | None) -> View:
    panels = [main_panel(scene, solution, outcome)]
    if solution.shown is None:
        return drawing.unsolved("incomplete", panels, messages.NO_CLASSES)
    if solution.failure:
        contest, why = solution.failure
        message = messages.why_unsolved(scene, solution, contest, why)
        table = _row_table(scene, solution, None, None)
        return drawing.unsolved(
            why.status, panels, message, table=table, progress=solution.progress
        )
    machine = solution.shown_machine
    if machine is None:
        waiting = drawing.unsolved("incomplete", panels, messages.training_under_way(solution))
        hint = messages.hint(scene, solution)
        return replace(waiting, alarming=False, hint=hint, progress=solution.progress)
    solved = outcome.machines if outcome else [machine]
    return View(
        machine.status,
        panels,
        message=messages.remark(scene, solution, machine, outcome, panels[0]),
        summary=messages.summary(scene, solution, machine),
        hint=messages.hint(scene, solution),
        readouts=messages.readouts(solution, machine, outcome),
        predictor=outcome.predictor(scene) if outcome else None,
        values=printed_values(scene, outcome) if outcome else {},
        certificate=Certificate.together([each.certificate for each in solved]),
        table=_row_table(scene, solution, machine, outcome),
        progress=solution.progress,
    )


def _row_table(
    scene: Scene[Settings], solution: Solution, machine: Machine | None, outcome: Outcome | None
) -> dict[str, Array | Sequence[str]]:
    """With an entry for each row, those of the user's test set last."""
    names = {label: str(scene.class_name(label)) for label in np.unique(solution.labels).tolist()}
    table: dict[str, Array | Sequence[str]] = {
        "class": [names[label] for label in solution.labels.tolist()],
        "used for": np.where(solution.training, "training", "test").tolist(),
    }
    if outcome:
        table["predicted"] = [names[label] for label in outcome.predicted.tolist()]
    if machine:
        table["$f(x)$"] = machine.decision
    if machine and machine.printable:
        table["$α$"] = machine.alpha
    return table
