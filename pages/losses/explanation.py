"""Losses in words, and with the scene's own numbers."""

import numpy as np

from figures.view import View
from pages.losses.model import count_pulling
from pages.losses.settings import NAMES, Settings
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.words.prose import tex_number, tex_sum, tex_vector

# {m} stands for a point's y f(x).
_FORMULAS = {
    "hinge": r"\max(0,\, 1 - {m})",
    "squared-hinge": r"\max(0,\, 1 - {m})^2",
    "logistic": r"\log(1 + e^{{-{m}}})",
    "squared": r"(1 - {m})^2",
}
_PROBLEM = Passage(
    "One problem, four losses",
    r"""
    How well is a point placed? Multiply $f(x) = w \cdot x + b$ by the point's label, $y = \pm 1$.
    The result $m = y f(x)$ is positive on the point's own side of the boundary, and 1 on its
    margin line. A *loss* $\ell(m)$ says what that place costs. We look for
    $$
    \min_{w,\, b} \; \tfrac12 \|w\|^2 + C \sum_i \ell\bigl(y_i f(x_i)\bigr).
    $$
    The first term asks for a wide margin. It is called the *regulariser*. The penalty $C$ says how
    much the losses count against it.

    We would like to count mistakes: that is the *0–1 loss*. But its curve is a step, with no slope
    to follow, and a problem with it can have many local minima. The four losses here are *convex*:
    they only bend upwards. So every local minimum is the best one.
    """,
)
_PULLS = Passage(
    "Why only the hinges have support vectors",
    r"""
    At the minimum, the derivatives by $w$ and by $b$ are 0. That gives
    $$
    w = \sum_i \alpha_i y_i x_i, \qquad \sum_i \alpha_i y_i = 0, \qquad
    \alpha_i = -C\, \ell'(m_i).
    $$
    So a point's *pull* $\alpha_i$ is $C$ times the steepness of the curve under it.

    | loss | $\ell(m)$ | pull $\alpha$ | the method's name |
    |---|---|---|---|
    | hinge | $\max(0, 1 - m)$ | $C$ if $m < 1$, and 0 if $m > 1$ | the soft-margin SVM |
    | squared hinge | $\max(0, 1 - m)^2$ | $2C \max(0, 1 - m)$ | the SVM with squared slack |
    | logistic | $\log(1 + e^{-m})$ | $C / (1 + e^m)$ | logistic regression |
    | squared | $(1 - m)^2$ | $2C (1 - m)$ | the least-squares classifier |

    At the hinge's corner, $m = 1$, the pull can be anything from 0 to $C$. It is the SVM's Lagrange
    multiplier. Both hinges are flat for $m > 1$, so the points there drop out of $w$. The others
    are the support vectors. Under the hinge and the logistic loss no pull is larger than $C$, and
    that limits the harm of an outlier.
    """,
)
_PROBABILITY = Passage(
    "The logistic loss and probability",
    r"""
    Logistic regression reads $1 / (1 + e^{-f(x)})$ as the probability of class $+1$. The
    probability of a point's own label is then $p = 1 / (1 + e^{-m})$, and its loss is $-\log p$.
    So a small total loss means that the training labels are likely.
    """,
)
_PERCEPTRON = Passage(
    "The perceptron",
    r"""
    The perceptron starts from $w = 0$ and $b = 0$, and visits the points in turn. At each point
    with $m \le 0$, it adds $y x$ to $w$, and $y$ to $b$. This is a step down the loss
    $\max(0, -m)$: a hinge with its corner at 0, and with no regulariser. Every line with no
    mistake has the loss 0, so the order of the points decides which one it finds. Here it runs on
    the points after they are centred and scaled.
    """,
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [_PROBLEM, _PULLS]
    if view.status == "solved":
        passages.append(_with_numbers(scene, view))
    return [*passages, _PROBABILITY, _PERCEPTRON]


def _with_numbers(scene: Scene[Settings], view: View) -> Passage:
    values, loss, C = view.values, scene.settings.loss, scene.settings.C
    w, losses, alpha = values["w"], np.round(values["losses"], 12), values["alpha"]
    worst = int(np.lexsort([np.abs(alpha), losses])[-1])
    m = tex_number(scene.labels[worst] * values["decision"][worst])
    count = count_pulling(loss, view.solution.fits[loss])
    return Passage(
        "With these points",
        rf"""
        Under the {NAMES[loss]} loss, $w = {tex_vector(w)}$ and $b = {tex_number(values["b"])}$.
        No point costs more than the one at ${tex_vector(scene.points[worst])}$. It has $m = {m}$,
        so its loss is ${_FORMULAS[loss].format(m=f"({m})")} = {tex_number(losses[worst])}$,
        and its pull is $\alpha = {tex_number(alpha[worst])}$.
        With all the losses, the objective is
        $$
        \tfrac12 \|w\|^2 + C \sum_i \ell(m_i) = {tex_number(w @ w / 2)} + {tex_number(C)} \cdot
        {tex_number(losses.sum())} = {tex_number(w @ w / 2 + C * losses.sum())}.
        $$
        Of the {len(alpha):,} points, {count:,} pull. Their pulls add up to $w$:
        $$
        w = {tex_sum(alpha * scene.labels, scene.points, most=3) or 0}.
        $$
        """,
    )
