"""Regression in words, with the scene's own numbers."""

from textwrap import dedent

import numpy as np

from figures.tex import maths
from figures.view import View
from pages.svr.lines import least_epsilon, matching_epsilon
from pages.svr.settings import method_of
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from solvers.shift import Bisector
from solvers.tubes import Tube
from teaching.lesson import Passage
from teaching.words.prose import tex_number, tex_vector

_LINE = r"""
    Each point has an input $x_i$ and a target $t_i$. We want a line $f(x) = ax + b$ that predicts
    $t$ from $x$. Its $\varepsilon$-tube reaches $\varepsilon$ above and below it, measured
    vertically.
    """
_PROBLEMS = {
    "shift": r"""
        Make two classes. Up holds the copies $(x_i, t_i + \varepsilon)$, and Down the copies
        $(x_i, t_i - \varepsilon)$. Then find the closest points of their hulls:
        $$
        \min_{c,\,d} \; \|c - d\| \quad \text{subject to} \quad
        c \in R(\text{Up}, \mu), \quad d \in R(\text{Down}, \mu).
        $$
        $R$ is the reduced hull, in which no weight is above the cap $\mu$. With $\mu = 1$ it is the
        convex hull. The line cuts $cd$ in half at a right angle. A distance here mixes $x$ with
        $t$, so the line depends on the units of the two axes.
        """,
    "flattest": r"""
        The tube must hold every point. Many lines may do that. We take the flattest, whose
        prediction changes least if $x$ is a little wrong:
        $$
        \min_{a,\,b} \; \tfrac12 a^2 \quad \text{subject to} \quad
        |t_i - a x_i - b| \le \varepsilon.
        $$
        """,
    "soft": r"""
        An error inside the tube is free. A point outside has the slack $\xi_i$, its vertical
        distance from the tube. Each unit of slack costs the penalty $C$. We also want a flat line,
        since an error of $e$ in $x$ changes the prediction by $ae$. So the slope $a$ has a cost:
        $$
        \min_{a,\,b,\,\xi} \; \tfrac12 a^2 + C \sum_i \xi_i \quad \text{subject to} \quad
        |t_i - a x_i - b| \le \varepsilon + \xi_i, \quad \xi_i \ge 0.
        $$
        So $\xi_i = \max(0,\, |t_i - f(x_i)| - \varepsilon)$. Textbooks call this the
        $\varepsilon$-insensitive loss. It grows in step with a large error, while least squares
        charges the error's square. If several $b$ are equally good, the middle one is drawn.
        """,
}
_LAGRANGIAN = r"""
    Start with a tube that must hold every point, and write $r_i = t_i - a x_i - b$ for the error.
    Each point has two constraints, and so two Lagrange multipliers: $\alpha_i \ge 0$ for the upper
    edge, and $\alpha_i^* \ge 0$ for the lower edge. The Lagrangian is
    $$
    L = \tfrac12 a^2 + \sum_i \alpha_i (r_i - \varepsilon) + \sum_i \alpha_i^* (-r_i - \varepsilon).
    $$
    Write $\beta_i = \alpha_i - \alpha_i^*$. This is how hard point $i$ pulls the line up. $L$ is
    least at $a = \sum_i \beta_i x_i$. It has a minimum over $b$ only if the pulls balance:
    $\sum_i \beta_i = 0$. Allowing slack adds one limit, $|\beta_i| \le C$. What remains is the dual
    problem:
    $$
    \max_\beta \; \sum_i \beta_i t_i - \varepsilon \sum_i |\beta_i|
    - \tfrac12 \Big(\sum_i \beta_i x_i\Big)^2.
    $$
    By the KKT conditions, $\beta_i = 0$ inside the tube, and $|\beta_i| = C$ outside it.
    """
_TO_HULLS = r"""
    The points above the line pull as hard as those below it. Each side's total is
    $S = \tfrac12 \sum_i |\beta_i|$. So the weights $u_i = |\beta_i| / S$ sum to 1 on each side, and
    none is above the cap $\mu = C/S$. The weights below the line give an average $c$ of copies in
    Up. Those above it give an average $d$ of copies in Down. At a fixed $S$, the best dual value
    comes with the shortest distance between the two hulls.
    """


def explain(scene: Scene, view: View) -> list[Passage]:
    solution = view.solution
    problem = Passage("The problem", dedent(_LINE) + dedent(_PROBLEMS[method_of(scene.settings)]))
    derivation = [
        Passage("Lagrange multipliers", _LAGRANGIAN),
        Passage("From multipliers to hulls", _TO_HULLS),
    ]
    if "epsilon_min" not in view.values:
        return [problem, *derivation]
    if isinstance(solution.found, Bisector):
        derivation += _shift_numbers(solution.found, solution.thinnest)
    elif isinstance(solution.found, Tube) and solution.found.beta.any():
        derivation.append(_tube_numbers(solution.found, solution.matching))
    return [problem, _thinnest(view), *derivation]


def _thinnest(view: View) -> Passage:
    return Passage(
        "A tube separates two classes",
        rf"""
        A point is in the tube when $t_i - \varepsilon \le f(x_i) \le t_i + \varepsilon$. So the
        line passes over the point's lower copy, and under its upper copy. Call all the upper copies
        Up, and all the lower copies Down. The tube holds every point exactly when its line
        separates these two classes.

        How thin can such a tube be? A linear programme gives the answer. Here it is
        $\varepsilon_{{\min}} = {maths(least_epsilon(view.solution.thinnest))}$, and at that value
        the convex hulls of Up and Down touch. For comparison, least squares has the slope
        ${tex_number(view.values["least_squares"][0])}$.
        """,
    )


def _shift_numbers(found: Bisector, thinnest: Tube) -> list[Passage]:
    fit, hulls, delta = found.tube, found.hulls, found.delta
    line = rf"""
        The closest points are $c = {tex_vector(hulls.c)}$ and $d = {tex_vector(hulls.d)}$. Their
        difference $(p, \delta) = {tex_vector([-fit.slope * delta, delta])}$ is at right
        angles to the line, so
        $$
        a = -p/\delta = {tex_number(fit.slope)}, \qquad b = {tex_number(fit.intercept)}.
        $$
        The strip around this line that neither hull enters has the width
        ${tex_number(fit.certificate.dual)}$. That equals $\|c - d\|$, which proves that no two
        points of the hulls are closer.
        """
    same = Passage("When the two methods agree", _coincidence(found, thinnest))
    return [Passage("With these points", line), same]


def _coincidence(found: Bisector, thinnest: Tube) -> str:
    match = found.match
    if match.C is None:
        return rf"""
            The vertical gap between the hulls is $\|c - d\|^2/\delta$. Lower $\varepsilon$ by half
            of it and the line touches both, so it is the flattest line for
            $$
            \varepsilon' = \varepsilon - \frac{{\|c - d\|^2}}{{2\delta}}
            = {tex_number(matching_epsilon(found, thinnest))}.
            $$
            Some books say that the two methods agree at the same $\varepsilon$. In general they
            do not.
            """
    rule = r"""
        Divide the weights by $\delta$, and you have the multipliers $\beta_i$ of a soft tube. Sort
        the errors. That tube's edges pass through number $\lceil 1/\mu \rceil$ from each end, or
        halfway to the next one if $1/\mu$ is whole."""
    if match.epsilon < 0:
        return rf"""{rule} Here those two have passed each other:
        $\varepsilon' = {tex_number(match.epsilon)}$ is negative, and no SVR matches.
        """
    return rf"""{rule} So
        $$
        C = \mu/\delta = {tex_number(match.C)}, \qquad \varepsilon' = {tex_number(match.epsilon)},
        $$
        and its intercept is ${tex_number(match.intercept)}$, against the bisector's
        ${tex_number(found.tube.intercept)}$.
        """


def _tube_numbers(fit: Tube, match: SettingValues) -> Passage:
    text = rf"""
        {np.count_nonzero(fit.beta)} of the {len(fit.beta)} points have $\beta_i \ne 0$. They are
        the support vectors. They give $S = {tex_number(np.abs(fit.beta).sum() / 2)}$ and the slope
        $a = \sum_i \beta_i x_i = {tex_number(fit.slope)}$. The primal value
        ${tex_number(fit.certificate.primal)}$ equals the dual value
        ${tex_number(fit.certificate.dual)}$, so no better line exists."""
    if match:
        text += rf""" The segment $cd$
        is at right angles to this line when the points are shifted by
        $$
        \frac{{1 + \sum_i \beta_i t_i}}{{2S}} = {tex_number(match["epsilon"])},
        $$
        so the shift method finds the same slope there, with $\mu = {tex_number(match["mu"])}$.
        """
    return Passage("With these points", text)
