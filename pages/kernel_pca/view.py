"""One component over the plane, beside the projected points, the eigenvalues or the others."""

from dataclasses import replace
from functools import partial

import numpy as np

from figures.marks import Mark
from figures.text import number
from figures.view import Panel, Prediction, Predictor, View
from geometry.arrays import Array
from geometry.components import Components
from geometry.kernels import Decaying, Linear
from geometry.window import Window
from pages.kernel_pca import messages, panels, signs
from pages.kernel_pca.model import Analysis, kept, shown
from pages.kernel_pca.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_marks, optional_panels
from teaching.words.narrowness import narrowness_remark

_SMALL_PLANES = 6
_IN_READOUTS = 4
_IN_TABLE = 8


def draw(scene: Scene[Settings], analysis: Analysis | None) -> View:
    if analysis is None:
        message = "There is nothing to analyse yet. Click to add some points."
        return drawing.unsolved("incomplete", [drawing.plane(scene)], message)
    analysis = signs.signed(scene, analysis.first(kept(scene)))
    pca = analysis.kernel
    count, index = kept(scene), shown(scene)
    projection = pca.projection
    values = {"eigenvalues": pca.eigenvalues[:count], "projection": projection}
    if pca.rank == 0:
        message = "There is no component: up to rounding, $HKH$ has no positive eigenvalue. "
        if np.ptp(scene.points, axis=0).any():
            message += "The linear kernel does find a spread in these points."
        else:
            message += "Add a point in another place."
        return View("flat", [drawing.plane(scene)], message=message, values=values)
    values["shares"] = pca.shares[:count]
    marks = _contours(scene, pca, index)
    beside = scene.settings.beside
    alone = beside in ("coordinates", "eigenvalues")
    if not alone or isinstance(pca.gram.kernel, Linear):
        marks += panels.plain_axes(scene.points, analysis.plain)
    others = _small_planes(scene, pca) if beside == "components" else _beside(scene, analysis)
    title = phrase("Component #", index + 1)
    plane = drawing.plane(scene, marks, title=title, weight=1.25 if alone else 1.6)
    listed = sorted({*range(min(count, _IN_READOUTS)), index})
    tabulated = sorted({*range(min(count, _IN_TABLE)), index})
    return View(
        "repaired" if pca.negatives else "solved",
        [plane, *others],
        message=narrowness_remark(scene) or messages.remark(pca, index),
        summary=messages.SUMMARIES[beside],
        hint=messages.HINTS.get(beside, ""),
        readouts=_readouts(pca, listed, count),
        predictor=_predictor(scene, pca, index),
        prediction=_prediction(scene, pca, index),
        values=values,
        table={phrase("component #", j + 1): projection[:, j] for j in tabulated},
        scales={"shown": Scale(1, max(count, 2))},
        settled=signs.settled(analysis),
    )


def _component(pca: Components, index: int, points: Array) -> Array:
    return pca.at(points, slice(index, index + 1))[:, 0]


def _predictor(scene: Scene[Settings], pca: Components, index: int) -> Predictor:
    """A new point's component, which is no class."""
    return query.predictor(scene, partial(_component, pca, index))._replace(classify=None)


def _prediction(scene: Scene[Settings], pca: Components, index: int) -> Prediction | None:
    answer = query.by_value(scene, partial(_component, pca, index))
    if answer is None:
        return None
    return Prediction(answer.value, f"component {index + 1} = {number(answer.value, 3)}")


@optional_marks("the contours")
def _contours(scene: Scene[Settings], pca: Components, index: int) -> list[Mark]:
    [field] = panels.values_over(scene.window(), pca, slice(index, index + 1), scene.quick)
    return panels.contours(scene.window(), field, pca.projection[:, index], clear_of=scene.points)


@optional_panels("the projections", "projection")
def _beside(scene: Scene[Settings], analysis: Analysis) -> list[Panel]:
    pca, plain = analysis
    count, index = kept(scene), shown(scene)
    if scene.settings.beside == "coordinates":
        return [_projected(scene, pca)]
    spectrum = panels.spectrum_panel("spectrum", pca, count, index)
    if scene.settings.beside == "eigenvalues":
        return [replace(spectrum, below=False)]
    names = ["along $p_1$", "along $p_2$"][:count]
    return [
        _projected(scene, pca),
        spectrum,
        panels.projection_panel(
            "plain", "Plain PCA", plain.projection[:, :count], scene.labels, names
        ),
        panels.spectrum_panel("plain-spectrum", plain, count, None),
    ]


def _projected(scene: Scene[Settings], pca: Components) -> Panel:
    """The component shown against the next one, or against the first if it is the last."""
    count, index = kept(scene), shown(scene)
    pair = [index, (index + 1) % count][:count]
    names = [phrase("component #", j + 1) for j in pair]
    projected = panels.projection_panel(
        "projection", "Kernel PCA", pca.projection[:, pair], scene.labels, names
    )
    if (z := query.place(scene)) is None or not _prediction(scene, pca, index):
        return projected
    image = np.append(pca.at(z[None], slice(count))[0, pair], 0)[:2]
    return replace(projected, marks=[*projected.marks, *query.image(image, None)])


@optional_panels("the components", "components")
def _small_planes(scene: Scene[Settings], pca: Components) -> list[Panel]:
    """The six components among which the one shown is, in two columns."""
    first = shown(scene) // _SMALL_PLANES * _SMALL_PLANES
    last = min(first + _SMALL_PLANES, kept(scene))
    # A small plane's shape is not known here, so its contours reach out to suit a wide or tall one.
    window = Window.around(scene.points, 0.1, equal=not scene.stretch)
    reach = window
    if not scene.stretch:
        reach = Window.around(np.vstack([window.widened(k).corners for k in (0.5, 2.2)]), 0)
    fields = panels.values_over(reach, pca, slice(first, last), scene.quick)
    dots = panels.dots(scene.points, scene.labels, 0.6)
    rows = (last - first + 1) // 2
    return [
        Panel(
            f"component-{index + 1}",
            f"$λ_{{{index + 1}}} = {number(pca.eigenvalues[index], 3)}$",
            [*panels.contours(reach, field, pca.projection[:, index]), *dots],
            window=window,
            equal=not scene.stretch,
            axes=False,
            below=(index - first) % rows > 0,
        )
        for index, field in enumerate(fields, start=first)
    ]


def _readouts(pca: Components, listed: list[int], count: int) -> list[tuple[str, str]]:
    shares = pca.shares
    readouts = [("variance kept", panels.percentage(shares[:count].sum()))]
    for j in listed:
        value = phrase("* (*)", number(pca.eigenvalues[j]), panels.percentage(shares[j]))
        readouts.append((f"$λ_{{{j + 1}}}$", value))
    return [*readouts, ("positive eigenvalues", _positive(pca))]


def _positive(pca: Components) -> str:
    """Under a kernel such as the rbf each distinct point has its own axis, however short."""
    distinct = set(map(tuple, pca.gram.points.tolist()))
    lost = isinstance(pca.gram.kernel, Decaying) and pca.rank < len(distinct) - 1
    return phrase("at least # of #" if lost else "# of #", pca.rank, len(pca.eigenvalues))
