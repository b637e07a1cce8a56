"""The ε-shift in words, with the scene's own numbers. `svr` has the same derivation."""

from textwrap import dedent

from figures.tex import maths
from figures.view import View
from pages.epsilon_shift.lines import least_epsilon, matching_epsilon
from pages.epsilon_shift.model import Baselines, Solution
from pages.epsilon_shift.settings import ShiftSettings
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
_PROBLEM = r"""
    Make two classes. Up holds the copies $(x_i, t_i + \varepsilon)$, and Down the copies
    $(x_i, t_i - \varepsilon)$. Then find the closest points of their hulls:
    $$
    \min_{c,\,d} \; \|c - d\| \quad \text{subject to} \quad
    c \in R(\text{Up}, \mu), \quad d \in R(\text{Down}, \mu).
    $$
    $R$ is the reduced hull, in which no weight is above the cap $\mu$. With $\mu = 1$ it is the
    convex hull. The line cuts $cd$ in half at a right angle. A distance here mixes $x$ with
    $t$, so the line depends on the units of the two axes.
    """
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


def explain(scene: Scene[ShiftSettings], view: View) -> list[Passage]:
    passages = derivation(_PROBLEM, view)
    solution = view.solution
    if isinstance(solution, Solution) and isinstance(solution.outcome, Bisector):
        passages += _shift_numbers(solution.outcome, solution.baselines.thinnest)
    return passages


def derivation(problem: str, view: View) -> list[Passage]:
    """The passages that the shift and the tubes share, beginning with the method's own problem."""
    passages = [Passage("The problem", dedent(_LINE) + dedent(problem))]
    if "epsilon_min" in view.values:
        passages.append(_thinnest(view.solution.baselines))
    passages.append(Passage("Lagrange multipliers", _LAGRANGIAN))
    passages.append(Passage("From multipliers to hulls", _TO_HULLS))
    return passages


def _thinnest(baselines: Baselines) -> Passage:
    return Passage(
        "A tube separates two classes",
        rf"""
        A point is in the tube when $t_i - \varepsilon \le f(x_i) \le t_i + \varepsilon$. So the
        line passes over the point's lower copy, and under its upper copy. Call all the upper copies
        Up, and all the lower copies Down. The tube holds every point exactly when its line
        separates these two classes.

        How thin can such a tube be? A linear programme gives the answer. Here it is
        $\varepsilon_{{\min}} = {maths(least_epsilon(baselines.thinnest))}$, and at that value
        the convex hulls of Up and Down touch. For comparison, least squares has the slope
        ${tex_number(baselines.least_squares[0])}$.
        """,
    )


def _shift_numbers(bisector: Bisector, thinnest: Tube) -> list[Passage]:
    fit, hulls, delta = bisector.tube, bisector.hulls, bisector.delta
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
    same = Passage("When the two methods agree", _coincidence(bisector, thinnest))
    return [Passage("With these points", line), same]


def _coincidence(bisector: Bisector, thinnest: Tube) -> str:
    match = bisector.match
    if match.C is None:
        return rf"""
            The vertical gap between the hulls is $\|c - d\|^2/\delta$. Lower $\varepsilon$ by half
            of it and the line touches both, so it is the flattest line for
            $$
            \varepsilon' = \varepsilon - \frac{{\|c - d\|^2}}{{2\delta}}
            = {tex_number(matching_epsilon(bisector, thinnest))}.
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
        ${tex_number(bisector.tube.intercept)}$.
        """
