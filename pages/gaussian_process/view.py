"""The posterior over the points, with the prior and the likelihood beside it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from figures.text import number
from figures.view import Panel, View
from geometry.gaussian_process import Posterior
from geometry.kernels import KernelOverflow
from geometry.window import Window
from pages.gaussian_process import beliefs
from pages.gaussian_process.likelihood_map import MAPPED_AT_ONCE, likelihood_map
from pages.gaussian_process.rivals import rivals
from pages.gaussian_process.tuning import MOST_SEARCHED, posterior_of, variance_scales
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.kernel_svr import repaired_eigenvalues
from teaching import curves, drawing

# With more points than this, a spectrum or an SVR waits for the end of a gesture.
_AT_ONCE = 400
_POSTERIOR_WEIGHT = 2.1


def view(scene: Scene, quick: bool) -> View:
    return _guarded(scene, quick, patient=False)


def refine(scene: Scene) -> Iterator[View]:
    if _has_slow_work(scene):
        yield _guarded(scene, False, patient=True)


def _has_slow_work(scene: Scene) -> bool:
    if len(scene.points) > _AT_ONCE:
        return scene.settings["compare"] or not kernel_of(scene).always_psd
    return len(scene.points) > MAPPED_AT_ONCE


def _guarded(scene: Scene, quick: bool, patient: bool) -> View:
    try:
        return replace(_view(scene, _window(scene), quick, patient), scales=variance_scales(scene))
    except KernelOverflow as overflow:
        message = str(overflow)
    except np.linalg.LinAlgError:
        message = "Rounding swamps the covariance at these settings. Raise the noise $s^2$."
    return drawing.unsolved("failed", [curves.bare_plane(scene, scene.window())], message)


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


def _view(scene: Scene, window: Window, quick: bool, patient: bool) -> View:
    points, hurried = scene.points, len(scene.points) > _AT_ONCE and not patient
    if hurried and not kernel_of(scene).always_psd:
        return curves.waiting(scene, window)
    prior = beliefs.belief_marks(
        window, beliefs.prior_belief(scene, window), scene.settings["noise_variance"]
    )
    plane = curves.bare_plane(scene, window)
    prior_panel = Panel(
        "prior", "Prior", prior, window=window, axis_names=plane.axis_names, equal=False
    )
    plane = replace(plane, title="Posterior", weight=_POSTERIOR_WEIGHT)
    if len(points) == 0:
        message = "Without points, the posterior is the prior. Click on it to add one."
        panels = [replace(plane, marks=[*prior, *plane.marks]), prior_panel]
        return drawing.unsolved("incomplete", panels, message)

    posterior = posterior_of(scene)
    belief = beliefs.posterior_belief(scene, window, posterior, quick)
    marks = beliefs.belief_marks(window, belief, posterior.noise)
    marks += beliefs.band_name(window, belief, points)
    readouts = [
        ("log likelihood", number(posterior.log_likelihood)),
        ("misfit, complexity", f"{number(posterior.misfit, 3)}, {number(posterior.complexity, 3)}"),
    ]
    values = {
        "fitted": posterior.fitted,
        "log_marginal_likelihood": posterior.log_likelihood,
        "misfit": posterior.misfit,
        "complexity": posterior.complexity,
        "noise_variance": posterior.noise,
    }
    complete, beside = not (hurried and scene.settings["compare"]), [prior_panel]
    if scene.settings["compare"] and complete:
        others = rivals(points, posterior, window, belief.x)
        marks, readouts = marks + others.marks, readouts + others.readouts
        values |= others.values
    if len(points) <= MOST_SEARCHED:
        chart, mapped = likelihood_map(scene, quick, patient)
        complete, beside = complete and mapped, [prior_panel, chart]
    return View(
        "repaired" if posterior.gram.repaired else "solved",
        [replace(plane, marks=[*marks, *plane.marks]), *beside],
        message=_message(scene, window, posterior),
        readouts=readouts,
        values=values,
        table={"mean": posterior.fitted, "$t$ − mean": points[:, 1] - posterior.fitted},
        progress=None if complete else 0.5,
    )


def _message(scene: Scene, window: Window, posterior: Posterior) -> str:
    if (eigenvalues := repaired_eigenvalues(posterior.gram)) is not None:
        return curves.repair_message(eigenvalues, "$K$")
    if posterior.noise > scene.settings["noise_variance"]:
        return (
            f"The noise $s^2$ was raised to its floor, {number(posterior.noise, 2)}: 10⁻¹² of the "
            "trace of $aK$. Below that, points with the same $x$ would leave no digits to trust."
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
    if len(scene.points) > MOST_SEARCHED:
        return (
            f"Above {MOST_SEARCHED} points there is no likelihood map, and the button searches "
            "with a sample of them. The mean, the band and the likelihood use them all."
        )
    return (
        "At each $x$, 95% of the posterior's curves pass through the band. On the map, a stronger "
        "colour is likelier."
    )
