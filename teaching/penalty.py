"""What slack costs: a weight for class +1, and ν in place of C."""

from textwrap import dedent

import numpy as np

from figures.text import number, verbatim
from geometry.arrays import Array, Integers, round_up
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from scenes.settings import Number, OptionalNumber
from solvers.nu_svm import largest_nu
from solvers.results import Status, Unsolved
from teaching.lesson import Passage
from teaching.problem import Line
from teaching.words.prose import tex_number

POSITIVE_WEIGHT = Number(
    "positive_weight",
    "Weight of class +1",
    1,
    slider=(0.1, 10),
    bounds=(1e-3, 1e3),
    log=True,
    folded=True,
    optional=True,
)
NU = OptionalNumber(
    "nu",
    "Share $ν$",
    None,
    slider=(0.01, 1),
    bounds=(1e-6, 1),
    none_label="follows from C",
    folded=True,
    optional=True,
)


def sets_C(settings: SettingValues) -> bool:
    return NU.value_in(settings) is None


def class_weights(scene: Scene, labels: Integers) -> Array:
    return np.where(labels > 0, POSITIVE_WEIGHT.value_in(scene.settings), 1.0)


def penalties(scene: Scene, labels: Integers, C: float) -> Array | float:
    """Each point's Cᵢ, or the one that they share."""
    return C if POSITIVE_WEIGHT.value_in(scene.settings) == 1 else C * class_weights(scene, labels)


def caps(scene: Scene, C: float, alpha: Array) -> tuple[float, float]:
    """μ₊ and μ₋, which are 2C₊/Σα and 2C₋/Σα."""
    mu = 2 * C / float(alpha.sum())
    return min(1.0, mu * POSITIVE_WEIGHT.value_in(scene.settings)), min(1.0, mu)


def caps_of_nu(scene: Scene, labels: Integers) -> tuple[float, float]:
    nu = NU.value_in(scene.settings)
    assert nu is not None
    return caps(scene, 1.0, nu * class_weights(scene, labels))


def cap_readouts(mu: tuple[float, float]) -> list[tuple[str, str]]:
    if mu[0] == mu[1]:
        return [("cap $μ$", number(mu[0], 3))]
    return [("caps $μ_+$, $μ_−$", f"{number(mu[0], 3)}, {number(mu[1], 3)}")]


def why_no_boundary(
    scene: Scene, labels: Integers, status: Status, working: float | Unsolved | None
) -> str:
    """What ν has to do with this status. Empty if nothing.

    `working` is from `solvers.nu_svm.working_nu`. Only a ν that was tried is advised.
    """
    if NU.value_in(scene.settings) is None or status not in ("empty", "flat"):
        return ""
    if status == "empty":
        cause = (
            "This $ν$ asks one class for more support vectors than it has points, so its reduced "
            "hull is empty."
        )
    else:
        cause = "At this $ν$ the reduced hulls still overlap, so $w = 0$ and there is no boundary."
    if isinstance(working, Unsolved) and working.status == "flat":
        return f"{cause} Even the smallest reduced hulls overlap, so no $ν$ gives a boundary."
    if isinstance(working, float):
        remedy = "Lower $ν$:" if status == "empty" else "A larger $ν$ shrinks them:"
        return f"{cause} {remedy} at {number(working, 10)} there is a boundary."
    most = -round_up(-largest_nu(labels, class_weights(scene, labels)), 3)
    return f"{cause} With these classes, $ν$ can be at most {number(most, 3)}."


def symbol(scene: Scene) -> str:
    """Of the penalty of point i, in Unicode maths and in LaTeX."""
    return "C" if POSITIVE_WEIGHT.value_in(scene.settings) == 1 else "C_i"


def penalty_lines(scene: Scene, C: float | None) -> list[Line]:
    """What Cᵢ stands for, beside a problem that uses it."""
    weight = POSITIVE_WEIGHT.value_in(scene.settings)
    if weight == 1 or C is None:
        return []
    return [("where", f"C_i = {number(weight * C, 3)} (y_i = +1),  {number(C, 3)} (y_i = −1)")]


def weight_remark(scene: Scene) -> str:
    weight, name = POSITIVE_WEIGHT.value_in(scene.settings), verbatim(scene.class_name(1))
    return (
        f"Slack costs {number(weight, 3)} times as much in {name} as in the other class, "
        "so each of its points may push that many times as hard."
    )


def passages(scene: Scene, C: float | None) -> list[Passage]:
    """`C` is the one that was solved with."""
    weight, nu = POSITIVE_WEIGHT.value_in(scene.settings), NU.value_in(scene.settings)
    weighted = rf"""
        One kind of mistake may matter more than the other. Here class $+1$ has the penalty
        $C_+ = {tex_number(weight)}\,C$, and class $-1$ has $C_- = C$. In every formula, point
        $i$ has its own class's penalty, $C_i$, in place of $C$. A hard margin has no slack, and
        does not change. With linear slack, each class's hull is reduced by a cap of its own,
        $\mu_\pm = \min(1,\, 2C_\pm/\sum_j \alpha_j)$.
        """
    by_share = r"""
        A good $C$ is hard to guess. The *ν-SVM* asks for a share $\nu$ instead: at most that
        share of the points has slack, and at least that share are support vectors. With class
        weights, each point counts by its weight. For $n$ points of weight 1, this is the problem
        of the closest points at $\mu = 2/(\nu n)$.
        """
    by_share += rf"Here it has the same answer as $C = {tex_number(C)}$." if C else ""
    return [
        *([Passage("A penalty for each class", weighted)] if weight != 1 else []),
        *([Passage("ν in place of C", by_share)] if nu is not None else []),
    ]


def penalty_source(scene: Scene, C: float | None, gap: str, scores: str, unit: str = "") -> str:
    """Script lines that set `weight` and `C` for `labels`.

    `gap` is ‖c − d‖² and `scores` is (c − d)·φ(xᵢ), both from the signed hull weights `g`.
    `unit` takes C from their scale to that of the points.
    """
    weight = f"weight = np.where(labels > 0, {POSITIVE_WEIGHT.value_in(scene.settings)!r}, 1.0)\n"
    if NU.value_in(scene.settings) is None:
        return f"{weight}C = {C!r}"
    return weight + dedent(
        f"""\
        nu = {NU.value_in(scene.settings)!r}

        # nu sets the cap of the reduced hulls. Their closest points give the C with that answer.
        mu, u = 2 / (nu * weight.sum()), cp.Variable(len(labels), nonneg=True)
        g = cp.multiply(labels, u)
        averages = [cp.sum(g) == 0, cp.sum(u) == 2, u <= mu * weight]
        cp.Problem(cp.Minimize({gap}), averages).solve(solver=cp.CLARABEL)
        if u.value is None:
            raise SystemExit("A reduced hull is empty.")
        margins, width = labels * ({scores}), 0
        for side in (labels > 0, labels < 0):
            # A margin line moves inwards until it has passed a hull weight of 1.
            passed = np.cumsum(mu * weight[side])
            ranks = np.searchsorted(passed, [1 - 1e-9, 1 + 1e-9]).clip(max=side.sum() - 1)
            width += np.sort(margins[side])[ranks].mean()
        if width <= 1e-9 * np.abs(margins).max() or np.ptp(labels * margins) < 1e-7:
            raise SystemExit("The reduced hulls overlap, so w = 0.")
        C = 2 * mu / width{unit}"""
    )
