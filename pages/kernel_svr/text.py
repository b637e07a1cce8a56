"""Regression with a kernel in words."""

import numpy as np

from figures.view import View
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from teaching.kernel_words import kernel_tex
from teaching.lesson import Passage
from teaching.prose import tex_number

_PROBLEM = r"""
    $$
    \min_{w,\,b} \; \tfrac12 \|w\|^2 + C \sum_i \max(0,\, |t_i - f(x_i)| - \varepsilon),
    \qquad f(x) = \langle w, \varphi(x) \rangle + b
    $$
    This is the soft tube again, with $x$ replaced by its features $\varphi(x)$. Only $x$ goes
    through the kernel: $t$ stays a height, and errors are still measured vertically.
    """
_DUAL = r"""
    Give each point a price $\beta_i$, positive if it pulls the curve up. The Lagrangian is least
    at $w = \sum_i \beta_i \varphi(x_i)$, and what remains needs only $K_{ij} = k(x_i, x_j)$:
    $$
    \max_\beta \; \beta^\top t - \varepsilon \sum_i |\beta_i| - \tfrac12 \beta^\top K \beta
    \quad \text{subject to} \quad \sum_i \beta_i = 0, \quad |\beta_i| \le C.
    $$
    Then $f(x) = \sum_i \beta_i k(x_i, x) + b$. Inside the tube $\beta_i = 0$, and outside it
    $|\beta_i| = C$.
    """
_SHIFT = r"""
    Shift every $(\varphi(x_i), t_i)$ up and down by the same height. With
    $S = \tfrac12 \sum_i |\beta_i|$, the weights $|\beta_i|/S$ mix a point $c$ of Up from the points
    under the curve, and a point $d$ of Down from those over it. No weight passes $\mu = C/S$. At
    the shift $(1 + \beta^\top t)/(2S)$, which is more than $\varepsilon$,
    $$
    c - d = (-w,\, 1)/S.
    $$
    That is normal to the fit, and $c$ and $d$ are the closest points of the reduced hulls. The
    segment lies in the plane of $w$ and $t$, so the right-hand picture shows it at its true length.
    Points that look close there may still be far apart in the directions that it drops. The
    bisector of $cd$ is parallel to the fit, and is in general another line.
    """


def explain(scene: Scene, view: View) -> list[Passage]:
    passages = [
        Passage("The problem", f"{_PROBLEM}Here $k(x, z) = {kernel_tex(kernel_of(scene))}$."),
        Passage("The dual", _DUAL),
        Passage("The shift in feature space", _SHIFT),
    ]
    if "distance" in view.values and view.certificate:
        values, certificate = view.values, view.certificate
        sizes = np.abs(values["beta"])
        numbers = rf"""
            {np.count_nonzero(sizes)} of the {len(sizes)} points have $\beta_i \ne 0$, and
            {np.sum(sizes == scene.settings["C"])} of those are at the cap $C$. They give
            $\|w\| = {tex_number(values["norm"])}$, $b = {tex_number(values["b"])}$ and
            $S = {tex_number(sizes.sum() / 2)}$. So the shift is ${tex_number(values["shift"])}$,
            $\mu = {tex_number(values["mu"])}$, and
            $$
            \|c - d\| = \sqrt{{1 + \|w\|^2}}\,/\,S = {tex_number(values["distance"])}.
            $$
            The primal value ${tex_number(certificate.primal)}$ equals the dual value
            ${tex_number(certificate.dual)}$, which proves the curve optimal.
            """
        passages.append(Passage("With these points", numbers))
    return passages
