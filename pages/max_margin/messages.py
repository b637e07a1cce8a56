"""What is said over and under the picture, and in its caption."""

import numpy as np

from figures.text import number
from figures.view import Prediction
from geometry.arrays import Array
from pages.max_margin.model import Separated
from pages.max_margin.settings import Settings
from scenes.scene import Scene
from teaching import query
from teaching.words.nouns import nouns
from teaching.words.sums import digits_for


def summary(scene: Scene[Settings]) -> str:
    line = nouns(scene).line
    if scene.settings.own_line:
        return f"A {line} drawn by hand, whose margin is measured against the maximum margin."
    if scene.settings.form == "any":
        return f"A {line} that separates the classes, not always the best one."
    if scene.settings.through_origin and scene.on_a_line:
        return (
            "The threshold at the origin. Its margin is the distance from the origin to the "
            "convex hull of the points $y_i x_i$."
        )
    if scene.settings.through_origin:
        return (
            "The line through the origin with the largest margin. That margin is the distance "
            "from the origin to the convex hull of the points $y_i x_i$."
        )
    return (
        f"Of all {line}s between two classes, one has the largest margin, "
        "and a few points hold it in place."
    )


def hint(scene: Scene[Settings]) -> str:
    """What to try. Empty where the lesson's own hint holds."""
    line = nouns(scene).line
    if scene.settings.own_line and scene.on_a_line and scene.settings.through_origin:
        return "With $b = 0$ every threshold is at the origin, so yours cannot move."
    if scene.settings.own_line:
        return (
            f"Drag {_grip(scene)}, and keep your {line} as far from the nearest point as you can."
        )
    if scene.settings.form == "any":
        return (
            f"Drag a point, and the solver picks a {line} again. It does not look for the best one."
        )
    return ""


def _grip(scene: Scene[Settings]) -> str:
    return "the green grip" if scene.on_a_line else "a green grip"


def remark(
    scene: Scene[Settings], solution: Separated, width: float, prediction: Prediction | None
) -> str:
    """The message under the picture. It is about the most unusual setting that is on."""
    settings, form, line = scene.settings, scene.settings.form, nouns(scene).line
    classifier, best = solution
    length = float(np.linalg.norm(classifier.w))
    if form == "any":
        return (
            f"This problem accepts any {line} that separates the classes. "
            f"The {line} that was found has {width / best.width:.0%} of the maximum margin."
        )
    if settings.side_view and form == "canonical":
        return _slope_remark(length)
    if settings.through_origin:
        return (
            "Mirror class −1 through the origin. Then all points $y_i x_i$ must lie on one side. "
            "The margin is the distance from the origin to their convex hull."
        )
    if settings.multipliers:
        return _balance(scene, classifier.alpha)
    if form == "unit":
        return (
            "Here $‖w‖ = 1$, so $f(x)$ is the distance from the boundary, with a sign. "
            f"It is the same {line}, with another $w$ and $b$."
        )
    if prediction and query.NEW_POINT.name not in scene.hidden:
        return (
            "The sign of $f$ gives the class of the new point. Its distance from the boundary is "
            f"$|f|/‖w‖$ = {_quotient(abs(prediction.value), length)}."
        )
    if classifier.others.ranges is not None:
        return "The ringed points are support vectors: their multipliers $α$ are not 0."
    return "The ringed points hold the boundary in place. They are its support vectors."


def _slope_remark(length: float) -> str:
    return (
        "Between the margin lines, $f$ climbs by 2 at the slope $‖w‖$. "
        f"So the width is $2/‖w‖$ = {_quotient(2, length)}."
    )


def _quotient(numerator: float, denominator: float) -> str:
    digits = digits_for(np.divide, [numerator, denominator])
    fraction = f"{number(numerator, digits)}/{number(denominator, digits)}"
    return f"{fraction} = {number(numerator / denominator, 3)}"


def _balance(scene: Scene[Settings], alpha: Array) -> str:
    first, second = (number(alpha[scene.labels == y].sum(), 3) for y in (1, -1))
    return (
        f"Each arrow is a push $α$. They add up to {first} on one side, and {second} on the other."
    )


def own_line_remark(scene: Scene[Settings], own_margin: float, best_margin: float) -> str:
    if own_margin <= 0:
        line, move = nouns(scene).line, "move" if scene.on_a_line else "turn"
        return f"Your {line} does not separate the classes yet. Drag {_grip(scene)} to {move} it."
    # Rounded down, so that a share which is printed has been reached.
    percent = int(100 * own_margin / best_margin + 1e-6)
    return (
        f"Your margin is {number(own_margin, 3)}: {percent}% of the best, {number(best_margin, 3)}."
    )


def why_overlap(scene: Scene[Settings]) -> str:
    if scene.settings.through_origin:
        boundary = "threshold at" if scene.on_a_line else "line through"
        return (
            f"No {boundary} the origin separates the classes: "
            "the origin lies in the hull of the points $y_i x_i$."
        )
    return (
        f"No {nouns(scene).line} separates the classes. The marked point lies among the points of "
        "both, so it would have to be on both sides."
    )
