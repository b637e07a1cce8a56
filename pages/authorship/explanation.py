"""Authorship in words."""

from figures.view import View
from pages.authorship.distance import FAR
from pages.authorship.settings import Settings
from pages.authorship.texts import limits
from pages.authorship.verdict import LEAST_ERRORS, LEAST_GAIN
from scenes.scene import Scene
from teaching.lesson import Passage, Source
from teaching.words.prose import tex_number, tex_vector

REMEMBER = (
    "Anything can be a point, once it is described by features. A text can, by its word counts.",
    "Small words, which a writer does not notice, often tell more than sentence length.",
    "Trust a verdict only as far as it is right on held-out texts.",
)
READING = (
    Source(
        "Programming Historian: Introduction to stylometry with Python",
        "https://programminghistorian.org/en/lessons/introduction-to-stylometry-with-python",
        "The Federalist Papers, with three other methods.",
    ),
)
_FEDERALIST = """
    The 85 Federalist Papers appeared in 1787 and 1788 under one pen name. Hamilton wrote 51,
    Madison 14 and Jay 5; three joint ones are left out here. Twelve were claimed for both
    Hamilton and Madison, and Mosteller and Wallace gave them to Madison by counting small words.
    The app holds only a table of numbers, counted from Project Gutenberg's text no. 1404.
    """
_OWN = f"""
    These texts were counted into a table of numbers and then dropped. A saved scene carries the
    table, with the names of the authors and files, but no text; a link has room only for a very
    small table. Of long texts, {limits.MAX_PASSAGES:,} evenly spaced passages are kept, and the
    text kernels compare {limits.MAX_KERNEL_PASSAGES} of them.
    """
_FEATURES = r"""
    A text is cut into passages of whole sentences, about 200 words each. The *six features* of a
    passage are the mean and the standard deviation of its sentence lengths, its commas a sentence,
    the share of its $N$ words that are used once, the share that are stop words, and Yule's
    $$
    K = 10^4 \, \frac{\sum_i i^2 V_i - N}{N^2},
    $$
    where $V_i$ different words occur $i$ times. A whole document takes its passages' mean.
    *Function words* are the words on the language's stop list, counted per 1,000 words.

    Two kernels need no list. *Shared words* is $|A \cap B|$ for the two passages' sets of words.
    *Shared substrings* is $\sum_s n_s(x)\, n_s(z)$ over all strings $s$ of one length. Both are
    inner products of counts, so they are kernels, and both are divided by
    $\sqrt{k(x,x)\,k(z,z)}$. Both also see what a text is about.
    """
_PLANE = r"""
    Features come in different units, so each is given mean 0 and variance 1 on the known texts.
    If the hulls do not overlap and no $C$ is given, the plane has the hard margin. Otherwise it
    solves
    $$
    \min_{w,\,b,\,\xi} \; \tfrac12\|w\|^2 + \sum_i C_i \xi_i \quad \text{subject to} \quad
    y_i f(x_i) \ge 1 - \xi_i, \quad \xi_i \ge 0,
    $$
    with $C_i = Cn/(2n_\pm)$, so that an author with more text does not count for more. The axes
    keep their own units, so angles in the picture are not true. Sides and margins are.
    """
_TEST = f"""
    A plane that fits the known texts proves little. So the documents are dealt into five folds,
    and each fold is held out in turn. The other four alone set the scaling, choose $C$ and
    $\\gamma$ by cross-validation, and train the SVM. A document's passages stay together,
    because they share a subject: split up, they would give each other away. Only an author's
    single document is held out in parts. Three or more authors go one against the rest.

    Accuracy is *balanced*, the mean of each author's share, so guessing gets $1/k$ among $k$
    authors. A name is given only if it lies {LEAST_GAIN:.0%} of the way from chance to 100% and
    {LEAST_ERRORS} standard errors above chance. A document goes to the author with the highest
    mean $f$, if most of its passages agree.

    The machine can only choose among the authors that it was shown: it cannot tell that the true
    one is missing. So each passage is also compared with each author, by the angle between the
    square roots of their function words' rates. A text is called *far* if its median passage is
    {FAR} standard deviations further from the nearest author than known passages are. That finds
    another language or another kind of writing, but not a third author who writes like these.
    """


def explain(scene: Scene[Settings], view: View) -> list[Passage]:
    corpus, values = scene.settings.corpus, view.values
    counts = (
        f"There are {len(corpus.names)} documents, with {corpus.lengths.sum():,} words in all.\n"
    )
    plane = _PLANE
    if "w" in values and scene.settings.shows_picture:
        plane += (
            rf"Here $f(x) = w \cdot x + b$ has $w = {tex_vector(values['w'], 3)}$ and "
            rf"$b = {tex_number(values['b'], 3)}$, in the order and the units of the axes."
        )
    passages = [
        Passage("The texts", (_OWN if scene.settings.texts else _FEDERALIST) + counts),
        Passage("From a text to a point", _FEATURES),
        Passage("The picture", plane),
        Passage("An honest test", _TEST),
    ]
    if "confusion" in values:
        matrix = values["confusion"]
        shares = " + ".join(rf"\tfrac{{{row[k]}}}{{{row.sum()}}}" for k, row in enumerate(matrix))
        passages.append(
            Passage(
                "With these texts",
                rf"""
                The diagonal of the confusion matrix gives the balanced accuracy
                $$
                \tfrac1{len(matrix)} \left({shares}\right) = {values["accuracy"]:.2f},
                $$
                with a standard error of {values["standard_error"]:.2f}. Chance is
                {values["chance"]:.2f}. Any bars compare the kinds of feature, always on passages
                and with a linear kernel.
                """,
            )
        )
    return passages
