"""The hint above the board, and the summary that begins a caption."""

from pages.authorship.corpus import axes
from pages.authorship.picture import side_names
from pages.authorship.settings import shows_picture, shows_verdict
from scenes.lesson_settings import SettingValues
from scenes.phrases import phrase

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


def hint(settings: SettingValues) -> str:
    in_space = shows_picture(settings) and len(axes(settings)) == 3
    change = "Turn the box, change the features," if in_space else "Change the features,"
    if settings["texts"]:
        return f"These are your texts. {change} and see which of them tell the authors apart."
    return f"{_FEDERALIST} {change} or bring your own texts."


def summary(settings: SettingValues) -> str:
    features = _FEATURES[settings["features"]]
    if not shows_picture(settings):
        return phrase("The search for an SVM on *, and its test on held-out texts.", features)
    first, second = side_names(settings)
    shape = "plane" if len(axes(settings)) == 3 else "line"
    picture = phrase(
        f"* against *: texts as points, and the {shape} of a linear SVM.", first, second
    )
    if not shows_verdict(settings):
        return picture
    return phrase(
        "* The verdict is made by a second SVM on *, tested on held-out texts.", picture, features
    )
