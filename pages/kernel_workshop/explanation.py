"""The workshop in words."""

from contextlib import suppress

import numpy as np

from figures.view import View
from geometry.feature_kernels import RBFSeries
from geometry.kernel_base import KernelOverflow
from geometry.kernels import Kernel
from pages.kernel_workshop.model import PICTURED_ROWS
from pages.kernel_workshop.motions import shifted, turned
from pages.kernel_workshop.panels import MATRIX_NAMES
from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number

REMEMBER = (
    "Mercer’s theorem: a symmetric function is a kernel exactly if none of its Gram matrices has "
    "a negative eigenvalue.",
    "Sums, products and positive multiples of kernels are kernels. A difference need not be one.",
    "The rbf kernel ignores shifts and rotations of the data. The polynomial kernel ignores "
    "rotations about the origin, but not shifts.",
)
READING = (
    Source(
        "Fundamentals of Machine Learning, lecture 4",
        "https://surnamnarendra.github.io/Fundamentals-of-Machine-Learning/lecture_4.html",
        "Mercer’s condition, and the rules for building kernels.",
    ),
)
_REASONS = {
    "sum": ("k_1 + k_2", "List the features of both, one after the other."),
    "multiple": (r"a\,k,\ a \ge 0", r"Stretch every feature by $\sqrt a$."),
    "product": ("k_1 k_2", "Multiply each feature of one by each feature of the other (Schur)."),
    "power": ("k^d", "It is a product of $d$ copies."),
    "plus-constant": (r"k + c,\ c \ge 0", r"Add one feature that is always $\sqrt c$."),
    "one-feature": ("f(x) f(z)", "Its only feature is $f$, whatever function that is."),
    "polynomial-of": (r"\sum_j a_j k^j,\ a_j \ge 0", "It is made of powers, multiples and sums."),
    "weighted": ("f(x)\\,k(x, z)\\,f(z)", "Stretch the feature vector of $x$ by $f(x)$."),
    "rbf-series": (r"\lim_j k_j", r"A limit of numbers $v^\top K_j v \ge 0$ is not negative."),
    "exp": (r"\exp k", r"It is the limit of the polynomials $\sum_j k^j / j!$."),
}


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    kernel = scene.settings.kernel
    passages = [
        Passage(
            "Mercer’s theorem",
            rf"""
            $$
            k(x, z) = {kernel_tex(kernel)}
            $$
            Is this an inner product $\langle \varphi(x), \varphi(z) \rangle$ of some feature
            vectors? If it is, then for any points and any weights $v$, the *Gram matrix*
            $K_{{ij}} = k(x_i, x_j)$ has
            $$
            v^\top K v = \Bigl\| \sum_i v_i\, \varphi(x_i) \Bigr\|^2 \ge 0 .
            $$
            Such a matrix is *positive semidefinite*: it has no negative eigenvalue. *Mercer's
            theorem* says that the reverse holds too: if $k$ is symmetric and every Gram matrix
            of it is positive semidefinite, then a feature map exists.

            The shading of the plane holds $x$ still and lets $z$ roam. The matrix has a row and a
            column for each point, class by class. In both, purple is positive and orange is
            negative. *Beside it*, under More settings, chooses the pictures beside the plane.
            """,
        ),
    ]
    if "eigenvalues" in view.values:
        passages.append(_with_numbers(scene, view))
    return [
        *passages,
        _motions(scene, kernel),
        _rules(kernel),
        _series(kernel, view),
        Passage(
            "From K alone",
            r"""
            Geometry in feature space needs no features. Multiplying out gives every distance:
            $$
            \|\varphi(x) - \varphi(z)\|^2 = k(x, x) - 2k(x, z) + k(z, z).
            $$
            *Centring* subtracts the mean feature vector. It turns $K$ into $HKH$, with
            $H = I - \tfrac1n \mathbf{1}\mathbf{1}^\top$, and $k$ into $k_c$, and it changes no
            distance. *Normalising* scales each feature vector to length 1, which leaves the cosine
            $k_n(x, z) = k(x, z) / \sqrt{k(x, x)\,k(z, z)}$, with the matrix $K_n$.

            An SVM only ever uses weights that sum to 0, and on those $K$ and $HKH$ agree. So for
            an SVM it is enough that $HKH$ has no negative eigenvalue, as with $x \cdot z - 1$.
            """,
        ),
    ]


def _with_numbers(scene: Scene[Settings], view: View) -> Passage:
    eigenvalues, rank = view.values["eigenvalues"], view.values["rank"]
    name = MATRIX_NAMES[scene.settings.transform]
    text = rf"""
        Write ${name} = U \Lambda U^\top$. Here the eigenvalues run from
        ${tex_number(eigenvalues[0])}$ down to ${tex_number(eigenvalues[-1])}$, with {rank} of the
        {len(eigenvalues)} above 0."""
    if "witness" not in view.values:
        return Passage(
            "With these points",
            rf"""{text} None is negative, so $\Lambda$ has a square root, and row $i$ of
        $U \Lambda^{{1/2}}$ is a feature vector for point $i$: the inner products of these rows
        are the entries of ${name}$. The picture of the features shows their first two
        coordinates, and the shadow of $\varphi(x)$ on the same two axes.
        """,
        )
    witness = view.values["witness"]
    terms = np.sum(eigenvalues < 0)
    return Passage(
        "With these points",
        rf"""{text} The eigenvector $v$ of the lowest is the *witness*:
        $$
        v^\top {name}\, v = {tex_number(eigenvalues[-1])} < 0 .
        $$
        Its largest weight, ${tex_number(witness[np.argmax(np.abs(witness))], 2)}$, has the largest
        mark. No vector has a negative squared length, so no feature vectors have this matrix.
        The usual *repair* sets the negative eigenvalues to 0 (here {terms} of them), which gives
        the positive semidefinite matrix nearest in the sum of squared entries. The picture of the
        features belongs to that matrix.
        """,
    )


def _motions(scene: Scene[Settings], kernel: Kernel) -> Passage:
    text = r"""
        The rbf depends only on $\|x - z\|$, so it is the same after all points are shifted or
        turned together. The polynomial kernel depends on $x \cdot z$, which a turn about the origin
        keeps, and a shift does not."""
    points = scene.points[:PICTURED_ROWS]
    if len(points):
        with suppress(KernelOverflow):
            gram = kernel(points)
            largest = np.abs(gram).max() or 1
            changes = [np.abs(kernel(move(points)) - gram).max() for move in (shifted, turned)]
            if np.isnan(changes).any():
                return Passage("Shifts and rotations", text)
            by_shift, by_turn = (tex_number(round(change / largest, 6)) for change in changes)
            text += rf""" With your kernel and {len(points)} of your points, a shift to the
        right by their spread changes an entry of $K$ by up to ${by_shift}$ times its largest entry.
        For a quarter turn, that number is ${by_turn}$."""
    return Passage("Shifts and rotations", text)


def _rules(kernel: Kernel) -> Passage:
    used = {part.name for part in kernel.walk()}
    rows = "\n".join(
        f"| ${rule}$ | {reason} | {'in use' if name in used else ''} |"
        for name, (rule, reason) in _REASONS.items()
    )
    return Passage(
        "Ten ways to make a kernel",
        "One set of points can refute a kernel, but never prove it. These rules can, since each "
        "makes a kernel out of kernels.\n\n"
        f"| Rule | Why it holds | Here |\n|---|---|---|\n{rows}\n\n"
        "Subtraction is not among them: $k_1 - k_2$ can give even $k(x, x) < 0$. The sigmoid, and "
        "a linear or polynomial kernel with $c < 0$, come with no guarantee either. In the other "
        "lessons, choose *from the workshop* in the kernel menu to use what you have built.",
    )


def _series(kernel: Kernel, view: View) -> Passage:
    text = r"""
        Multiply out $\|x - z\|^2$, and with $f(x) = \exp(-\gamma \|x\|^2)$,
        $$
        \exp(-\gamma \|x - z\|^2) = f(x) \sum_{j=0}^{\infty} \frac{(2\gamma\, x \cdot z)^j}{j!}
        \, f(z).
        $$
        Each partial sum is a polynomial of the linear kernel, weighted by $f$, so the rbf is a
        limit of kernels. Each degree brings new features, and there is no last degree."""
    if isinstance(kernel, RBFSeries) and "series_gap" in view.values:
        text += rf""" Up to degree
        {kernel.degree} there are {(kernel.degree + 1) * (kernel.degree + 2) // 2}, and on these
        points the sum is within ${tex_number(view.values["series_gap"], 2)}$ of the rbf. It gets
        there last for points far from the origin."""
    return Passage("Why the rbf is a kernel", text)
