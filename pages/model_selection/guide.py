"""The presets and guided steps of model selection."""

from dataclasses import replace

import numpy as np

from scenes.presets import CIRCLES, MOONS, Preset, Random, Sample
from scenes.scene import CLASS_LABELS, Scene
from teaching.steps import Answered, Do, Predict, Step


def _three_arms(size: int, noise: float, random: Random) -> Sample:
    arm, radius = np.arange(size) % 3, np.linspace(0.5, 2.4, size)
    angle = 2 * np.pi * arm / 3 + 1.1 * radius
    points = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points + noise * random.normal(size=(size, 2)), np.array(CLASS_LABELS)[arm]


NOISY_MOONS = replace(MOONS, size=80, noise=0.75, seed=4)
THREE_CLASSES = Preset("Three classes", _three_arms, size=72, classes=3)


def _learnt_by_heart(start: Answered, now: Answered) -> bool:
    values = now.view.values
    return bool(values.get("training_accuracy") == 1 and values.get("cross_validated", 1) < 0.8)


def _rings_told_apart(start: Answered, now: Answered) -> bool:
    same_points = start.scene.key() == now.scene.key()
    return same_points and now.view.values.get("cross_validated", 0) >= 0.9


def _shuffled(start: Answered) -> Scene:
    return replace(start.scene, labels=np.random.RandomState(1).permutation(start.scene.labels))


def _against_a_coin(before: Answered, after: Answered) -> int:
    best = after.view.values["best_cross_validated"]
    return int(1 + (best > 0.55) - (best < 0.45))


STEPS = (
    Step(
        "Each cell is one $C$ and one $γ$, coloured by how many points it gets right that it was "
        "not trained on. Drag along the ridge: quite different settings do about equally well."
    ),
    Step(
        "Training accuracy cannot choose. Find a cell that gets every training point right, "
        "and yet less than 80% when cross-validated.",
        task=Do(
            _learnt_by_heart,
            lambda start: start.scene.with_settings(C=100.0, gamma=100.0),
            "A large $γ$ puts a small island around each point, and says nothing about the sea.",
        ),
    ),
    Step(
        "No $C$ helps a line on these rings: the curve never beats a coin's 50%. "
        "Find a kernel that reaches 90%.",
        preset=CIRCLES,
        settings={"kernel": "linear"},
        task=Do(
            _rings_told_apart,
            lambda start: start.scene.with_settings(kernel="polynomial"),
            "$C$ trades margin against slack. Only the kernel changes the shapes on offer.",
        ),
    ),
    Step(
        "Now shuffle the labels, so that there is nothing to learn. "
        "What cross-validated accuracy will the best cell have?",
        task=Predict(
            ("Under 45%", "45% to 55%", "Over 55%"),
            _shuffled,
            _against_a_coin,
            "Every cell is guessing, and the search picks the luckiest guess. That is why the "
            "winner is scored again, on test points that did not choose it.",
        ),
    ),
    Step(
        "With three classes, each gets a machine against the other two, and the highest $f$ wins. "
        "They share one $C$ and one $γ$. Drag a point, and the search starts again.",
        preset=THREE_CLASSES,
    ),
)
