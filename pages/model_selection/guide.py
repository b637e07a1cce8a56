"""The presets and guided steps of model selection."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.model_selection.settings import Settings
from scenes.presets import CIRCLES, MOONS, Preset, Random, Sample
from scenes.scene import CLASS_LABELS, Scene
from solvers.classifier import KernelClassifier
from teaching.marks.search_chart import percent
from teaching.steps import Answered, Do, Predict, Step


def _three_arms(size: int, noise: float, random: Random) -> Sample:
    arm, radius = np.arange(size) % 3, np.linspace(0.5, 2.4, size)
    angle = 2 * np.pi * arm / 3 + 1.1 * radius
    points = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points + noise * random.normal(size=(size, 2)), np.array(CLASS_LABELS)[arm]


NOISY_MOONS = replace(MOONS, size=80, noise=0.75, seed=31)
THREE_CLASSES = Preset("Three classes", _three_arms, size=72, classes=3)
_SEARCH = {"show": "search", "C": None, "gamma": None}
_OVERFITTED = {"gamma": 100}
_ON_AN_ISLAND, _BETWEEN_ISLANDS = [-2.05, 0.72], [-1.5, -1.2]


def _no_mistakes(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(now.view.values.get("training_accuracy") == 1)


def _test_error(before: Answered[Settings], after: Answered[Settings]) -> int:
    accuracy = after.view.values["shown_test_accuracy"]
    if accuracy == 1:
        return 0
    return 1 if accuracy >= 0.75 else 2


def _no_votes(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """Whether all the votes on the “?” together are too weak to outweigh b."""
    place = now.scene.settings.query
    if place is None or now.view.status != "solved":
        return False
    machine: KernelClassifier = now.view.solution.shown.machines[0]
    votes = machine.f.kernel(np.array([place]), machine.f.points)[0] @ machine.alpha
    return bool(votes < abs(machine.b) / 2)


def _among_the_best(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return bool(values.get("cross_validated", 0) >= values.get("best_cross_validated", 1) - 0.02)


def _about_the_map(now: Answered[Settings]) -> str:
    solution = now.view.solution
    return (
        f"This is a grid search. Its winner, {solution.grid.name(solution.scores.best())}, takes "
        "the test. Small $C$ with small $γ$ is too simple, which is called underfitting. "
        "Too large a $γ$ overfits."
    )


def _about_the_luck(now: Answered[Settings]) -> str:
    values = now.view.values
    return (
        f"The winner gets {percent(values['best_cross_validated'])}, but only "
        f"{percent(values['test_accuracy'])} on the test points. Every setting is guessing, and "
        "the search picks the luckiest. That is why the test points play no part in the choice."
    )


def _rings_told_apart(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(now.view.values.get("cross_validated", 0) >= 0.9)


def _shuffled(start: Answered[Settings]) -> Scene[Settings]:
    return replace(start.scene, labels=np.random.RandomState(1).permutation(start.scene.labels))


def _against_a_coin(before: Answered[Settings], after: Answered[Settings]) -> int:
    best = after.view.values["best_cross_validated"]
    if best < 0.45:
        return 0
    return 1 if best <= 0.55 else 2


STEPS: Sequence[Step[Settings]] = (
    Step(
        "Which $γ$ is best? The SVM learns from the filled points, and the hollow ones are put "
        "aside. A cross marks a mistake. Raise $γ$ until no cross is left.",
        uses=("gamma",),
        task=Do(
            _no_mistakes,
            lambda start: start.scene.with_settings(gamma=100.0),
            "The share of mistakes among the training points is the training error. "
            "You have made it 0%.",
        ),
    ),
    Step(
        "With $γ$ = 100, all 60 training points are right. The SVM has never seen the 20 hollow "
        "points. How many of them will it get wrong?",
        settings=_OVERFITTED,
        task=Predict(
            ("None", "1 to 5", "More than 5"),
            lambda start: start.scene.with_settings(show="test"),
            _test_error,
            "They are test points, and their share of mistakes is the test error. A low training "
            "error with a high test error is called overfitting. Lower $γ$, and compare them.",
            watch=("test error",),
        ),
    ),
    Step(
        "Why does it fail? With so large a $γ$, each point votes only very close to itself. "
        "Drag the “?” to a place where no point votes on it.",
        settings={**_OVERFITTED, "query": _ON_AN_ISLAND},
        task=Do(
            _no_votes,
            lambda start: start.scene.with_settings(query=_BETWEEN_ISLANDS),
            "Only $b$ is left, so all such places get the same class. The SVM has stored its "
            "training points, and has not learned the shape of the classes.",
        ),
    ),
    Step(
        "Keep the test points for the end. How else can we test? Cut the training points into five "
        "parts, called folds. Each round trains on four and tests on the fifth. Step through the "
        "rounds: this is cross-validation.",
        settings={"show": "folds", "gamma": 1},
        uses=("round",),
    ),
    Step(
        "Accuracy is the share of right answers. This map shows it, cross-validated, for 121 pairs "
        "of $C$ and $γ$. Click in the map to see each boundary, and find one of the best.",
        settings={"show": "search", **_OVERFITTED},
        hide=("best",),
        uses=("gamma",),
        task=Do(
            _among_the_best,
            lambda start: replace(start.scene.with_settings(C=None, gamma=None), hidden=()),
            _about_the_map,
        ),
    ),
    Step(
        "The star marks the winner. Can we trust its score? We shuffle the labels, so that there "
        "is nothing to learn, and search again. A coin gets 50%. What will the new "
        "winner get?",
        settings=_SEARCH,
        task=Predict(
            ("Under 45%", "45% to 55%", "Over 55%"),
            _shuffled,
            _against_a_coin,
            _about_the_luck,
        ),
    ),
    Step(
        "Cross-validation can choose the kernel too. The linear kernel fails on these circles, "
        "whatever $C$ is. Find a kernel that reaches 90%.",
        preset=CIRCLES,
        settings={**_SEARCH, "kernel": "linear"},
        uses=("kernel",),
        task=Do(
            _rings_told_apart,
            lambda start: start.scene.with_settings(kernel="polynomial"),
            "The kernel decides which shapes a boundary can have. $C$ only chooses among them.",
        ),
    ),
    Step(
        "What if there are three classes? Train one SVM for each class, against the other two. "
        "The class with the highest $f$ wins. This is called one-vs-rest. Drag the “?” to try it.",
        preset=THREE_CLASSES,
        settings={**_SEARCH, "query": [-2.2, -1.6]},
    ),
)
