"""The guided steps of the Federalist case."""

import numpy as np

from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _same_case(start: Answered, now: Answered) -> bool:
    names = ("texts", "authors", "unit")
    return start.scene.key(*names) == now.scene.key(*names)


def _separated(start: Answered, now: Answered) -> bool:
    return _same_case(start, now) and bool(now.view.values.get("separable"))


def _with_upon(start: Answered) -> Scene:
    return start.scene.with_settings(z="upon")


def _how_good(before: Answered, after: Answered) -> int:
    return int(np.searchsorted([0.65, 0.9], after.view.values.get("accuracy", 0)))


def _accurate_on_passages(start: Answered, now: Answered) -> bool:
    return _same_case(start, now) and bool(now.view.values.get("accuracy", 0) >= 0.75)


_SIX = {"x": "sentence-length", "y": "yule-k", "z": None, "unit": "passages", "features": "six"}

STEPS = (
    Step(
        "Each point is an essay by Hamilton or Madison, placed by how often it says “to” and "
        "“would”. The convex hulls overlap. Find a third axis that parts them. "
        "Hint: where Madison wrote “on”, Hamilton liked a longer word.",
        settings={"show": "picture", "z": None},
        task=Do(
            _separated,
            _with_upon,
            "The hulls are apart, so a plane fits between them. With “upon”, all twelve "
            "disputed papers fall on Madison's side.",
        ),
    ),
    Step(
        "With three words and 65 papers, a plane might fit by luck. So each paper is judged by a "
        "plane that never saw it (“one left out”). The table leaves out several at a time. "
        "Turn the box to find the close cases.",
    ),
    Step(
        "Now cut the papers into passages of 200 words, and describe each by six classic "
        "features, such as sentence length. How many held-out passages will be right?",
        settings={"show": "picture"},
        task=Predict(
            ("Under 65%", "65% to 90%", "Over 90%"),
            lambda start: start.scene.with_settings(**_SIX, show="both"),
            _how_good,
            "Both men wrote long, formal sentences, and guessing already gets 50%. So the "
            "app names no one.",
        ),
    ),
    Step(
        "Keep the passages, and change what the verdict is made from until 75% of the held-out "
        "ones are right.",
        settings=_SIX,
        task=Do(
            _accurate_on_passages,
            lambda start: start.scene.with_settings(features="frequent"),
            "Small words are habits that a writer does not notice. Each says little, and "
            "together they say much.",
        ),
    ),
    Step(
        "One passage is weak evidence, but a paper has about ten, and their mean $f$ (the "
        "diamonds) is steadier. Now open “Your own texts” and ask your own question.",
        settings={"show": "verdict", "unit": "passages", "features": "frequent"},
    ),
)
