"""The lift in words."""

import numpy as np

from figures.view import View
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching.lesson import Passage, Source
from teaching.words.prose import tex_number, tex_sum, tex_vector

REMEMBER = (
    "A feature map gives each point new coordinates, called features.",
    "The SVM stays the same. Its boundary is flat in feature space, but among the points it can "
    "be curved.",
    "The feature map decides which curves are possible. More features allow more curves.",
)
READING = (
    Source(
        "Kuleshov, Applied Machine Learning: Kernels (slides)",
        "https://kuleshov-group.github.io/aml-resources/slides_html/lecture11-kernels.slides.html",
        "It begins with polynomial features.",
    ),
)
_FEATURES = {
    "paraboloid": ("x_1", "x_2", r"\|x\|^2"),
    "product": ("x_1", "x_2", "x_1 x_2"),
    "quadratic": ("x_1^2", r"\sqrt2\,x_1 x_2", "x_2^2"),
    "bump": ("x_1", "x_2", "g(x)"),
}
_KERNELS = {
    "paraboloid": r"x \cdot z + \|x\|^2 \|z\|^2",
    "product": r"x \cdot z + x_1 x_2 z_1 z_2",
    "quadratic": r"(x \cdot z)^2",
    "bump": r"x \cdot z + g(x)\,g(z)",
}
_REMARKS = {
    "paraboloid": "This map's boundaries are all the circles, and all the lines.",
    "product": "This map's boundaries are lines, and hyperbolas with level and upright asymptotes.",
    "quadratic": r"The $\sqrt2$ is what makes the three products add up to a square. As "
    r"$\varphi(-x) = \varphi(x)$, the plane wraps twice around the cone.",
    "bump": "The bump $g$ is one landmark feature. The rbf kernel's own feature map has no end of "
    "features, and does not fit into three dimensions.",
}


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    lift, name = scene.settings.lift, scene.settings.map
    features = r",\; ".join(_FEATURES[name])
    bump = (
        rf", \qquad g(x) = \exp\bigl(-{tex_number(lift.gamma)}\,"
        rf"\|x - {tex_vector(lift.centre)}\|^2\bigr)"
    )
    objective = bound = cap = ""
    if scene.settings.C is not None:
        objective, bound, cap = r" + C \sum_i \xi_i", r" - \xi_i,\quad \xi_i \ge 0", r" \le C"
    passages = [
        Passage(
            "The problem",
            rf"""
            $$
            \min_{{w,\,b}} \; \tfrac12 \|w\|^2 {objective} \quad \text{{subject to}} \quad
            y_i \bigl(w \cdot \varphi(x_i) + b\bigr) \ge 1 {bound}
            $$
            $$
            \varphi(x) = ({features}){bump if name == "bump" else ""}
            $$
            This is the linear SVM again, on the points $\varphi(x_i)$. The map bends the plane
            into a surface, the solution is a flat plane through it, and the places $x$ that land
            on the cut are the curved boundary. The 3D view is the whole feature space, not a
            projection. While the points rise, the plane waits where the full lift puts it.
            """,
        ),
        Passage(
            "The Lagrangian, and the kernel",
            rf"""
            With a Lagrange multiplier $\alpha_i$ for each constraint, the Lagrangian is least at
            $w = \sum_i \alpha_i y_i \varphi(x_i)$, provided that $\sum_i \alpha_i y_i = 0$. What is
            left to maximise, over $0 \le \alpha_i{cap}$, is
            $$
            \sum_i \alpha_i - \tfrac12 \sum_{{i,j}} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j), \qquad
            k(x, z) = \varphi(x) \cdot \varphi(z) = {_KERNELS[name]}.
            $$
            The lifted points appear only in inner products, and so they do in
            $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$. The function $k$ is called a
            *kernel*. With it we can do without $\varphi$: that is the *kernel trick*.
            {_REMARKS[name]}
            """,
        ),
    ]
    if withheld := view.values.get("withheld"):
        return [*passages, Passage("Why α is not given", withheld)]
    if view.status == "solved":
        return passages + _with_numbers(scene, view.solution, view.solution.classifier)
    if view.status == "overlap":
        shared = tex_vector(view.values["shared_point"])
        why = rf"""
            The point ${shared}$ is a weighted average of each class's lifted points. A plane that
            had the classes on different sides would have this point on both.
            """
        passages.append(Passage("Why there is no plane here", why))
    return passages


def _with_numbers(
    scene: Scene[Settings], model: Lifted, classifier: LinearClassifier
) -> list[Passage]:
    lift, alpha, total = model.lift, classifier.alpha, classifier.alpha.sum()
    terms = zip([*classifier.w, model.bias(classifier)], [*_FEATURES[lift.name], ""], strict=True)
    equation = " ".join(
        rf"{'-' if factor < 0 else '+'} {tex_number(abs(factor), 3)}\,{feature}"
        for factor, feature in terms
    ).removeprefix("+ ")
    x, z = (scene.points[np.argmax(alpha * (scene.labels == y))] for y in (1, -1))
    product = tex_number(float(lift(x) @ lift(z)))
    return [
        Passage(
            "With these points",
            rf"""
            {np.count_nonzero(alpha)} of the {len(alpha)} points have $\alpha_i > 0$:
            $$
            w = {tex_sum(alpha * scene.labels, lift(scene.points), 2)} = {tex_vector(classifier.w)}.
            $$
            Back in the plane, $w \cdot \varphi(x) + b = 0$ is the curve
            $$
            {equation} = 0.
            $$
            For the support vectors $x = {tex_vector(x)}$ and $z = {tex_vector(z)}$, lifting gives
            ${tex_vector(lift(x))} \cdot {tex_vector(lift(z))} = {product}$,
            and the kernel gives $k(x, z) = {tex_number(lift.kernel(x[None], z[None]).item())}$.
            """,
        ),
        Passage(
            "From multipliers to hulls",
            rf"""
        Each class carries half of $\sum_i \alpha_i = {tex_number(total)}$, so the weights
        $u_i = 2\alpha_i / \sum_j \alpha_j$ sum to 1 within a class."""
            + _about_the_hulls(scene, model),
        ),
    ]


def _about_the_hulls(scene: Scene[Settings], model: Lifted) -> str:
    c, d = model.closest or ((), ())
    distance = tex_number(float(np.linalg.norm(np.subtract(c, d))))
    if scene.settings.C is None:
        return rf"""
        Their weighted averages are the closest points of the two hulls, $c = {tex_vector(c)}$ and
        $d = {tex_vector(d)}$. The plane bisects $cd$ at a right angle, and
        $\|c - d\| = {distance}$ is the width between the two margin planes.
        """
    return rf"""
        None is above $\mu = {tex_number(model.mu)}$, and they average to the closest points of
        the hulls reduced to that cap, $c = {tex_vector(c)}$ and $d = {tex_vector(d)}$, which are
        ${distance}$ apart. The plane is at a right angle to $cd$, but need not bisect it.
        """
