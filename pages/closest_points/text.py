"""The closest points in words, and as a programme."""

import numpy as np

from figures.view import View
from scenes.scene import Scene
from teaching.export.scripts import script
from teaching.lesson import Passage, Source
from teaching.words.prose import tex_number, tex_sum, tex_vector

REMEMBER = (
    "The maximum-margin boundary is halfway between the closest points of the two convex hulls.",
    "That is the dual problem. It has one weight for each point, and the same answer as the "
    "primal.",
    "A cap $μ$ on the weights shrinks the hulls, so that overlapping classes can get a boundary.",
)
READING = (
    Source(
        "Bennett and Bredensteiner, Duality and Geometry in SVM Classifiers (2000)",
        "https://sciweavers.org/node/34174",
        "The abstract of the paper that reads the SVM as closest points of reduced hulls.",
    ),
)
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


def write_script(scene: Scene) -> str:
    return script(
        scene,
        "The closest points of two reduced convex hulls, and the margin that is their primal.",
        f"""
        mu = {scene.settings["mu"]!r}
        if mu * min(np.sum(y > 0), np.sum(y < 0)) < 1 - 1e-9:
            raise SystemExit("A reduced hull is empty.")

        # Solvers are accurate near unit scale. One factor for both axes keeps the angles.
        scale = np.sqrt(X.var(axis=0).sum()) or 1.0
        Z = (X - X.mean(axis=0)) / scale
        P, N = Z[y > 0], Z[y < 0]

        u, v = cp.Variable(len(P), nonneg=True), cp.Variable(len(N), nonneg=True)
        averages = [cp.sum(u) == 1, cp.sum(v) == 1, u <= mu, v <= mu]
        dual = cp.Problem(cp.Minimize(cp.norm(u @ P - v @ N)), averages)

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
            # Each margin line moves inwards until 1/mu points have reached it.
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
