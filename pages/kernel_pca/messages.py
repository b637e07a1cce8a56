"""What is said about the picture: above it, under it and in its caption."""

from collections.abc import Mapping

from figures.text import number
from geometry.components import Components
from pages.kernel_pca.settings import Beside

# Eigenvalues closer than this share of the larger leave their two components barely determined.
_NEARLY_EQUAL = 0.02
# By what stands beside the plane.
SUMMARIES: Mapping[Beside, str] = {
    "coordinates": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the points in their new coordinates.",
    "eigenvalues": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the eigenvalues.",
    "projection": "One principal component in a kernel’s feature space, as contours over the "
    "plane, beside the new coordinates and the eigenvalues of kernel PCA and of plain PCA.",
    "components": "Principal components in a kernel’s feature space, each as contours over the "
    "plane.",
}
HINTS: Mapping[Beside, str] = {
    "eigenvalues": "Each bar is the spread along one component. Click a dark bar to see that "
    "component, or change the kernel.",
    "projection": "Plain PCA can only turn or mirror the plane. Change the kernel, and compare the "
    "two sets of new coordinates.",
    "components": "Each small picture is one component, under its eigenvalue. Drag a point, or "
    "change the kernel.",
}


def remark(pca: Components, index: int) -> str:
    values = pca.eigenvalues
    if pca.negatives:
        return (
            f"This kernel is indefinite here: the lowest eigenvalue of $HKH$ is "
            f"{number(values[-1], 3)}. As a repair, each negative eigenvalue counts as 0."
        )
    if index >= pca.rank:
        return (
            f"Component {index + 1} is empty: up to rounding, the points have no spread left after "
            f"component {pca.rank}."
        )
    for other in (index + 1, index - 1):
        near = 0 <= other < pca.rank and abs(values[other] / values[index] - 1) < _NEARLY_EQUAL
        if near:
            first, second = sorted([index + 1, other + 1])
            return (
                f"$λ_{{{first}}}$ and $λ_{{{second}}}$ are nearly equal, so any mixture of their "
                "components is nearly as good. A small change can turn one into the other."
            )
    return (
        f"All places on one contour have the same component {index + 1}. The labels only colour "
        "the points: PCA never sees them."
    )
