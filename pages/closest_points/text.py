"""The closest points in words, and as a programme."""

import numpy as np

from figures.view import View
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.prose import tex_number, tex_sum, tex_vector
from teaching.scripts import script

_DUAL = Passage(
    "The problem",
    r"""
    $$
    \min_u \; \|c - d\|, \qquad c = \sum_{y_i = +1} u_i x_i, \quad d = \sum_{y_i = -1} u_i x_i,
    \quad 0 \le u_i \le \mu,
    $$
    where the weights $u_i$ of each class sum to 1. At $\mu = 1$ the mixtures of a class fill its
    convex hull. A lower cap forces every mixture to use at least $1/\mu$ points, which leaves
    the *reduced hull*. That is no scaled copy: a corner that rests on one point retreats first.
    """,
)
_PRIMAL = Passage(
    "The primal",
    r"""
    $$
    \max \; \rho_+ - \rho_- - \mu \sum_i \xi_i \quad \text{subject to} \quad
    \|w\| \le 1, \quad \xi_i \ge 0,
    $$
    with $w \cdot x_i \ge \rho_+ - \xi_i$ in class $+1$ and $w \cdot x_i \le \rho_- + \xi_i$ in
    class $-1$. The dashed lines are $w \cdot x = \rho_\pm$, so $\rho_+ - \rho_-$ is the width of
    the band, and the slack $\xi_i$ is how far a point has entered it. At $\mu = 1$ slack never
    pays, and this is the widest empty band.
    """,
)
_LAGRANGIAN = Passage(
    "From the band to the hulls",
    r"""
    Give each point's constraint a price $u_i \ge 0$, and collect the terms:
    $$
    L = \rho_+ \Bigl(1 - \sum_{+} u_i\Bigr) - \rho_- \Bigl(1 - \sum_{-} u_i\Bigr)
    + \sum_i (u_i - \mu)\,\xi_i + w \cdot (c - d).
    $$
    $L$ is bounded in $\rho_\pm$ only if each class's prices sum to 1, and in $\xi_i \ge 0$ only
    if $u_i \le \mu$. So the prices are hull weights. What is left is $w \cdot (c - d)$, which is
    at most $\|c - d\|$, and equal to it when $w$ points from $d$ to $c$.
    """,
)


def explain(scene: Scene, view: View) -> list[Passage]:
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


def _with_numbers(scene: Scene, view: View) -> Passage:
    values, mu = view.values, scene.settings["mu"]
    weights = np.where(values["weights"] > 1e-5 * values["weights"].max(), values["weights"], 0)
    c, d = (tex_sum(weights * (scene.labels == y), scene.points, most=3) for y in (1, -1))
    if view.certificate is None:
        verdict = "One point is a mixture of each class, so no line has the hulls on two sides."
    else:
        verdict = (
            rf"So $\|c - d\| = {tex_number(values['distance'])}$. The primal, solved on its own, "
            rf"reaches ${tex_number(view.certificate.primal)}$. No primal value exceeds any dual "
            "value, so both are optimal."
        )
        if mu < 1:
            verdict += (
                rf" The band itself is ${tex_number(values['width'])}$ wide. Its middle line is "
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


def write_script(scene: Scene) -> str:
    return script(
        scene,
        "The closest points of two reduced convex hulls, and the band that is their primal.",
        f"""
        mu = {scene.settings["mu"]!r}
        if mu * min(np.sum(y > 0), np.sum(y < 0)) < 1 - 1e-9:
            raise SystemExit("A reduced hull is empty.")

        # Solvers are accurate near unit scale. One factor for both axes keeps the angles.
        scale = np.sqrt(X.var(axis=0).sum()) or 1.0
        Z = (X - X.mean(axis=0)) / scale
        P, N = Z[y > 0], Z[y < 0]

        u, v = cp.Variable(len(P), nonneg=True), cp.Variable(len(N), nonneg=True)
        mixtures = [cp.sum(u) == 1, cp.sum(v) == 1, u <= mu, v <= mu]
        dual = cp.Problem(cp.Minimize(cp.norm(u @ P - v @ N)), mixtures)

        w, upper, lower = cp.Variable(2), cp.Variable(), cp.Variable()
        slack = cp.sum(cp.pos(upper - P @ w)) + cp.sum(cp.pos(N @ w - lower))
        primal = cp.Problem(cp.Maximize(upper - lower - mu * slack), [cp.norm(w) <= 1])

        distance = dual.solve(solver=cp.CLARABEL)
        assert abs(primal.solve(solver=cp.CLARABEL) - distance) < 1e-5
        weights = np.empty(len(X))
        weights[y > 0], weights[y < 0] = u.value, v.value
        print("distance =", float(distance * scale))
        print("positive_point =", (u.value @ X[y > 0]).tolist())  # c
        print("negative_point =", (v.value @ X[y < 0]).tolist())  # d
        print("weights =", weights.tolist())

        if distance > 1e-7:
            # Each edge of the band moves inwards until 1/mu points have reached it.
            scores, rank = X @ w.value, int(np.ceil(1 / mu - 1e-7)) - 1
            upper, lower = np.sort(scores[y > 0])[rank], np.sort(scores[y < 0])[::-1][rank]
            print("w =", w.value.tolist())
            print("b =", -(upper + lower) / 2)
            print("width =", upper - lower)

        cap = cp.Variable()
        meeting = [u @ P == v @ N, cp.sum(u) == 1, cp.sum(v) == 1, u <= cap, v <= cap]
        cp.Problem(cp.Minimize(cap), meeting).solve(solver=cp.CLARABEL)
        if cap.value is not None:
            print("mu_touch =", float(cap.value))
        """,
        classifies=True,
    )
