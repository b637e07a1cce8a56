"""The soft margin in words, and as a programme."""

import numpy as np

from figures.view import View
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.prose import tex_number, tex_sum, tex_vector
from teaching.scripts import script

_LENGTHS = {"squared": r"\tfrac12\|w\|^2", "plain": r"\|w\|"}
_LOSSES = {"linear": r"C \sum_i \xi_i", "squared": r"C \sum_i \xi_i^2"}
_PULL = r"\sum_i \alpha_i y_i x_i"
_IN_W = {
    "squared": rf"Its minimum over $w$ is at $w = {_PULL}$.",
    "plain": rf"It is bounded in $w$ only if $\|{_PULL}\| \le 1$, and $w$ points along that sum.",
}
_IN_SLACK = {
    "linear": r"It is bounded in $\xi_i \ge 0$ only if $\alpha_i \le C$. So a point outside the "
    r"band has $\alpha_i = 0$, one with slack has $\alpha_i = C$, and one on its margin may have "
    "anything between.",
    "squared": r"Its minimum over $\xi_i$ is at $\alpha_i = 2C\xi_i$. So $\alpha_i$ may pass $C$, "
    r"and a point on its margin has $\alpha_i = 0$.",
}


def explain(scene: Scene, view: View) -> list[Passage]:
    norm, slack = scene.settings["norm"], scene.settings["slack"]
    objective = f"{_LENGTHS[norm]} + {_LOSSES[slack]}"
    dual = r"\sum_i \alpha_i"
    dual += rf" - \tfrac12 \|{_PULL}\|^2" if norm == "squared" else ""
    dual += r" - \tfrac{1}{4C} \sum_i \alpha_i^2" if slack == "squared" else ""
    passages = [
        Passage(
            "The problem",
            rf"""
            $$
            \min_{{w,\,b,\,\xi}} \; {objective} \quad \text{{subject to}} \quad
            y_i f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0
            $$
            Here $f(x) = w \cdot x + b$. The first term wants a wide band, the second wants few
            points in it, and $C$ is the rate of exchange. A red stroke runs from a point to its
            own margin and is $\xi_i/\|w\|$ long. A point with $\xi_i > 1$ is misclassified.
            """,
        ),
        Passage(
            "The Lagrangian",
            rf"""
            Give each point's constraint a price $\alpha_i \ge 0$:
            $$
            L = {objective} - \sum_i \alpha_i \bigl(y_i (w \cdot x_i + b) - 1 + \xi_i\bigr).
            $$
            {_IN_W[norm]} It is bounded in $b$ only if $\sum_i \alpha_i y_i = 0$.
            {_IN_SLACK[slack]} What is left is the dual: maximise ${dual}$.
            """,
        ),
    ]
    if view.status != "solved" or view.certificate is None:
        return passages
    alpha, w = view.values["alpha"], view.values["w"]
    direction, name = (w, "w") if norm == "squared" else (w / np.linalg.norm(w), r"w/\|w\|")
    numbers = rf"""
        {np.count_nonzero(alpha)} of the {len(alpha)} points have $\alpha_i > 0$:
        $$
        {name} = {tex_sum(alpha * scene.labels, scene.points, most=3)} = {tex_vector(direction)}.
        $$
        The primal value ${tex_number(view.certificate.primal)}$ equals the dual value
        ${tex_number(view.certificate.dual)}$, which proves both optimal.
        """
    return [*passages, Passage("With these points", numbers), _hulls(scene, view)]


def _hulls(scene: Scene, view: View) -> Passage:
    alpha, mu, nu = (view.values[name] for name in ("alpha", "mu", "nu"))
    total = alpha.sum()
    c, d = (np.average(scene.points, 0, alpha * (scene.labels == y)) for y in (1, -1))
    text = (
        rf"Each class carries half of $\sum_i \alpha_i = {tex_number(total)}$, so the weights "
        rf"$u_i = 2\alpha_i / \sum_j \alpha_j$ mix $c = {tex_vector(c)}$ and "
        rf"$d = {tex_vector(d)}$, and $w$ is parallel to $c - d$. "
    )
    if mu is not None:
        text += (
            rf"The bound $\alpha_i \le C$ becomes the cap $\mu = \min(1,\, 2C/\sum_j \alpha_j) = "
            rf"{tex_number(mu)}$, and $c$ and $d$ are the closest points of the hulls reduced by "
            r"it. The bias $b$ comes from the points on the margins, not from the midpoint of $c$ "
            r"and $d$, so the line need not be their bisector. The share $\nu = \sum_i \alpha_i/"
            rf"(Cn) = {tex_number(nu)}$ is at least the share of the $n$ points with slack, and "
            "at most the share of support vectors."
        )
    else:
        text += (
            "Nothing caps these weights, so $c$ and $d$ are not closest points in the plane. "
            r"The term $\sum_i \alpha_i^2$ spreads the weight instead"
        )
        text += (
            r": the dual is that of a hard margin with the Gram matrix $K + I/(2C)$, where "
            r"$K_{ij} = x_i \cdot x_j$."
            if scene.settings["norm"] == "squared"
            else "."
        )
    return Passage("From prices to hulls", text)


def write_script(scene: Scene) -> str:
    squared = scene.settings["norm"] == "squared"
    length = "cp.sum_squares(w) / 2" if squared else "cp.norm(w)"
    linear = scene.settings["slack"] == "linear"
    loss = "cp.sum(slack)" if linear else "cp.sum_squares(slack)"
    bias = (
        "np.sort(y - X @ w)[np.sum(y > 0) - 1 :][:2].mean()  # The middle of the optimal b."
        if linear
        else "b.value - w @ X.mean(axis=0)"
    )
    caps = """print("mu =", min(1, 2 * C / alpha.sum()))
        print("nu =", alpha.sum() / (C * len(X)))"""
    return script(
        scene,
        "A soft-margin support vector machine.",
        f"""
        C = {scene.settings["C"]!r}

        # Solvers are accurate near unit scale. Rescaling x rescales w, and C has to follow.
        scale = np.sqrt(X.var(axis=0).sum()) or 1.0
        Z = (X - X.mean(axis=0)) / scale
        factor = {"scale**2" if squared else "scale"}

        w, b, slack = cp.Variable(2), cp.Variable(), cp.Variable(len(X), nonneg=True)
        outside_band = cp.multiply(y, Z @ w + b) >= 1 - slack
        objective = {length} + C * factor * {loss}
        problem = cp.Problem(cp.Minimize(objective), [outside_band])
        problem.solve(solver=cp.CLARABEL)

        w, alpha = w.value / scale, outside_band.dual_value / factor
        b = {bias}
        decision = X @ w + b
        print("w =", w.tolist())
        print("b =", b)
        if np.ptp(decision) > 1e-7:
            print("width =", 2 / np.linalg.norm(w))
        print("objective =", float(problem.value / factor))
        print("decision =", decision.tolist())
        print("slack =", np.maximum(0, 1 - y * decision).tolist())
        print("alpha =", alpha.tolist())
        print("positive_point =", np.average(X, 0, alpha * (y > 0)).tolist())
        print("negative_point =", np.average(X, 0, alpha * (y < 0)).tolist())
        {caps if linear else ""}
        """,
        classifies=True,
    )
