"""Regression in words, with the scene's own numbers."""

import numpy as np

from figures.tex import maths
from figures.view import View
from pages.svr.lines import least_epsilon, matching_epsilon
from scenes.scene import Scene, Settings
from solvers.shift import Bisector
from solvers.tubes import Tube
from teaching.lesson import Passage
from teaching.prose import tex_number, tex_vector

_PROBLEMS = {
    "shift": r"""
        $$
        \min_{c,\,d} \; \|c - d\| \quad \text{subject to} \quad
        c \in R(\text{Up}, \mu), \quad d \in R(\text{Down}, \mu)
        $$
        Up holds the points $(x_i, t_i + \varepsilon)$ and Down the points
        $(x_i, t_i - \varepsilon)$. $R$ is the hull with no weight above $\mu$, so $\mu = 1$ gives
        the convex hull. The fit $t = ax + b$ bisects $cd$ at a right angle. Distances mix $x$ with
        $t$ here, so this method depends on the units of the two axes.
        """,
    "flattest": r"""
        $$
        \min_{a,\,b} \; \tfrac12 a^2 \quad \text{subject to} \quad
        |t_i - a x_i - b| \le \varepsilon
        $$
        The tube reaches $\varepsilon$ above and below the line, measured vertically, and must hold
        every point. Of all such lines this is the one that changes least with $x$.
        """,
    "soft": r"""
        $$
        \min_{a,\,b,\,\xi} \; \tfrac12 a^2 + C \sum_i \xi_i \quad \text{subject to} \quad
        |t_i - a x_i - b| \le \varepsilon + \xi_i, \quad \xi_i \ge 0
        $$
        An error within $\varepsilon$ is free. Beyond that it costs $C$ a unit, where least squares
        would charge its square. Where several $b$ are optimal, the middle one is drawn.
        """,
}
_LAGRANGIAN = r"""
    Take the flattest tube, which minimises $\tfrac12 a^2$ with every point inside. Give its upper
    edge a price $\alpha_i \ge 0$ at each point, and its lower edge a
    price $\alpha_i^* \ge 0$. With $r_i = t_i - a x_i - b$,
    $$
    L = \tfrac12 a^2 + \sum_i \alpha_i (r_i - \varepsilon) + \sum_i \alpha_i^* (-r_i - \varepsilon).
    $$
    Write $\beta_i = \alpha_i - \alpha_i^*$. The minimum over $a$ is at $a = \sum_i \beta_i x_i$,
    and there is one over $b$ only if $\sum_i \beta_i = 0$. Slack at the price $C$ adds
    $|\beta_i| \le C$. The dual is to maximise
    $\sum_i \beta_i t_i - \varepsilon \sum_i |\beta_i| - \tfrac12 (\sum_i \beta_i x_i)^2$.
    """
_TO_HULLS = r"""
    The points above the line and those below it carry the same total price,
    $S = \tfrac12 \sum_i |\beta_i|$. So the weights $u_i = |\beta_i| / S$ sum to 1 on each side and
    are at most $\mu = C/S$. Those below mix a point $c$ of Up, and those above a point $d$ of Down.
    At a fixed $S$, maximising the dual is minimising a distance between the two hulls.
    """


def explain(scene: Scene, view: View) -> list[Passage]:
    solution = view.solution
    problem = Passage("The problem", _PROBLEMS[scene.settings["method"]])
    derivation = [
        Passage("The Lagrangian", _LAGRANGIAN),
        Passage("From prices to hulls", _TO_HULLS),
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
        "A tube is a separation",
        rf"""
        With $f(x) = ax + b$,
        $|t_i - f(x_i)| \le \varepsilon$ says that $t_i - \varepsilon \le f(x_i) \le t_i +
        \varepsilon$: the line passes over the lower copy and under the upper one. The least
        $\varepsilon$ that allows this is a linear programme, and here
        $\varepsilon_{{\min}} = {maths(least_epsilon(view.solution.thinnest))}$. At that value the
        full hulls touch. For comparison, least squares has the slope
        ${tex_number(view.values["least_squares"][0])}$.
        """,
    )


def _shift_numbers(found: Bisector, thinnest: Tube) -> list[Passage]:
    fit, hulls, delta = found.tube, found.hulls, found.delta
    line = rf"""
        The closest points are $c = {tex_vector(hulls.c)}$ and $d = {tex_vector(hulls.d)}$. Their
        difference $(p, \delta) = {tex_vector([-fit.slope * delta, delta])}$ is normal to the
        line, so
        $$
        a = -p/\delta = {tex_number(fit.slope)}, \qquad b = {tex_number(fit.intercept)}.
        $$
        The empty band around this line is ${tex_number(fit.certificate.dual)}$ wide. That equals
        $\|c - d\|$, which proves that no two points of the hulls are closer.
        """
    same = Passage("Where the methods coincide", _coincidence(found, thinnest))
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
            Some books equate the two methods at the same $\varepsilon$. In general they differ.
            """
    rule = r"""
        Dividing the weights by $\delta$ gives the prices $\beta_i$ of a soft SVR. Its tube runs
        through the $\lceil 1/\mu \rceil$-th lowest and highest residual (halfway to the next if
        $1/\mu$ is whole)."""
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


def _tube_numbers(fit: Tube, match: Settings) -> Passage:
    text = rf"""
        {np.count_nonzero(fit.beta)} of the {len(fit.beta)} points have $\beta_i \ne 0$, with
        $S = {tex_number(np.abs(fit.beta).sum() / 2)}$, and they alone make
        $a = \sum_i \beta_i x_i = {tex_number(fit.slope)}$. The primal value
        ${tex_number(fit.certificate.primal)}$ equals the dual value
        ${tex_number(fit.certificate.dual)}$, which proves the line optimal."""
    if match:
        text += rf""" The segment $cd$
        is normal to this line when the points are shifted by
        $$
        \frac{{1 + \sum_i \beta_i t_i}}{{2S}} = {tex_number(match["epsilon"])},
        $$
        so the shift method finds the same slope there, with $\mu = {tex_number(match["mu"])}$.
        """
    return Passage("With these points", text)
