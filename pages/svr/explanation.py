"""Regression in words, with the scene's own numbers."""

import numpy as np

from figures.view import View
from pages.epsilon_shift import explanation as shift
from pages.svr.model import MatchingShift, TubeSolution
from pages.svr.settings import Settings
from scenes.scene import Scene
from solvers.tubes import Tube
from teaching.lesson import Passage
from teaching.words.prose import tex_number

_PROBLEMS = {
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


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    if scene.settings.method == "shift":
        return shift.explain(scene, view)
    passages = shift.derivation(_PROBLEMS[scene.settings.method], view)
    if isinstance(view.solution, TubeSolution):
        fit = view.solution.fit
        if isinstance(fit, Tube) and fit.beta.any():
            passages.append(_tube_numbers(fit, view.solution.match))
    return passages


def _tube_numbers(fit: Tube, match: MatchingShift | None) -> Passage:
    text = rf"""
        {np.count_nonzero(fit.beta)} of the {len(fit.beta)} points have $\beta_i \ne 0$. They are
        the support vectors. They give $S = {tex_number(np.abs(fit.beta).sum() / 2)}$ and the slope
        $a = \sum_i \beta_i x_i = {tex_number(fit.slope)}$. The primal value
        ${tex_number(fit.certificate.primal)}$ equals the dual value
        ${tex_number(fit.certificate.dual)}$, so no better line exists."""
    if match is not None:
        text += rf""" The segment $cd$
        is at right angles to this line when the points are shifted by
        $$
        \frac{{1 + \sum_i \beta_i t_i}}{{2S}} = {tex_number(match.epsilon)},
        $$
        so the shift method finds the same slope there, with $\mu = {tex_number(match.mu)}$.
        """
    return Passage("With these points", text)
