"""What is said over and under the pictures, and in their caption."""

import numpy as np

from figures.text import number
from geometry.arrays import round_up
from pages.closest_points.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene


def summary(scene: Scene[Settings]) -> str:
    settings = scene.settings
    if settings.strip is not None:
        return (
            "An empty strip between the hulls has to pass between their closest points $c$ and "
            "$d$, so it is no wider than their distance."
        )
    if settings.mu == 1:
        return (
            "The maximum-margin boundary cuts the shortest segment between the classes’ convex "
            "hulls in half."
        )
    if settings.primal:
        return (
            "The closest points $c$ and $d$ of the reduced convex hulls, and their bisector. The "
            "boundary of the primal problem is parallel to it, but in general another line."
        )
    return "The closest points $c$ and $d$ of the reduced convex hulls, and their bisector."


def hint(scene: Scene[Settings]) -> str:
    """What to try. Empty where the lesson's own hint holds."""
    if scene.settings.primal:
        return ""
    return "Drag the points, and watch $c$ and $d$. A cap $μ$ below 1 shrinks the hulls."


def remark(scene: Scene[Settings], least_cap: float) -> str:
    mu = scene.settings.mu
    if mu == 1:
        return (
            "$c$ and $d$ are the closest points of the two hulls. The boundary cuts the segment "
            "between them in half."
        )
    if mu > least_cap * (1 + 1e-9):
        return (
            "No point may weigh more than $μ$, so $c$ and $d$ are each a weighted average of at "
            f"least {max(2, int(np.ceil(1 / mu - 1e-7)))} points."
        )
    if scene.labels.sum() == 0:
        return (
            "At the smallest $μ$ every point has the same weight: each hull has shrunk to its "
            "centroid."
        )
    return (
        "At the smallest $μ$ every point of the smaller class has the same weight: "
        "its hull has shrunk to its centroid."
    )


def own_pair_remark(length: float, shortest: float) -> str:
    return (
        f"Your segment is {number(length, 3)} long. Wherever in the hulls you put its ends, it "
        f"is never shorter than {number(shortest, 3)}."
    )


def strip_remark(width: float, distance: float) -> str:
    if not width:
        return "At this angle every line meets a hull, so there is no empty strip."
    return (
        f"This strip is {number(width, 3)} wide. The segment from $c$ to $d$ has to cross it, so "
        f"at no angle is it wider than {number(distance, 3)}."
    )


def safe_cap(mu_touch: float, least_cap: float) -> str:
    """Rounded down, so that any μ between the least and the number shown opens a gap."""
    digits = 4 if _round_down(mu_touch, 4) > least_cap else 8
    return number(_round_down(mu_touch, digits), digits)


def _round_down(value: float, digits: int) -> float:
    return -round_up(-value, digits)


def why_overlap(scene: Scene[Settings], mu_touch: float | None, least_cap: float) -> str:
    """`mu_touch` is None if no μ separates the hulls."""
    hulls = "hulls" if scene.settings.mu == 1 else "reduced hulls"
    cause = f"The {hulls} share a point, so no line lies between them."
    if mu_touch is None:
        return f"{cause} No $μ$ helps: even at the smallest, they still share one."
    return f"{cause} Lower $μ$ below {safe_cap(mu_touch, least_cap)}, and a gap opens between them."


def why_empty(mu: float, least_cap: float) -> str:
    return phrase(
        "With every weight capped at #, the weights of a class of size # cannot sum to 1, so its "
        "reduced hull is empty. Raise $μ$ to # or more.",
        number(mu, 6),
        round(1 / least_cap),
        number(round_up(least_cap, 3), 3),
    )
