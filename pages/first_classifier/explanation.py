"""The first lesson in words. Only the last passage has a formula."""

import numpy as np

from figures.text import number
from figures.view import View
from pages.first_classifier.model import Trained
from pages.first_classifier.settings import Settings
from pages.first_classifier.sources import SIMULATED, Flowers
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching import query
from teaching.lesson import Passage
from teaching.words.prose import tex_number

_CLASSIFIER = """
    Is this email spam? Is this cell healthy? Which kind of flower is this? Each question asks for
    a *class*. We start from examples whose class we know: the *training points*. From them we
    make a rule that gives a class to any new point. That rule is a *classifier*.

    With two measurements, each example is a point in the plane. The simplest rule is then a
    straight line, with one class on each side. The line is the *boundary*.
    """
_FLOWERS = """
    The botanist Edgar Anderson measured 50 flowers of *Iris setosa* and 50 of *Iris versicolor*.
    Ronald Fisher published the numbers in 1936, and this copy comes with scikit-learn.
    A *sepal* is one of the three large outer petals of an iris.

    The *fresh points* are the {count} flowers that are not on the board. No line was chosen with
    their help, so they are a fair test. Your textbook calls them the *test set*. If you move
    your line after you have seen them, the test is no longer fair to the other lines.
    """
_CLOUDS = f"""
    A fair test needs points that took no part in training. Your textbook calls them the
    *test set*. We have no more of your data, so the {SIMULATED} *fresh points* are made up.
    Each class is a random cloud (a normal distribution) with the centre of its points, and a
    little more than their spread. Real data may have another shape, so take these counts as an
    illustration.
    """
_MARGIN = """
    If one line separates the classes with room to spare, many others do too. On the training
    points they are all perfect. On fresh points they are not.

    The distance from a line to its nearest training point is its *margin*. Every training point
    can move by anything less than the margin, and stay on its own side. Fresh points often lie
    near old ones of their class, so a large margin is a good bet. It is not a promise: in one
    test, a line with a smaller margin can be luckier.

    The *support vector machine*, or SVM, chooses the line with the largest margin. Here we also
    call that the *middle line*.
    """


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    passages = [Passage("What is a classifier for?", _CLASSIFIER)]
    trained = view.solution
    if not isinstance(trained, Trained):
        return [*passages, Passage("Which line is best?", _MARGIN)]
    real = isinstance(trained.source, Flowers)
    source = _FLOWERS.format(count=len(trained.fresh[1])) if real else _CLOUDS
    passages.append(Passage("Where do the points come from?", source))
    passages.append(Passage("Which line is best?", _MARGIN + _contest(trained)))
    if trained.best and scene.settings.stage == "svm":
        passages.append(_as_a_formula(scene, trained.best))
    return passages


def _contest(trained: Trained) -> str:
    if trained.contest.progress < 1 or not trained.contest.rounds:
        return ""
    wins, ties, losses = trained.contest.score
    return f"""
    In {len(trained.contest.rounds)} rounds against a random line that also fits, the middle line
    won {wins} and lost {losses}. The other {ties} were ties.
    """


def _as_a_formula(scene: Scene[Settings], best: LinearClassifier) -> Passage:
    example, example_name = query.place(scene), "the “?”"
    if example is None:
        example, example_name = scene.points[0], "the first training point"

    def line(first: str, second: str) -> str:
        terms = zip([*best.w, best.b], (first, second, ""), strict=True)
        written = (f"{'-' if c < 0 else '+'} {tex_number(abs(c))}{factor}" for c, factor in terms)
        return " ".join(written).removeprefix("+ ")

    formula = line(r"\,x_1", r"\,x_2")
    filled_in = line(*(rf" \cdot ({tex_number(value)})" for value in example))
    return Passage(
        "The rule as a formula",
        rf"""
        A computer does not look at the picture. It takes a point's two measurements, $x_1$ and
        $x_2$, and works out one number:
        $$
        f(x) = {formula}.
        $$
        That number is 0 on the boundary, positive for the circles and negative for the squares.
        For {example_name} it is
        $$
        {filled_in} \approx {tex_number(float(example @ best.w + best.b), 3)}.
        $$
        This line has a margin of {number(best.width / 2, 3)}, and only
        {np.count_nonzero(best.alpha)} of the {len(best.alpha):,} points decide where it is.
        The next lesson shows how to find it.
        """,
    )
