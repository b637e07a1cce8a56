"""One setting's boundary and mistakes, beside the chart of the stage that is shown."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import betaincinv

from figures.marks import Mark, Points, Role
from figures.text import number, verbatim
from figures.theme import crowding
from figures.view import Panel, Prediction, View
from geometry.arrays import Integers, Mask
from pages.model_selection import remarks
from pages.model_selection.charts import error_chart, folds_chart
from pages.model_selection.grid import Grid
from pages.model_selection.model import Solution, lack
from pages.model_selection.regions import region_marks
from pages.model_selection.settings import SteppedScale
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.one_against_rest import OneAgainstRest
from solvers.selection.grid_search import Cell, Scores
from teaching import query
from teaching.cache import cached
from teaching.marks import drawing, votes
from teaching.marks.search_chart import Axes, search_chart

ASIDE = Role("aside", "put aside", "hollow-points")
MISTAKES = Role("misclassified", "mistakes", "cross")
TEST = Role("test", "test points", "hollow-points")
MISSED = Role("missed", "test mistakes", "cross")
HELD_OUT = Role("held-out", "held out", "second-ring")


def draw(scene: Scene, solution: Solution | None) -> View:
    if solution is None or solution.cell is None:
        message = f"{lack(scene)} Choose a class and click to add some."
        return drawing.unsolved("incomplete", [drawing.plane(scene)], message)
    grid, cell, own, stage = solution.grid, solution.cell, solution.own_map, scene.settings["show"]
    scores, (train, test) = own and own.scores, solution.split
    charts, title = _charts(scene, solution, cell), grid.name(cell)
    common: dict[str, Any] = {
        "progress": _progress(stage, solution),
        "scales": _scales(scene, grid),
    }
    on_all = solution.shown
    drawn = solution.round.machine if solution.round else on_all
    if isinstance(on_all, str) or isinstance(drawn, str):
        plane = drawing.plane(scene, _hollow(scene, test, TEST), title=title)
        return drawing.unsolved("failed", [plane, *charts], **common)

    right = on_all.predict(scene.points) == scene.labels
    values: dict[str, Any] = grid.setting(cell) | {"training_accuracy": float(right[train].mean())}
    if scores and scores.known[cell]:
        values["cross_validated"] = float(scores.accuracy[cell])
    if scores and scores.finished:
        values |= _outcome(scene, solution, scores)
    if stage == "test":
        values["shown_test_accuracy"] = float(right[test].mean())
    uses = np.full(len(right), "training", dtype=object)
    uses[test] = "test"
    if solution.round:
        held_out = solution.round.split.test
        right = drawn.predict(scene.points) == scene.labels
        values["round_accuracy"] = float(right[held_out].mean())
        uses[held_out], title = "held out", phrase("Round #: *", solution.round.number, title)
    window = scene.window()
    # Every slice of a search shows the same regions again.
    regions = region_marks if scene.quick else cached(region_marks)
    marks = [*regions(window, drawn, scene.quick), *_point_marks(scene, solution, ~right)]
    trained_on = solution.round.split.train if solution.round else train
    return View(
        "flat" if drawn.flat else "solved",
        [drawing.plane(scene, marks, title=title, window=window), *charts],
        message=remarks.FLAT if drawn.flat else remarks.message(stage, solution, values),
        summary=remarks.summary(scene),
        hint=remarks.hint(scene),
        readouts=remarks.readouts(stage, solution, values),
        prominent=4,
        prediction=_prediction(scene, drawn, trained_on, low=bool(charts)),
        values=values,
        certificate=drawn.certificate,
        table={"used for": uses.tolist()},
        **common,
    )


def _charts(scene: Scene, solution: Solution, cell: Cell) -> list[Panel]:
    grid, own, earlier = solution.grid, solution.own_map, solution.earlier
    if scene.settings["show"] == "test":
        errors = solution.own_errors
        return [error_chart(grid, cell, errors or solution.earlier_errors, faint=errors is None)]
    if solution.round:
        counts = own.scores.confusions[cell] if own and own.scores.known[cell] else None
        return [folds_chart(scene.settings["splits"], solution.round.number, counts)]
    if scene.settings["show"] == "training":
        return []
    if own is None and earlier:
        faint = Axes(earlier.grid.C, earlier.grid.gamma)
        return [search_chart(Axes(grid.C, grid.gamma), earlier.scores, cell, faint)]
    return [search_chart(Axes(grid.C, grid.gamma), own and own.scores, cell)]


def _progress(stage: str, solution: Solution) -> float | None:
    work = [solution.scores, solution.errors] if stage == "test" else [solution.scores]
    done = sum(part.progress for part in work if part) / len(work)
    return done if done < 1 else None


def _scales(scene: Scene, grid: Grid) -> dict[str, Scale]:
    axes = {"C": grid.C} if grid.fixed_kernel else {"C": grid.C, "gamma": grid.gamma}
    scales: dict[str, Scale] = {
        name: SteppedScale(float(values[0]), float(values[-1]), steps=len(values) - 1)
        for name, values in axes.items()
    }
    return scales | {"round": Scale(1, max(2, scene.settings["splits"]))}


def _point_marks(scene: Scene, solution: Solution, wrong: Mask) -> list[Mark]:
    """Hollow test points, rings on a held-out fold, and crosses on the mistakes that count."""
    at, (train, test), scores = scene.points, solution.split, solution.scores

    def crosses(ids: Integers, role: Role) -> list[Mark]:
        return drawing.crosses(at[ids[wrong[ids]]], role)

    if solution.round:
        held_out = solution.round.split.test
        return [
            *_hollow(scene, test, replace(ASIDE, title=TEST.title)),
            Points(HELD_OUT, at[held_out]),
            *crosses(held_out, MISTAKES),
        ]
    if scene.settings["show"] == "training":
        return [*_hollow(scene, test, ASIDE), *crosses(train, MISTAKES)]
    won = scores and scores.finished and solution.cell == scores.best()
    tested = won or scene.settings["show"] == "test"
    return [*_hollow(scene, test, TEST), *(crosses(test, MISSED) if tested else [])]


def _hollow(scene: Scene, ids: Integers, role: Role) -> list[Mark]:
    """Over these points, in their classes' shapes, and as small as the rest of the class."""
    # The board's legend shows the first mark, which should be of no class.
    marks: list[Mark] = [Points(role, np.empty((0, 2)))]
    for label in np.unique(scene.labels[ids]).tolist():
        own = ids[scene.labels[ids] == label]
        size = crowding(int(np.sum(scene.labels == label))) / crowding(len(own))
        marks.append(Points(role, scene.points[own], sizes=np.full(len(own), size), of=label))
    return marks


def _prediction(
    scene: Scene, classifier: OneAgainstRest, train: Integers, low: bool
) -> Prediction | None:
    """Votes have two colours, so other classes than ±1 get each class's f in their place."""
    if classifier.classes.tolist() == [-1, 1]:
        return votes.by_kernel_sum(scene, classifier.machines[0].score, train, low=low)
    found, z = (
        query.by_value(scene, lambda at: classifier.scores(at).max(axis=1)),
        query.place(scene),
    )
    if found is None or z is None:
        return None
    label = int(classifier.predict(z[None])[0])
    text = joined(
        [verbatim(scene.class_name(label)), phrase("highest $f$ = #", number(found.value, 3))]
    )
    return Prediction(found.value, text, found.f, classifier.predict, label)


def _outcome(scene: Scene, solution: Solution, scores: Scores) -> dict[str, Any]:
    """The test points play no part in choosing the best setting."""
    grid, best, test, winner = solution.grid, scores.best(), solution.split.test, solution.winner
    outcome = {
        **{f"best_{name}": value for name, value in grid.setting(best).items()},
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
