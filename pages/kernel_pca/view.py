"""One component over the plane, beside the projected points, the eigenvalues or the others."""

from dataclasses import replace

import numpy as np

from figures.marks import Mark
from figures.text import number
from figures.view import Panel, Prediction, View
from geometry.components import Components
from geometry.kernels import Decaying, Linear
from geometry.window import Window
from pages.kernel_pca import panels, signs
from pages.kernel_pca.model import Analysis, kept, shown
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_marks, optional_panels
from teaching.words.narrowness import narrowness_remark

_SMALL_PLANES = 6
_IN_READOUTS = 4
# Eigenvalues closer than this share of the larger leave their two components barely determined.
_NEARLY_EQUAL = 0.02
# By what stands beside the plane.
_SUMMARIES = {
    "coordinates": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the points in their new coordinates.",
    "eigenvalues": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the eigenvalues.",
    "projection": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the new coordinates and the eigenvalues of kernel PCA and of plain PCA.",
    "components": "Principal components in a kernel’s feature space, each as contours over the "
    "plane.",
}
_HINTS = {
    "eigenvalues": "Each bar is the spread along one component. Click a dark bar to see that "
    "component, or change the kernel.",
    "projection": "Plain PCA can only turn or mirror the plane. Change the kernel, and compare the "
    "two sets of new coordinates.",
    "components": "Each small picture is one component, under its eigenvalue. Drag a point, or "
    "change the kernel.",
}


def draw(scene: Scene, analysis: Analysis | None) -> View:
    if analysis is None:
        message = "There is nothing to analyse yet. Click to add some points."
        return drawing.unsolved("incomplete", [drawing.plane(scene)], message)
    analysis = signs.signed(scene, analysis.first(kept(scene)))
    found, count, index = analysis.kernel, kept(scene), shown(scene)
    projection = found.projection
    values = {"eigenvalues": found.eigenvalues[:count], "projection": projection}
    if found.rank == 0:
        message = "There is no component: up to rounding, $HKH$ has no positive eigenvalue. "
        if np.ptp(scene.points, axis=0).any():
            message += "The linear kernel does find a spread in these points."
        else:
            message += "Add a point in another place."
        return View("flat", [drawing.plane(scene)], message=message, values=values)
    values["shares"] = found.shares[:count]
    marks = _contours(scene, found, index)
    beside = scene.settings["beside"]
    alone = beside in ("coordinates", "eigenvalues")
    if not alone or isinstance(found.gram.kernel, Linear):
        marks += panels.plain_axes(scene.points, analysis.plain)
    others = _small_planes(scene, found) if beside == "components" else _beside(scene, analysis)
    title = phrase("Component #", index + 1)
    plane = drawing.plane(scene, marks, title=title, weight=1.25 if alone else 1.6)
    listed = sorted({*range(min(count, _IN_READOUTS)), index})
    return View(
        "repaired" if found.negatives else "solved",
        [plane, *others],
        message=narrowness_remark(scene) or _remark(found, index),
        summary=_SUMMARIES[beside],
        hint=_HINTS.get(beside, ""),
        readouts=_readouts(found, listed, count),
        prediction=_prediction(scene, found, index),
        values=values,
        table={
            phrase("component #", j + 1): projection[:, j]
            for j in sorted({*range(count)[:8], index})
        },
        scales={"shown": Scale(1, max(count, 2))},
        settled=signs.settled(analysis),
    )


def _prediction(scene: Scene, found: Components, index: int) -> Prediction | None:
    """The new point's component, which is no class."""
    answer = query.by_value(scene, lambda at: found.at(at, slice(index, index + 1))[:, 0])
    return answer and Prediction(
        answer.value, f"component {index + 1} = {number(answer.value, 3)}", answer.f
    )


@optional_marks("the contours")
def _contours(scene: Scene, found: Components, index: int) -> list[Mark]:
    [field] = panels.values_over(scene.window(), found, slice(index, index + 1), scene.quick)
    return panels.contours(scene.window(), field, found.projection[:, index], clear_of=scene.points)


@optional_panels("the projections", "projection")
def _beside(scene: Scene, analysis: Analysis) -> list[Panel]:
    (found, plain), count, index = analysis, kept(scene), shown(scene)
    if scene.settings["beside"] == "coordinates":
        return [_projected(scene, found)]
    spectrum = panels.spectrum_panel("spectrum", found, count, index)
    if scene.settings["beside"] == "eigenvalues":
        return [replace(spectrum, below=False)]
    names = ["along $p_1$", "along $p_2$"][:count]
    return [
        _projected(scene, found),
        spectrum,
        panels.projection_panel(
            "plain", "Plain PCA", plain.projection[:, :count], scene.labels, names
        ),
        panels.spectrum_panel("plain-spectrum", plain, count, None),
    ]


def _projected(scene: Scene, found: Components) -> Panel:
    """The component shown against the next one, or against the first if it is the last."""
    count, index = kept(scene), shown(scene)
    pair = [index, (index + 1) % count][:count]
    names = [phrase("component #", j + 1) for j in pair]
    projected = panels.projection_panel(
        "projection", "Kernel PCA", found.projection[:, pair], scene.labels, names
    )
    if (z := query.place(scene)) is None or not _prediction(scene, found, index):
        return projected
    at = np.append(found.at(z[None], slice(count))[0, pair], 0)[:2]
    return replace(projected, marks=[*projected.marks, *query.image(at, None)])


@optional_panels("the components", "components")
def _small_planes(scene: Scene, found: Components) -> list[Panel]:
    """The six components among which the one shown is, in two columns."""
    first = shown(scene) // _SMALL_PLANES * _SMALL_PLANES
    last = min(first + _SMALL_PLANES, kept(scene))
    # A small plane's shape is not known here, so its contours reach out to suit a wide or tall one.
    window = reach = Window.around(scene.points, 0.1, equal=not scene.stretch)
    if not scene.stretch:
        reach = Window.around(np.vstack([window.widened(k).corners for k in (0.5, 2.2)]), 0)
    fields = panels.values_over(reach, found, slice(first, last), scene.quick)
    dots = panels.dots(scene.points, scene.labels, 0.6)
    rows = (last - first + 1) // 2
    return [
        Panel(
            f"component-{index + 1}",
            f"$λ_{{{index + 1}}} = {number(found.eigenvalues[index], 3)}$",
            [*panels.contours(reach, field, found.projection[:, index]), *dots],
            window=window,
            equal=not scene.stretch,
            axes=False,
            below=(index - first) % rows > 0,
        )
        for index, field in enumerate(fields, start=first)
    ]


def _readouts(found: Components, listed: list[int], count: int) -> list[tuple[str, str]]:
    shares = found.shares
    return [
        ("variance kept", panels.percentage(shares[:count].sum())),
        *(
            (
                f"$λ_{{{j + 1}}}$",
                phrase("* (*)", number(found.eigenvalues[j]), panels.percentage(shares[j])),
            )
            for j in listed
        ),
        ("positive eigenvalues", _positive(found)),
    ]


def _positive(found: Components) -> str:
    """Under a kernel such as the rbf each distinct point has its own axis, however short."""
    points = found.gram.points
    lost = isinstance(found.gram.kernel, Decaying) and (
        found.rank < len(np.unique(points, axis=0)) - 1
    )
    return phrase("at least # of #" if lost else "# of #", found.rank, len(found.eigenvalues))


def _remark(found: Components, index: int) -> str:
    values = found.eigenvalues
    if found.negatives:
        return (
            f"This kernel is indefinite here: the lowest eigenvalue of $HKH$ is "
            f"{number(values[-1], 3)}. As a repair, each negative eigenvalue counts as 0."
        )
    if index >= found.rank:
        return (
            f"Component {index + 1} is empty: up to rounding, the points have no spread left after "
            f"component {found.rank}."
        )
    for other in (index + 1, index - 1):
        near = 0 <= other < found.rank and abs(values[other] / values[index] - 1) < _NEARLY_EQUAL
        if near:
            first, second = sorted([index + 1, other + 1])
            return (
                f"$λ_{{{first}}}$ and $λ_{{{second}}}$ are nearly equal, so any mixture of their "
                "components is nearly as good. A small change can turn one into the other."
            )
    return (
        f"All places on one contour have the same component {index + 1}. The labels only colour "
        "the points: PCA never sees them."
    )
