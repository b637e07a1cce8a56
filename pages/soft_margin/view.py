"""The picture of the soft margin: slacks and roles, the hulls beside it, and a chart against C."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Points, Role
from figures.text import number, vector
from figures.view import Panel, View
from geometry.arrays import Array
from geometry.lines import foot
from pages.soft_margin import cases, messages
from pages.soft_margin.chart import chart_panels
from pages.soft_margin.dual import Averages, hulls_panel, overlap_panel
from pages.soft_margin.model import NODES, Solution, chart_row
from pages.soft_margin.settings import form, penalty_scale
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.core import Scaling, Status
from solvers.linear_svm import Classifier
from solvers.support import INSIDE, MISCLASSIFIED, ON_MARGIN, soft_roles
from teaching import penalty, query
from teaching.marks import drawing

ROLE_MARKS = {
    ON_MARGIN: Role("on-margin", ON_MARGIN, "ring"),
    INSIDE: Role("inside", INSIDE, "alert-ring"),
}
WRONG_SIDE = Role("misclassified", MISCLASSIFIED, "cross")
MOST_BOLD_SLACKS = 100
DEEPEST_PUSH = "push $α$ of the deepest point"


def draw(scene: Scene, solution: Solution) -> View:
    found, C, sweep = solution.found, solution.C, solution.sweep_of(scene)
    if isinstance(found, str):
        shown, now = _unsolved(scene, found, solution.working_nu), None
    else:
        assert C is not None
        shown, now = _solved(scene, found, C), chart_row(scene, C, found)
    shown = replace(shown, scales={"C": penalty_scale(scene)})
    if not scene.settings["chart"]:
        return shown
    charts = chart_panels(scene, sweep.rows if sweep else None, now)
    progress = sweep.done / NODES if sweep and sweep.done < NODES else None
    return replace(shown, panels=[*shown.panels, *charts], progress=progress)


def _unsolved(scene: Scene, status: Status, working_nu: float | Status | None) -> View:
    message = penalty.why_no_boundary(scene, scene.labels, status, working_nu)
    panels = [drawing.plane(scene)]
    if scene.settings["dual"]:
        panels.append(overlap_panel(scene) if message else drawing.plane(scene, key="hulls"))
    values = {"w": np.zeros(2), "width": None} if status == "flat" else {}
    return drawing.unsolved(status, panels, message, values=values)


def _solved(scene: Scene, found: Classifier, C: float) -> View:
    points, labels, (norm, slack) = scene.points, scene.labels, form(scene)
    averages, margins = Averages.of(scene, found, C), labels * found.decision
    penalties = penalty.penalties(scene, labels, C)
    standing = np.array(
        soft_roles(margins, labels, found.alpha, penalties if slack == "linear" else None)
    )
    slacks = np.where(np.isin(standing, [INSIDE, MISCLASSIFIED]), np.maximum(0, 1 - margins), 0)
    length = float(found.w @ found.w / 2 if norm == "squared" else np.linalg.norm(found.w))
    loss = float(np.sum(penalties * (slacks if slack == "linear" else slacks**2)))
    useful = _useful_penalty(scene, found, averages) if found.flat and norm == "plain" else None
    labelled = scene.settings["cases"] and not found.flat
    shown = cases.examples(scene, standing, found, penalties) if labelled else {}
    panels = [_plane(scene, found, C, standing, slacks, shown)]
    if scene.settings["dual"]:
        panels.append(hulls_panel(scene, found, averages, shown, parted=useful is not None))
    wrong = [] if found.flat else [(MISCLASSIFIED, str(np.sum(standing == MISCLASSIFIED)))]
    readouts = [
        ("width", number(found.width)),
        ("total slack", number(slacks.sum())),
        *wrong,
        *([] if penalty.sets_C(scene.settings) else [("the same as $C$", number(C))]),
        ("support vectors", phrase("# of #", np.count_nonzero(found.alpha), len(points))),
        ("$w$", vector(found.w)),
        ("$b$", number(found.b if abs(found.b) > 1e-9 else 0)),
        ("$½‖w‖^2$" if norm == "squared" else "$‖w‖$", number(length)),
        (_loss_name(scene), number(loss)),
    ]
    if slacks.any() and not found.flat:
        readouts.append((DEEPEST_PUSH, number(found.alpha[np.argmax(slacks)])))
    if averages.mu is not None and averages.nu is not None:
        readouts += [*penalty.cap_readouts(averages.mu), ("$ν$", number(averages.nu))]
    mu_positive, mu = averages.mu or (None, None)
    if found.flat:
        message = messages.why_flat(found, useful)
    else:
        message = messages.remark(scene, found, C, averages, slacks)
    return View(
        "flat" if found.flat else "solved",
        panels,
        message=message,
        summary=messages.summary(scene),
        hint="" if found.flat else messages.hint(scene),
        readouts=readouts,
        prominent=3 if penalty.sets_C(scene.settings) else 4,
        prediction=query.by_line(scene, found.w, found.b),
        values={
            **{"w": found.w, "b": found.b, "width": None if found.flat else found.width},
            **{"alpha": found.alpha, "decision": found.decision},
            **{"objective": found.certificate.primal, "C": C, "nu": averages.nu},
            **{"mu": mu, "mu_positive": mu_positive},
            **{"slack": slacks, "positive_point": averages.c, "negative_point": averages.d},
        },
        certificate=found.certificate,
        table={
            "$α$": found.alpha,
            "slack $ξ$": slacks,
            "$y f(x)$": margins,
            "weight $u$": averages.weights,
            "role": standing.tolist(),
        },
    )


def _loss_name(scene: Scene) -> str:
    slack = "ξ_i" if form(scene)[1] == "linear" else "ξ_i^2"
    return f"$CΣ{slack}$" if scene.settings["positive_weight"] == 1 else f"$ΣC_i{slack}$"


def _plane(
    scene: Scene, found: Classifier, C: float, standing: Array, slacks: Array, shown: dict[str, int]
) -> Panel:
    """`shown` has the point of each role at which α is written."""
    points, labels, window, w, b = scene.points, scene.labels, scene.window(), found.w, found.b
    alone = not scene.settings["dual"]
    if found.flat:
        return drawing.plane(scene, title="No line: $w = 0$")
    marks = drawing.band(window, w, b) + drawing.slacks(
        points[slacks > 0], labels[slacks > 0], w, b
    )
    marks += drawing.normal_arrow(window, w, b)
    marks += [replace(m, role=replace(m.role, title="")) for m in drawing.width_arrow(window, w, b)]
    for name, role in ROLE_MARKS.items():
        # A ring that is labelled in the picture needs no entry in the legend.
        listed = name not in shown or role.name in scene.hidden
        ring = role if listed else replace(role, title="")
        marks += [Points(ring, points[standing == name])] if name in standing else []
    marks += drawing.crosses(points[standing == MISCLASSIFIED], WRONG_SIDE)
    if np.count_nonzero(slacks) > MOST_BOLD_SLACKS:
        # So many would merge into one blot over the points and the line.
        crowd = (roles.SLACK.name, ROLE_MARKS[INSIDE].name, WRONG_SIDE.name)
        marks = [replace(mark, faint=True) if mark.role.name in crowd else mark for mark in marks]
        marks += drawing.line(window, w, b, replace(roles.BOUNDARY, look="vector", pinnable=False))
    if slacks.any():
        worst = int(np.argmax(slacks))
        end = foot(points[worst], w, b - labels[worst])
        marks.append(Label(roles.SLACK, 0.75 * points[worst] + 0.25 * end, "slack"))
    title = "" if alone else phrase("Soft margin at $C$ = #", number(C, 3))
    return drawing.plane(scene, marks + cases.push_labels(scene, shown), title=title)


def _useful_penalty(scene: Scene, found: Classifier, averages: Averages) -> float | None:
    """Under the plain norm, w stays 0 until ‖Σαᵢyᵢxᵢ‖, which grows with C, reaches 1."""
    scaling, distance = Scaling.of(scene.points), float(np.linalg.norm(averages.c - averages.d))
    if distance <= scaling.resolution * scaling.scale:
        return None
    return scene.settings["C"] / (distance * float(found.alpha.sum()) / 2)
