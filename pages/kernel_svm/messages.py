"""What is said about the picture: above it, under it and in its caption."""

from collections.abc import Sequence

from figures import roles
from figures.marks import Mark, Path
from figures.text import number
from figures.view import AnyPanel
from geometry.kernels import RBF, Decaying, Polynomial
from pages.kernel_svm.feature_panel import is_exact, share_shown
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.solution import Solution
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.kernel_overlap import shared_spot
from teaching import penalty
from teaching.marks.jumps import JUMP
from teaching.words.far_boundary import far_boundary_remark
from teaching.words.kernel_words import features_maths
from teaching.words.narrowness import narrowness_remark
from teaching.words.withholding import why_withheld

_FEATURES_LISTED = 6


def hint(scene: Scene[Settings], solution: Solution) -> str:
    """Empty for the lesson's own."""
    if solution.progress is not None:
        return "Wait for the boundary. If you change anything, training starts again."
    if solution.width is None:
        return ""
    change = "Change $γ$" if isinstance(scene.settings.kernel, RBF) else "Choose another kernel"
    seen = "the support vectors vote" if solution.printable else "its class"
    advice = f"{change}, or drag the “?” to see {seen}."
    if scene.settings.feature_space == "none":
        return advice
    return f"Both pictures show one SVM. In feature space, its boundary is flat. {advice}"


def summary(scene: Scene[Settings], solution: Solution) -> str:
    if not solution.width:
        return "A kernel SVM without a boundary: $f$ is the same everywhere."
    machine = "A kernel SVM"
    if not solution.training.all():
        machine += ", trained without every third point of each class"
    if scene.settings.feature_space == "none":
        return f"{machine}. Its boundary is where $f = 0$."
    return f"{machine}. Its boundary, where $f = 0$, is flat in the kernel’s feature space."


def withheld(scene: Scene[Settings], solution: Solution) -> str:
    kernel = scene.settings.kernel
    weight = max(1, scene.settings.positive_weight)
    # Only a C that was set stays the same when the points are standardised.
    C = solution.C if scene.settings.sets_C else None
    return why_withheld("$α$ and $b$", scene, C, lambda points: weight * kernel.magnitude(points))


def remark(
    scene: Scene[Settings],
    solution: Solution,
    explicit_difference: float | None,
    marks: Sequence[Mark],
    panels: Sequence[AnyPanel],
) -> str:
    """`marks` are those of f in the plane."""
    dimensions = scene.settings.dimensions
    if solution.eigenvalues is not None:
        negative = solution.eigenvalues[solution.eigenvalues < 0]
        outcome = "the SVM uses the repaired kernel" if solution.width else "then $w = 0$"
        return phrase(
            "This is no true kernel here: centred, its Gram matrix has negative eigenvalues "
            f"(# of them, down to #). As a repair they were set to 0, and {outcome}.",
            len(negative),
            number(negative[-1], 3),
        )
    if not solution.width:
        return (
            "There is no boundary: $w = 0$, and $f$ is the same everywhere. In this feature space "
            f"even the reduced hulls share a point, whatever $C$ is. {_rbf_advice(scene, solution)}"
        ).strip()
    if far := far_boundary_remark(panels):
        return far
    if narrow := narrowness_remark(scene):
        return narrow
    if polynomial := scene.settings.polynomial:
        features = _features(scene, polynomial, explicit_difference)
        if scene.settings.feature_space == "none":
            return features
        share = share_shown(scene, solution, dimensions)
        shadow = f"The picture is a shadow of them, with {_percentage(share)} of their spread."
        return features if is_exact(share) else f"{features} {shadow}"
    if scene.settings.feature_space == "none":
        return _about_the_plane(scene, marks)
    if is_exact(share := share_shown(scene, solution, dimensions)):
        return (
            f"The training points span no more than {dimensions} dimensions of feature space, so "
            "the picture has every direction in which they differ."
        )
    return (
        "Feature space has too many dimensions to draw, so this is its shadow. It keeps each "
        f"point’s distance from the boundary, and {_percentage(share)} of the points’ spread."
    )


def training_under_way(scene: Scene[Settings], solution: Solution) -> str:
    """A kernel that is too narrow trains slowest, so that is said before the wait."""
    faint = " The faint marks are of the last answer." if solution.earlier else ""
    count = int(solution.training.sum())
    return f"Training on {count:,} points takes a while.{faint} {narrowness_remark(scene)}".strip()


def _about_the_plane(scene: Scene[Settings], marks: Sequence[Mark]) -> str:
    drawn = {mark.role.name for mark in marks if isinstance(mark, Path)} - set(scene.hidden)
    sentences = []
    if roles.BOUNDARY.name in drawn and scene.on_a_line:
        sentences.append("The class changes where $f$ crosses the axis.")
    elif roles.BOUNDARY.name in drawn:
        sentences.append("On a solid line $f = 0$.")
    if JUMP.name in drawn:
        sentences.append("At a dotted line $f$ jumps across 0.")
    if roles.MARGIN.name in drawn:
        follows = sentences and not scene.on_a_line
        sentences.append("On a dashed one $f = ±1$." if follows else "Dashes mark $f = ±1$.")
    if roles.SUPPORT.name not in scene.hidden:
        sentences.append("Only the ringed points vote: the larger the ring, the larger $α$.")
    return " ".join(sentences)


def why_unsolved(scene: Scene[Settings], solution: Solution) -> str:
    """Empty where the standard message says it all."""
    if solution.cause:
        return solution.cause
    points, labels = scene.points[solution.training], scene.labels[solution.training]
    if because_of_nu := penalty.why_no_boundary(
        scene, labels, solution.status, solution.working_nu
    ):
        return because_of_nu
    if solution.status == "overlap" and shared_spot(points, labels):
        return (
            "Two points of different classes lie in one place, so no kernel can separate them. "
            "Move one, or untick the hard margin."
        )
    if solution.status == "overlap":
        is_marked = scene.settings.feature_space != "none" and solution.weights is not None
        which = "the marked" if is_marked else "one"
        return (
            f"No hyperplane separates the classes in this feature space: {which} point is a "
            "weighted average of each. Untick the hard margin to allow mistakes. "
            + _rbf_advice(scene, solution)
        ).strip()
    if solution.status != "failed":
        return ""
    if not scene.settings.sets_C:
        return "At this $ν$ the reduced hulls are too close to tell apart in floating point."
    if scene.settings.C is None and isinstance(scene.settings.kernel, Decaying):
        return (
            "This kernel separates any distinct points, but here the margin is too thin to be "
            "computed in floating point. Make the kernel narrower, or untick the hard margin."
        )
    easier = "A soft margin" if scene.settings.C is None else "A smaller $C$"
    return (
        "No answer passed its check: the problem needs more digits than floating point has. "
        f"{easier} needs fewer."
    )


def _rbf_advice(scene: Scene[Settings], solution: Solution) -> str:
    """Empty if a kernel that fades is in use already, or could do no better."""
    points, labels = scene.points[solution.training], scene.labels[solution.training]
    if isinstance(scene.settings.kernel, Decaying) or shared_spot(points, labels):
        return ""
    return "A narrow enough rbf kernel separates these points."


def _features(scene: Scene[Settings], kernel: Polynomial, difference: float | None) -> str:
    names = features_maths(kernel, scene.dimension)
    listed = names if len(names) <= _FEATURES_LISTED else [*names[:3], "…", names[-1]]
    text = f"The {len(names)} features are $φ(x) = ({', '.join(listed)})$."
    if len(names) == 1:
        text = f"The one feature is $φ(x) = {names[0]}$."
    if difference is None:
        return (
            text
            if len(names) == 1
            else text + " The kernel gives their inner products without computing them."
        )
    moved = f"an $f$ that rounding has moved by {number(difference, 1)}"
    verdict = "the same boundary" if difference < 1e-3 else moved
    them, drawn = "it" if len(names) == 1 else "them", "curve" if scene.on_a_line else "line"
    return text + f" A linear SVM on {them} gives {verdict} (the wide {drawn})."


def _percentage(share: float) -> str:
    if share < 0.01:
        return "under 1%"
    if share > 0.99:
        return "over 99%"
    return f"{share:.0%}"
