"""Regression with a kernel in words."""

import numpy as np

from figures.view import View
from pages.kernel_svr.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.words.kernel_words import kernel_tex
from teaching.words.prose import tex_number

_PROBLEM = r"""
    This is the soft tube again, with one change: $x$ is replaced by its features $\varphi(x)$.
    $$
    \min_{w,\,b} \; \tfrac12 \|w\|^2 + C \sum_i \max(0,\, |t_i - f(x_i)| - \varepsilon),
    \qquad f(x) = \langle w, \varphi(x) \rangle + b.
    $$
    The first term asks for a flat line in feature space. The second is the penalty for slack. Only
    $x$ goes through the kernel. The target $t$ stays a height, and errors are still measured
    vertically.
    """
_DUAL = r"""
    Give each point a Lagrange multiplier $\beta_i$, which is positive if the point pulls the curve
    up. The Lagrangian is least at $w = \sum_i \beta_i \varphi(x_i)$. Put this $w$ back in, and only
    inner products of features are left. They are the kernel values $K_{ij} = k(x_i, x_j)$:
    $$
    \max_\beta \; \beta^\top t - \varepsilon \sum_i |\beta_i| - \tfrac12 \beta^\top K \beta
    \quad \text{subject to} \quad \sum_i \beta_i = 0, \quad |\beta_i| \le C.
    $$
    The prediction at a new point $z$ needs no features either:
    $$
    f(z) = \sum_i \beta_i k(x_i, z) + b.
    $$
    Each term is one bump, and its value at $z$ is one vote. By the KKT conditions, $\beta_i = 0$
    inside the tube, and $|\beta_i| = C$ outside it.
    """
_SHIFT = r"""
    Copy every $(\varphi(x_i), t_i)$ up and down by the same height. Let
    $S = \tfrac12 \sum_i |\beta_i|$, and give each point the weight $|\beta_i|/S$. No weight is
    above the cap $\mu = \min(1, C/S)$. The points under the curve give an average $c$ of copies in
    Up. Those over it give an average $d$ of copies in Down. Take the shift
    $(1 + \beta^\top t)/(2S)$, which is more than $\varepsilon$. Then
    $$
    c - d = (-w,\, 1)/S.
    $$
    This is at right angles to the fit, and $c$ and $d$ are the closest points of the reduced hulls.
    The bisector of $cd$ is parallel to the fit. In general it is another line.

    “Show feature space” draws this. Across the picture runs the position along $w$, which is
    $\langle \varphi(x), w \rangle / \|w\|$ minus its mean. Up the picture runs $t$. The segment
    $cd$ lies in this plane, so the axes give its true length. But two points that look close may be
    far apart in the directions that are left out.
    """
_REPAIR = r"""
    The dual needs a centred matrix $HKH$ with no negative eigenvalue. Here it has some, and they
    were set to 0. New points pass through the same repair. So the bumps and $b$ no longer add up
    to $f$: among the votes, the bar “the repair” has the difference.
    """


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [
        Passage("The problem", f"{_PROBLEM}Here $k(x, z) = {kernel_tex(scene.settings.kernel)}$."),
        Passage("The dual, and the kernel trick", _DUAL),
        Passage("The shift in feature space", _SHIFT),
    ]
    if view.status == "repaired":
        passages.append(Passage("The repair", _REPAIR))
    if withheld := view.values.get("withheld"):
        passages.append(Passage("Why β is not given", withheld))
    elif "distance" in view.values and view.certificate:
        values, certificate = view.values, view.certificate
        sizes = np.abs(values["beta"])
        numbers = rf"""
            {np.count_nonzero(sizes)} of the {len(sizes)} points are support vectors, and
            {np.sum(sizes == scene.settings.C)} of those have $|\beta_i| = C$. They give
            $\|w\| = {tex_number(values["norm"])}$, $b = {tex_number(values["b"])}$ and
            $S = {tex_number(sizes.sum() / 2)}$. So the shift is ${tex_number(values["shift"])}$,
            $\mu = {tex_number(values["mu"])}$, and
            $$
            \|c - d\| = \sqrt{{1 + \|w\|^2}}\,/\,S = {tex_number(values["distance"])}.
            $$
            The primal value ${tex_number(certificate.primal)}$ equals the dual value
            ${tex_number(certificate.dual)}$, so no better curve exists.
            """
        passages.append(Passage("With these points", numbers))
    return passages
