"""Function space in words."""

import numpy as np

from figures.view import View
from pages.function_space.function import probe
from pages.function_space.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number

REMEMBER = (
    "The Moore–Aronszajn construction: a kernel’s bumps, their sums and the limits of those are a "
    "feature space for it.",
    "There, the value $f(x)$ is an inner product with the bump at $x$. That is its Riesz "
    "representation.",
    "The representer theorem: the best function needs only the bumps at the training points.",
)
READING = (
    Source(
        "Math-CS Compass: reproducing kernel Hilbert spaces",
        "https://math-cs-compass.com/Mathematics/Calculus/rkhs.html",
        "The same ideas, stated as theorems.",
    ),
)
_LOSSES = {
    "squared": (
        "(t_i - f(x_i))^2",
        r"""This is kernel ridge regression: $g = (K + \lambda I)^{-1} t$. Each weight is its
        point's residual divided by $\lambda$, and $f$ is the mean of a Gaussian process with noise
        variance $\lambda$.""",
    ),
    "hinge": (
        r"\max(0,\, 1 - y_i f(x_i))",
        r"""The class $y_i$ is the sign of $t_i$, and $+1$ at 0. This is the support vector machine
        with $b = 0$ and $C = 1/(2\lambda)$. Beyond the margin the hinge is flat, so a point there
        has $g_i = 0$ and no bump.""",
    ),
    "logistic": (
        r"\log(1 + e^{-y_i f(x_i)})",
        r"""The class $y_i$ is the sign of $t_i$, and $+1$ at 0. This is kernel logistic regression:
        $1/(1 + e^{-f(x)})$ estimates the probability of class $+1$. The loss is nowhere flat, so
        every point keeps a bump, however small.""",
    ),
}


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    values = view.values
    kernel = kernel_tex(scene.settings.kernel)
    term, remark = _LOSSES[scene.settings.loss]
    space = rf"""
        Give each $x$ a whole function as its feature vector: the bump
        $\varphi(x) = k(x, \cdot)$, where $k(x, z) = {kernel}$. Bumps can be
        added and scaled like arrows. Declare that
        $\langle k(x, \cdot), k(z, \cdot) \rangle = k(x, z)$, and every sum of them has a length:
        $$
        f = \sum_i g_i\, k(x_i, \cdot), \qquad
        \|f\|^2 = \sum_{{i,j}} g_i g_j\, k(x_i, x_j) = g^\top K g .
        $$
        These sums and their limits are the kernel's *reproducing kernel Hilbert space*. The
        *Moore–Aronszajn theorem* says that this works for every kernel, and that no other space
        of functions has the same kernel. A grip sits at the
        height $g_i\, k(x_i, x_i)$ of its bump."""
    reproducing = r"""
        Take the inner product of $f$ with one more bump, and out comes a value of $f$:
        $$
        \langle f, k(x, \cdot) \rangle = \sum_i g_i\, k(x_i, x) = f(x).
        $$
        This is the *reproducing property*. The *Riesz representation theorem* says that every
        continuous linear map from such a space to numbers is the inner product with one vector.
        For the map “evaluate at $x$”, that vector is the bump at $x$. The picture with the half
        circle is the plane through these two vectors, with their true lengths and angle. An inner
        product is at most the product of the lengths, so
        $|f(x)| \le \|f\| \sqrt{k(x, x)}$: these are the dashed bounds. They are
        reached only when $f$ is a multiple of the bump at $x$."""
    representer = r"""
        Any function in the space is $f + h$, with $f$ a sum of the points' bumps and $h$
        orthogonal to all of them. By the reproducing property,
        $h(x_i) = \langle h, k(x_i, \cdot) \rangle = 0$, so no loss can see $h$. But the norm does:
        $\|f + h\|^2 = \|f\|^2 + \|h\|^2$. So for $\lambda > 0$ the optimum has $h = 0$, and a
        search among all functions comes down to $n$ weights.

        The $h$ on the board is what is left of the bump at $z$ after its projection on the
        points' bumps, $k(z, \cdot) - k(z, X) K^+ k(X, \cdot)$, scaled so that the slider is
        $\pm\|h\|$. Here $X$ stands for all the points, and $K^+$ is the pseudo-inverse of their
        Gram matrix. If the points' bumps span the whole space, as a few do for a polynomial kernel,
        nothing is left."""
    if values:
        whole = "f + h" if values["whole_norm"] != values["norm"] else "f"
        space += rf" Here $\|f\| = {tex_number(values['norm'])}$."
        reproducing += (
            rf" At $x = {tex_number(probe(scene))}$ the value of ${whole}$ is"
            rf" ${tex_number(values['value'])}$, and the bound is ${tex_number(values['bound'])}$."
        )
        if whole != "f":
            representer += (
                rf" Here the loss is ${tex_number(values['loss'])}$ with or without $h$, and"
                rf" ${tex_number(values['norm'])}^2 + {tex_number(abs(scene.settings.amount))}^2"
                rf" = {tex_number(values['whole_norm'])}^2$."
            )
    problem = rf"""
        $$
        \min_f \; \sum_i {term} + \lambda \|f\|^2
        $$
        The loss asks $f$ to fit, and the norm asks it to stay small and smooth. Their sum is the
        *objective*. {remark}"""
    if "optimum" in values:
        problem += (
            rf" With $\lambda = {tex_number(scene.settings.lambda_)}$ the optimum is"
            rf" ${tex_number(values['optimum'])}$, and it uses"
            rf" {np.count_nonzero(values['best_heights'])} of the {len(scene.points)} bumps."
        )
    return [
        Passage("A function is a vector: Moore–Aronszajn", space),
        Passage("A value is an inner product: Riesz", reproducing),
        Passage("The regularised problem", problem),
        Passage("The representer theorem", representer),
    ]
