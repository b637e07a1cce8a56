"""What is said over and under each stage's picture, and in its caption."""

from collections.abc import Mapping

from geometry.arrays import Integers
from pages.first_classifier.marks import LETTERS
from pages.first_classifier.model import Trained
from pages.first_classifier.settings import Stage
from pages.first_classifier.sources import Flowers
from teaching.marks.own_line import OwnLine
from teaching.words.lists import and_list

SUMMARIES: Mapping[Stage, str] = {
    "draw": "A line drawn by hand, and the class that it gives to each side.",
    "many": "Random lines that all separate the two classes.",
    "rain": "Lines that were drawn for the same training points, tried on fresh points.",
    "contest": "The middle line against a random separating line, on many training sets.",
    "shake": "Each point may move inside its disc. A separating line is safe if it cuts no disc.",
    "svm": "Of all the lines that tell two classes apart, the one that keeps farthest from "
    "the points: a support vector machine.",
}
# The first stage has the lesson's own hint.
HINTS: Mapping[Stage, str] = {
    "many": "Drag the “?” between the classes, and see how the lines vote on it.",
    "rain": "Press ▶ to let fresh points rain in. The bars count each line’s mistakes on them.",
    "contest": "Each pair of lines was trained on other points. The bars count who won each round.",
    "shake": "Change the shake, or drag the green grips, and see which points can cross your line.",
    "svm": "Drag a ringed point, and the line follows. Drag the “?” to ask about a new point.",
}
MANY_LINES_REMARK = (
    "These lines were picked at random from all that make no mistake. "
    "Between the classes, they can disagree about a new point."
)
SVM_REMARK = (
    "The support vector machine chooses the line with the largest margin. "
    "The ringed points, its support vectors, hold the line in place."
)


def own_line_remark(own: OwnLine) -> str:
    if not own.w.any():
        return "The two grips are in one place, so there is no line. Drag one of them away."
    if own.margin <= 0:
        return "Each ringed point is a mistake: it is not on its own side of your line."
    return "No mistakes. Your line gives a class to every place in the picture."


def rain_remark(trained: Trained, winners: str) -> str:
    """`winners` is from `who_beat_the_middle`."""
    if isinstance(trained.source, Flowers):
        count = len(trained.fresh[0])
        remark = f"The fresh points are the {count} real flowers that are not on the board."
    else:
        remark = (
            "These fresh points are made up: each class is a random cloud with the centre and "
            "about the spread of its points on the board."
        )
    if winners:
        remark += f" The middle line loses to {winners} here. One test can be luck."
    return remark


def who_beat_the_middle(own: int, others: Integers, middle: int) -> str:
    """From the lines' mistakes, as in "your line, A and C". Empty if none made fewer."""
    counts = zip(["your line", *LETTERS], [own, *others], strict=True)
    return and_list(name for name, count in counts if count < middle)


def contest_remark(trained: Trained) -> str:
    if isinstance(trained.source, Flowers):
        remark = "Each round picks other flowers for training, and tests both lines on the rest."
    else:
        remark = "Each round makes up training points and fresh points, spread like yours."
    left_out = trained.contest.tried - len(trained.contest.rounds)
    if left_out:
        remark += f" Rounds left out, because no line was found: {left_out}."
    return remark


def shake_remark(own: OwnLine) -> str:
    if own.margin <= 0:
        return "Your line does not separate the classes yet, so it has no margin."
    return (
        "A point can cross a line only if the shake is larger than the line’s margin: "
        "its distance to the nearest point."
    )


def why_overlap(stage: Stage, stage_remark: str) -> str:
    sequel = stage_remark if stage == "rain" else "The soft margin lesson deals with that."
    return f"No straight line separates these classes: every line makes a mistake. {sequel}"
