"""The closest points in words, with the scene's own numbers."""

from figures.view import View
from pages.closest_points.model import significant
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.words.prose import tex_number, tex_sum, tex_vector

_DUAL = Passage(
    "The dual: the closest points",
    r"""
    Give each point $x_i$ a weight $u_i$, and let the weights of each class add up to 1. Then $c$
    is a *weighted average* of class $+1$, and $d$ is one of class $-1$. Bring them as close
    together as they can come:
    $$
    \min_u \; \|c - d\|, \qquad c = \sum_{y_i = +1} u_i x_i, \quad d = \sum_{y_i = -1} u_i x_i,
    \quad 0 \le u_i \le \mu.
    $$
    The *cap* $\mu$ is the most weight that one point may have. At $\mu = 1$, the weighted averages
    of a class fill its *convex hull*. A lower cap makes each of them use at least $1/\mu$ points,
    which leaves the *reduced hull*. That is no scaled copy: a lone corner moves in the most.
    """,
)
_PRIMAL = Passage(
    "The primal: the margin",
    r"""
    Take a direction $w$, and two margin lines $w \cdot x = \rho_+$ and $w \cdot x = \rho_-$.
    Push them apart. A point may cross its line by an amount $\xi_i$, its *slack*, and each unit
    of slack costs $\mu$:
    $$
    \max \; \rho_+ - \rho_- - \mu \sum_i \xi_i \quad \text{subject to} \quad
    \|w\| \le 1, \quad \xi_i \ge 0,
    $$
    with $w \cdot x_i \ge \rho_+ - \xi_i$ in class $+1$ and $w \cdot x_i \le \rho_- + \xi_i$ in
    class $-1$. The *width* between the margin lines is $\rho_+ - \rho_-$. At $\mu = 1$ slack never
    pays, and this is the maximum margin.
    """,
)
_LAGRANGIAN = Passage(
    "Why both give one answer",
    r"""
    An empty strip between the hulls has $c$ on one side and $d$ on the other. So the segment
    between them crosses it, and no strip is wider than $\|c - d\|$. The strip at a right angle to
    the shortest segment is exactly that wide: if a hull reached into it, a shorter segment would
    end there.

    Algebra says the same. Give each point's constraint a Lagrange multiplier $u_i \ge 0$.
    The Lagrangian is
    $$
    L = \rho_+ \Bigl(1 - \sum_{+} u_i\Bigr) - \rho_- \Bigl(1 - \sum_{-} u_i\Bigr)
    + \sum_i (u_i - \mu)\,\xi_i + w \cdot (c - d).
    $$
    $L$ is bounded in $\rho_\pm$ only if each class's multipliers sum to 1, and in $\xi_i \ge 0$
    only if $u_i \le \mu$. So the multipliers are hull weights. What is left is $w \cdot (c - d)$,
    which is at most $\|c - d\|$, and equal to it when $w$ points from $d$ to $c$.
    """,
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [_DUAL, _PRIMAL, _LAGRANGIAN]
    if "weights" in view.values:
        passages.append(_with_numbers(scene, view))
    if touch := view.values.get("mu_touch"):
        text = rf"""
            The least cap at which the reduced hulls still share a point is a linear programme:
            minimise $\mu$ with $c = d$. Here $\mu_\text{{touch}} = {tex_number(touch)}$, so any
            point of both hulls gives some $x_i$ at least that weight.
            """
        passages.append(Passage("Where the hulls touch", text))
    return passages


def _with_numbers(scene: Scene[Settings], view: View) -> Passage:
    values, mu = view.values, scene.settings.mu
    weights = significant(values["weights"])
    c, d = (tex_sum(weights * (scene.labels == y), scene.points, most=3) for y in (1, -1))
    if view.certificate is None:
        verdict = (
            "One point is a weighted average of each class, so no line has the hulls on two sides."
        )
    else:
        verdict = (
            rf"So $\|c - d\| = {tex_number(values['distance'])}$. The primal, solved on its own, "
            rf"reaches ${tex_number(view.certificate.primal)}$. No primal value exceeds any dual "
            "value, so both are optimal."
        )
        if mu < 1:
            verdict += (
                rf" The width itself is ${tex_number(values['width'])}$. The primal's boundary is "
                "parallel to the bisector, but in general another line."
            )
    return Passage(
        "With these points",
        rf"""
        $$
        c = {c} = {tex_vector(values["positive_point"])}
        $$
        $$
        d = {d} = {tex_vector(values["negative_point"])}
        $$
        {verdict}
        """,
    )
