"""What each stage says about its numbers. None uses a term that a later stage explains."""

from collections.abc import Mapping
from typing import Any

from pages.model_selection.model import Solution
from scenes.phrases import phrase
from scenes.scene import Scene
from teaching.marks.search_chart import percent

FLAT = "Here $w = 0$: every point gets the same answer, and there is no boundary."
HINTS = {
    "training": "Change ${}$ and count the crosses. Is the boundary with the fewest the best? "
    "Go down the “Show” menu to find out.",
    "test": "Click in the chart to change ${}$, and compare the two errors.",
    "folds": "Each column of the chart is a round. Click one to see the points that it holds out.",
    "search": "Click in the chart to see the boundary of another setting.",
}
_SUMMARIES = {
    "training": "An SVM and its mistakes on the training points. The hollow points are put aside.",
    "test": "An SVM's mistakes on the hollow test points, and its training and test error.",
    "folds": "One round of cross-validation. The ringed fold is held out, and the hollow test "
    "points take no part.",
    "search": "The cross-validated accuracy of a grid of SVMs, and the boundary of one of them.",
}
# Differences of accuracy: one that is clear, one that is worth naming, and one that may be luck.
_CLEAR, _NOTABLE, _SLIGHT = 0.15, 0.1, 0.03


def hint(scene: Scene) -> str:
    return HINTS[scene.settings["show"]].format("γ" if scene.settings["kernel"] == "rbf" else "C")


def summary(scene: Scene) -> str:
    shown = _SUMMARIES[scene.settings["show"]]
    if len(set(scene.labels)) > 2:
        return phrase("* Each class is trained against the rest.", shown)
    return shown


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
        best = best if own.scores.finished else phrase("* so far", best)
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
    return phrase("*, # of #", percent(share), round(share * count), count)


def message(stage: str, solution: Solution, values: Mapping[str, Any]) -> str:
    (train, test), seen = solution.split, values["training_accuracy"]
    if stage == "training":
        return (
            f"The SVM gets {round((1 - seen) * len(train)) or 'none'} of its {len(train)} training "
            f"points wrong. It has not seen the {len(test)} hollow points."
        )
    if stage == "test":
        unseen = values["shown_test_accuracy"]
        errors = (
            f"{percent(1 - seen)} of its training points wrong, and {percent(1 - unseen)} of the "
            "hollow test points."
        )
        overfits = _overfits(seen, unseen)
        return f"Overfitting: the SVM gets {errors}" if overfits else f"The SVM gets {errors}"
    if solution.round:
        learnt, held_out = map(len, solution.round.split)
        return (
            f"In round {solution.round.number}, the SVM trains on {learnt} points and is tested on "
            f"the {held_out} with rings. The hollow test points take no part."
        )
    return _about_the_search(solution, values)


def _overfits(seen: float, unseen: float) -> bool:
    """Good on its training points, and clearly worse on others."""
    return seen >= 1 - _CLEAR and round(seen - unseen, 9) >= _CLEAR


def _about_the_search(solution: Solution, values: Mapping[str, Any]) -> str:
    own, cell = solution.own_map, solution.cell
    if own is None or cell is None:
        faint = " The faint chart is from the last search." if solution.earlier else ""
        return f"No setting has been tested on these points yet.{faint}"
    scores = own.scores
    if not scores.known[cell]:
        return (
            f"This setting has not been tested yet. The search has tested {scores.known.sum()} "
            f"of {scores.known.size}, and the others are hatched."
        )
    seen, unseen = values["training_accuracy"], values["cross_validated"]
    best = float(scores.accuracy[scores.best()])
    both = (
        f"gets {percent(seen)} of its training points right, and {percent(unseen)} of held-out "
        "points."
    )
    if scores.stopped[cell]:
        remark = "That is a rough score: in some rounds, training took too long and was cut short."
    elif not scores.finished:
        remark = f"The best so far gets {percent(best)}."
    elif cell == scores.best():
        remark = _about_the_winner(values)
    elif unseen >= best - _SLIGHT:
        remark = "That is about as good as the winner. With other folds, it might win."
    else:
        remark = f"The winner gets {percent(best)}."
    beaten, gap = unseen < best - _SLIGHT, seen - unseen
    subject = "the winner" if scores.finished and cell == scores.best() else "this setting"
    if _overfits(seen, unseen) or (beaten and seen > best and gap > _NOTABLE):
        return f"Overfitting: {subject} {both} {remark}"
    if beaten and seen < min(best - _SLIGHT, 1 - _NOTABLE) and gap <= _NOTABLE:
        return f"Underfitting: {subject} {both} {remark}"
    if subject == "the winner":
        return f"This is the winner of {scores.accuracy.size} settings. {remark}"
    return f"This setting {both} {remark}"


def _about_the_winner(values: Mapping[str, Any]) -> str:
    (low, high), count = map(percent, values["test_interval"]), len(values["test_points"])
    return (
        f"It gets {percent(values['test_accuracy'])} of the {count} test points right. So its "
        f"true accuracy is probably between {low} and {high} (a 95% confidence interval)."
    )
