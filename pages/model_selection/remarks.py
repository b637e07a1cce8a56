"""What each stage says about its numbers. None uses a term that a later stage explains."""

from collections.abc import Mapping
from typing import Any

from pages.model_selection.model import Solution
from teaching.search_chart import percent

FLAT = "Here $w = 0$: every point gets the same answer, and there is no boundary."
SUMMARIES = {
    "training": "An SVM and its mistakes on the training points. The pale points are put aside.",
    "test": "An SVM's mistakes on the ringed test points, and its training and test error.",
    "folds": "One round of cross-validation. The ringed fold is held out, and the pale test points "
    "take no part.",
    "search": "The cross-validated accuracy of a grid of SVMs, and the boundary of one of them.",
}
# An accuracy is clearly lower than another if it is so much lower.
_CLEARLY = 0.15


def readouts(stage: str, solution: Solution, values: Mapping[str, Any]) -> list[tuple[str, str]]:
    (train, test), own = solution.split, solution.own_map
    training = ("training error", _share(1 - values["training_accuracy"], len(train)))
    if stage == "training":
        return [training]
    if stage == "test":
        return [training, ("test error", _share(1 - values["shown_test_accuracy"], len(test)))]
    score = percent(values["cross_validated"]) if "cross_validated" in values else "…"
    if solution.round:
        in_round = _share(values["round_accuracy"], len(solution.round.split.test))
        return [("right in this round", in_round), ("right in all rounds", score)]
    best = tested = "…"
    if own:
        best = percent(own.scores.accuracy[own.scores.best()])
        best += "" if own.scores.finished else " so far"
    if "best_C" in values:
        solved = "test_accuracy" in values
        tested = _share(values["test_accuracy"], len(test)) if solved else "unsolved"
    return [
        ("training accuracy", percent(values["training_accuracy"])),
        ("cross-validated accuracy", score),
        ("winner: cross-validated", best),
        ("winner: test accuracy", tested),
    ]


def _share(share: float, count: int) -> str:
    return f"{percent(share)}, {round(share * count)} of {count}"


def message(stage: str, solution: Solution, values: Mapping[str, Any]) -> str:
    (train, test), seen = solution.split, values["training_accuracy"]
    if stage == "training":
        return (
            f"The SVM gets {round((1 - seen) * len(train)) or 'none'} of its {len(train)} training "
            f"points wrong. It has not seen the {len(test)} pale points. "
            "The sliders choose the nearest of a few values, which the title names."
        )
    if stage == "test":
        unseen = values["shown_test_accuracy"]
        errors = (
            f"{percent(1 - seen)} of its training points wrong, and {percent(1 - unseen)} of the "
            "ringed test points."
        )
        overfits = seen > 1 - _CLEARLY and seen - unseen > _CLEARLY
        return f"Overfitting: the SVM gets {errors}" if overfits else f"The SVM gets {errors}"
    if solution.round:
        learnt, held_out = map(len, solution.round.split)
        return (
            f"In round {solution.round.number}, the SVM trains on {learnt} points and is tested on "
            f"the {held_out} with rings. The pale test points take no part."
        )
    return _about_the_search(solution, values)


def _about_the_search(solution: Solution, values: Mapping[str, Any]) -> str:
    own, cell = solution.own_map, solution.cell
    if own is None or cell is None:
        return "The search for these points has not started. Any faint map is your last one."
    scores = own.scores
    if not scores.finished:
        return "The search tries a few settings first, and then those between them."
    if scores.stopped[cell]:
        return (
            "Training with this setting took too long in some rounds, and was cut short. "
            "So its cross-validated accuracy is rough. The boundary is exact."
        )
    seen, unseen = values["training_accuracy"], values["cross_validated"]
    best = values["best_cross_validated"]
    if cell == scores.best() and "test_accuracy" in values:
        (low, high), count = map(percent, values["test_interval"]), len(values["test_points"])
        return (
            f"This is the winner of {scores.accuracy.size} settings. It gets "
            f"{percent(values['test_accuracy'])} of the {count} test points right. From that, its "
            f"true accuracy is probably between {low} and {high} (a 95% confidence interval)."
        )
    if unseen >= best - 0.03:
        return "This setting is about as good as the winner. With other folds, it might win."
    both = (
        f"gets {percent(seen)} of its training points right, and {percent(unseen)} of held-out "
        f"points. The winner, at {own.grid.name(scores.best())}, gets {percent(best)}."
    )
    if seen - unseen > 0.1 and seen > best:
        return f"Overfitting: this setting {both}"
    return f"Underfitting: this setting {both}" if seen < best else f"This setting {both}"
