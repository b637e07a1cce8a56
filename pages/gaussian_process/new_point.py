"""The posterior at the new point: the votes that make its mean, and its interval."""

from dataclasses import replace

import numpy as np

from figures.marks import Path
from figures.text import number
from figures.view import Prediction, Predictor
from geometry.gaussian_process import Posterior
from geometry.window import Window
from pages.gaussian_process.beliefs import is_covariance
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from teaching import query
from teaching.marks import curves, votes

_INTERVAL = replace(query.REASON, look="accent")


def predictor(posterior: Posterior) -> Predictor:
    """The posterior mean."""
    return Predictor(lambda places: posterior.at(places[:, 0])[0])


def prediction(scene: Scene[Settings], window: Window, posterior: Posterior) -> Prediction | None:
    if (z := query.place(scene)) is None:
        return None
    gram = posterior.gram
    mean = votes.by_votes(
        scene,
        predictor(posterior).f,
        gram.kernel,
        posterior.signal * gram.project(posterior.weights),
        b=0,
        term="β_i k(x_i, z)",
        constant="",
        low=scene.settings.prior or scene.settings.likelihood_map,
    )
    # The drawn interval then comes from a repair across the window, which one place cannot match.
    if mean is None or not is_covariance(scene, window):
        return mean
    reach = 2 * float(posterior.deviation(z, posterior.at(z)[1])[0])
    ends = curves.curve(window, np.repeat(z, 2), mean.value + np.array([-reach, reach]))
    return mean._replace(
        text=f"{mean.text} ± {number(reach, 2)}", marks=[*mean.marks, Path(_INTERVAL, ends)]
    )
