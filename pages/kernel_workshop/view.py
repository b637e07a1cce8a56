"""The picture of the workshop."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from figures.marks import Mark
from figures.text import number, plain
from figures.view import Panel, View
from geometry.arrays import Array
from geometry.window import Window
from pages.kernel_workshop import layout, panels, words
from pages.kernel_workshop.model import Findings, Solution, feature_space
from pages.kernel_workshop.surroundings import Surroundings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.core import chopped
from teaching.marks import curves, drawing
from teaching.words.kernel_words import kernel_maths

_LONGEST_TITLE = 64
_VERDICTS = {"psd": "yes", "psd-after-centring": "only centred", "indefinite": "no"}


def draw(scene: Scene, found: Solution) -> View:
    if isinstance(found, Findings):
        return _solved(scene, found)
    space, x = feature_space(scene), movable_point(scene)
    window = scene.window(x[None]) if found else scene.window()
    around = Surroundings(space, x, scene.settings["show"] == "distance", 0)
    marks = [] if space.transform == "centred" else around.marks(window, scene.quick or bool(found))
    plane = _plane(scene, around, marks, window)
    if found is None:
        return View("incomplete", [plane], message="A Gram matrix needs points. Click to add some.")
    shown = [plane, *(curves.blank(column[0]) for column in layout.columns(scene))]
    message = f"Finding the {len(scene.points):,} eigenvalues…"
    return View(
        "solved", shown, message=message, summary=words.summary(scene), progress=found.progress
    )


def movable_point(scene: Scene) -> Array:
    data = Window.around(scene.points, padding=0)
    reach = data.size if scene.stretch else data.size.max()
    standard = data.centre + np.array([0.2, 0.08]) * reach
    return np.array(scene.settings["x"] or standard)


def _solved(scene: Scene, found: Findings) -> View:
    space, x = feature_space(scene), movable_point(scene)
    around = Surroundings(space, x, scene.settings["show"] == "distance", found.mean_square)
    window = scene.window(x[None])
    similarity = space.similarity(x, scene.points, found.mean_square)
    own = float(space.similarity(x, x[None], found.mean_square)[0])
    squared_distances = space.squared_distance(x, scene.points)
    marks = around.marks(window, scene.quick)
    table = {"$⟨φ(x), φ(x_i)⟩$": similarity, "$‖φ(x) − φ(x_i)‖^2$": squared_distances}
    values: dict[str, Any] = {
        "verdict": found.verdict,
        "eigenvalues": found.eigenvalues,
        "rank": found.rank,
        "features": found.features,
        "similarity": similarity,
        "squared_distances": squared_distances,
    }
    readouts = [
        ("$K$ positive semidefinite", _VERDICTS[found.verdict]),
        ("eigenvalues $λ$: positive, zero, negative", ", ".join(map(str, _signs(found)))),
    ]
    if found.witness is not None:
        marks += panels.witness_marks(scene.points, found.witness)
        table["witness $v$"] = values["witness"] = found.witness
        name = panels.MATRIX_NAMES[space.transform]
        readouts.append((f"$v^⊤{name} v$", number(found.eigenvalues[-1])))
    if found.rank and layout.shows(scene, "features"):
        share = found.leading.sum() / found.eigenvalues.clip(0).sum()
        readouts.append(("share of $Σλ$ on the 2 axes", f"{share:.0%}"))
    if found.series_gap is not None:
        values["series_gap"] = found.series_gap
        readouts.append(("largest gap to the rbf", number(found.series_gap, 2)))
    if layout.shows(scene, "matrix") and len(found.pictured) == len(scene.points):
        readouts.append(_mean_entry(scene, found))
    if layout.shows(scene, "profile"):
        marks.append(around.cut(window))
    makers: dict[str, Callable[[], Panel]] = {
        "matrix": lambda: panels.matrix_panel(scene, found),
        "spectrum": lambda: panels.spectrum_panel(scene, found),
        "features": lambda: panels.feature_panel(scene, found, found.place(similarity), own),
        "profile": lambda: around.profile(window, drawing.axis_names(scene, ("$z_1$", ""))[0]),
    }
    beside = [
        replace(makers[key](), below=row > 0)
        for column in layout.columns(scene)
        for row, key in enumerate(column)
    ]
    return View(
        "solved" if found.sound else "repaired",
        [_plane(scene, around, marks, window), *beside],
        message=words.message(scene, found),
        summary=words.summary(scene),
        hint=words.hint(scene),
        readouts=readouts,
        prominent=2 + (found.witness is not None),
        values=values,
        table=table,
    )


def _plane(scene: Scene, around: Surroundings, marks: list[Mark], window: Window) -> Panel:
    weight = layout.plane_weight(scene)
    return drawing.plane(scene, marks, title=_title(around), window=window, weight=weight)


def _mean_entry(scene: Scene, found: Findings) -> tuple[str, str]:
    """One number for the pictured matrix, by which a change of it can be told."""
    if scene.settings["show"] == "distance":
        name, entries = "mean squared distance", found.squared_distances
    else:
        name = phrase("mean entry of *", f"${panels.MATRIX_NAMES[scene.settings['transform']]}$")
        entries = found.products
    return name, number(float(chopped(entries.mean(), np.abs(entries).max(), 1e-12)))


def _signs(found: Findings) -> tuple[int, int, int]:
    return found.rank, len(found.eigenvalues) - found.rank - found.negatives, found.negatives


def _title(around: Surroundings) -> str:
    written_out = f"${around.name} = {kernel_maths(around.space.kernel)}$"
    if around.name == "k(x, z)" and len(plain(written_out)) <= _LONGEST_TITLE:
        return written_out
    return phrase("* at each place $z$", f"${around.name}$")
