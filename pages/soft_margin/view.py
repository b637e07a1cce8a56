"""The picture of the soft margin: slacks and roles, the hulls beside it, and a chart against C."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Points, Role
from figures.text import number, vector
from figures.view import Panel, View
from geometry.arrays import Array, round_up
from geometry.lines import foot
from pages.soft_margin.chart import chart_panels
from pages.soft_margin.dual import Mixtures, hulls_panel
from pages.soft_margin.model import NODES, Solution, chart_row
from pages.soft_margin.settings import price_scale
from scenes.scene import Scene
from solvers.core import Scaling
from solvers.linear_svm import Classifier
from solvers.support import INSIDE, MISCLASSIFIED, ON_MARGIN, soft_roles
from teaching import drawing

ROLE_MARKS = {
    ON_MARGIN: Role("on-margin", ON_MARGIN, "ring"),
    INSIDE: Role("inside", INSIDE, "alert-ring"),
}
WRONG_SIDE = Role("misclassified", MISCLASSIFIED, "cross")
MOST_BOLD_SLACKS = 100
_SQUARED_SLACK = (
    "When classes overlap, points may enter the band, and each pays $C$ times the square of its "
    "slack."
)


def draw(scene: Scene, solution: Solution) -> View:
    found, sweep = solution.found, solution.sweep_of(scene)
    if isinstance(found, str):
        bare = [drawing.plane(scene), drawing.plane(scene, key="hulls")]
        shown, now = drawing.unsolved(found, bare if scene.settings["dual"] else bare[:1]), None
    else:
        shown, now = _solved(scene, found), chart_row(scene, scene.settings["C"], found)
    shown = replace(shown, scales={"C": price_scale(scene)})
    if not scene.settings["chart"]:
        return shown
    charts = chart_panels(scene, sweep.rows if sweep else None, now)
    progress = sweep.done / NODES if sweep and sweep.done < NODES else None
    return replace(shown, panels=[*shown.panels, *charts], progress=progress)


def _solved(scene: Scene, found: Classifier) -> View:
    points, labels = scene.points, scene.labels
    C, norm, slack = (scene.settings[name] for name in ("C", "norm", "slack"))
    mixed, margins = Mixtures.of(scene, found), labels * found.decision
    standing = np.array(soft_roles(margins, found.alpha, C if slack == "linear" else None))
    slacks = np.where(np.isin(standing, [INSIDE, MISCLASSIFIED]), np.maximum(0, 1 - margins), 0)
    length = float(found.w @ found.w / 2 if norm == "squared" else np.linalg.norm(found.w))
    loss = C * float(slacks.sum() if slack == "linear" else slacks @ slacks)
    useful = _useful_price(scene, found, mixed) if found.flat and norm == "plain" else None
    panels = [_plane(scene, found, standing, slacks)]
    if scene.settings["dual"]:
        panels.append(hulls_panel(scene, found, mixed, parted=useful is not None))
    readouts = [
        ("width", number(found.width)),
        ("$w$", vector(found.w)),
        ("$b$", number(found.b if abs(found.b) > 1e-9 else 0)),
        ("$½‖w‖^2$" if norm == "squared" else "$‖w‖$", number(length)),
        ("$CΣξ_i$" if slack == "linear" else "$CΣξ_i^2$", number(loss)),
        ("support vectors", f"{np.count_nonzero(found.alpha)} of {len(points)}"),
    ]
    if not found.flat:
        readouts.append((MISCLASSIFIED, str(np.sum(standing == MISCLASSIFIED))))
    if mixed.mu is not None and mixed.nu is not None:
        readouts += [("$μ$", number(mixed.mu)), ("$ν$", number(mixed.nu))]
    return View(
        "flat" if found.flat else "solved",
        panels,
        message=_why_flat(found, useful) if found.flat else _remark(scene, found, mixed),
        summary=_SQUARED_SLACK if slack == "squared" else "",
        readouts=readouts,
        values={
            **{"w": found.w, "b": found.b, "width": None if found.flat else found.width},
            **{"alpha": found.alpha, "decision": found.decision},
            **{"objective": found.certificate.primal, "mu": mixed.mu, "nu": mixed.nu},
            **{"slack": slacks, "positive_point": mixed.c, "negative_point": mixed.d},
        },
        certificate=found.certificate,
        table={
            "$α$": found.alpha,
            "slack $ξ$": slacks,
            "$y f(x)$": margins,
            "weight $u$": mixed.weights,
            "role": standing.tolist(),
        },
    )


def _plane(scene: Scene, found: Classifier, standing: Array, slacks: Array) -> Panel:
    points, labels, window, w, b = scene.points, scene.labels, scene.window(), found.w, found.b
    alone = not scene.settings["dual"]
    if found.flat:
        return drawing.plane(scene, title="No line: $w = 0$")
    marks = drawing.band(window, w, b) + drawing.slacks(
        points[slacks > 0], labels[slacks > 0], w, b
    )
    arrows = drawing.normal_arrow(window, w, b) + drawing.width_arrow(window, w, b)
    marks += [replace(mark, role=replace(mark.role, title="")) for mark in arrows]
    for name, role in ROLE_MARKS.items():
        marks += [Points(role, points[standing == name])] if name in standing else []
    marks += drawing.crosses(points[standing == MISCLASSIFIED], WRONG_SIDE)
    if np.count_nonzero(slacks) > MOST_BOLD_SLACKS:
        # So many would merge into one blot over the points and the line.
        crowd = (roles.SLACK, ROLE_MARKS[INSIDE], WRONG_SIDE)
        marks = [replace(mark, faint=True) if mark.role in crowd else mark for mark in marks]
        marks += drawing.line(window, w, b, replace(roles.BOUNDARY, look="vector", pinnable=False))
    if slacks.any():
        worst = int(np.argmax(slacks))
        end = foot(points[worst], w, b - labels[worst])
        marks.append(Label(roles.SLACK, 0.75 * points[worst] + 0.25 * end, "$ξ_i/‖w‖$"))
    title = "" if alone else f"Soft margin at $C$ = {number(scene.settings['C'], 3)}"
    return drawing.plane(scene, marks, title=title)


def _remark(scene: Scene, found: Classifier, mixed: Mixtures) -> str:
    if mixed.mu is None:
        return (
            "With squared slack, $α_i = 2Cξ_i$: the weights have no cap, so there are no reduced "
            "hulls, and a point on the margin has no weight."
        )
    if found.alpha.max() < scene.settings["C"] * (1 - 1e-6):
        return "No $α_i$ reaches $C$, so no point has slack: this is the hard margin."
    if not scene.settings["dual"]:
        return (
            "A point with slack pulls on the line with $α = C$, one on its margin with at most "
            "that, and one outside the band not at all."
        )
    apart = float(abs(found.w @ (mixed.c + mixed.d) / 2 + found.b)) * found.width / 2
    if apart < 1e-6 * min(found.width, float(np.ptp(scene.points, axis=0).max())):
        return (
            "Here the line happens to be the bisector of $c$ and $d$. In general it is only "
            "parallel to it."
        )
    return (
        "This $C$ finds the closest points of the reduced hulls. The line is parallel to their "
        f"bisector, but it is another line: they are {number(apart, 2)} apart."
    )


def _useful_price(scene: Scene, found: Classifier, mixed: Mixtures) -> float | None:
    """Under the plain norm, w stays 0 until ‖Σαᵢyᵢxᵢ‖, which grows with C, reaches 1."""
    scaling, distance = Scaling.of(scene.points), float(np.linalg.norm(mixed.c - mixed.d))
    if distance <= scaling.resolution * scaling.scale:
        return None
    return scene.settings["C"] / (distance * float(found.alpha.sum()) / 2)


def _why_flat(found: Classifier, useful: float | None) -> str:
    level = number(round(found.b, 9), 3)
    result = f"The optimum is $w = 0$: $f$ is {level} everywhere, and there is no line."
    if useful is None:
        return f"{result} The classes' mixtures $c$ and $d$ coincide, and no $C$ will part them."
    return (
        f"{result} Under the plain norm, any $w$ costs more than the slack that it saves, "
        f"until $C$ passes {number(round_up(useful, 3), 3)}."
    )
