"""Gaussian processes in words."""

import math

from figures.view import View
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from teaching.kernel_words import kernel_tex
from teaching.lesson import Passage
from teaching.prose import tex_number

_MODEL = r"""
    $$
    f \sim \mathcal{GP}(0,\, a\,k), \qquad t_i = f(x_i) + \text{noise of variance } s^2
    $$
    Before any point is seen, the values of $f$ are jointly normal, with mean 0 and covariance
    $a\,k(x, z)$. So the kernel must be positive semidefinite itself, not only after centring.
    The mean 0 matters too: under a kernel that decays, the curve returns to $t = 0$ far from the
    points.
    """
_POSTERIOR = r"""
    Conditioning a normal distribution takes one linear system. With $K_{ij} = k(x_i, x_j)$,
    $\Sigma = aK + s^2 I$, and $k_x$ the vector of the $k(x_i, x)$,
    $$
    \text{mean}(x) = a\,k_x^\top \Sigma^{-1} t, \qquad
    \text{variance}(x) = a\,k(x, x) - a^2\,k_x^\top \Sigma^{-1} k_x.
    $$
    The variance does not contain $t$. The band is two deviations of $f$ on each side; a new
    measurement would scatter by $s^2$ more. Each sample is the mean plus the square root of the
    covariance times fixed normal numbers, which is why it bends with the points and never jumps.
    """
_BASELINES = r"""
    The mean is also the answer to kernel ridge regression,
    $$
    \min_f \; \sum_i (t_i - f(x_i))^2 + \lambda \|f\|^2, \qquad \lambda = s^2/a.
    $$
    SVR keeps the norm, adds a level $b$, and replaces the squared error by the distance beyond a
    tube. It is overlaid with $\varepsilon = s$ and $C = a/s$, which measures errors in units of
    $s$. Every point has a weight in the mean, but in SVR only the support vectors do.
    """
_LIKELIHOOD = r"""
    How probable were these $t$, before they were seen?
    $$
    \log p(t) = -\underbrace{\tfrac12 t^\top \Sigma^{-1} t}_{\text{misfit}}
    - \underbrace{\tfrac12 \log\det \Sigma}_{\text{complexity}} - \tfrac n2 \log 2\pi
    $$
    A model that could explain anything pays for it in the determinant. The map's contours lie 1, 3,
    10 and 30 below its highest value. There can be several peaks, so the button scans each of the
    kernel's parameters before it climbs, and chooses $a$ and $s^2$ as well.
    """


def explain(scene: Scene, view: View) -> list[Passage]:
    passages = [
        Passage("The model", f"{_MODEL}Here $k(x, z) = {kernel_tex(kernel_of(scene))}$."),
        Passage("The posterior", _POSTERIOR),
        Passage("Kernel ridge and SVR", _BASELINES),
        Passage("The marginal likelihood", _LIKELIHOOD),
    ]
    if "misfit" in view.values:
        values, count = view.values, len(scene.points)
        numbers = rf"""
            With $n = {count}$, $a = {tex_number(scene.settings["signal_variance"])}$ and
            $s^2 = {tex_number(values["noise_variance"])}$,
            $$
            \log p(t) = -{tex_number(values["misfit"])} - ({tex_number(values["complexity"])})
            - {tex_number(count * math.log(2 * math.pi) / 2)}
            = {tex_number(values["log_marginal_likelihood"])}.
            $$
            Points drawn from this very model would have a misfit near $n/2 = {count / 2:g}$.
            """
        passages.append(Passage("With these points", numbers))
    return passages
