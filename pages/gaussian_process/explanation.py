"""Gaussian processes in words."""

import math
from collections.abc import Mapping

from figures.tex import maths
from figures.view import View
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number
from teaching.words.sums import printed_sum

_MODEL = r"""
    Suppose that the points come from an unknown curve $f$, and that each measurement adds some
    noise. Suppose also that the curve itself was drawn at random:
    $$
    f \sim \mathcal{GP}(0,\, a\,k), \qquad t_i = f(x_i) + \text{noise of variance } s^2.
    $$
    This is a Gaussian process. Any few values of $f$ have a joint normal distribution, with mean 0
    and covariance $a\,k(x, z)$. So where the kernel is large, two values rise and fall together.
    This belief, before any point is seen, is the prior.

    A covariance must be positive semidefinite. So the kernel must be that too, and not only after
    centring. The mean 0 also matters: with a kernel that fades, the curve returns to $t = 0$ far
    from the points.
    """
_POSTERIOR = r"""
    The belief after seeing the points is the posterior. It is normal too, and one linear system
    gives it. Write $K_{ij} = k(x_i, x_j)$ and $\Sigma = aK + s^2 I$. For a new point $z$, let $k_z$
    be the vector of the $k(x_i, z)$. Then
    $$
    \text{mean}(z) = a\,k_z^\top \Sigma^{-1} t, \qquad
    \text{variance}(z) = a\,k(z, z) - a^2\,k_z^\top \Sigma^{-1} k_z.
    $$
    The mean is a sum of votes $\beta_i k(x_i, z)$, with $\beta = a\,\Sigma^{-1} t$. The variance
    does not contain $t$. The 95% interval reaches two standard deviations of $f$ above and below
    the mean. A new measurement scatters more, because its variance also has $s^2$ in it.

    Each sample curve is the mean, plus the square root of the covariance times fixed random
    numbers. That is why it bends with the points and never jumps.
    """
_BASELINES = r"""
    You can reach the same mean with no probability at all. Ask for small squared errors and a small
    norm. This is kernel ridge regression:
    $$
    \min_f \; \sum_i (t_i - f(x_i))^2 + \lambda \|f\|^2, \qquad \lambda = s^2/a.
    $$
    SVR keeps the norm, adds a level $b$, and counts slack in place of squared errors. The
    comparison uses $\varepsilon = s$ and $C = a/s$, which measures errors in units of $s$. Every
    point has a vote in the mean. In SVR, only the support vectors do.
    """
_LIKELIHOOD = r"""
    How probable were these $t$, before we saw them? The answer is the marginal likelihood:
    $$
    \log p(t) = -\underbrace{\tfrac12 t^\top \Sigma^{-1} t}_{\text{misfit}}
    - \underbrace{\tfrac12 \log\det \Sigma}_{\text{complexity}} - \tfrac n2 \log 2\pi.
    $$
    The misfit is large if the points surprise the model. The complexity is large if the model could
    explain almost anything. Good settings keep both small.

    The rings on the likelihood map lie 1, 3, 10 and 30 below its highest value. There can be
    several peaks. So “Maximise the likelihood” first scans each parameter of the kernel, and then
    climbs. It chooses $a$ and $s^2$ as well.
    """
_REPAIR = r"""
    Here $K$ has negative eigenvalues, so it is no covariance. They were set to 0. Each $k_z$, and
    so $\beta$, keeps only its part along the eigenvectors of the positive ones.
    """


def _likelihood_sum(values: Mapping[str, float], count: int) -> str:
    terms = [-values["misfit"], -values["complexity"], -count * math.log(2 * math.pi) / 2]
    total = values["log_marginal_likelihood"]
    if (printed := printed_sum(terms, total, 4, usual=count)) is None:
        return tex_number(total)
    return maths(f"{' + '.join(printed.terms).replace('+ −', '− ')} = {printed.total}")


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [
        Passage("The prior", f"{_MODEL}Here $k(x, z) = {kernel_tex(scene.settings.kernel)}$."),
        Passage("The posterior", _POSTERIOR),
        Passage("Kernel ridge and SVR", _BASELINES),
        Passage("The marginal likelihood", _LIKELIHOOD),
    ]
    if view.status == "repaired":
        passages.append(Passage("The repair", _REPAIR))
    if "misfit" in view.values:
        values, count = view.values, len(scene.points)
        numbers = rf"""
            With $n = {count}$, $a = {tex_number(scene.settings.signal_variance)}$ and
            $s^2 = {tex_number(values["noise_variance"])}$,
            $$
            \log p(t) = {_likelihood_sum(values, count)}.
            $$
            Points drawn from this very model would have a misfit near $n/2 = {count / 2:g}$.
            """
        passages.append(Passage("With these points", numbers))
    return passages
