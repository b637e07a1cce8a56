"""The posterior over the points, with the prior and the likelihood beside it."""

from dataclasses import replace

import numpy as np

from figures.marks import Field, Mark
from figures.text import number
from figures.view import Panel, View
from geometry.gaussian_process import NOISE_FLOOR, Posterior
from geometry.likelihood import MOST_SEARCHED, searched_count
from geometry.window import Window
from pages.gaussian_process import beliefs
from pages.gaussian_process.likelihood_map import likelihood_map
from pages.gaussian_process.model import Fit, Solution, posterior_of
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.kernel_svr import repaired_eigenvalues
from teaching import curves, drawing
from teaching.optional import optional_marks

_POSTERIOR_WEIGHT = 2.1


def draw(scene: Scene, solution: Solution) -> View:
    window, scales = _window(scene), _scales(scene)
    plane = curves.bare_plane(scene, window)
    if isinstance(solution, curves.Waiting):
        return replace(curves.waiting(scene, window, solution), scales=scales)
    if solution == "failed":
        message = "Rounding swamps the covariance at these settings. Raise the noise $s^2$."
        return drawing.unsolved("failed", [plane], message, scales=scales)
    marks = beliefs.prior_marks(scene, window)
    prior = Panel("prior", "Prior", marks, window=window, axis_names=plane.axis_names, equal=False)
    plane = replace(plane, title="Posterior", weight=_POSTERIOR_WEIGHT)
    if isinstance(solution, str):
        message = "Without points, the posterior is the prior. Click on it to add one."
        panels = [replace(plane, marks=[*marks, *plane.marks]), prior]
        return drawing.unsolved(solution, panels, message, scales=scales)
    return _solved(scene, solution, plane, prior, scales)


def _scales(scene: Scene) -> dict[str, Scale]:
    power = float(np.mean(scene.points[:, 1] ** 2)) if len(scene.points) else 1.0
    size = kernel_of(scene).magnitude(scene.points[:, :1]) or 1.0
    usual = {
        "noise_variance": curves.decades_around(power, 5, 1),
        "signal_variance": curves.decades_around((power or 1.0) / size, 3, 3),
    }
    reaching = {name: curves.reaching(scale, scene.settings[name]) for name, scale in usual.items()}
    return curves.kernel_scales(scene) | reaching


def _window(scene: Scene) -> Window:
    """Room at the sides for the band to open, and for the prior if it is not far larger than t."""
    points = scene.points
    if scene.ranges:
        return scene.ranges
    left, right, bottom, top = Window.around(points, padding=0.2, equal=False)
    middle = np.array([[(left + right) / 2]])
    prior = 2.4 * np.sqrt(scene.settings["signal_variance"] * kernel_of(scene).magnitude(middle))
    room = (top - bottom) / 2
    if len(points) and bottom - room < 0 < top + room:
        bottom, top = np.clip([-prior, prior], [bottom - room, top], [bottom, top + room]).tolist()
    return Window(left, right, bottom, top)


def _solved(scene: Scene, fit: Fit, plane: Panel, prior: Panel, scales: dict[str, Scale]) -> View:
    points, window, posterior = scene.points, plane.window, posterior_of(scene)
    marks = _posterior_marks(scene, window, posterior, fit)
    readouts = [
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
    chart = [likelihood_map(scene, scales, fit.hurried)] if len(points) <= MOST_SEARCHED else []
    mapped = any(isinstance(mark, Field) for panel in chart for mark in panel.marks)
    return View(
        "repaired" if posterior.gram.repaired else "solved",
        [replace(plane, marks=[*marks, *plane.marks]), prior, *chart],
        message=_message(scene, window, posterior),
        readouts=readouts,
        values=values,
        table={"mean": fit.fitted, "$t$ − mean": points[:, 1] - fit.fitted},
        scales=scales,
        progress=0.5 if fit.hurried and not mapped else None,
    )


@optional_marks("the posterior")
def _posterior_marks(scene: Scene, window: Window, posterior: Posterior, fit: Fit) -> list[Mark]:
    belief = beliefs.posterior_belief(scene, window, posterior)
    return [
        *beliefs.belief_marks(window, belief, fit.noise),
        *beliefs.band_name(window, belief, scene.points),
        *(fit.baselines.marks(posterior.gram, window, belief.x) if fit.baselines else ()),
    ]


def _message(scene: Scene, window: Window, posterior: Posterior) -> str:
    if (eigenvalues := repaired_eigenvalues(posterior.gram)) is not None:
        return curves.repair_message(eigenvalues, "$K$")
    # The button's answer is rounded, so it may lie just above the floor.
    if posterior.noise < 1.01 * NOISE_FLOOR * posterior.signal * np.trace(posterior.gram.matrix):
        return (
            f"The noise $s^2$ is held at its floor, {number(posterior.noise, 2)}: 10⁻¹² of the "
            "trace of $aK$. Below that no digit could be trusted, so “Maximise the likelihood” "
            "stops there too."
        )
    if not beliefs.is_covariance(scene, window):
        return (
            "This kernel is a covariance on the points, but not between them. The band and the "
            "samples come from a repair that sets its negative eigenvalues to 0."
        )
    # Under the model, twice the misfit is χ² with n degrees of freedom, so near n.
    if 2 * posterior.misfit > 10 * len(scene.points) + 10:
        return (
            "The points lie much farther out than these variances allow, so the band is too "
            "narrow to believe. Raise $s^2$ or $a$, or press “Maximise the likelihood”."
        )
    if scene.settings["compare"]:
        return (
            "Kernel ridge with $λ = s^2/a$ lies exactly on the mean. SVR ignores errors within "
            "$ε = s$ and has a level $b$ of its own. Neither gives a band."
        )
    if len(scene.points) > (searched := searched_count(kernel_of(scene))):
        return (
            f"The button chooses the kernel on {searched} of the points, so it may stop short of "
            "the top. The mean, the band and the likelihood use them all."
            + f" Above {MOST_SEARCHED} points there is no map."
            * (len(scene.points) > MOST_SEARCHED)
        )
    return (
        "At each $x$, 95% of the posterior's curves pass through the band. On the map, a stronger "
        "colour is likelier."
    )
