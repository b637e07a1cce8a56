"""The multipliers of a soft margin, read as weights in two hulls."""

from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array
from scenes.scene import Scene
from solvers.linear_svm import Classifier
from teaching import drawing
from teaching.optional import optional_panel

MEANS = replace(roles.CLOSEST, title="weighted means")
WEIGHT_RING = replace(roles.WEIGHTS, look="ring")


@dataclass(frozen=True)
class Mixtures:
    """uᵢ = 2αᵢ/Σα, and the points c and d that they mix. Squared slack has no μ and no ν."""

    weights: Array
    c: Array
    d: Array
    mu: float | None
    nu: float | None

    @classmethod
    def of(cls, scene: Scene, found: Classifier) -> "Mixtures":
        points, labels, alpha, C = scene.points, scene.labels, found.alpha, scene.settings["C"]
        weights = alpha / np.where(labels > 0, alpha[labels > 0].sum(), alpha[labels < 0].sum())
        centre = points.mean(axis=0)
        c, d = (centre + (weights * (labels == y)) @ (points - centre) for y in (1, -1))
        if scene.settings["slack"] == "squared":
            return cls(weights, c, d, None, None)
        total = float(alpha.sum())
        return cls(weights, c, d, min(1.0, 2 * C / total), total / (C * len(points)))


@optional_panel("the hulls", "hulls")
def hulls_panel(scene: Scene, found: Classifier, mixed: Mixtures, parted: bool) -> Panel:
    """`parted` says whether a flat classifier's hulls are apart, and C only too small."""
    points, labels, window = scene.points, scene.labels, scene.window()
    marks = drawing.hulls(points, labels, role=replace(roles.FULL_HULL, title=""))
    if mixed.mu is None:
        title, pair = "Weights $u_i ∝ ξ_i$, with no cap", MEANS
        marks += drawing.support_rings(points, mixed.weights, WEIGHT_RING)
    else:
        title, pair = f"Reduced hulls at $μ$ = {number(mixed.mu, 3)}", roles.CLOSEST
        marks += drawing.hulls(points, labels, mixed.mu, roles.REDUCED_HULL)
    if not found.flat:
        marks += _both_lines(scene, found, mixed) + drawing.closest_pair(mixed.c, mixed.d, pair)
        marks += drawing.right_angle(window, mixed.c, mixed.d, pair)
    elif parted:
        marks += drawing.closest_pair(mixed.c, mixed.d, pair)
    else:
        marks += drawing.shared_point(mixed.c, "$c = d$")
    return drawing.plane(scene, marks, key="hulls", title=title)


def _both_lines(scene: Scene, found: Classifier, mixed: Mixtures) -> list[Mark]:
    # The normal is the primal's: as the hulls come to touch, c − d is lost in rounding.
    window, offset = scene.window(), float(-found.w @ (mixed.c + mixed.d) / 2)
    return drawing.line(window, found.w, found.b) + drawing.line(
        window, found.w, offset, roles.BISECTOR
    )
