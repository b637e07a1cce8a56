"""Cover's theorem in words, and as a programme."""

from math import comb

from figures.view import View
from geometry.cover import ALL_UP_TO, SAMPLE_SIZE
from pages.cover.census import bump_centre
from scenes.scene import Scene
from teaching.lesson import Passage
from teaching.prose import tex_number
from teaching.scripts import script

_TEX = {
    "plane": "x_1, x_2",
    "paraboloid": "x_1, x_2, x_1^2 + x_2^2",
    "product": "x_1, x_2, x_1 x_2",
    "quadratic": r"x_1^2, \sqrt2\, x_1 x_2, x_2^2",
    "bump": r"x_1, x_2, e^{-\gamma \|x - \text{centre}\|^2}",
}
_CODE = {
    "plane": "x1, x2",
    "paraboloid": "x1, x2, x1**2 + x2**2",
    "product": "x1, x2, x1 * x2",
    "quadratic": "x1**2, np.sqrt(2) * x1 * x2, x2**2",
    "bump": "x1, x2, np.exp(-{gamma!r} * np.sum((X - {centre}) ** 2, axis=1))",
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


def explain(scene: Scene, view: View) -> list[Passage]:
    vector = _TEX[scene.settings["map"]] + (", 1" if scene.settings["bias"] else "")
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


def write_script(scene: Scene) -> str:
    centre = bump_centre(scene).tolist() if len(scene.points) else [0, 0]
    columns = _CODE[scene.settings["map"]].format(gamma=scene.settings["gamma"], centre=centre)
    rows = (
        "itertools.product([-1, 1], repeat=len(X))"
        if len(scene.points) <= ALL_UP_TO
        else f"2 * np.random.RandomState(0).randint(2, size=(len(X), {SAMPLE_SIZE})).T - 1"
    )
    return script(
        scene,
        "How many labellings of these points can be separated.",
        f"""
        x1, x2 = X.T
        Z = np.column_stack([{columns}{", np.ones(len(X))" if scene.settings["bias"] else ""}])
        n, d = Z.shape
        # A linear map changes no verdict, and solvers are most exact on round data.
        U, lengths, _ = np.linalg.svd(Z / (np.abs(Z).max(axis=0) + 1e-300), full_matrices=False)
        Z = U[:, lengths > 1e-8 * lengths[0]]

        if Z.size == 0:
            raise SystemExit("Every point is at the origin, so no labelling is separable.")

        labels, w, t = cp.Parameter(len(X)), cp.Variable(Z.shape[1]), cp.Variable()
        problem = cp.Problem(cp.Maximize(t), [cp.multiply(labels, Z @ w) >= t, cp.abs(w) <= 1])
        separable = 0
        for labelling in {rows}:
            labels.value = np.array(labelling)
            problem.solve(solver=cp.CLARABEL)
            separable += bool(np.min(labels.value * (Z @ w.value)) > 1e-8)
        print("separable =", separable)
        print("dimension =", d)
        print("cover_share =", sum(math.comb(n - 1, k) for k in range(d)) / 2 ** (n - 1))
        """,
        imports=("import itertools\n" if len(scene.points) <= ALL_UP_TO else "")
        + "import math\n\nimport cvxpy as cp",
    )
