"""Cover's theorem in words."""

from math import comb

from figures.view import View
from pages.cover.settings import Settings
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.prose import tex_number

REMEMBER = (
    "Cover’s theorem: in general position, the number of separable labellings depends only on the "
    "numbers of points, $n$, and of weights, $d$.",
    "For such points, up to $n = d$, every labelling is separable. At $n = 2d$, half of them are.",
    "With enough features, any labelling of distinct points can be separated. So separating the "
    "training points proves little.",
)
READING = (Source("Wikipedia: Cover’s theorem", "https://en.wikipedia.org/wiki/Cover%27s_theorem"),)
_TEX = {
    "plane": "x_1, x_2",
    "paraboloid": "x_1, x_2, x_1^2 + x_2^2",
    "product": "x_1, x_2, x_1 x_2",
    "quadratic": r"x_1^2, \sqrt2\, x_1 x_2, x_2^2",
    "bump": r"x_1, x_2, e^{-\gamma \|x - \text{centre}\|^2}",
}
_THEOREM = Passage(
    "Cover's count",
    r"""
    The $z_i$ are in *general position* if any $d$ of them are linearly independent. Let $C(n, d)$
    count the separable labellings of $n$ such points, and add one more point.
    Every separable labelling extends to it with at least one label,
    and with both exactly when a separator can pass through the new point, which costs one
    dimension. So $C(n + 1, d) = C(n, d) + C(n, d - 1)$, whose solution is
    $$
    C(n, d) = 2 \sum_{k=0}^{d-1} \binom{n-1}{k}.
    $$
    That is all $2^n$ labellings up to $n = d$, and half of them at $n = 2d$. The larger $d$ is,
    the more abruptly the share falls there.
    """,
)
_KERNELS = Passage(
    "Why lifts and kernels help",
    r"""
    A lift raises $d$, but it is the lifted points that must be in general position: four points
    on one circle lie in one plane of the paraboloid. Under a strictly positive definite kernel,
    such as the rbf, the feature vectors of distinct points are independent, so every labelling
    is separable. Infinite dimension alone does not promise that. And where anything can be
    separated, separating the training points proves nothing: the margin has to.
    """,
)


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    vector = _TEX[scene.settings.map]
    if scene.settings.bias:
        vector += ", 1"
    test = Passage(
        "The problem",
        rf"""
        Each point becomes a vector $z = ({vector})$ of $d$ numbers. A labelling $y$ is
        *separable* if some $w$ has $y_i\, w \cdot z_i > 0$ for every $i$, and the test is
        $$
        \max_{{w,\,t}} \; t \quad \text{{subject to}} \quad y_i\, w \cdot z_i \ge t,
        \quad -1 \le w_k \le 1.
        $$
        If $t > 0$, the picture is tinted and shows that separator, which is one of many. If
        $t = 0$, the dual gives the proof: weights $u_i \ge 0$ that sum to 1, with
        $\sum_i u_i y_i z_i = 0$.
        """,
    )
    if view.status != "solved":
        return [test, _THEOREM, _KERNELS]
    n, values = len(scene.points), view.values
    terms = " + ".join(str(comb(n - 1, k)) for k in range(values["dimension"]))
    numbers = rf"""
        $$
        C({n}, {values["dimension"]}) = 2\,({terms}) = {values["cover_count"]},
        $$
        a share of ${tex_number(values["cover_share"], 3)}$ of the $2^{{{n}}}$ labellings. Of the
        {values["tested"]} tested, {values["separable"]} passed.
        """
    return [test, _THEOREM, Passage("With these points", numbers), _KERNELS]
