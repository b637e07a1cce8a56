"""The curved tube, and beside it the straight one in feature space."""

from dataclasses import replace
from typing import Any

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Role
from figures.text import number, plain
from figures.view import AnyPanel, Prediction, Predictor, View
from geometry.arrays import Array
from geometry.shift import feature_shift
from geometry.window import Window
from pages.kernel_svr import messages
from pages.kernel_svr.feature_panel import feature_panel, without_direction
from pages.kernel_svr.model import Solution
from pages.kernel_svr.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.kernel_svr import KernelTube
from solvers.results import Unsolved
from teaching import query
from teaching.marks import curves, drawing, tubes, votes
from teaching.words.withholding import gives_f

TERMS = Role("terms", "bumps", "thin")
_MOST_TERMS = 40


def draw(scene: Scene[Settings], solution: Solution) -> View:
    window = _window(scene)
    if isinstance(solution, curves.Waiting):
        view = curves.waiting(scene, window, solution)
    elif isinstance(solution, Unsolved):
        message = tubes.NO_POINTS if solution.status == "incomplete" else messages.NOT_REACHED
        view = drawing.unsolved(solution.status, [curves.bare_plane(scene, window)], message)
    else:
        view = _solved(scene, window, solution)
    return replace(view, scales=_scales(scene))


def _window(scene: Scene[Settings]) -> Window:
    """With room above and below for the shifted copies, if the other panel shows them."""
    if scene.ranges or len(scene.points) == 0:
        return scene.window()
    left, right, _, _ = Window.around(scene.points, padding=0.08, equal=False)
    room = 0.56 if scene.settings.feature_space else 0.2
    _, _, bottom, top = Window.around(scene.points, padding=room, equal=False)
    return scene.on_squares(Window(left, right, bottom, top))


def _scales(scene: Scene[Settings]) -> dict[str, Scale]:
    points = scene.points
    if len(points) == 0:
        return {}
    size = scene.settings.kernel.magnitude(points[:, :1]) or 1.0
    usual = curves.decades_around((float(np.ptp(points[:, 1])) or 1.0) / size, 2, 4)
    return {
        **curves.kernel_scales(scene),
        "epsilon": tubes.epsilon_scale(points, 0.5),
        "C": curves.reaching(usual, scene.settings.C),
    }


def _solved(scene: Scene[Settings], window: Window, tube: KernelTube) -> View:
    points, fit = scene.points, tube.dual
    C, epsilon = scene.settings.C, scene.settings.epsilon
    unit = float(np.ptp(points[:, 1]))
    printable = not fit.g.any() or gives_f(
        tube.f.kernel, tube.f.points, tube.f.coefficients, tube.b, fit.decision, unit
    )
    marks = _plane_marks(scene, window, tube, printable)
    plane = drawing.plane(scene, marks, window=window, regression=True, angles_matter=False)
    prediction = _prediction(scene, tube, printable)
    slack = tubes.slacks(points, fit.decision, epsilon)
    readouts = [
        ("support vectors", phrase("# of #", np.count_nonzero(fit.g), len(points))),
        ("total slack", number(slack.sum())),
        ("slope $‖w‖$", number(fit.norm)),
    ]
    values: dict[str, Any] = {
        "fitted": fit.decision,
        "beta": fit.g,
        "b": tube.b,
        "norm": fit.norm,
        "slack": slack,
    }
    table = tubes.tube_table(points, fit.decision, epsilon)
    message = messages.remark(scene, tube)
    if printable:
        readouts.append(("level $b$", tubes.height(tube.b, points)))
        table = {"$β$": fit.g, **table}
    else:
        withheld = messages.withheld(scene)
        values |= {"beta": None, "b": None, "withheld": plain(withheld)}
        message = withheld if tube.repair is None else f"{message} {withheld}"
    shift = None if fit.flat else feature_shift(points[:, 1], fit.decision, fit.g, fit.norm, C)
    if shift:
        distance = float(np.linalg.norm(shift.c - shift.d))
        readouts += [
            ("shift, cap $μ$", f"{number(shift.epsilon, 3)}, {number(shift.mu, 3)}"),
            ("distance $‖c − d‖$", number(distance)),
        ]
        values |= {"shift": shift.epsilon, "mu": shift.mu, "distance": distance}
    panels: list[AnyPanel] = [plane]
    if scene.settings.feature_space:
        panels = [replace(plane, title="The points", weight=1.35)]
        if shift:
            panels.append(feature_panel(scene, window, fit, shift, prediction))
        else:
            panels.append(without_direction(scene, window))
    return View(
        "solved" if tube.repair is None else "repaired",
        panels,
        message=message,
        summary=messages.summary(scene, tube),
        hint=messages.hint(scene),
        readouts=readouts,
        prominent=len(panels) + 1,
        predictor=Predictor(tube.f),
        prediction=prediction,
        values=values,
        certificate=fit.certificate,
        table=table,
    )


def _plane_marks(
    scene: Scene[Settings], window: Window, tube: KernelTube, printable: bool
) -> list[Mark]:
    points, fit, epsilon = scene.points, tube.dual, scene.settings.epsilon
    x = curves.places(window, points, scene.quick)
    vertices = curves.curve(window, x, tube.f(x[:, None]))
    near_the_left = vertices[len(x) // 22]
    marks = [
        *tubes.fit_and_tube(x, vertices[:, 1], epsilon),
        *tubes.rings(points, fit.g),
        *tubes.slack_strokes(points, fit.decision, epsilon),
        *tubes.epsilon_arrow(near_the_left, epsilon, window),
    ]
    if printable:
        marks += _terms(tube, window, x, shown=TERMS.name not in scene.hidden)
    return marks


def _prediction(scene: Scene[Settings], tube: KernelTube, printable: bool) -> Prediction | None:
    if not printable:
        return query.by_value(scene, tube.f)
    unrepaired = None if tube.repair is None else tube.dual.g
    return votes.by_kernel_sum(
        scene,
        tube.f,
        term="β_i k(x_i, z)",
        before_repair=unrepaired,
        low=scene.settings.feature_space,
    )


def _terms(tube: KernelTube, window: Window, x: Array, shown: bool) -> list[Mark]:
    """The largest terms of f, each standing on the level b. While hidden, one keeps the layer."""
    beta, b, f = tube.dual.g, tube.b, tube.f
    count = min(np.count_nonzero(beta), _MOST_TERMS if shown else 1)
    used = np.argsort(-np.abs(beta), kind="stable")[:count]
    terms = b + beta[used, None] * f.kernel(f.points[used], x[:, None])
    marks: list[Mark] = [Path(TERMS, curves.curve(window, x, term)) for term in terms]
    start = np.array([x[-len(x) // 30], b])
    if marks and window.contains(start):
        marks.append(Label(replace(roles.NOTE, name=TERMS.name), start, "$b$"))
    return marks
