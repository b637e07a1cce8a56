"""The picture of the workshop."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from figures.marks import Mark
from figures.text import number, plain
from figures.view import Panel, View
from geometry.window import Window
from pages.kernel_workshop import layout, messages, panels
from pages.kernel_workshop.model import Findings, Solution, feature_space, movable_point
from pages.kernel_workshop.settings import Settings
from pages.kernel_workshop.surroundings import Surroundings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.numerics.rounding import snap_to_zero
from teaching.marks import curves, drawing
from teaching.words.kernel_words import kernel_maths

_LONGEST_TITLE = 64
_VERDICTS = {"psd": "yes", "psd-after-centring": "only centred", "indefinite": "no"}


def draw(scene: Scene[Settings], solution: Solution) -> View:
    if isinstance(solution, Findings):
        return _solved(scene, solution)
    if solution is None:
        plane = _plane_without_findings(scene, scene.window(), scene.quick)
        return View("incomplete", [plane], message="A Gram matrix needs points. Click to add some.")
    plane = _plane_without_findings(scene, scene.window(movable_point(scene)[None]), quick=True)
    return View(
        "solved",
        [plane, *(curves.blank(column[0]) for column in layout.columns(scene))],
        message=f"Finding the {len(scene.points):,} eigenvalues…",
        summary=messages.summary(scene),
        progress=solution.progress,
    )


def _plane_without_findings(scene: Scene[Settings], window: Window, quick: bool) -> Panel:
    """A centred kernel is not shaded, since it needs the mean of the Gram matrix."""
    space, x = feature_space(scene), movable_point(scene)
    around = Surroundings(space, x, scene.settings.shows_distances, 0)
    marks = [] if space.transform == "centred" else around.marks(window, quick)
    return _plane(scene, around, marks, window)


def _solved(scene: Scene[Settings], findings: Findings) -> View:
    space, x = feature_space(scene), movable_point(scene)
    around = Surroundings(space, x, scene.settings.shows_distances, findings.mean_square)
    window = scene.window(x[None])
    similarity = space.similarity(x, scene.points, findings.mean_square)
    squared_length = float(space.similarity(x, x[None], findings.mean_square)[0])
    squared_distances = space.squared_distance(x, scene.points)
    marks = around.marks(window, scene.quick)
    table = {"$⟨φ(x), φ(x_i)⟩$": similarity, "$‖φ(x) − φ(x_i)‖^2$": squared_distances}
    values: dict[str, Any] = {
        "verdict": findings.verdict,
        "eigenvalues": findings.eigenvalues,
        "rank": findings.rank,
        "features": findings.features,
        "similarity": similarity,
        "squared_distances": squared_distances,
    }
    if findings.witness is not None:
        marks += panels.witness_marks(scene.points, findings.witness)
        table["witness $v$"] = findings.witness
        values["witness"] = findings.witness
    if findings.series_gap is not None:
        values["series_gap"] = findings.series_gap
    if layout.shows(scene, "profile"):
        marks.append(around.cut(window))
    makers: dict[str, Callable[[], Panel]] = {
        "matrix": lambda: panels.matrix_panel(scene, findings),
        "spectrum": lambda: panels.spectrum_panel(scene, findings),
        "features": lambda: panels.feature_panel(
            scene, findings, findings.place(similarity), squared_length
        ),
        "profile": lambda: around.profile(window, drawing.axis_names(scene, ("$z_1$", ""))[0]),
    }
    beside = [
        replace(makers[key](), below=row > 0)
        for column in layout.columns(scene)
        for row, key in enumerate(column)
    ]
    return View(
        "solved" if findings.sound else "repaired",
        [_plane(scene, around, marks, window), *beside],
        message=messages.message(scene, findings),
        summary=messages.summary(scene),
        hint=messages.hint(scene),
        readouts=_readouts(scene, findings),
        prominent=2 if findings.witness is None else 3,
        values=values,
        table=table,
    )


def _plane(
    scene: Scene[Settings], around: Surroundings, marks: list[Mark], window: Window
) -> Panel:
    weight = layout.plane_weight(scene)
    return drawing.plane(scene, marks, title=_title(around), window=window, weight=weight)


def _readouts(scene: Scene[Settings], findings: Findings) -> list[tuple[str, str]]:
    readouts = [
        ("$K$ positive semidefinite", _VERDICTS[findings.verdict]),
        ("eigenvalues $λ$: positive, zero, negative", ", ".join(map(str, _signs(findings)))),
    ]
    if findings.witness is not None:
        name = panels.MATRIX_NAMES[scene.settings.transform]
        readouts.append((f"$v^⊤{name} v$", number(findings.eigenvalues[-1])))
    if findings.rank and layout.shows(scene, "features"):
        share = findings.leading.sum() / findings.eigenvalues.clip(0).sum()
        readouts.append(("share of $Σλ$ on the 2 axes", f"{share:.0%}"))
    if findings.series_gap is not None:
        readouts.append(("largest gap to the rbf", number(findings.series_gap, 2)))
    if layout.shows(scene, "matrix") and len(findings.pictured) == len(scene.points):
        readouts.append(_mean_entry(scene, findings))
    return readouts


def _mean_entry(scene: Scene[Settings], findings: Findings) -> tuple[str, str]:
    """One number for the pictured matrix, by which a change of it can be told."""
    if scene.settings.shows_distances:
        name, entries = "mean squared distance", findings.squared_distances
    else:
        name = phrase("mean entry of *", f"${panels.MATRIX_NAMES[scene.settings.transform]}$")
        entries = findings.products
    return name, number(float(snap_to_zero(entries.mean(), np.abs(entries).max(), 1e-12)))


def _signs(findings: Findings) -> tuple[int, int, int]:
    return (
        findings.rank,
        len(findings.eigenvalues) - findings.rank - findings.negatives,
        findings.negatives,
    )


def _title(around: Surroundings) -> str:
    written_out = f"${around.name} = {kernel_maths(around.space.kernel)}$"
    if around.name == "k(x, z)" and len(plain(written_out)) <= _LONGEST_TITLE:
        return written_out
    return phrase("* at each place $z$", f"${around.name}$")
