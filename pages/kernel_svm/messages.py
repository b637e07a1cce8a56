"""What the line under the board says."""

from collections.abc import Mapping
from typing import Any

from figures.text import number
from geometry.kernels import Decaying, Polynomial
from geometry.polynomial_features import feature_names
from pages.kernel_svm.explicit import polynomial_of
from pages.kernel_svm.feature_panel import is_exact
from pages.kernel_svm.model import Solution
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.kernel_overlap import shared_spot
from teaching import penalty
from teaching.narrowness import narrowness_remark

_FEATURES_LISTED = 6


def remark(scene: Scene, solution: Solution, dimensions: int, values: Mapping[str, Any]) -> str:
    if solution.eigenvalues is not None:
        negative = solution.eigenvalues[solution.eigenvalues < 0]
        return (
            f"This is no true kernel here: centred, its Gram matrix has {len(negative)} "
            f"negative eigenvalue{'s' * (len(negative) > 1)}, down to {number(negative[-1], 3)}. "
            "As a repair they were set to 0, and "
            + ("the pictures show the repaired kernel." if solution.width else "then $w = 0$.")
        )
    if not solution.width:
        return (
            "There is no boundary: $w = 0$, and $f$ is the same everywhere. In this feature space "
            "even the reduced hulls share a point. Try another kernel, or a larger $C$."
        )
    if narrow := narrowness_remark(scene):
        return narrow
    if polynomial := polynomial_of(scene):
        features = _features(polynomial, values.get("explicit_difference"))
        if scene.settings["feature_space"] == "none" or is_exact(solution, dimensions):
            return features
        kept = _percentage(solution.kept[dimensions - 2])
        return f"{features} The picture is a shadow of them, with {kept} of their spread."
    if scene.settings["feature_space"] == "none":
        rings = " Only the ringed points have a part in $f$: the larger the ring, the larger $α$."
        curves = "The solid curve is $f = 0$, and the dashed ones are $f = ±1$."
        return curves + rings * ("support" not in scene.hidden)
    if is_exact(solution, dimensions):
        return (
            f"The training points span no more than {dimensions} dimensions of feature space, so "
            "the picture drops nothing."
        )
    return (
        "Feature space has too many dimensions to draw, so this is its shadow. It keeps each "
        f"point’s distance from the boundary, and {_percentage(solution.kept[dimensions - 2])} of "
        "the points’ spread."
    )


def why_unsolved(scene: Scene, solution: Solution) -> str:
    """Empty where the standard message says it all."""
    if solution.overflow:
        return solution.overflow
    points, labels = scene.points[solution.training], scene.labels[solution.training]
    if because_of_nu := penalty.why_no_boundary(scene, labels, solution.status):
        return because_of_nu
    if solution.status == "overlap" and shared_spot(points, labels):
        return (
            "Two points of different classes lie in one place, so no kernel can part them. "
            "Move one, or untick the hard margin."
        )
    if solution.status == "overlap":
        return (
            "No hyperplane separates the classes in this feature space: the marked point is a "
            "weighted average of each. Untick the hard margin, or try a richer kernel."
        )
    if solution.status != "failed":
        return ""
    if not penalty.sets_C(scene.settings):
        return "The reduced hulls are too close to tell apart in floating point. Try a larger $ν$."
    if scene.settings["C"] is None and isinstance(kernel_of(scene), Decaying):
        return (
            "This kernel separates any distinct points, but here the margin is too thin to be "
            "computed in floating point. Make the kernel narrower, or untick the hard margin."
        )
    return (
        "No answer passed its check: the problem is too nearly singular for floating point. "
        "Try a smaller $C$ or a lower degree."
    )


def _features(kernel: Polynomial, difference: float | None) -> str:
    names = feature_names(kernel, 2)
    listed = names if len(names) <= _FEATURES_LISTED else [*names[:3], "…", names[-1]]
    text = f"The {len(names)} features are $φ(x) = ({', '.join(listed)})$."
    if difference is None:
        return text + " The kernel gives their inner products without computing them."
    moved = f"an $f$ that rounding has moved by {number(difference, 1)}"
    verdict = "the same boundary" if difference < 1e-3 else moved
    return text + f" A linear SVM on them gives {verdict} (the triangles)."


def _percentage(share: float) -> str:
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"{share:.0%}"
