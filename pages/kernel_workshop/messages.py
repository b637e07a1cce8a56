"""What is said around the picture of the workshop."""

import numpy as np

from geometry.formula_kernel import Formula
from geometry.formulas.closure import follows_from_rules
from geometry.kernel_rules import Sum
from pages.kernel_workshop.layout import shows
from pages.kernel_workshop.model import Findings
from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene

_SHADED = {
    "similarity": "The function $k$ between a point $x$ and each other place",
    "distance": "The squared distance that $k$ gives between a point $x$ and each other place",
}
_BESIDE = {
    "eigenvalues": "the eigenvalues of the points’ Gram matrix",
    "matrix": "its value for each pair of points",
    "features": "its value for each pair of points, and their feature vectors",
    "profile": "its values along a line through $x$",
    "all": "its value for each pair of points, the Gram matrix’s eigenvalues, the feature vectors, "
    "and its values along a line through $x$",
}


def summary(scene: Scene[Settings]) -> str:
    return f"{_SHADED[scene.settings.show]}, beside {_BESIDE[scene.settings.beside]}."


def hint(scene: Scene[Settings]) -> str:
    """Empty where the lesson's own holds."""
    if not isinstance(scene.settings.kernel, Sum):
        return ""
    return (
        "Drag the green grip to move $x$. Then change the sum into a difference. Does a "
        "negative eigenvalue appear?"
    )


def message(scene: Scene[Settings], findings: Findings) -> str:
    kernel, transform = scene.settings.kernel, scene.settings.transform
    lengthless = np.sum(kernel.diagonal(scene.points) <= 0) if transform == "normalised" else 0
    if lengthless:
        verdict = "" if findings.verdict == "psd" else "Not a kernel. "
        return (
            f"{verdict}Normalising divides by the root of $k(x, x)$, which is not positive at "
            f"{lengthless} of the points. They are given the zero vector."
        )
    if not findings.sound and not findings.negatives:
        return "Not a kernel: $K$ has a negative eigenvalue, though here it is lost in rounding."
    repair = ""
    if findings.negatives and shows(scene, "features"):
        repair = " The features are a repair: each $λ < 0$ becomes 0."
    if findings.verdict == "indefinite":
        return (
            "Not a kernel: with the marked weights, $Σv_iφ(x_i)$ would have a negative squared "
            f"length. Centring does not cure it.{repair}"
        )
    if findings.verdict == "psd-after-centring":
        return (
            "$K$ has a negative eigenvalue, but the centred $HKH$ has none. That is enough for "
            f"an SVM, and not for a Gaussian process.{repair}"
        )
    is_typed_by_rules = isinstance(kernel, Formula) and follows_from_rules(kernel.reading.tree)
    if not (kernel.always_psd or is_typed_by_rules):
        return (
            "No eigenvalue is negative beyond rounding on these points. But that is no proof: "
            "other points may still give a negative one."
        )
    is_built = kernel.parts() or is_typed_by_rules
    origin = "By the rules for building kernels, this is" if is_built else "This is"
    dimensions = "1 dimension" if findings.rank == 1 else f"{findings.rank} dimensions"
    return (
        f"{origin} a kernel: no choice of points gives a negative eigenvalue. "
        f"Up to rounding, these points span {dimensions} of feature space."
    )
