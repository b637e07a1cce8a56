"""The hard margin in words, with the scene's own numbers."""

import numpy as np

from figures.view import View
from geometry.arrays import Array
from pages.max_margin.model import Separated
from pages.max_margin.settings import Settings
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching.lesson import Passage
from teaching.words.nouns import Nouns, nouns
from teaching.words.prose import tex_number, tex_sum, tex_vector

_PROBLEMS = {
    "any": r"\text{find } w, b \quad \text{such that} \quad y_i f(x_i) \ge 1",
    "unit": r"\max_{w,\,b,\,t} \; t \quad \text{subject to} \quad y_i f(x_i) \ge t,"
    r"\quad \|w\| \le 1",
    "canonical": r"\min_{w,\,b} \; \tfrac12 \|w\|^2 \quad \text{subject to} \quad y_i f(x_i) \ge 1",
}
_LINE = Passage(
    "A line as a formula",
    r"""
    How does a computer tell the two sides of a line apart? It takes a vector $w$ at right angles
    to the line, and a number $b$, the *bias*. For a point $x$ it computes the *decision function*
    $$
    f(x) = w \cdot x + b = w_1 x_1 + w_2 x_2 + b.
    $$
    On the boundary, $f$ is 0. It is positive on the side that $w$ points to, and negative on the
    other. Seen from the side, $f$ is a ramp whose slope is $\|w\|$, the length of $w$. So the
    distance of $x$ from the boundary is $|f(x)|/\|w\|$. The arrow in the picture shows only the
    direction of $w$.

    Many books write $w \cdot x - b$. Their $b$ has the other sign.
    """,
)
_THRESHOLD = Passage(
    "A threshold as a formula",
    r"""
    These points have one coordinate, so the boundary is a single number: a *threshold*. How does a
    computer tell its two sides apart? It takes a number $w$, and a number $b$, the *bias*. For a
    point $x$ it computes the *decision function*
    $$
    f(x) = w x + b.
    $$
    The picture shows $f$ over the axis: a ramp whose slope is $w$. At the threshold, $x = -b/w$,
    $f$ is 0. It is positive on one side, and negative on the other. The distance of $x$ from the
    threshold is $|f(x)|/\|w\|$. With one coordinate, $\|w\|$ is just $|w|$.

    Many books write $w x - b$. Their $b$ has the other sign.
    """,
)
_FORMS = r"""
    The *Problem* menu, under “More settings”, has three forms.

    - *Any separator* keeps the constraints, and asks for nothing more. It has endlessly many
      answers.
    - *Unit normal* limits $\|w\|$ to 1. Then $y_i f(x_i)$ is a distance, and we make the smallest
      distance $t$ as large as we can.
    - *Canonical* is the usual form. Divide the unit normal's $w$ and $b$ by $t$ to get it. The
      {line} is the same.
    """


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    through_origin, names = scene.settings.through_origin, nouns(scene)
    passages = [
        _THRESHOLD if scene.on_a_line else _LINE,
        _problem(scene),
        _multipliers(through_origin),
        _kkt(through_origin, names),
    ]
    if isinstance(view.solution, Separated):
        passages += _with_numbers(scene, view.solution.best)
    elif view.status == "overlap":
        passages.append(_why_no_line(view.values["shared_point"], through_origin, names.line))
    return [*passages, Passage("Three ways to ask", _FORMS.format(line=names.line))]


def _why_no_line(shared_point: Array, through_origin: bool, line: str) -> Passage:
    averaged = "the points $y_i x_i$" if through_origin else "each class"
    return Passage(
        f"Why there is no {line} here",
        rf"""
        The point ${tex_vector(shared_point)}$ is a weighted average
        of {averaged}. Take those weights
        as the $\alpha_i$. Then $\sum_i \alpha_i y_i x_i$ is 0, and larger and larger
        multiples of them raise the dual value without end. No primal value can be above
        all of those, so no $w$ and $b$ meet the constraints.
        """,
    )


def _problem(scene: Scene[Settings]) -> Passage:
    form, (line, margin_line) = scene.settings.form, nouns(scene)
    no_bias = r",\quad b = 0" if scene.settings.through_origin else ""
    other_form = ""
    if form != "canonical":
        other_form = f"The board now solves another form of it:\n$$\n{_PROBLEMS[form]}{no_bias}\n$$"
    return Passage(
        "The maximum margin",
        "Give each training point $x_i$ a *label*: $y_i = +1$ in one class, and $y_i = -1$ in the "
        "other. The point is on its own side if $y_i f(x_i)$ is positive.\n\n"
        f"Doubling both $w$ and $b$ does not move the {line}. So we may scale them until the "
        r"nearest points have $y_i f(x_i) = 1$. The margin is then $1/\|w\|$, and the *width* "
        rf"between the {margin_line}s is $2/\|w\|$. A large margin means a short $w$:"
        f"\n$$\n{_PROBLEMS['canonical']}{no_bias}\n$$\n"
        "There is one such condition, a *constraint*, for each point. No point may enter the "
        f"margin, so this is called the *hard margin*. {other_form}",
    )


def _multipliers(through_origin: bool) -> Passage:
    balance = (
        "With $b$ fixed at 0, the two classes need not push equally hard."
        if through_origin
        else r"The slope in $b$ is 0 when $\sum_i \alpha_i y_i = 0$."
    )
    return Passage(
        "Lagrange multipliers",
        rf"""
        How do we minimise under constraints? Give each constraint a number $\alpha_i \ge 0$, its
        *Lagrange multiplier*, and put them all into one function, the *Lagrangian*:
        $$
        L = \tfrac12\|w\|^2 - \sum_i \alpha_i \bigl(y_i (w \cdot x_i + b) - 1\bigr).
        $$
        At its minimum, $L$ has no slope. The slope in $w$ is 0 when
        $w = \sum_i \alpha_i y_i x_i$. {balance} Put this back into $L$, and only the multipliers
        are left:
        $$
        \sum_i \alpha_i - \tfrac12 \Bigl\|\sum_i \alpha_i y_i x_i\Bigr\|^2.
        $$
        Making this as large as possible is the *dual problem*. The first problem, in $w$ and $b$,
        is the *primal problem*. A dual value is never above a primal value.
        """,
    )


def _kkt(through_origin: bool, names: Nouns) -> Passage:
    line, margin_line = names
    balance = "" if through_origin else r" and $\sum_i \alpha_i y_i = 0$"
    return Passage(
        "The KKT conditions",
        rf"""
        How do we know that a {line} is the best? Think of $\alpha_i \ge 0$ as the force with which
        point $i$ pushes on its {margin_line}. Karush, Kuhn and Tucker give a test in three parts.

        1. No point is inside the margin: $y_i f(x_i) \ge 1$.
        2. The pushes balance: $w = \sum_i \alpha_i y_i x_i${balance}.
        3. Only a point on a {margin_line} pushes: $\alpha_i \bigl(y_i f(x_i) - 1\bigr) = 0$.

        Books call them *feasibility*, *stationarity* and *complementary slackness*. The points
        with $\alpha_i > 0$ are the *support vectors*. The larger a ring, the larger its $\alpha_i$.
        """,
    )


def _with_numbers(scene: Scene[Settings], best: LinearClassifier) -> list[Passage]:
    points, labels, alpha = scene.points, scene.labels, best.alpha
    total, line = alpha.sum(), nouns(scene).line
    multipliers = Passage(
        "With these points",
        rf"""
        In the canonical form, {np.count_nonzero(alpha)} of the {len(alpha)} points have
        $\alpha_i > 0$. They alone make $w$:
        $$
        w = {tex_sum(alpha * labels, points)} = {tex_vector(best.w)}.
        $$
        So the margin is $1/\|w\| = {tex_number(best.width / 2)}$. The primal value is
        $\tfrac12\|w\|^2 = {tex_number(best.certificate.primal)}$, and the dual value is
        ${tex_number(best.certificate.dual)}$. They are equal, which proves that no {line} has a
        larger margin.
        """,
    )
    if scene.settings.through_origin:
        nearest = best.w / total
        averages = rf"""
            The weights $u_i = \alpha_i / \sum_j \alpha_j$ sum to 1. So
            $\sum_i u_i y_i x_i = {tex_vector(nearest)}$ is a weighted average of the points
            $y_i x_i$. No such average is nearer to the origin. Its length,
            ${tex_number(float(np.linalg.norm(nearest)))}$, is the margin.
            """
    else:
        where = ", for points with two coordinates" if scene.on_a_line else ""
        c, d = ((2 * alpha / total * (labels == y)) @ points for y in (1, -1))
        averages = rf"""
            Each class has half of $\sum_i \alpha_i = {tex_number(total)}$. So the weights
            $u_i = 2\alpha_i / \sum_j \alpha_j$ sum to 1 within a class. They give one weighted
            average of each class: $c = {tex_vector(c)}$ and $d = {tex_vector(d)}$. The dual
            problem brings these two as close together as they can be, and
            $$
            w = \frac{{2(c - d)}}{{\|c - d\|^2}}, \qquad
            \|c - d\| = {tex_number(float(np.linalg.norm(c - d)))} = \text{{width}}.
            $$
            The next lesson draws them{where}.
            """
    return [multipliers, Passage("From multipliers to two points", averages)]
