"""What is said about the picture: under it, and in its caption."""

import numpy as np

from figures.text import number
from geometry.gaussian_process import NOISE_FLOOR, Posterior
from geometry.likelihood import MOST_SEARCHED, searched_count
from pages.gaussian_process.baselines import Baselines
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from solvers.kernel_svr import repaired_eigenvalues
from solvers.results import Unsolved
from teaching.marks import curves

_MAXIMISE = "“Maximise the likelihood”"


def summary(baselines: Baselines | None) -> str:
    process = "The mean of a Gaussian process, given the points, and its 95% interval."
    if baselines is None:
        return process
    if isinstance(baselines.tube, Unsolved):
        return f"{process} Kernel ridge regression gives the same mean."
    return f"{process} Kernel ridge regression gives the same mean, and SVR has the same kernel."


def remark(
    scene: Scene[Settings], posterior: Posterior, baselines: Baselines | None, is_covariance: bool
) -> str:
    count = len(scene.points)
    if (eigenvalues := repaired_eigenvalues(posterior.gram)) is not None:
        return curves.repair_message(eigenvalues, "$K$")
    # The button's answer is rounded, so it may lie just above the floor.
    if posterior.noise < 1.01 * NOISE_FLOOR * posterior.signal * np.trace(posterior.gram.matrix):
        return (
            f"The noise $s^2$ is held at its floor, {number(posterior.noise, 2)}, which is 10⁻¹² "
            f"of the trace of $aK$. Below that, no digit could be trusted. {_MAXIMISE} stops "
            "there too."
        )
    if not is_covariance:
        return (
            "This kernel is a covariance on the points, but not between them. To draw the interval "
            "and the samples, its negative eigenvalues were set to 0."
        )
    # Under the model, twice the misfit is χ² with n degrees of freedom, so near n.
    if 2 * posterior.misfit > 10 * count + 10:
        return (
            "Under these settings, such points are very unlikely. So do not trust the interval. "
            f"Raise $s^2$, or press {_MAXIMISE} under “More settings”."
        )
    if baselines and isinstance(baselines.tube, Unsolved):
        return "Kernel ridge lies exactly on the mean. SVR needs too many digits at these settings."
    if baselines:
        return (
            "Kernel ridge lies exactly on the mean. SVR ignores small errors, and does not square "
            "large ones. Neither of them says how sure it is."
        )
    searched = searched_count(scene.settings.kernel)
    if count > searched:
        sample = (
            f"{_MAXIMISE} chooses the kernel on {searched} of the points, so it may miss the very "
            "top. The mean, the interval and the likelihood use them all."
        )
        if count > MOST_SEARCHED:
            return f"{sample} Above {MOST_SEARCHED} points there is no map."
        return sample
    samples = (
        "Each thin curve is a guess at the true one. At each $x$, about 95% of all such curves "
        "pass through the shading."
    )
    if scene.settings.likelihood_map:
        return f"{samples} On the map, a stronger colour is more likely."
    return samples
