"""The soft margin in words."""

import numpy as np

from figures.view import View
from pages.soft_margin.settings import Settings
from scenes.scene import Scene
from solvers.soft_margin import Slack
from teaching import penalty
from teaching.lesson import Passage
from teaching.words.nouns import nouns
from teaching.words.prose import tex_number, tex_sum, tex_vector

_LENGTHS = {"squared": r"\tfrac12\|w\|^2", "plain": r"\|w\|"}
_SLACKS = {"linear": r"\xi_i", "squared": r"\xi_i^2"}
_PULL = r"\sum_i \alpha_i y_i x_i"
_IN_W = {
    "squared": rf"Its minimum over $w$ is at $w = {_PULL}$.",
    "plain": rf"It is bounded in $w$ only if $\|{_PULL}\| \le 1$, and $w$ points along that sum.",
}
# The sum over the slacks, and what squared slack takes from the dual, for each kind of penalty.
_SUMS = {
    "C": (r"C \sum_i", r"\tfrac{1}{4C} \sum_i \alpha_i^2"),
    "C_i": (r"\sum_i C_i", r"\sum_i \alpha_i^2/(4C_i)"),
}


def _in_slack(slack: Slack, C: str, margin_line: str) -> str:
    if slack == "squared":
        return (
            rf"Its minimum over $\xi_i$ is at $\alpha_i = 2{C}\xi_i$. So $\alpha_i$ may pass "
            rf"${C}$, and a point on its {margin_line} has $\alpha_i = 0$."
        )
    return (
        rf"It is bounded in $\xi_i \ge 0$ only if $\alpha_i \le {C}$. So a point outside the "
        rf"margin has $\alpha_i = 0$, one with slack has $\alpha_i = {C}$, and one on its "
        f"{margin_line} may have anything between."
    )


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    norm, slack = scene.settings.form
    C = penalty.symbol(scene)
    loss, ridge = _SUMS[C]
    objective = f"{_LENGTHS[norm]} + {loss} {_SLACKS[slack]}"
    dual = r"\sum_i \alpha_i"
    if norm == "squared":
        dual += rf" - \tfrac12 \|{_PULL}\|^2"
    if slack == "squared":
        dual += f" - {ridge}"
    stroke = r"a point to its own margin line, and is $\xi_i/\|w\|$ long"
    if scene.on_a_line:
        stroke = r"$f(x_i)$ to the point's own level $y_i$, and is $\xi_i$ high"
    passages = [
        Passage(
            "The problem",
            rf"""
            A hard margin asks for $y_i f(x_i) \ge 1$, where $f(x) = w \cdot x + b$. Now let point
            $i$ fall short of that by an amount $\xi_i$, its *slack*, and pay for it:
            $$
            \min_{{w,\,b,\,\xi}} \; {objective} \quad \text{{subject to}} \quad
            y_i f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0
            $$
            The first term wants a large margin, and the second wants little slack. The *penalty*
            ${C}$ weighs one against the other. The least slack that will do is
            $\max(0, 1 - y_i f(x_i))$, which is called the *hinge loss*. A red stroke runs from
            {stroke}. A point with $\xi_i > 1$ is misclassified.
            """,
        ),
        Passage(
            "The Lagrangian",
            rf"""
            Give each point's constraint a Lagrange multiplier $\alpha_i \ge 0$:
            $$
            L = {objective} - \sum_i \alpha_i \bigl(y_i (w \cdot x_i + b) - 1 + \xi_i\bigr).
            $$
            {_IN_W[norm]} It is bounded in $b$ only if $\sum_i \alpha_i y_i = 0$.
            {_in_slack(slack, C, nouns(scene).margin_line)}
            What is left is the dual: maximise ${dual}$.
            """,
        ),
        *penalty.passages(scene, view.values.get("C")),
    ]
    if view.status != "solved" or view.certificate is None:
        return passages
    alpha, w = view.values["alpha"], view.values["w"]
    direction, name = (w, "w") if norm == "squared" else (w / np.linalg.norm(w), r"w/\|w\|")
    numbers = rf"""
        {np.count_nonzero(alpha)} of the {len(alpha)} points have $\alpha_i > 0$:
        $$
        {name} = {tex_sum(alpha * scene.labels, scene.points, most=3)} = {tex_vector(direction)}.
        $$
        The primal value ${tex_number(view.certificate.primal)}$ equals the dual value
        ${tex_number(view.certificate.dual)}$, which proves both optimal.
        """
    return [*passages, Passage("With these points", numbers), _hulls(scene, view)]


def _hulls(scene: Scene[Settings], view: View) -> Passage:
    alpha, mu, nu = (view.values[name] for name in ("alpha", "mu", "nu"))
    total = alpha.sum()
    c, d = (np.average(scene.points, 0, alpha * (scene.labels == y)) for y in (1, -1))
    along, middle = "is parallel to", "the line need not be their bisector"
    if scene.on_a_line:
        along, middle = "has the sign of", "the threshold need not lie there"
    text = (
        rf"Each class carries half of $\sum_i \alpha_i = {tex_number(total)}$, so the weights "
        rf"$u_i = 2\alpha_i / \sum_j \alpha_j$ give the averages $c = {tex_vector(c)}$ and "
        rf"$d = {tex_vector(d)}$, and $w$ {along} $c - d$. "
    )
    if mu is not None and scene.settings.weighted:
        text += (
            "They are the closest points of the hulls reduced by the caps "
            rf"$\mu_+ = {tex_number(view.values['mu_positive'])}$ and $\mu_- = {tex_number(mu)}$."
        )
    elif mu is not None:
        text += (
            rf"The bound $\alpha_i \le C$ becomes the cap $\mu = \min(1,\, 2C/\sum_j \alpha_j) = "
            rf"{tex_number(mu)}$, and $c$ and $d$ are the closest points of the hulls reduced by "
            r"it. The bias $b$ is chosen for the least slack, and not from the midpoint "
            f"of $c$ and $d$, so {middle}. "
            r"The share $\nu = \sum_i \alpha_i/"
            rf"(Cn) = {tex_number(nu)}$ is at least the share of the $n$ points with slack, and "
            "at most the share of support vectors."
        )
    else:
        where = "on the axis" if scene.on_a_line else "in the plane"
        text += (
            f"Nothing caps these weights, so $c$ and $d$ are not closest points {where}. "
            r"The term $\sum_i \alpha_i^2$ spreads the weight instead"
        )
        if scene.settings.form.norm == "squared" and not scene.settings.weighted:
            text += (
                r": the dual is that of a hard margin with the Gram matrix $K + I/(2C)$, where "
                r"$K_{ij} = x_i \cdot x_j$"
            )
        text += "."
    return Passage("From multipliers to hulls", text)
