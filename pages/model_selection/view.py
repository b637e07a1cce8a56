"""The picture of a search, and of the setting that is chosen in it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy.special import betaincinv

from figures.marks import Mark, Points, Role
from figures.text import number
from figures.view import View
from pages.model_selection.charts import chart, percent
from pages.model_selection.regions import region_marks
from pages.model_selection.study import Map, Study
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.grid_search import Cell, Scores
from teaching import drawing

TEST = Role("test", "test points", "ring")
MISSED = Role("missed", "test points missed", "cross")


def view(scene: Scene, quick: bool) -> View:
    study = Study(scene)
    if obstacle := study.obstacle():
        return drawing.unsolved(obstacle.status, [drawing.plane(scene)], obstacle.message)
    return _picture(study, quick)


def refine(scene: Scene) -> Iterator[View]:
    study = Study(scene)
    if study.obstacle() is None:
        for _ in study.advance():
            yield _picture(Study(scene), False)


def _picture(study: Study, quick: bool) -> View:
    scene, grid = study.scene, study.grid
    scores = study.map.scores if study.map and study.map.scores.known.any() else None
    shown = study.map if scores else study.earlier_map()
    cell = _chosen(study, shown)
    search = chart(grid, shown, cell, faint=scores is None)
    progress = study.map.scores.progress if study.map else 0.0
    common: dict[str, Any] = {
        "progress": progress if progress < 1 else None,
        "scales": {"C": Scale(*grid.C[[0, -1]].tolist())}
        | ({} if grid.fixed_kernel else {"gamma": Scale(*grid.gamma[[0, -1]].tolist())}),
    }
    train, test = study.split
    classifier = study.machine(cell)
    title = _named(study, cell)
    if isinstance(classifier, str):
        panels = [drawing.plane(scene, [Points(TEST, scene.points[test])], title=title), search]
        return drawing.unsolved(classifier, panels, **common)

    right = classifier.predict(scene.points) == scene.labels
    values = _setting(study, cell) | {"training_accuracy": float(right[train].mean())}
    if scores and scores.known[cell]:
        values["cross_validated"] = float(scores.accuracy[cell])
    if scores and scores.finished:
        values |= _outcome(study, scores)
    won = "best_C" in values and scores is not None and cell == scores.best()
    missed = test[~right[test]] if won else test[:0]
    window = scene.window()
    marks: list[Mark] = [
        *region_marks(window, classifier, quick),
        Points(TEST, scene.points[test]),
        *drawing.crosses(scene.points[missed], MISSED),
    ]
    return View(
        "flat" if classifier.flat else "solved",
        [drawing.plane(scene, marks, title=title, window=window), search],
        message=_message(study, scores, cell, values, classifier.flat),
        readouts=_readouts(study, scores, values),
        values=values,
        certificate=classifier.certificate,
        table={
            "used for": np.where(np.isin(np.arange(len(right)), test), "test", "search").tolist()
        },
        **common,
    )


def _chosen(study: Study, shown: Map | None) -> Cell:
    C, gamma = study.scene.settings["C"], study.scene.settings["gamma"]
    if shown is None:
        return study.grid.choose(C, gamma, None)
    row, column = shown.grid.choose(C, gamma, shown.scores)
    return study.grid.choose(C or shown.grid.C[column], gamma or shown.grid.gamma[row], None)


def _setting(study: Study, cell: Cell) -> dict[str, Any]:
    gamma = {} if study.grid.fixed_kernel else {"gamma": float(study.grid.gamma[cell.row])}
    return {"C": float(study.grid.C[cell.column]), **gamma}


def _named(study: Study, cell: Cell) -> str:
    symbols = {"C": "C", "gamma": "γ"}
    return ", ".join(f"${symbols[k]}$ = {number(v, 3)}" for k, v in _setting(study, cell).items())


def _outcome(study: Study, scores: Scores) -> dict[str, Any]:
    """Only the best setting meets the test points: if each did, they would be choosing too."""
    scene, grid, best, test = study.scene, study.grid, scores.best(), study.split.test
    winner = study.machine(best)
    outcome = {
        **{f"best_{name}": value for name, value in _setting(study, best).items()},
        "best_cross_validated": float(scores.accuracy[best]),
        "grid_C": grid.C,
        **({} if grid.fixed_kernel else {"grid_gamma": grid.gamma}),
        "accuracy": scores.accuracy,
        "cut_short": np.argwhere(scores.stopped),
        "test_points": test,
    }
    if isinstance(winner, str):
        return outcome
    hits = int(np.sum(winner.predict(scene.points[test]) == scene.labels[test]))
    return outcome | {"test_accuracy": hits / len(test), "test_interval": interval(hits, len(test))}


def interval(hits: int, tries: int) -> list[float]:
    """Clopper and Pearson's 95% interval for a share."""
    return [
        float(betaincinv(hits, tries - hits + 1, 0.025)) if hits else 0.0,
        float(betaincinv(hits + 1, tries - hits, 0.975)) if hits < tries else 1.0,
    ]


def _readouts(study: Study, scores: Scores | None, values: dict[str, Any]) -> list[tuple[str, str]]:
    def share(name: str) -> str:
        return percent(values[name]) if name in values else "…"

    best = tested = "…"
    if scores:
        best = percent(scores.accuracy[scores.best()]) + ("" if scores.finished else " so far")
    if "test_accuracy" in values:
        count = len(study.split.test)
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
    study: Study, scores: Scores | None, cell: Cell, values: dict[str, Any], flat: bool
) -> str:
    if flat:
        return "Here $w = 0$: every point gets the same answer, and there is no boundary."
    if scores is None:
        return "The search for this scene is still to come. A faint chart is an earlier one's."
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
        low, high = map(percent, values["test_interval"])
        return (
            f"The best of {scores.accuracy.size} settings won with {percent(best)}, luck "
            f"included. It gets {percent(values['test_accuracy'])} of the {len(study.split.test)} "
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
        f"held-out ones. The best, at {_named(study, scores.best())}, gets {percent(best)}."
    )
