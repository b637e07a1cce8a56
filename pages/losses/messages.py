"""What is said under the pictures, and in their caption."""

from pages.losses.model import Solution
from pages.losses.settings import NAMES, Settings
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.results import Unsolved

_REMARKS = {
    "hinge": "Beyond its margin line a point costs nothing, so it does not pull. Only the ringed "
    "points do. They are the support vectors.",
    "squared-hinge": "Beyond its margin line a point costs nothing. Inside, the deeper it is, the "
    "harder it pulls, with no limit.",
    "logistic": "This curve is never flat, so every point pulls. The larger the ring, the harder "
    "the pull. This is logistic regression.",
    "squared": "This loss wants every point exactly on its margin line. A point beyond that line "
    "is right, but it still pays, and pulls the boundary towards itself.",
}


def summary(scene: Scene[Settings]) -> str:
    if scene.settings.compare:
        return (
            "Straight boundaries for the same points under several losses, beside the losses’ "
            "curves. The results are for the loss in the settings, unless they name another."
        )
    return "A straight boundary, beside the loss that each point pays for its place."


def remark(
    scene: Scene[Settings], solution: Solution, fit: LinearClassifier, perceptron_shown: bool
) -> str:
    if fit.flat:
        return (
            "There is no boundary. The pulls of the two classes cancel, so $w = 0$, and $f$ is "
            "the same everywhere. Move the two classes apart."
        )
    run = solution.perceptron
    if run is None:
        return _REMARKS[scene.settings.loss]
    passes = f"{run.passes:,} passes over the points"
    if not perceptron_shown:
        remarks = ["Each boundary is drawn in the same style as the curve of its loss."]
    elif run.stopped:
        remarks = [f"The perceptron stopped after {passes}, at the first line with no mistake."]
    else:
        remarks = [f"The perceptron had not stopped after {passes}. Its line is only its last try."]
    for name, other in solution.fits.items():
        if isinstance(other, Unsolved):
            remarks.append(f"The {NAMES[name]} answer did not pass its check, and is left out.")
        elif other.flat:
            remarks.append(f"The {NAMES[name]} loss has $w = 0$, and so no boundary.")
    return " ".join(remarks)
