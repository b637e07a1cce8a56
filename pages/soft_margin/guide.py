"""The guided steps of the soft margin."""

import numpy as np

from scenes.presets import OUTLIER
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend, trend_of

_PLANE_ONLY = {"dual": False, "chart": False}


def _stray_moved_deeper(start: Answered) -> Scene:
    scene, w = start.scene, start.view.values["w"]
    stray = int(np.argmin(scene.labels * start.view.values["decision"]))
    step = -scene.labels[stray] * w / np.linalg.norm(w)
    return scene.with_point(stray, np.round(scene.points[stray] + step, 3))


def _change_of_alpha(before: Answered, after: Answered) -> int:
    stray = int(np.argmin(before.scene.labels * before.view.values["decision"]))
    return trend(before.view.values["alpha"][stray], after.view.values["alpha"][stray])


def _hulls_are_centroids(start: Answered, now: Answered) -> bool:
    return now.view.status == "solved" and (now.view.values["nu"] or 0) > 1 - 1e-4


STEPS = (
    Step(
        "Each red stroke is a slack: how far a point falls short of its own margin. "
        "If $C$, the price of slack, rises from 0.3 to 10, what does the band do?",
        settings=_PLANE_ONLY,
        task=Predict(
            ("It narrows", "It stays", "It widens"),
            lambda start: start.scene.with_settings(C=10.0),
            trend_of("width"),
            "Dear slack is worth avoiding, and a narrower band has fewer points in it.",
        ),
    ),
    Step(
        "The crossed point is on the wrong side. If it moves deeper still, what happens to its "
        "$α$, the force with which it pulls on the line?",
        preset=OUTLIER,
        settings={**_PLANE_ONLY, "C": 1.0},
        task=Predict(
            ("It falls", "It stays", "It grows"),
            _stray_moved_deeper,
            _change_of_alpha,
            "With linear slack, every point past its margin has $α = C$, however far it is. "
            "Try squared slack, where $α = 2Cξ$.",
        ),
    ),
    Step(
        "The bound $α_i ≤ C$ is a cap $μ$ on hull weights. Change $C$ until both reduced "
        "hulls have shrunk to single points.",
        task=Do(
            _hulls_are_centroids,
            lambda start: start.scene.with_settings(C=0.002),
            "Every point is now in the band with $α = C$, so $ν = 1$, and $w$ points from one "
            "centroid to the other.",
        ),
    ),
    Step(
        "Raise $C$ as far as it goes. The hulls do not grow back to full size: $μ$ stops at "
        "$μ_{touch}$, where $c$ and $d$ meet, and the line settles.",
        settings={"C": 3.0},
    ),
    Step(
        "The plain norm $‖w‖$ gives the same lines at other values of $C$, but it can also "
        "give up. Lower $C$ until there is no line at all.",
        settings={"norm": "plain"},
        task=Do(
            lambda start, now: now.view.status == "flat",
            lambda start: start.scene.with_settings(C=0.01),
            "A short $w$ costs $‖w‖$ and saves slack in proportion. At a small $C$ that never "
            "pays, so $w = 0$ exactly.",
        ),
    ),
)
