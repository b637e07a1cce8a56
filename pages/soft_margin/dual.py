"""The multipliers of a soft margin, read as weights in two hulls."""

from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array
from pages.soft_margin.cases import weight_labels
from pages.soft_margin.settings import form
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.linear_svm import Classifier
from teaching import penalty
from teaching.marks import drawing
from teaching.optional import optional_panel

MEANS = replace(roles.CLOSEST, title="weighted averages")
WEIGHT_RING = replace(roles.WEIGHTS, look="ring")


@dataclass(frozen=True)
class Averages:
    """uᵢ = 2αᵢ/Σα, and the points c and d that they average to. Squared slack has no μ and no ν."""

    weights: Array
    c: Array
    d: Array
    mu: tuple[float, float] | None
    """The caps of class +1 and class −1."""
    nu: float | None

    @classmethod
    def of(cls, scene: Scene, found: Classifier, C: float) -> "Averages":
        points, labels, alpha = scene.points, scene.labels, found.alpha
        weights = alpha / np.where(labels > 0, alpha[labels > 0].sum(), alpha[labels < 0].sum())
        centre = points.mean(axis=0)
        c, d = (centre + (weights * (labels == y)) @ (points - centre) for y in (1, -1))
        if form(scene)[1] == "squared":
            return cls(weights, c, d, None, None)
        nu = float(alpha.sum() / (C * penalty.class_weights(scene, labels).sum()))
        return cls(weights, c, d, penalty.caps(scene, C, alpha), nu)


@optional_panel("the hulls", "hulls")
def hulls_panel(
    scene: Scene, found: Classifier, averages: Averages, shown: dict[str, int], parted: bool
) -> Panel:
    """`shown` has the points whose weight is written.

    `parted` says whether a flat classifier's hulls are apart, and C only too small.
    """
    points, labels, window = scene.points, scene.labels, scene.window()
    marks = drawing.hulls(points, labels, role=replace(roles.FULL_HULL, title=""))
    if averages.mu is None:
        title, pair = "Weights $u_i ∝ ξ_i$, with no cap", MEANS
        marks += drawing.support_rings(points, averages.weights, WEIGHT_RING)
    else:
        title, pair = _title(averages.mu), roles.CLOSEST
        marks += drawing.hulls(points, labels, averages.mu, roles.REDUCED_HULL)
        marks += weight_labels(scene, shown, averages.weights)
    if not found.flat:
        marks += _both_lines(scene, found, averages) + drawing.closest_pair(
            averages.c, averages.d, pair
        )
        marks += drawing.right_angle(window, averages.c, averages.d, pair)
    elif parted:
        marks += drawing.closest_pair(averages.c, averages.d, pair)
    else:
        marks += drawing.shared_point(averages.c, "$c = d$")
    return drawing.plane(scene, marks, key="hulls", title=title)


def _title(caps: tuple[float, float]) -> str:
    positive, negative = caps
    if positive == negative:
        return phrase("Reduced hulls at $μ$ = #", number(positive, 3))
    return phrase("Reduced hulls at $μ$ = # and #", number(positive, 3), number(negative, 3))


@optional_panel("the hulls", "hulls")
def overlap_panel(scene: Scene) -> Panel:
    """The hulls that ν leaves, where they do not part."""
    caps = penalty.caps_of_nu(scene, scene.labels)
    marks = drawing.hulls(scene.points, scene.labels, caps, roles.REDUCED_HULL)
    return drawing.plane(scene, marks, key="hulls", title=_title(caps))


def _both_lines(scene: Scene, found: Classifier, averages: Averages) -> list[Mark]:
    # The normal is the primal's: as the hulls come to touch, c − d is lost in rounding.
    window, offset = scene.window(), float(-found.w @ (averages.c + averages.d) / 2)
    return drawing.line(window, found.w, found.b) + drawing.line(
        window, found.w, offset, roles.BISECTOR
    )
