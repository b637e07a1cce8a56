"""The multipliers of a soft margin, read as weights in two hulls."""

from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array
from pages.soft_margin.cases import weight_labels
from pages.soft_margin.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching import penalty
from teaching.marks import drawing
from teaching.optional import optional_marks

MEANS = replace(roles.CLOSEST, title="weighted averages")
MIDPOINT = replace(roles.BISECTOR, title="midpoint of $c$ and $d$")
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
    def of(cls, scene: Scene[Settings], classifier: LinearClassifier, C: float) -> "Averages":
        points, labels, alpha = scene.points, scene.labels, classifier.alpha
        weights = alpha / np.where(labels > 0, alpha[labels > 0].sum(), alpha[labels < 0].sum())
        centre = points.mean(axis=0)
        c, d = (centre + (weights * (labels == y)) @ (points - centre) for y in (1, -1))
        if scene.settings.form.slack == "squared":
            return cls(weights, c, d, None, None)
        nu = float(alpha.sum() / (C * penalty.class_weights(scene, labels).sum()))
        return cls(weights, c, d, penalty.caps(scene, C, alpha), nu)


def hulls_panel(
    scene: Scene[Settings],
    classifier: LinearClassifier,
    averages: Averages,
    labelled: dict[str, int],
    parted: bool,
) -> Panel:
    """`labelled` has the points whose weight is written.

    `parted` says whether a flat classifier's hulls are apart, and C only too small.
    """
    title = "Weights $u_i ∝ ξ_i$, with no cap" if averages.mu is None else _title(averages.mu)
    return panel_of(scene, _hull_marks(scene, classifier, averages, labelled, parted), title)


@optional_marks("the hulls")
def _hull_marks(
    scene: Scene[Settings],
    classifier: LinearClassifier,
    averages: Averages,
    labelled: dict[str, int],
    parted: bool,
) -> list[Mark]:
    points, labels, window = scene.points, scene.labels, scene.window()
    marks = drawing.hulls(points, labels, role=replace(roles.FULL_HULL, title=""))
    if averages.mu is None:
        pair_role = MEANS
        marks += drawing.support_rings(points, averages.weights, WEIGHT_RING)
    else:
        pair_role = roles.CLOSEST
        marks += drawing.hulls(points, labels, averages.mu, roles.REDUCED_HULL)
        marks += weight_labels(scene, labelled, averages.weights)
    if not classifier.flat:
        marks += _both_lines(scene, classifier, averages)
        marks += drawing.closest_pair(averages.c, averages.d, pair_role)
        marks += drawing.right_angle(window, averages.c, averages.d, pair_role)
    elif parted:
        marks += drawing.closest_pair(averages.c, averages.d, pair_role)
    else:
        marks += drawing.shared_point(averages.c, "$c = d$")
    return marks


def panel_of(scene: Scene[Settings], marks: list[Mark], title: str = "") -> Panel:
    """The hulls' panel has no f, so on a number line its height means nothing."""
    panel = drawing.plane(scene, marks, key="hulls", title=title)
    if scene.on_a_line:
        return replace(panel, axis_names=(panel.axis_names[0], ""), ticks=(None, ()))
    return panel


def _title(caps: tuple[float, float]) -> str:
    positive, negative = caps
    if positive == negative:
        return phrase("Reduced hulls at $μ$ = #", number(positive, 3))
    return phrase("Reduced hulls at $μ$ = # and #", number(positive, 3), number(negative, 3))


def overlap_panel(scene: Scene[Settings]) -> Panel:
    """The reduced hulls of a ν at which they still overlap."""
    caps = penalty.caps_of_nu(scene, scene.labels)
    marks = drawing.hulls(scene.points, scene.labels, caps, roles.REDUCED_HULL)
    return panel_of(scene, marks, _title(caps))


def _both_lines(
    scene: Scene[Settings], classifier: LinearClassifier, averages: Averages
) -> list[Mark]:
    # The normal is the primal's: as the hulls come to touch, c − d is lost in rounding.
    window = scene.window()
    offset = float(-classifier.w @ (averages.c + averages.d) / 2)
    boundary = drawing.line(window, classifier.w, classifier.b)
    role = MIDPOINT if scene.on_a_line else roles.BISECTOR
    return boundary + drawing.line(window, classifier.w, offset, role)
