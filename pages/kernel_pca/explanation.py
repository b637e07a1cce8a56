"""Kernel PCA in words."""

import numpy as np

from figures.view import View
from pages.kernel_pca.model import Analysis, kept, shown
from pages.kernel_pca.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number, tex_vector

REMEMBER = (
    "PCA finds the directions in which points spread most. It uses no labels.",
    "It needs only inner products, so the kernel trick works: the components come from the "
    "eigenvectors of the centred Gram matrix.",
    "A straight direction in feature space can have curved contours in the plane.",
)
READING = (
    Source(
        "scikit-learn: Kernel PCA",
        "https://scikit-learn.org/0.18/auto_examples/decomposition/plot_kernel_pca.html",
        "Two rings, in a few lines of Python.",
    ),
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [
        Passage(
            "The problem",
            rf"""
            $$
            \max_{{\|u\| = 1}} \; \sum_i \bigl\langle u,\, \varphi(x_i) - m \bigr\rangle^2, \qquad
            m = \frac1n \sum_i \varphi(x_i), \qquad k(x, z) = {kernel_tex(scene.settings.kernel)}
            $$
            Component 1 is the direction $u$ in feature space along which the points spread most.
            Each later one does the same at right angles to those before it. The places $x$ with one
            value of $\langle u, \varphi(x) - m \rangle$ lie on a hyperplane there, and on a curved
            contour here. Plain PCA is the case $\varphi(x) = x$: it only turns or mirrors
            the plane.
            """,
        ),
        Passage(
            "From directions to eigenvectors",
            r"""
            A part of $u$ at right angles to all the centred points would add length and no spread,
            so $u = \sum_i g_i (\varphi(x_i) - m)$. Their inner products are $\tilde K = HKH$, with
            $K_{ij} = k(x_i, x_j)$ and
            $H = I - \frac1n \mathbf 1 \mathbf 1^\top$, and the Lagrangian of the problem is
            $g^\top \tilde K^2 g - \lambda\,(g^\top \tilde K g - 1)$. It is stationary where
            $$
            \tilde K v = \lambda v, \qquad \|v\| = 1, \qquad g = v / \sqrt\lambda .
            $$
            Point $i$ lands at $\sqrt\lambda\, v_i$, and the variance along $u$ is $\lambda / n$.
            """,
        ),
        Passage(
            "A new point",
            r"""
            Any other place is centred with the mean of the training points, never with its own:
            $$
            \langle u, \varphi(x) - m \rangle = \sum_i g_i \Bigl(k(x_i, x) - \frac1n \sum_j
            k(x_i, x_j)\Bigr),
            $$
            since $\sum_i g_i = 0$. This function is what the contours show. $-u$ is as good as $u$,
            so its sign means nothing. The scene keeps the signs, so that no picture is mirrored.
            """,
        ),
    ]
    if view.status in ("solved", "repaired"):
        passages += _with_numbers(scene, view)
    return passages


def _with_numbers(scene: Scene[Settings], view: View) -> list[Passage]:
    analysis: Analysis = view.solution
    pca, plain = analysis
    count, size = kept(scene), len(scene.points)
    index = min(shown(scene), pca.rank - 1)
    value, positive = pca.eigenvalues[index], np.maximum(pca.eigenvalues, 0)
    farthest = int(np.argmax(np.abs(pca.projection[:, index])))
    lands = view.values["projection"][farthest, index]
    repair = " and after the repair" if pca.negatives else ""
    return [
        Passage(
            "With these points",
            rf"""
            $\tilde K$ is ${size} \times {size}$, and its rank, up to rounding{repair}, is
            {pca.rank}.
            Component {index + 1} has $\lambda = {tex_number(value)}$, so its variance is
            ${tex_number(value / size)}$. Farthest out along it is the point
            ${tex_vector(scene.points[farthest])}$, at
            $\sqrt{{{tex_number(value)}}} \cdot ({tex_number(lands / np.sqrt(value))}) =
            {tex_number(lands)}$.

            The positive eigenvalues sum to ${tex_number(positive.sum())}$. Those not kept sum to
            ${tex_number(positive[count:].sum())}$, which is the sum of the squared distances, in
            feature space, from the points to their projections. Plain PCA's eigenvalues are
            ${tex_vector(plain.eigenvalues[:2])}$, and it has no more.
            """,
        )
    ]
