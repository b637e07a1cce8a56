"""The three cases of α, each written beside one point that shows it."""

from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Role
from figures.text import number
from geometry.arrays import Array, Mask
from pages.soft_margin.settings import Settings
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.roles import INSIDE, MISCLASSIFIED, ON_MARGIN, OUTSIDE
from teaching.marks.number_line import at_height

# A label has the colour of its point's ring or cross.
_PLAIN = Role("cases", "", "note")
_RED = Role("cases", "", "slack")
_ROLES = {OUTSIDE: _PLAIN, ON_MARGIN: _PLAIN, INSIDE: _RED, MISCLASSIFIED: _RED}
# Distances that are worked out for one label, so that a drag stays quick among many points.
_MOST_DISTANCES = 5000
# On a number line, the heights of the labels. They differ, so that neighbours do not run together.
_HEIGHTS = {OUTSIDE: 1.3, ON_MARGIN: 0.7, INSIDE: 0.35, MISCLASSIFIED: 0.35}


def examples(
    scene: Scene[Settings],
    point_roles: Array,
    classifier: LinearClassifier,
    penalties: Array | float,
) -> dict[str, int]:
    """For each role, the index of a point that plainly has it."""
    candidates = {role: point_roles == role for role in _ROLES}
    # On a margin line α may also be 0 or C, which is not the case to show.
    candidates[ON_MARGIN] &= (classifier.alpha > 0) & (classifier.alpha < penalties * (1 - 1e-6))
    from_margin = np.abs(scene.labels * classifier.decision - 1)
    for role in (OUTSIDE, INSIDE):
        candidates[role] &= from_margin >= min(0.3, from_margin[candidates[role]].max(initial=0))
    return {role: _loneliest(scene, among) for role, among in candidates.items() if among.any()}


def _loneliest(scene: Scene[Settings], among: Mask) -> int:
    """The point farthest from its neighbours, so that its label is not taken for theirs."""
    ids = np.flatnonzero(among)[: max(1, _MOST_DISTANCES // len(among))]
    units = scene.window().size if scene.stretch else 1
    offsets = (scene.points[ids, None] - scene.points) / units
    nearest = np.partition(np.sum(offsets**2, axis=2), 1, axis=1)[:, 1]
    return int(ids[np.argmax(nearest)])


def push_labels(scene: Scene[Settings], labelled: dict[str, int]) -> list[Mark]:
    def text(role: str, label: int) -> str:
        weight = scene.settings.positive_weight if label > 0 else 1
        if role == OUTSIDE:
            return "$α = 0$"
        if scene.settings.form.slack == "squared":
            return f"$α = {_times(2 * weight)}Cξ$"
        return f"$0 < α < {_times(weight)}C$" if role == ON_MARGIN else f"$α = {_times(weight)}C$"

    texts = {role: text(role, scene.labels[i]) for role, i in labelled.items()}
    return [mark for role, i in labelled.items() for mark in _beside(scene, role, i, texts[role])]


def weight_labels(scene: Scene[Settings], labelled: dict[str, int], weights: Array) -> list[Mark]:
    """The same points in the hulls' panel, where the cap μ has the place of C."""

    def text(role: str, index: int) -> str:
        cap = "μ"
        if scene.settings.weighted:
            cap = "μ_+" if scene.labels[index] > 0 else "μ_−"
        if role == OUTSIDE:
            return "$u = 0$"
        if role != ON_MARGIN:
            return f"$u = {cap}$"
        # No cap is above 1, however large C is.
        return "$u = 1$" if weights[index] > 1 - 1e-9 else f"$0 < u < {cap}$"

    return [mark for role, i in labelled.items() for mark in _beside(scene, role, i, text(role, i))]


def _times(factor: float) -> str:
    return "" if factor == 1 else number(factor)


def _beside(scene: Scene[Settings], role: str, index: int, text: str) -> list[Mark]:
    """The spaces keep the text off the ring, on whichever side it is put."""
    if not scene.on_a_line:
        return [Label(_ROLES[role], scene.points[index], f" {text} ")]
    # Beside the axis it would stand between two points. The stem is on the other side.
    leader = at_height(scene.points[index], np.array([0, -_HEIGHTS[role] * scene.labels[index]]))
    return [
        Path(replace(_PLAIN, look="guide"), leader),
        Label(_ROLES[role], leader[1], f" {text} "),
    ]
