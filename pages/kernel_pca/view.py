"""One component over the plane, beside the projected points or beside the other components."""

from dataclasses import replace

import numpy as np

from figures.marks import Mark
from figures.text import number
from figures.view import Panel, Prediction, View
from geometry.components import Components
from geometry.window import Window
from pages.kernel_pca import panels
from pages.kernel_pca.model import Analysis, kept, shown
from scenes.scene import Scene
from scenes.widgets import Scale
from teaching import drawing, query
from teaching.narrowness import narrowness_remark
from teaching.optional import optional_marks, optional_panels

_SMALL_PLANES = 6
_IN_READOUTS = 4
# Eigenvalues closer than this share of the larger leave their two components barely determined.
_NEARLY_EQUAL = 0.02


def draw(scene: Scene, analysis: Analysis | None) -> View:
    if analysis is None:
        message = "There is nothing to analyse yet. Click to add some points."
        return drawing.unsolved("incomplete", [drawing.plane(scene)], message)
    analysis = analysis.first(kept(scene))
    found, count, index = analysis.kernel, kept(scene), shown(scene)
    projection = found.projection
    values = {"eigenvalues": found.eigenvalues[:count], "projection": projection}
    if found.rank == 0:
        message = (
            "There is no component: $HKH$ has no positive eigenvalue, so the points have no spread "
            "in this feature space. Add points elsewhere, or change the kernel."
        )
        return View("flat", [drawing.plane(scene)], message=message, values=values)
    values["shares"] = found.shares[:count]
    marks = _contours(scene, found, index)
    marks += panels.plain_axes(scene.points, analysis.plain)
    beside = (
        _small_planes(scene, found)
        if scene.settings["beside"] == "components"
        else _projections(scene, analysis)
    )
    plane = drawing.plane(scene, marks, title=f"Component {index + 1}", weight=1.6)
    listed = sorted({*range(min(count, _IN_READOUTS)), index})
    return View(
        "repaired" if found.negatives else "solved",
        [plane, *beside],
        message=narrowness_remark(scene) or _remark(found, index),
        readouts=_readouts(found, listed, count),
        prediction=_prediction(scene, found, index),
        values=values,
        table={f"component {j + 1}": projection[:, j] for j in sorted({*range(count)[:8], index})},
        scales={"shown": Scale(1, max(count, 2))},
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
def _projections(scene: Scene, analysis: Analysis) -> list[Panel]:
    """The component shown against the next one, or against the first if it is the last."""
    (found, plain), count, index = analysis, kept(scene), shown(scene)
    pair = [index, (index + 1) % count][:count]
    names = [f"component {j + 1}" for j in pair]
    plain_names = ["along $p_1$", "along $p_2$"][:count]
    projected = panels.projection_panel(
        "projection", "Kernel PCA", found.projection[:, pair], scene.labels, names
    )
    if (z := query.place(scene)) is not None and _prediction(scene, found, index):
        at = np.append(found.at(z[None], slice(count))[0, pair], 0)[:2]
        projected = replace(projected, marks=[*projected.marks, *query.image(at, None)])
    return [
        projected,
        panels.spectrum_panel("spectrum", found, count, index),
        panels.projection_panel(
            "plain", "Plain PCA", plain.projection[:, :count], scene.labels, plain_names
        ),
        panels.spectrum_panel("plain-spectrum", plain, count, None),
    ]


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
            (f"$λ_{{{j + 1}}}$", f"{number(found.eigenvalues[j])} ({panels.percentage(shares[j])})")
            for j in listed
        ),
        ("positive eigenvalues", f"{found.rank} of {len(shares)}"),
    ]


def _remark(found: Components, index: int) -> str:
    values = found.eigenvalues
    if found.negatives:
        return (
            f"This kernel is indefinite here: $HKH$ has {found.negatives} negative "
            f"eigenvalue{'s' * (found.negatives > 1)}, down to {number(values[-1], 3)}. "
            "As a repair they count as 0. The components shown belong to the positive ones."
        )
    if index >= found.rank:
        return (
            f"Component {index + 1} is empty: in this feature space the points span only "
            f"{found.rank} dimension{'s' * (found.rank > 1)} around their mean."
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
