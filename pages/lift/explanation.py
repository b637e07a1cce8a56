"""The lift in words."""

from collections.abc import Sequence

import numpy as np

from figures.text import number
from figures.view import View
from geometry.formulas import FormulaError
from geometry.lifts import FeatureMap, FormulaLift
from pages.lift import notation
from pages.lift.messages import separator
from pages.lift.model import Lifted, feature_map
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
_REMARKS = {
    "paraboloid": "This map's boundaries are all the circles, and all the lines.",
    "product": "This map's boundaries are lines, and hyperbolas with level and upright asymptotes.",
    "quadratic": r"The $\sqrt2$ is what makes the three products add up to a square. As "
    r"$\varphi(-x) = \varphi(x)$, the plane wraps twice around the cone.",
    "bump": "The bump $g$ is one landmark feature. The rbf kernel's own feature map has no end of "
    "features, and does not fit into three dimensions.",
    "formula": "Any feature map makes a kernel in this way.",
}
_REMARKS_ON_A_LINE = {
    **_REMARKS,
    "paraboloid": "With this map $f$ is a quadratic, so it can cut out any interval of the axis.",
    "quadratic": r"As $\varphi(-x) = \varphi(x)$, this map cuts out only intervals around 0.",
}
# A displayed line holds about so many letters.
_LINE = 60


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    try:
        lift = feature_map(scene)
    except FormulaError:
        return [Passage("The problem", "There is none yet: the formula does not fit these points.")]
    count = len(notation.features(lift))
    cut, remarks = separator(count), _REMARKS_ON_A_LINE if scene.on_a_line else _REMARKS
    kernel = [_lines(terms, " + ") for terms in notation.kernel_forms(lift)]
    kernel_lines = r" \\ &= ".join(kernel)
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
            {_definition(lift)}
            $$
            This is the linear SVM again, on the points $\varphi(x_i)$.
            {_about_the_picture(scene, count)}
            While the points rise, the {cut} waits where the full lift puts it.
            """,
        ),
        Passage(
            "The Lagrangian, and the kernel",
            rf"""
            With a Lagrange multiplier $\alpha_i$ for each constraint, the Lagrangian is least at
            $w = \sum_i \alpha_i y_i \varphi(x_i)$, provided that $\sum_i \alpha_i y_i = 0$. What is
            left to maximise, over $0 \le \alpha_i{cap}$, is
            $$
            \sum_i \alpha_i - \tfrac12 \sum_{{i,j}} \alpha_i \alpha_j y_i y_j\, k(x_i, x_j),
            $$
            $$
            \begin{{aligned}}
            k(x, z) = \varphi(x) \cdot \varphi(z) &= {kernel_lines}.
            \end{{aligned}}
            $$
            The lifted points appear only in inner products, and so they do in
            $f(x) = \sum_i \alpha_i y_i k(x_i, x) + b$. The function $k$ is called a
            *kernel*. With it we can do without $\varphi$: that is the *kernel trick*.
            {remarks[lift.name]}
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
            The point ${shared}$ is a weighted average of each class's lifted points. A {cut} that
            had the classes on different sides would have this point on both.
            """
        passages.append(Passage(f"Why there is no {cut} here", why))
    return passages


def _lines(parts: Sequence[str], between: str) -> str:
    """Unicode maths as TeX for an `aligned`, which goes on under its first line if it is long."""
    written, length = [], 0
    for part in parts:
        breaks = length > 0 and length + notation.length(part) > _LINE
        length = notation.length(part) + 2 + (0 if breaks else length)
        written.append((r"\\ &\qquad " if breaks else "") + notation.tex(part))
    return between.join(written)


def _definition(lift: FeatureMap) -> str:
    features = _lines(notation.features(lift), r",\; ")
    definition = rf"\begin{{aligned}} \varphi(x) &= ({features}) \end{{aligned}}"
    if isinstance(lift, FormulaLift) or lift.name != "bump":
        return definition
    exponent = rf"-{tex_number(lift.gamma)}\,\|x - {tex_vector(lift.centre)}\|^2"
    return rf"{definition}, \qquad g(x) = \exp\bigl({exponent}\bigr)"


def _about_the_picture(scene: Scene[Settings], count: int) -> str:
    cut = separator(count)
    if scene.settings.map != "formula" and count > 1:
        bent = "the axis into a curve" if scene.on_a_line else "the plane into a surface"
        solution = f"The map bends {bent}, the solution is a {cut} through it"
    else:
        solution = f"In feature space the solution is a {cut}"
    shown = "The second panel is the whole feature space, not a projection."
    if count > 3:
        shown = (
            "The second panel is a projection. If there is a $w$, its height runs along that. Any "
            "other axis is a direction in which the lifted points differ most."
        )
    return f"{solution}, and the places $x$ that land on the {cut} are the boundary. {shown}"


def _with_numbers(
    scene: Scene[Settings], model: Lifted, classifier: LinearClassifier
) -> list[Passage]:
    lift, alpha, total = model.lift, classifier.alpha, classifier.alpha.sum()
    equation = _lines(_terms_of_f(model, classifier), " ")
    back = "Back on the axis" if scene.on_a_line else "Back in the plane"
    # A sum of longer vectors would not fit on a line.
    w_as_sum = r"\sum_i \alpha_i y_i \varphi(x_i)"
    if len(classifier.w) <= 3:
        w_as_sum = tex_sum(alpha * scene.labels, lift(scene.points), 2)
    x, z = (scene.points[np.argmax(alpha * (scene.labels == y))] for y in (1, -1))
    product = tex_number(float(lift(x) @ lift(z)))
    return [
        Passage(
            "With these points",
            rf"""
            {np.count_nonzero(alpha)} of the {len(alpha)} points have $\alpha_i > 0$:
            $$
            w = {w_as_sum} = {tex_vector(classifier.w)}.
            $$
            {back}, the boundary $w \cdot \varphi(x) + b = 0$ is
            $$
            \begin{{aligned}} &{equation} = 0. \end{{aligned}}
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


def _terms_of_f(model: Lifted, classifier: LinearClassifier) -> list[str]:
    """As Unicode maths, each with its sign. Those of weight 0 are left out."""
    names = notation.features(model.lift)
    if model.lift.name == "formula":
        names = [name if name in ("x", "x_1", "x_2") else f"({name})" for name in names]
    factors = [*classifier.w, model.bias(classifier)]
    first, *others = (
        f"{'−' if factor < 0 else '+'} {number(abs(factor), 3)}\u202f{name}"
        for factor, name in zip(factors, [*names, ""], strict=True)
        if factor
    )
    return [first.removeprefix("+ "), *others]


def _about_the_hulls(scene: Scene[Settings], model: Lifted) -> str:
    cut = separator(len(notation.features(model.lift)))
    c, d = model.closest or ((), ())
    distance = tex_number(float(np.linalg.norm(np.subtract(c, d))))
    if scene.settings.C is None:
        return rf"""
        Their weighted averages are the closest points of the two hulls, $c = {tex_vector(c)}$ and
        $d = {tex_vector(d)}$. The {cut} bisects $cd$ at a right angle, and
        $\|c - d\| = {distance}$ is the width between the two margins.
        """
    return rf"""
        None is above $\mu = {tex_number(model.mu)}$, and they average to the closest points of
        the hulls reduced to that cap, $c = {tex_vector(c)}$ and $d = {tex_vector(d)}$, which are
        ${distance}$ apart. The {cut} is at a right angle to $cd$, but need not bisect it.
        """
