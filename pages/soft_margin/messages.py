"""What is said over and under the picture, and in its caption."""

import numpy as np

from figures.text import number
from geometry.arrays import Array, round_up
from pages.soft_margin.dual import Averages
from pages.soft_margin.settings import Settings
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching import penalty
from teaching.words.nouns import nouns
from teaching.words.sums import digits_for


def summary(scene: Scene[Settings]) -> str:
    factor = "the penalty $C_i$ of its class" if scene.settings.weighted else "$C$"
    paid = "its slack" if scene.settings.form.slack == "linear" else "the square of its slack"
    edge = nouns(scene).margin_line
    return f"A soft margin: a point may cross its {edge}, and pays {factor} times {paid}."


def hint(scene: Scene[Settings]) -> str:
    """What to try. Empty where the lesson's own hint holds."""
    if not penalty.sets_C(scene.settings):
        return "Change $ν$. At least that share of the points are support vectors."
    if scene.settings.form.norm == "plain":
        return (
            "Change $C$. Under the plain norm, a penalty that is too small gives "
            f"no {nouns(scene).line} at all."
        )
    return ""


def remark(
    scene: Scene[Settings],
    classifier: LinearClassifier,
    C: float,
    averages: Averages,
    slacks: Array,
) -> str:
    settings = scene.settings
    if averages.mu is None:
        return (
            f"With squared slack, $α_i = 2{penalty.symbol(scene)}ξ_i$: the weights have no cap, so "
            "there are no reduced hulls, and a point on the margin has no weight."
        )
    if settings.nu is not None and not settings.weighted:
        count = len(slacks)
        return (
            f"$ν$ × {count} points = {number(settings.nu * count, 6)}. The points with slack "
            f"({np.count_nonzero(slacks)}) are never more than that, and the support vectors "
            f"({np.count_nonzero(classifier.alpha)}) are never fewer."
        )
    if not slacks.any():
        return "No point has slack, so the margin is as empty as a hard margin."
    if settings.weighted:
        return penalty.weight_remark(scene)
    if settings.dual and settings.cases:
        return _push_as_weight(classifier, C)
    if settings.dual:
        return _two_lines(scene, classifier, averages)
    strokes = "Each red stroke is a point’s slack: how far it has crossed its own margin line."
    if scene.on_a_line:
        strokes = "Each red stroke is a point’s slack: how far $f$ falls short of its level, $±1$."
    if settings.cases:
        return f"{strokes} Every point with slack pushes equally hard, with $α = C$."
    return f"{strokes} The SVM wants a large margin, and little slack."


def _push_as_weight(classifier: LinearClassifier, C: float) -> str:
    total = float(classifier.alpha.sum()) / 2
    digits = digits_for(np.divide, [C, total])
    return (
        f"Each class pushes with {number(total, digits)} in all, so a push $α$ is the weight "
        f"$u$ = $α$/{number(total, digits)}. The limit $C$ becomes the cap "
        f"$μ$ = {number(C, digits)}/{number(total, digits)} = {number(C / total, 3)}."
    )


def _two_lines(scene: Scene[Settings], classifier: LinearClassifier, averages: Averages) -> str:
    apart = (
        float(abs(classifier.w @ (averages.c + averages.d) / 2 + classifier.b))
        * classifier.width
        / 2
    )
    coincide = apart < 1e-6 * min(classifier.width, float(np.ptp(scene.points, axis=0).max()))
    if scene.on_a_line and coincide:
        return "Here the boundary happens to be the midpoint of $c$ and $d$. It need not be."
    if scene.on_a_line:
        return (
            "This $C$ finds the closest points of the reduced hulls. The boundary is not their "
            f"midpoint: the two are {number(apart, 2)} apart."
        )
    if coincide:
        return (
            "Here the boundary happens to be the bisector of $c$ and $d$. In general it is only "
            "parallel to it."
        )
    return (
        "This $C$ finds the closest points of the reduced hulls. The boundary is parallel to their "
        f"bisector, but it is another line: they are {number(apart, 2)} apart."
    )


def why_flat(scene: Scene[Settings], classifier: LinearClassifier, useful_C: float | None) -> str:
    """`useful_C` is the C above which there is a boundary, if there is one."""
    level, line = number(round(classifier.b, 9), 3), nouns(scene).line
    result = phrase(f"The optimum is $w = 0$: $f$ is # everywhere, and there is no {line}.", level)
    if useful_C is None:
        reason = f"The averages $c$ and $d$ are the same point, and no $C$ gives a {line}."
        return joined([result, reason], " ")
    reason = (
        "Under the plain norm, any $w$ costs more than the slack that it saves, "
        f"until $C$ passes {number(round_up(useful_C, 3), 3)}."
    )
    return joined([result, reason], " ")
