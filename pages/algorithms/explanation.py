"""The four algorithms in words."""

import numpy as np

from figures.view import View
from pages.algorithms.model import Solution
from pages.algorithms.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.prose import tex_number, tex_vector

REMEMBER = (
    "Training an SVM means making the dual as large as it can be, with each $α$ between 0 and $C$.",
    "SMO changes two multipliers at a time. Each step is one formula, and needs little memory.",
    "All four algorithms use only inner products, so they work with any kernel.",
)
READING = (
    Source(
        "Platt, Sequential Minimal Optimization (1998)",
        "https://www.semanticscholar.org/paper/Sequential-Minimal-Optimization-%3A-A-Fast-"
        "Algorithm-Platt/53fcc056f79e04daf11eb798a7238e93699665aa",
        "The paper that introduced SMO.",
    ),
)
_PROBLEM = Passage(
    "The problem",
    r"""
    All four algorithms climb the same hill, the dual of the soft margin:
    $$
    \max_\alpha \; D = \sum_i \alpha_i - \tfrac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j k(x_i, x_j)
    \quad \text{subject to} \quad 0 \le \alpha_i \le C, \quad \sum_i \alpha_i y_i = 0.
    $$
    It is shorter in $g_i = y_i \alpha_i$ and $K_{ij} = k(x_i, x_j)$, where
    $D = y \cdot g - \tfrac12 g^\top K g$ has the slope
    $s = y - Kg$. At the top, no $g_i$ that may rise has a greater slope than any $g_j$ that may
    fall. The solid boundary belongs to this step's $\alpha$, with the $b$ that gives it the least
    slack. The dashed green one is cvxpy's. Only $D$ improves with every step: the boundary may
    swing about, and early on may even face the wrong way.
    """,
)
_METHODS = {
    "gradient": Passage(
        "Projected gradient",
        r"""
        Step uphill, then return to the nearest feasible point:
        $$
        g \leftarrow \operatorname{clip}\bigl(g + s/L - \lambda\bigr).
        $$
        $L$ is at least the largest eigenvalue of the centred $K$, so that no step overshoots. The
        clip keeps each $\alpha_i$ between 0 and $C$, and $\lambda$ is the one shift after which
        $\sum_i g_i = 0$. Clipping alone would break that sum.
        """,
    ),
    "decomposition": Passage(
        "Decomposition",
        r"""
        Often most $\alpha_i$ end at 0 or at $C$, so moving them all is wasteful. Choose a working
        set $B$: half of it the greatest slopes that may rise, half the least that may fall. Solve
        $$
        \max_{\delta} \; s_B \cdot \delta - \tfrac12 \delta^\top K_{BB}\, \delta \quad
        \text{subject to} \quad \sum_i \delta_i = 0, \quad g_B + \delta \text{ in its box},
        $$
        add $\delta$ to $g_B$, and choose again. A larger set takes fewer steps, and harder ones.
        """,
    ),
    "smo": Passage(
        "Sequential minimal optimisation",
        r"""
        One $\alpha$ cannot move alone without breaking $\sum_i g_i = 0$, so two is the smallest
        working set. Raise $g_i$ and lower $g_j$ by $t$. Along that line $D$ is a parabola with its
        top at
        $$
        t = \frac{s_i - s_j}{K_{ii} - 2K_{ij} + K_{jj}},
        $$
        and if that is outside the box, the step is clipped to the end of the segment. As in LIBSVM,
        $i$ has the greatest slope that may rise, and $j$ promises the greatest gain with it.
        """,
    ),
    "nearest": Passage(
        "Nearest points",
        r"""
        The dual also asks for the closest points $c$ and $d$ of two reduced hulls. Find each hull's
        extreme point towards the other class: sort its points along $c - d$, and give the weight
        $\mu$ to each of the first until the weights sum to 1. Then move $c$ or $d$, whichever has
        its extreme point further ahead, to the best place on the segment that leads there. This is
        Schlesinger and Kozinec's form of Gilbert's iteration. It needs only inner products, so a
        kernel serves as well. Near an edge it zigzags, and gains digits slowly.
        """,
    ),
}
_CHART = Passage(
    "Reading the chart",
    r"""
    Each curve is the share of the optimum that an algorithm's $D$ still lacks. Both axes are
    logarithmic. Steps are not equally costly: projected gradient and nearest points read all of $K$
    here, decomposition one row for each point of its working set, and SMO two rows. So SMO never
    needs all of $K$ in memory.
    """,
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    numbers = [_with_numbers(scene, view.solution)] if view.values else []
    return [_PROBLEM, _METHODS[scene.settings.algorithm], *numbers, _CHART]


def _with_numbers(scene: Scene[Settings], solution: Solution) -> Passage:
    chosen, race = scene.settings.algorithm, solution.race
    step, before, now = solution.step, solution.before, solution.now
    dual = tex_number(now.value, 6)
    if step == 0:
        text = f"At the start $D = {dual}$"
    else:
        text = f"Step {step} takes $D$ from ${tex_number(before.value, 6)}$ to ${dual}$"
    text += f", and cvxpy's optimum is ${tex_number(race.optimum, 6)}$."
    if chosen == "smo" and now.working is not None:
        i, j = (tex_vector(point) for point in scene.points[now.working])
        old, new = (tex_vector(np.abs(each.g[now.working])) for each in (before, now))
        clip = f", clipped to ${tex_number(now.taken)}$" if now.wanted > now.taken else ""
        text += (
            f" The pair is $x_i = {i}$ and $x_j = {j}$. The top is $t = {tex_number(now.wanted)}$"
            rf"{clip}, so $(\alpha_i, \alpha_j)$ goes from ${old}$ to ${new}$."
        )
    if chosen == "nearest":
        text += (
            rf" The cap $\mu = \min(1, 2C/\sum_i \alpha_i) = {tex_number(race.mu)}$ is taken from"
            r" cvxpy's $\alpha$, so that all four runs have one goal. The weights are scaled into"
            r" an $\alpha$ for the chart. In feature space the boundary is at a right angle to"
            " $c - d$, but in general it is not their bisector."
        )
    return Passage("With these points", text)
