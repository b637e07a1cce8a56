"""The guided steps of the kernel SVM."""

from dataclasses import replace

import numpy as np

from scenes.presets import CIRCLES, MOONS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

NOISY_MOONS = replace(MOONS, title="Noisy moons", size=90, noise=0.65, seed=3)


def _with_gamma(start: Answered, gamma: float) -> Scene:
    return start.scene.with_settings(kernel={"name": "rbf", "gamma": gamma})


def _all_right(start: Answered, now: Answered) -> bool:
    same_points = np.array_equal(start.scene.points, now.scene.points)
    return same_points and now.view.values.get("training_error") == 0


def _hulls_reduced(start: Answered, now: Answered) -> bool:
    return bool(now.view.values.get("mu", 1) < 0.1)


def _change_of_test_error(before: Answered, after: Answered) -> int:
    return 1 + int(np.sign(after.view.values["test_error"] - before.view.values["test_error"]))


STEPS = (
    Step(
        "With the linear kernel, feature space is the plane itself, turned so that the line lies "
        "level. Choose a kernel that gets every point right.",
        settings={"kernel": {"name": "linear"}, "C": 10},
        task=Do(
            _all_right,
            lambda start: _with_gamma(start, 1),
            "The boundary is still flat, but in feature space. The curve is where that hyperplane "
            "cuts the image of the plane.",
        ),
    ),
    Step(
        "With a hard margin, the band is as wide as the hulls are apart. Untick it, and lower $C$ "
        "until the cap $μ$ is below 0.1.",
        settings={"C": None},
        task=Do(
            _hulls_reduced,
            lambda start: start.scene.with_settings(C=0.3),
            "No point may now carry over a tenth of $c$ or $d$, so the hulls shrink and draw "
            "apart, just as they did in the plane.",
        ),
    ),
    Step(
        "The kernel $(x·z)^2$ has three features, so this picture is exact. Turn it. A linear SVM "
        "on the three finds the same ellipse.",
        preset=CIRCLES,
        settings={
            "kernel": {"name": "polynomial", "degree": 2, "c": 0},
            "C": None,
            "feature_space": "3d",
        },
    ),
    Step(
        "The pale points are held out: the solver never sees them. If $γ$ goes from 0.5 to 50, "
        "what happens to their error?",
        preset=NOISY_MOONS,
        settings={"kernel": {"name": "rbf", "gamma": 0.5}, "C": 10, "held_out": True},
        hide=("support",),
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: _with_gamma(start, 50),
            _change_of_test_error,
            "Each training point gets its own direction and sits on a margin. New points are "
            "like none of them, and fall into the band.",
        ),
    ),
    Step(
        "The sigmoid is not a true kernel: its negative eigenvalues would be negative squared "
        "lengths. Lower $a$, and watch them shrink against the others.",
        settings={"kernel": {"name": "sigmoid", "a": 1, "c": -1}, "C": 1},
    ),
)
