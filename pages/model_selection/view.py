"""The picture of a search, and of the setting that is chosen in it."""

from typing import Any

import numpy as np
from scipy.special import betaincinv

from figures.marks import Mark, Points, Role
from figures.text import number
from figures.view import View
from pages.model_selection.grid import Grid
from pages.model_selection.model import Solution, lack
from pages.model_selection.regions import region_marks
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.grid_search import Cell, Scores
from teaching import drawing
from teaching.cache import cached
from teaching.search_chart import Axes, percent, search_chart

TEST = Role("test", "test points", "ring")
MISSED = Role("missed", "test points missed", "cross")


def draw(scene: Scene, solution: Solution | None) -> View:
    if solution is None or solution.cell is None:
        message = f"{lack(scene)} Choose a class and click to add some."
        return drawing.unsolved("incomplete", [drawing.plane(scene)], message)
    grid, cell, own = solution.grid, solution.cell, solution.own_map
    scores, progress = own and own.scores, solution.scores.progress if solution.scores else 0.0
    if own is None and (earlier := solution.earlier):
        faint = Axes(earlier.grid.C, earlier.grid.gamma)
        search = search_chart(Axes(grid.C, grid.gamma), earlier.scores, cell, faint)
    else:
        search = search_chart(Axes(grid.C, grid.gamma), scores, cell)
    common: dict[str, Any] = {
        "progress": progress if progress < 1 else None,
        "scales": {"C": Scale(*grid.C[[0, -1]].tolist())}
        | ({} if grid.fixed_kernel else {"gamma": Scale(*grid.gamma[[0, -1]].tolist())}),
    }
    (train, test), classifier, title = solution.split, solution.shown, _named(grid, cell)
    if isinstance(classifier, str):
        panels = [drawing.plane(scene, [Points(TEST, scene.points[test])], title=title), search]
        return drawing.unsolved(classifier, panels, **common)

    right = classifier.predict(scene.points) == scene.labels
    values = _setting(grid, cell) | {"training_accuracy": float(right[train].mean())}
    if scores and scores.known[cell]:
        values["cross_validated"] = float(scores.accuracy[cell])
    if scores and scores.finished:
        values |= _outcome(scene, solution, scores)
    won = "best_C" in values and scores is not None and cell == scores.best()
    missed = test[~right[test]] if won else test[:0]
    window = scene.window()
    # Every slice of a search shows the same regions again.
    regions = region_marks if scene.quick else cached(region_marks)
    marks: list[Mark] = [
        *regions(window, classifier, scene.quick),
        Points(TEST, scene.points[test]),
        *drawing.crosses(scene.points[missed], MISSED),
    ]
    return View(
        "flat" if classifier.flat else "solved",
        [drawing.plane(scene, marks, title=title, window=window), search],
        message=_message(grid, scores, cell, values, classifier.flat),
        readouts=_readouts(scores, values),
        values=values,
        certificate=classifier.certificate,
        table={
            "used for": np.where(np.isin(np.arange(len(right)), test), "test", "search").tolist()
        },
        **common,
    )


def _setting(grid: Grid, cell: Cell) -> dict[str, Any]:
    gamma = {} if grid.fixed_kernel else {"gamma": float(grid.gamma[cell.row])}
    return {"C": float(grid.C[cell.column]), **gamma}


def _named(grid: Grid, cell: Cell) -> str:
    symbols = {"C": "C", "gamma": "γ"}
    return ", ".join(f"${symbols[k]}$ = {number(v, 3)}" for k, v in _setting(grid, cell).items())


def _outcome(scene: Scene, solution: Solution, scores: Scores) -> dict[str, Any]:
    """Only the best setting meets the test points: if each did, they would be choosing too."""
    grid, best, test, winner = solution.grid, scores.best(), solution.split.test, solution.winner
    outcome = {
        **{f"best_{name}": value for name, value in _setting(grid, best).items()},
        "best_cross_validated": float(scores.accuracy[best]),
        "grid_C": grid.C,
        **({} if grid.fixed_kernel else {"grid_gamma": grid.gamma}),
        "accuracy": scores.accuracy,
        "cut_short": np.argwhere(scores.stopped),
        "test_points": test,
    }
    if winner is None or isinstance(winner, str):
        return outcome
    hits = int(np.sum(winner.predict(scene.points[test]) == scene.labels[test]))
    return outcome | {"test_accuracy": hits / len(test), "test_interval": interval(hits, len(test))}


def interval(hits: int, tries: int) -> list[float]:
    """Clopper and Pearson's 95% interval for a share."""
    return [
        float(betaincinv(hits, tries - hits + 1, 0.025)) if hits else 0.0,
        float(betaincinv(hits + 1, tries - hits, 0.975)) if hits < tries else 1.0,
    ]


def _readouts(scores: Scores | None, values: dict[str, Any]) -> list[tuple[str, str]]:
    def share(name: str) -> str:
        return percent(values[name]) if name in values else "…"

    best = tested = "…"
    if scores:
        best = percent(scores.accuracy[scores.best()]) + ("" if scores.finished else " so far")
    if "test_accuracy" in values:
        count = len(values["test_points"])
        tested = f"{share('test_accuracy')}, {round(values['test_accuracy'] * count)} of {count}"
    return [
        ("shown: training accuracy", share("training_accuracy")),
        ("shown: cross-validated", share("cross_validated")),
        ("best: cross-validated", best),
        (
            "best: on the test points",
            "unsolved" if "best_C" in values and tested == "…" else tested,
        ),
    ]


def _message(
    grid: Grid, scores: Scores | None, cell: Cell, values: dict[str, Any], flat: bool
) -> str:
    if flat:
        return "Here $w = 0$: every point gets the same answer, and there is no boundary."
    if scores is None:
        return "The search for this scene is still to come. A faint chart is your last one."
    if not scores.finished:
        return "The search takes a few far-apart settings first, and then those between them."
    if scores.stopped[cell]:
        return (
            "Some fits of this setting were cut short, so its cross-validated accuracy is rough. "
            "The boundary is cvxpy's, and exact."
        )
    seen, unseen = values["training_accuracy"], values["cross_validated"]
    best = values["best_cross_validated"]
    if cell == scores.best() and "test_accuracy" in values:
        (low, high), count = map(percent, values["test_interval"]), len(values["test_points"])
        return (
            f"The best of {scores.accuracy.size} settings won with {percent(best)}, luck "
            f"included. It gets {percent(values['test_accuracy'])} of the {count} "
            f"test points, which had no say in the choice (95% interval: {low} to {high})."
        )
    if unseen >= best - 0.03:
        return "This setting is about as good as the best. With another seed it might win."
    if seen - unseen > 0.1 and seen > best:
        return (
            f"Overfitting: it gets {percent(seen)} of the points that it was trained on, "
            f"but only {percent(unseen)} of those that were held out."
        )
    return (
        f"This setting gets {percent(seen)} of its own training points and {percent(unseen)} of "
        f"held-out ones. The best, at {_named(grid, scores.best())}, gets {percent(best)}."
    )
