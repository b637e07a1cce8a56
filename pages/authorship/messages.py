"""What is said around the picture: the hint, the summary and the message about the plane."""

import numpy as np

from geometry.arrays import Array
from pages.authorship.picture import side_names
from pages.authorship.plane import Plane
from pages.authorship.settings import Settings
from scenes.phrases import phrase
from solvers.classifier import LinearClassifier

_FEDERALIST = "Two men, Hamilton and Madison, both claimed twelve of the Federalist Papers."
_FEATURES = {
    "axes": "the features on the axes",
    "six": "six features of style",
    "frequent": "the most frequent function words",
    "chosen": "a list of words",
    "six-and-frequent": "six features of style and the most frequent function words",
    "six-and-chosen": "six features of style and a list of words",
    "shared-words": "the words that texts share",
    "substrings": "the substrings that texts share",
}


def hint(settings: Settings) -> str:
    in_space = settings.shows_picture and len(settings.axes) == 3
    change = "Turn the box, change the features," if in_space else "Change the features,"
    if settings.texts:
        return f"These are your texts. {change} and see which of them tell the authors apart."
    return f"{_FEDERALIST} {change} or bring your own texts."


def summary(settings: Settings) -> str:
    features = _FEATURES[settings.features]
    if not settings.shows_picture:
        return phrase("The search for an SVM on *, and its test on held-out texts.", features)
    first, second = side_names(settings)
    shape = shape_name(settings)
    picture = phrase(
        f"* against *: texts as points, and the {shape} of a linear SVM.", first, second
    )
    if not settings.shows_verdict:
        return picture
    return phrase(
        "* The verdict is made by a second SVM on *, tested on held-out texts.", picture, features
    )


def about_the_plane(
    settings: Settings, plane: Plane, classifier: LinearClassifier, f: Array
) -> str:
    """The message until there is a verdict. `f` has a value for each of the plane's rows."""
    known = f"{len(plane.labels)} known {settings.unit}"
    wrong = int(np.sum(plane.labels * classifier.decision <= 0))
    if plane.C is None:
        message = f"A {shape_name(settings)} separates all {known}."
    else:
        message = f"The {shape_name(settings)} has {wrong} of the {known} on the wrong side."
        if settings.C is None and wrong:
            message = f"The hulls meet. {message}"
    asked = f[plane.rows.questioned]
    if len(asked):
        first, second = side_names(settings)
        message += (
            f" In question: {np.sum(asked > 0)} on the side of {first}, and {np.sum(asked <= 0)} "
            f"on that of {second}. That is not yet a verdict."
        )
    return message


def shape_name(settings: Settings) -> str:
    """What a linear boundary is among the drawn features."""
    return "plane" if len(settings.axes) == 3 else "line"
