"""The guided steps of the Federalist case."""

from collections.abc import Sequence

import numpy as np

from pages.authorship.settings import Settings
from pages.authorship.view import ACCURACY
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _same_case(start: Answered[Settings], now: Answered[Settings]) -> bool:
    old, new = start.scene.settings, now.scene.settings
    return old.texts == new.texts and old.authors == new.authors and old.unit == new.unit


def _separated(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return _same_case(start, now) and bool(now.view.values.get("separable"))


def _with_upon(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(z="upon")


def _about_the_gap(now: Answered[Settings]) -> str:
    f = now.view.values["questioned_decision"]
    shape = "plane" if len(now.view.values["w"]) == 3 else "line"
    return (
        f"The hulls no longer overlap, so a {shape} fits between them. Madison's side has "
        f"{np.sum(f <= 0)} of the {len(f)} essays in question."
    )


def _how_good(before: Answered[Settings], after: Answered[Settings]) -> int:
    return int(np.searchsorted([0.65, 0.9], after.view.values.get("accuracy", 0)))


def _accurate_on_passages(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return _same_case(start, now) and bool(now.view.values.get("accuracy", 0) >= 0.75)


_SIX = {"x": "sentence-length", "y": "yule-k", "z": None, "unit": "passages", "features": "six"}

STEPS: Sequence[Step[Settings]] = (
    Step(
        "Each point is an essay, placed by how often it says “to” and “would”. The convex hulls of "
        "Hamilton and Madison overlap. Find a third axis that separates them. "
        "Hint: where Madison wrote “on”, Hamilton liked a longer word.",
        settings={"show": "picture", "z": None},
        uses=("z",),
        task=Do(
            _separated,
            _with_upon,
            _about_the_gap,
        ),
    ),
    Step(
        "With three words and 65 papers, a plane might fit by luck. So each paper is judged by a "
        "plane that never saw it: leave-one-out. The table tests a second SVM, and leaves out "
        "several papers at a time. Turn the box to find the close cases.",
    ),
    Step(
        "Cut the papers into passages of 200 words, and describe each by six "
        "features, such as sentence length. Guessing gets 50%. "
        "What balanced accuracy will held-out passages get?",
        settings={"show": "picture"},
        task=Predict(
            ("Under 65%", "65% to 90%", "Over 90%"),
            lambda start: start.scene.with_settings(**_SIX, show="both"),
            _how_good,
            "That is too near to guessing, so no author is named. Both men wrote long, formal "
            "sentences.",
            watch=(ACCURACY,),
        ),
    ),
    Step(
        "Keep the passages, and change what the verdict is made from until its balanced accuracy "
        "reaches 75%.",
        settings=_SIX,
        uses=("features",),
        task=Do(
            _accurate_on_passages,
            lambda start: start.scene.with_settings(features="frequent"),
            "Small words are habits that a writer does not notice. They tell these two men apart "
            "much better than the six features do.",
            watch=(ACCURACY,),
        ),
    ),
    Step(
        "One passage is weak evidence, but a paper has about ten, and their mean $f$ (the "
        "diamonds) is steadier. Now open “Your own texts”, in the Data menu, and ask "
        "your own question.",
        settings={"show": "verdict", "unit": "passages", "features": "frequent"},
    ),
)
