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
from pages.soft_margin.dual import Averages, hulls_panel, overlap_panel, panel_of
from pages.soft_margin.model import NODES, Solution, chart_row
from pages.soft_margin.settings import Settings, penalty_scale
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.numerics.scaling import Scaling
from solvers.results import Status, Unsolved
from solvers.roles import INSIDE, MISCLASSIFIED, ON_MARGIN, soft_roles
from teaching import penalty, query
from teaching.marks import drawing, number_line

ROLE_MARKS = {
    ON_MARGIN: Role("on-margin", ON_MARGIN, "ring"),
    INSIDE: Role("inside", INSIDE, "alert-ring"),
}
WRONG_SIDE = Role("misclassified", MISCLASSIFIED, "cross")
MOST_BOLD_SLACKS = 100
DEEPEST_PUSH = "push $α$ of the deepest point"


def draw(scene: Scene[Settings], solution: Solution) -> View:
    classifier, C = solution.classifier, solution.C
    if isinstance(classifier, Unsolved):
        view = _unsolved(scene, classifier.status, solution.working_nu)
        current_row = None
    else:
        assert C is not None
        view = _solved(scene, classifier, C)
        current_row = chart_row(scene, C, classifier)
    view = replace(view, scales={"C": penalty_scale(scene)})
    if not scene.settings.chart:
        return view
    sweep = solution.sweep_of(scene)
    charts = chart_panels(scene, sweep.rows if sweep else None, current_row)
    progress = sweep.done / NODES if sweep and sweep.done < NODES else None
    return replace(view, panels=[*view.panels, *charts], progress=progress)


def _unsolved(scene: Scene[Settings], status: Status, working_nu: float | Unsolved | None) -> View:
    message = penalty.why_no_boundary(scene, scene.labels, status, working_nu)
    panels = [drawing.plane(scene)]
    if scene.settings.dual:
        panels.append(overlap_panel(scene) if message else panel_of(scene, []))
    values = {"w": np.zeros(scene.dimension), "width": None} if status == "flat" else {}
    return drawing.unsolved(status, panels, message, values=values)


def _solved(scene: Scene[Settings], classifier: LinearClassifier, C: float) -> View:
    labels, form = scene.labels, scene.settings.form
    averages = Averages.of(scene, classifier, C)
    margins = labels * classifier.decision
    penalties = penalty.penalties(scene, labels, C)
    alpha_limits = penalties if form.slack == "linear" else None
    point_roles = np.array(soft_roles(margins, labels, classifier.alpha, alpha_limits))
    slacks = np.where(np.isin(point_roles, [INSIDE, MISCLASSIFIED]), np.maximum(0, 1 - margins), 0)
    useful_C = None
    if classifier.flat and form.norm == "plain":
        useful_C = _useful_penalty(scene, classifier, averages)
    labelled: dict[str, int] = {}
    if scene.settings.cases and not classifier.flat:
        labelled = cases.examples(scene, point_roles, classifier, penalties)
    panels = [_plane(scene, classifier, C, point_roles, slacks, labelled)]
    if scene.settings.dual:
        panels.append(
            hulls_panel(scene, classifier, averages, labelled, parted=useful_C is not None)
        )
    mu_positive, mu = averages.mu or (None, None)
    if classifier.flat:
        message = messages.why_flat(scene, classifier, useful_C)
    else:
        message = messages.remark(scene, classifier, C, averages, slacks)
    return View(
        classifier.status,
        panels,
        message=message,
        summary=messages.summary(scene),
        hint="" if classifier.flat else messages.hint(scene),
        readouts=_readouts(scene, classifier, C, averages, point_roles, slacks),
        prominent=3 if penalty.sets_C(scene.settings) else 4,
        predictor=query.line_predictor(scene, classifier.w, classifier.b),
        prediction=query.by_line(scene, classifier.w, classifier.b),
        values={
            "w": classifier.w,
            "b": classifier.b,
            "width": None if classifier.flat else classifier.width,
            "alpha": classifier.alpha,
            "decision": classifier.decision,
            "objective": classifier.certificate.primal,
            "C": C,
            "nu": averages.nu,
            "mu": mu,
            "mu_positive": mu_positive,
            "slack": slacks,
            "positive_point": averages.c,
            "negative_point": averages.d,
        },
        certificate=classifier.certificate,
        table={
            "$α$": classifier.alpha,
            "slack $ξ$": slacks,
            "$y f(x)$": margins,
            "weight $u$": averages.weights,
            "role": point_roles.tolist(),
        },
    )


def _readouts(
    scene: Scene[Settings],
    classifier: LinearClassifier,
    C: float,
    averages: Averages,
    point_roles: Array,
    slacks: Array,
) -> list[tuple[str, str]]:
    readouts = [("width", number(classifier.width)), ("total slack", number(slacks.sum()))]
    if not classifier.flat:
        readouts.append((MISCLASSIFIED, str(np.sum(point_roles == MISCLASSIFIED))))
    if scene.settings.nu is not None:
        readouts.append(("the same as $C$", number(C)))
    readouts += [
        ("support vectors", phrase("# of #", np.count_nonzero(classifier.alpha), len(slacks))),
        ("$w$", vector(classifier.w)),
        ("$b$", number(classifier.b if abs(classifier.b) > 1e-9 else 0)),
        _norm_readout(scene, classifier.w),
        _loss_readout(scene, C, slacks),
    ]
    if slacks.any() and not classifier.flat:
        readouts.append((DEEPEST_PUSH, number(classifier.alpha[np.argmax(slacks)])))
    if averages.mu is not None and averages.nu is not None:
        readouts += [*penalty.cap_readouts(averages.mu), ("$ν$", number(averages.nu))]
    return readouts


def _norm_readout(scene: Scene[Settings], w: Array) -> tuple[str, str]:
    """The first term of the objective."""
    if scene.settings.form.norm == "squared":
        return "$½‖w‖^2$", number(float(w @ w / 2))
    return "$‖w‖$", number(float(np.linalg.norm(w)))


def _loss_readout(scene: Scene[Settings], C: float, slacks: Array) -> tuple[str, str]:
    """The second term of the objective."""
    if scene.settings.form.slack == "linear":
        maths, costs = "ξ_i", slacks
    else:
        maths, costs = "ξ_i^2", slacks**2
    name = f"$ΣC_i{maths}$" if scene.settings.weighted else f"$CΣ{maths}$"
    return name, number(float(np.sum(penalty.penalties(scene, scene.labels, C) * costs)))


def _plane(
    scene: Scene[Settings],
    classifier: LinearClassifier,
    C: float,
    point_roles: Array,
    slacks: Array,
    labelled: dict[str, int],
) -> Panel:
    """`labelled` has the point of each role at which α is written."""
    points, labels, window = scene.points, scene.labels, scene.window()
    w, b = classifier.w, classifier.b
    if classifier.flat and scene.on_a_line:
        return drawing.plane(scene, drawing.band(window, 0 * w, b), title="No threshold: $w = 0$")
    if classifier.flat:
        return drawing.plane(scene, title="No line: $w = 0$")
    marks = drawing.band(window, w, b)
    marks += drawing.slacks(points[slacks > 0], labels[slacks > 0], w, b)
    if scene.on_a_line:
        support = classifier.alpha > 0
        marks += number_line.stems(points[support], classifier.decision[support])
        marks += number_line.slope_name(window, w, b)
    else:
        marks += drawing.normal_arrow(window, w, b)
    marks += [replace(m, role=replace(m.role, title="")) for m in drawing.width_arrow(window, w, b)]
    for name, role in ROLE_MARKS.items():
        # A ring that is labelled in the picture needs no entry in the legend.
        listed = name not in labelled or role.name in scene.hidden
        ring = role if listed else replace(role, title="")
        if name in point_roles:
            marks.append(Points(ring, drawing.places(points[point_roles == name])))
    marks += drawing.crosses(points[point_roles == MISCLASSIFIED], WRONG_SIDE)
    if np.count_nonzero(slacks) > MOST_BOLD_SLACKS:
        # So many would merge into one blot over the points and the line.
        crowd = (roles.SLACK.name, ROLE_MARKS[INSIDE].name, WRONG_SIDE.name)
        marks = [replace(mark, faint=True) if mark.role.name in crowd else mark for mark in marks]
        marks += drawing.line(window, w, b, replace(roles.BOUNDARY, look="vector", pinnable=False))
    if slacks.any():
        marks.append(_slack_name(scene, classifier, int(np.argmax(slacks))))
    title = phrase("Soft margin at $C$ = #", number(C, 3)) if scene.settings.dual else ""
    return drawing.plane(scene, marks + cases.push_labels(scene, labelled), title=title)


def _slack_name(scene: Scene[Settings], classifier: LinearClassifier, index: int) -> Label:
    point, label = scene.points[index], scene.labels[index]
    if scene.on_a_line:
        # Between the axis and the point's level, which is in view however deep the point lies.
        margin = max(0, label * classifier.decision[index])
        return Label(roles.SLACK, np.append(point, label * (0.7 + 0.3 * margin)), "slack")
    end = foot(point, classifier.w, classifier.b - label)
    return Label(roles.SLACK, 0.75 * point + 0.25 * end, "slack")


def _useful_penalty(
    scene: Scene[Settings], classifier: LinearClassifier, averages: Averages
) -> float | None:
    """Under the plain norm, w stays 0 until ‖Σαᵢyᵢxᵢ‖, which grows with C, reaches 1."""
    scaling = Scaling.of(scene.points)
    distance = float(np.linalg.norm(averages.c - averages.d))
    if distance <= scaling.resolution * scaling.scale:
        return None
    return scene.settings.C / (distance * float(classifier.alpha.sum()) / 2)
