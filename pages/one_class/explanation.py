"""The smallest ball in words, and with the scene's own numbers."""

import numpy as np

from figures.view import View
from pages.one_class.model import Region
from pages.one_class.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number, tex_sum, tex_vector

_PROBLEM = Passage(
    "The smallest ball",
    r"""
    We have $n$ points of one class, and want a small region that holds most of them. Take a ball
    with centre $c$ and radius $R$. A point may stay outside, for a slack $\xi_i$:
    $$
    \min_{c,\, R,\, \xi} \; R^2 + \mu \sum_i \xi_i \quad \text{subject to} \quad
    \|\varphi(x_i) - c\|^2 \le R^2 + \xi_i, \quad \xi_i \ge 0, \qquad
    \mu = \frac{1}{\max(1, \nu n)}.
    $$
    With the linear kernel, $\varphi(x) = x$, and the ball is a circle in the plane. With another
    kernel it is a ball in feature space. This method is called *support vector data description*.
    The decision function is $f(x) = R^2 - \|\varphi(x) - c\|^2$, which is positive inside.
    """,
)
_DUAL = Passage(
    "The centre is a weighted average",
    r"""
    Give each point's constraint a Lagrange multiplier $u_i \ge 0$, and collect the terms:
    $$
    L = R^2 \Bigl(1 - \sum_i u_i\Bigr) + \sum_i (\mu - u_i)\, \xi_i
    + \sum_i u_i \|\varphi(x_i) - c\|^2 .
    $$
    $L$ has a minimum only if the $u_i$ sum to 1, and none is above $\mu$. The best centre is then
    $c = \sum_i u_i \varphi(x_i)$, a point of the reduced hull. What is left needs only the kernel:
    $$
    \max_u \; \sum_i u_i\, k(x_i, x_i) - \sum_{i, j} u_i u_j\, k(x_i, x_j), \qquad
    \sum_i u_i = 1, \quad 0 \le u_i \le \mu .
    $$
    """,
)
_NU = Passage(
    "What ν promises",
    r"""
    By the KKT conditions, a point inside has the weight $u_i = 0$, and a point outside has the
    full weight $\mu$. The weights sum to 1. So at most $\nu n$ points are outside, and
    at least $\nu n$ are support vectors. If $\nu n$ is 1 or less, the ball holds every point.
    """,
)
_ORIGIN = Passage(
    "The nearest point to the origin",
    r"""
    For the rbf kernel, $k(x, x) = 1$. Every $\varphi(x)$ has length 1, so all points lie on a
    sphere around the origin. The first sum of the dual is then 1, whatever the weights are. The
    second is $\|c\|^2$. So $c$ is the point of the reduced hull that is nearest to the origin.

    A ball cuts a sphere where a hyperplane does, and indeed
    $$
    f(z) = \sum_i 2 u_i\, k(x_i, z) + b, \qquad b = R^2 - 1 - \|c\|^2 .
    $$
    This hyperplane separates the points from the origin, with a soft margin. That is the *one-class
    SVM*. In scikit-learn's `OneClassSVM`, the multipliers are $\nu n\, u_i$, and the decision
    function is $\nu n / 2$ times this $f$. If $k(x, x)$ is not constant, as with the linear kernel,
    the ball and the hyperplane are two different methods.
    """,
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [_PROBLEM, _DUAL, _NU]
    if "weights" in view.values and view.values["radius"] > 0:
        passages.append(_with_numbers(scene, view, view.solution))
    return [*passages, _ORIGIN]


def _with_numbers(scene: Scene[Settings], view: View, region: Region) -> Passage:
    ball, count, nu = region.ball, len(scene.points), scene.settings.nu
    farthest = int(np.argmin(ball.decision))
    slack = np.maximum(-ball.decision, 0).sum()
    lowest, squared = ball.decision[farthest], ball.radius_squared
    if "centre" in view.values:
        centre = rf"""The centre is
        $$
        c = {tex_sum(ball.weights, scene.points, most=3)} = {tex_vector(view.values["centre"])}.
        $$"""
    else:
        centre = rf"The kernel is $k(x, z) = {kernel_tex(region.kernel)}$."
    return Passage(
        "With these points",
        rf"""
        Here $\nu n = {tex_number(nu)} \cdot {count} = {tex_number(nu * count)}$, so no weight is
        above $\mu = {tex_number(ball.mu)}$. Support vectors: {np.count_nonzero(ball.weights):,}.
        Points outside: {np.sum(ball.decision < 0):,}. {centre}
        In feature space, no point is farther from the centre than the one at
        ${tex_vector(scene.points[farthest])}$. There,
        $f = {tex_number(squared)} - {tex_number(squared - lowest)} = {tex_number(lowest)}$. The
        objective is
        $$
        R^2 + \mu \sum_i \xi_i = {tex_number(squared)} + {tex_number(ball.mu)} \cdot
        {tex_number(slack)} = {tex_number(ball.certificate.primal)}.
        $$
        The dual's value is ${tex_number(ball.certificate.dual)}$, so no ball does better.
        """,
    )
