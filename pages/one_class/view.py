"""The region that holds the points, and what it says about a new one."""

from dataclasses import replace

import numpy as np

from figures.marks import Field, Label, Mark, Path
from figures.text import number
from figures.view import AnyPanel, Prediction, View
from geometry.arrays import Array
from geometry.kernels import Linear
from geometry.window import Window
from pages.one_class import messages
from pages.one_class.feature_panel import feature_panel, on_a_sphere
from pages.one_class.marks import centre_marks, disc_corners, disc_marks, ring_marks
from pages.one_class.model import Region
from pages.one_class.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing, votes
from teaching.marks.decision import decision_marks

_NO_POINTS = "There are no points. Click in the plane to add some."


def draw(scene: Scene[Settings], region: Region | Unsolved) -> View:
    scene = replace(scene, labels=np.ones_like(scene.labels))
    if isinstance(region, Unsolved):
        reason = _NO_POINTS if region.status == "incomplete" else ""
        return drawing.unsolved(region.status, [drawing.plane(scene)], reason)
    ball, count = region.ball, len(scene.points)
    outside, support = int(np.sum(ball.decision < 0)), np.count_nonzero(ball.weights)
    values = {
        "weights": ball.weights,
        "decision": ball.decision,
        "radius": ball.radius,
        "mu": ball.mu,
    }
    if isinstance(region.kernel, Linear):
        centre = _centre(region)
        values["centre"] = centre
        window = scene.window(disc_corners(centre, ball.radius))
        marks = disc_marks(centre, ball.radius) + centre_marks(centre)
    else:
        window = scene.ranges or Window.around(scene.points, 0.2, equal=not scene.stretch)
        marks = _contour(window, region, scene.quick) if ball.radius else []
    prediction = _prediction(scene, region)
    marks += ring_marks(scene.points, ball)
    panels: list[AnyPanel] = [drawing.plane(scene, marks, window=window)]
    if scene.settings.feature_space:
        panels.append(feature_panel(region, query.place(scene), prediction))
    return View(
        "repaired" if region.repaired else "solved",
        panels,
        message=messages.message(scene, region),
        summary=messages.summary(region),
        hint=messages.hint(region),
        readouts=[
            ("outside", _share(outside, count)),
            ("support vectors", _share(int(support), count)),
            ("radius $R$", number(ball.radius)),
            ("cap $μ$", number(ball.mu, 3)),
        ],
        predictor=query.predictor(scene, region),
        prediction=prediction,
        values=values,
        certificate=ball.certificate,
        table={
            "weight $u$": ball.weights,
            "$f(x)$": ball.decision,
            "place": [_side(value) for value in ball.decision],
        },
    )


def _centre(region: Region) -> Array:
    """Under the linear kernel, c is a point of the plane."""
    first = region.points[0]
    return np.asarray(first + region.ball.weights @ (region.points - first))


def _side(value: float) -> str:
    if value > 0:
        return "inside"
    if value < 0:
        return "outside"
    return "on the boundary"


def _contour(window: Window, region: Region, quick: bool) -> list[Mark]:
    """Only the inside is shaded: outside, f falls far lower than it ever rises."""
    support = region.points if region.repaired else region.points[region.ball.weights > 0]
    marks = decision_marks(
        window, region.unrounded, quick, support=support, margins=False, labelled=False
    )

    def inside(field: Field) -> Field:
        heights = np.maximum(np.nan_to_num(field.values), 0)
        shading = 0.8 * np.sqrt(heights / (heights.max() or 1))
        return replace(field, role=replace(field.role, title=""), values=shading)

    return [inside(mark) if isinstance(mark, Field) else mark for mark in marks]


def _prediction(scene: Scene[Settings], region: Region) -> Prediction | None:
    prediction = query.by_value(scene, region)
    z = query.place(scene)
    if prediction is None or z is None:
        return None
    kernel, u = region.kernel, region.ball.weights
    if isinstance(kernel, Linear):
        ends = np.array([z, _centre(region)])
        name = phrase("distance #", number(float(np.linalg.norm(ends[0] - ends[1])), 3))
        prediction = prediction._replace(
            marks=[Path(query.REASON, ends), Label(query.REASON, [0.7, 0.3] @ ends, name)]
        )
    elif not region.repaired:
        rest = prediction.value - float(2 * u @ kernel(z[None], scene.points)[0])
        name = "$b$" if on_a_sphere(kernel, scene.points) else "the rest"
        term = "2 u_i k(x_i, z)"
        low = scene.settings.feature_space
        with_votes = votes.by_votes(scene, region, kernel, 2 * u, rest, term, name, low=low)
        prediction = with_votes or prediction
    text = f"{_side(prediction.value)}, $f$ = {number(prediction.value, 3)}"
    return prediction._replace(text=text)


def _share(part: int, count: int) -> str:
    return phrase("# of #, *", f"{part:,}", f"{count:,}", f"{part / count:.0%}")
