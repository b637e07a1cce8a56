"""The names of layers, so that a misspelt one in a file is refused.

A picture's own layers are not enough to check against: they come and go with the settings, and the
board keeps the name of one that has gone. The board's requests are not checked at all, since what
a browser has kept cannot be corrected by hand.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from scenes.errors import InputError, quoted
from scenes.lecture import Slide
from scenes.scene import Scene
from teaching.answer import answer
from teaching.lesson import Lesson

LAYERS = frozenset(
    """
    accuracy aside band bars best bisector bound boundary box broken bumps cases cells centre chance
    chart chosen class-names classes closest contours copies counted curve cut dependent distance
    dropped-eigenvalues eigenvalues ends essential explicit f field first-part fit folds formula
    fresh grips guide h held-out hinge hull inside jump kept-eigenvalues labellings least-squares
    levels likelihood limit lit logistic loss many-weights margin matching-line matrix mean
    meeting-hulls mirrored misclassified missed mistakes nearest needed-tube negative noise-band
    normal not-separable note on-margin optimum origin other-lines outside own-labels own-line
    own-note own-pair pair perceptron pinned plain plane points probe pulling-back push query
    questioned ramp reach reduced-hull ridge rough run-decomposition run-gradient run-nearest
    run-smo samples scatter second-part separable settings shading shared-point sides slack
    slope-steps squared squared-hinge stems step strip support surface svr target terms test
    test-error thin-tube thinnest threshold trail training training-error tube unclipped untested
    weights whole width without witness-negative witness-positive working x your-boundary
    your-margins your-pair zero zero-one
    """.split()  # noqa: SIM905 - A list would take a line for each.
)
# When no picture has a layer any more, move its name here: saved files may still hold it.
FORMER_LAYERS = frozenset({"full-hull", "heat", "matching-tube"})
_NUMBERED = re.compile(r"(author|class)-\d+")


def is_layer(name: str) -> bool:
    return name in LAYERS or name in FORMER_LAYERS or bool(_NUMBERED.fullmatch(name))


def check_layers(lesson: Lesson, scene: Scene, also: Sequence[str] = ()) -> None:
    """Those that the scene hides. It is solved only if one of them is unknown."""
    unknown = [name for name in (*scene.hidden, *also) if not is_layer(name)]
    if not unknown:
        return
    # A lesson that a user has added has layers of its own.
    view = answer(lesson, scene if len(scene.points) <= lesson.max_points else lesson.scene())
    drawn = {mark.role.name for panel in view.panels for mark in panel.marks}
    for name in unknown:
        if name not in drawn:
            listed = list(view.layers())
            near = _nearest(name, listed) or _nearest(name, sorted(LAYERS))
            guess = f" Did you mean “{near}”?" if near else ""
            offered = ", ".join(listed) or "none"
            raise InputError(f"There is no layer {quoted(name)}.{guess} This scene has: {offered}.")


def check_slides_layers(slides: Sequence[Slide], lessons: Mapping[str, Lesson]) -> None:
    for number, (scene, staging) in enumerate(slides, 1):
        if scene is None:
            continue
        named = [*staging.reveal, *(staging.show.layers or ())]
        try:
            check_layers(lessons[scene.lesson], scene, named)
        except InputError as error:
            raise InputError(f"Slide {number}: {error}") from None


def _nearest(name: str, layers: Collection[str]) -> str | None:
    # A legend's entry, such as "convex hulls", most often holds the layer's name as a word.
    words = re.findall(r"\w+", name.lower())
    for attempt in ("-".join(words), *words):
        if near := get_close_matches(attempt, layers, n=1, cutoff=0.75):
            return near[0]
    return None
