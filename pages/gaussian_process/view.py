"""The posterior over the points, with the prior and the likelihood beside it."""

from dataclasses import replace

import numpy as np

from figures.marks import Mark
from figures.text import number
from figures.view import Panel, View
from geometry.gaussian_process import Posterior
from geometry.likelihood import MOST_SEARCHED
from geometry.window import Window
from pages.gaussian_process import beliefs, messages
from pages.gaussian_process.likelihood_map import is_mapped, likelihood_map
from pages.gaussian_process.model import AT_ONCE, Fit, Solution, least_certain, posterior_of
from pages.gaussian_process.new_point import prediction, predictor
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.results import Unsolved
from teaching.marks import curves, drawing
from teaching.optional import optional_marks, optional_panel

_POSTERIOR_WEIGHT = 2.1


def draw(scene: Scene[Settings], solution: Solution) -> View:
    window, scales = _window(scene), _scales(scene)
    plane = curves.bare_plane(scene, window)
    if isinstance(solution, curves.Waiting):
        return replace(curves.waiting(scene, window, solution), scales=scales)
    if isinstance(solution, Unsolved) and solution.status == "failed":
        message = "At these settings, rounding errors hide the answer. Raise the noise $s^2$."
        return drawing.unsolved("failed", [plane], message, scales=scales)
    if isinstance(solution, Unsolved):
        message = "With no points, these are the prior's curves. Click to add a point."
        plane = replace(plane, marks=[*beliefs.prior_marks(scene, window), *plane.marks])
        return drawing.unsolved(solution.status, _panels(scene, plane, []), message, scales=scales)
    return _solved(scene, solution, plane, scales)


def _panels(scene: Scene[Settings], plane: Panel, chart: list[Panel]) -> list[Panel]:
    """The prior and the map share a column beside the plane."""
    beside = chart
    if scene.settings.prior:
        beside = [_prior(scene, plane), *(replace(panel, below=True) for panel in chart)]
    if not beside:
        return [plane]
    return [replace(plane, title="Posterior", weight=_POSTERIOR_WEIGHT), *beside]


@optional_panel("the prior", "prior")
def _prior(scene: Scene[Settings], plane: Panel) -> Panel:
    marks = beliefs.prior_marks(scene, plane.window)
    return replace(plane, key="prior", title="Prior", marks=marks, editable=False)


def _scales(scene: Scene[Settings]) -> dict[str, Scale]:
    power = float(np.mean(scene.points[:, 1] ** 2)) if len(scene.points) else 1.0
    size = scene.settings.kernel.magnitude(scene.points[:, :1]) or 1.0
    usual_noise = curves.decades_around(power, 5, 1)
    usual_signal = curves.decades_around((power or 1.0) / size, 3, 3)
    return curves.kernel_scales(scene) | {
        "noise_variance": curves.reaching(usual_noise, scene.settings.noise_variance),
        "signal_variance": curves.reaching(usual_signal, scene.settings.signal_variance),
    }


def _window(scene: Scene[Settings]) -> Window:
    """Room at the sides for the band to open, and for the prior if it is not far larger than t."""
    points = scene.points
    if scene.ranges:
        return scene.ranges
    left, right, bottom, top = Window.around(points, padding=0.2, equal=False)
    middle = np.array([[(left + right) / 2]])
    prior = 2.4 * np.sqrt(scene.settings.signal_variance * scene.settings.kernel.magnitude(middle))
    room = (top - bottom) / 2
    if len(points) and bottom - room < 0 < top + room:
        bottom, top = np.clip([-prior, prior], [bottom - room, top], [bottom, top + room]).tolist()
    return Window(left, right, bottom, top)


def _solved(scene: Scene[Settings], fit: Fit, plane: Panel, scales: dict[str, Scale]) -> View:
    points, window = scene.points, plane.window
    posterior = posterior_of(scene)
    marks = _posterior_marks(scene, window, posterior, fit)
    # Without a true covariance, the drawn interval comes from a repair, and has another size.
    is_covariance = beliefs.is_covariance(scene, window)
    largest = f"±{number(2 * least_certain(scene)[1], 3)}" if is_covariance else "unknown"
    readouts = [
        ("largest uncertainty", largest),
        ("log likelihood", number(fit.log_likelihood)),
        ("misfit, complexity", f"{number(fit.misfit, 3)}, {number(fit.complexity, 3)}"),
    ]
    values = {
        "fitted": fit.fitted,
        "log_marginal_likelihood": fit.log_likelihood,
        "misfit": fit.misfit,
        "complexity": fit.complexity,
        "noise_variance": fit.noise,
    }
    if fit.baselines:
        readouts += fit.baselines.readouts
        values |= fit.baselines.values
    if scene.settings.likelihood_map and len(points) <= MOST_SEARCHED:
        chart = [likelihood_map(scene, scales, fit.hurried)]
        awaited = fit.hurried and not is_mapped(scene, scales)
    else:
        chart = []
        awaited = fit.hurried and len(points) > AT_ONCE
    return View(
        "repaired" if posterior.gram.repaired else "solved",
        _panels(scene, replace(plane, marks=[*marks, *plane.marks]), chart),
        message=messages.remark(scene, posterior, fit.baselines, is_covariance),
        summary=messages.summary(fit.baselines),
        readouts=readouts,
        prominent=2 if scene.settings.likelihood_map else 1,
        predictor=predictor(posterior),
        prediction=prediction(scene, window, posterior),
        values=values,
        table={"mean": fit.fitted, "$t$ − mean": points[:, 1] - fit.fitted},
        scales=scales,
        progress=0.5 if awaited else None,
    )


@optional_marks("the posterior")
def _posterior_marks(
    scene: Scene[Settings], window: Window, posterior: Posterior, fit: Fit
) -> list[Mark]:
    belief = beliefs.posterior_belief(scene, window, posterior)
    marks = beliefs.belief_marks(window, belief, fit.noise)
    marks += beliefs.band_name(window, belief, scene.points)
    if fit.baselines:
        marks += fit.baselines.marks(posterior.gram, window, belief.x)
    return marks
