"""The hard margin in words, and as a programme."""

import numpy as np

from figures.view import View
from pages.max_margin.model import Separated
from scenes.scene import Scene
from solvers.linear_svm import Classifier
from teaching.lesson import Passage
from teaching.prose import tex_number, tex_sum, tex_vector
from teaching.scripts import script

_PROBLEMS = {
    "any": r"\text{find } w, b \quad \text{such that} \quad y_i f(x_i) \ge 1",
    "unit": r"\max_{w,\,b,\,t} \; t \quad \text{subject to} \quad y_i f(x_i) \ge t,"
    r"\quad \|w\| \le 1",
    "canonical": r"\min_{w,\,b} \; \tfrac12 \|w\|^2 \quad \text{subject to} \quad y_i f(x_i) \ge 1",
}


def explain(scene: Scene, view: View) -> list[Passage]:
    through_origin = scene.settings["through_origin"]
    problem = _PROBLEMS[scene.settings["form"]] + (r",\quad b = 0" if through_origin else "")
    passages = [
        Passage(
            "The problem",
            rf"""
            $$
            {problem}
            $$
            Here $f(x) = w \cdot x + b$, and each point $x_i$ has a label $y_i = \pm 1$. The solid
            line is $f = 0$. The dashed margins run through the nearest points, and the band
            between them is empty. Its *width* is twice the *margin*. The arrow shows the
            direction of $w$, not its length. Many books write $w \cdot x - b$: their $b$ has
            the other sign.
            """,
        ),
        Passage(
            "Three forms, one line",
            r"""
            Asking for *any separator* is a linear programme with endlessly many answers. A point's
            distance from the line is $y_i f(x_i)/\|w\|$, so with a *unit normal* we can maximise
            the smallest distance $t$ directly. Dividing that $w$ and $b$ by $t$ keeps the line and
            gives the *canonical* form: the nearest points have $y_i f(x_i) = 1$, the width is
            $2/\|w\|$, and a wide band means a short $w$.
            """,
        ),
        Passage(
            "The Lagrangian",
            r"""
            Give each constraint of the canonical form a price $\alpha_i \ge 0$:
            $$
            L = \tfrac12\|w\|^2 - \sum_i \alpha_i \bigl(y_i (w \cdot x_i + b) - 1\bigr).
            $$
            Its minimum over $w$ is at $w = \sum_i \alpha_i y_i x_i$."""
            + (
                " With $b$ fixed at 0, nothing ties the two classes' prices together."
                if through_origin
                else r" It has a minimum over $b$ only if $\sum_i \alpha_i y_i = 0$."
            )
            + r""" What is left is the dual: maximise
            $\sum_i \alpha_i - \tfrac12 \|\sum_i \alpha_i y_i x_i\|^2$. Only a point on a margin
            can have $\alpha_i > 0$.
            """,
        ),
    ]
    if isinstance(view.solution, Separated):
        return passages + _with_numbers(scene, view.solution.best)
    if view.status == "overlap":
        passages.append(
            Passage(
                "Why there is no line here",
                rf"""
                The point ${tex_vector(view.values["shared_point"])}$ is a weighted average
                of {"the points $y_i x_i$" if through_origin else "each class"}. With those weights
                as $\alpha$, the sum $\sum_i \alpha_i y_i x_i$ is 0. Scaling them up raises the dual
                without bound, so the primal has no feasible point.
                """,
            )
        )
    return passages


def _with_numbers(scene: Scene, best: Classifier) -> list[Passage]:
    points, labels, alpha = scene.points, scene.labels, best.alpha
    total = alpha.sum()
    multipliers = Passage(
        "With these points",
        rf"""
        {np.count_nonzero(alpha)} of the {len(alpha)} points have $\alpha_i > 0$, and they alone
        make the canonical $w$:
        $$
        w = {tex_sum(alpha * labels, points)} = {tex_vector(best.w)}.
        $$
        The primal value $\tfrac12\|w\|^2 = {tex_number(best.certificate.primal)}$ equals the dual
        value ${tex_number(best.certificate.dual)}$, which proves that no band is wider.
        """,
    )
    if scene.settings["through_origin"]:
        nearest = best.w / total
        hulls = rf"""
            The weights $u_i = \alpha_i / \sum_j \alpha_j$ sum to 1, so
            $\sum_i u_i y_i x_i = {tex_vector(nearest)}$ lies in the hull of the points $y_i x_i$.
            It is that hull's nearest point to the origin, and its norm,
            ${tex_number(float(np.linalg.norm(nearest)))}$, is the margin.
            """
    else:
        c, d = ((2 * alpha / total * (labels == y)) @ points for y in (1, -1))
        hulls = rf"""
            Each class carries half of $\sum_i \alpha_i = {tex_number(total)}$, so the weights
            $u_i = 2\alpha_i / \sum_j \alpha_j$ sum to 1 within a class. They mix one point of each
            convex hull: $c = {tex_vector(c)}$ and $d = {tex_vector(d)}$. Maximising the dual brings
            these as close as they can be, and
            $$
            w = \frac{{2(c - d)}}{{\|c - d\|^2}}, \qquad
            \|c - d\| = {tex_number(float(np.linalg.norm(c - d)))} = \text{{width}}.
            $$
            """
    return [multipliers, Passage("From prices to hulls", hulls)]


_MODELS = {
    "any": "cp.Minimize(0), [cp.multiply(y, Z @ w + b) >= 1]",
    "unit": "cp.Maximize(t), [cp.multiply(y, Z @ w + b) >= t, cp.norm(w) <= 1]",
    "canonical": "cp.Minimize(cp.sum_squares(w) / 2), [cp.multiply(y, Z @ w + b) >= 1]",
}


def write_script(scene: Scene) -> str:
    form, through_origin = scene.settings["form"], scene.settings["through_origin"]
    scaling = (
        "centre, scale = np.zeros(2), np.sqrt(np.mean(np.sum(X**2, axis=1))) or 1.0"
        if through_origin
        else "centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0).sum()) or 1.0"
    )
    unknowns = f"cp.Variable(2), {'cp.Constant(0)' if through_origin else 'cp.Variable()'}"
    variables = f"w, b, t = {unknowns}, cp.Variable()" if form == "unit" else f"w, b = {unknowns}"
    restored = "w.value, b.value * scale" if form == "unit" else "w.value / scale, b.value"
    alpha = {
        "any": "np.zeros(len(X))",
        "unit": "problem.constraints[0].dual_value",
        "canonical": "(problem.constraints[0].dual_value / scale**2)",
    }[form]
    return script(
        scene,
        "A line between two classes, and the width of the empty band around it.",
        f"""
        # Solvers are accurate near unit scale. One factor for both axes keeps the angles.
        {scaling}
        Z = (X - centre) / scale

        {variables}
        problem = cp.Problem({_MODELS[form]})
        problem.solve(solver=cp.CLARABEL)
        if w.value is None or np.min(y * (Z @ w.value + b.value)) < 1e-8:
            raise SystemExit("No line separates the classes.")

        w, b = {restored}
        b = b - w @ centre
        print("w =", w.tolist())
        print("b =", b)
        decision = X @ w + b
        margin = np.min(y * decision) / np.linalg.norm(w)
        print("norm =", np.linalg.norm(w))
        print("margin =", margin)
        print("width =", 2 * margin)
        print("decision =", decision.tolist())
        print("alpha =", {alpha}.tolist())
        """,
        classifies=True,
    )
