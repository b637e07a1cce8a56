"""Whom a finished trial names, or why it names no one."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from authorship.limits import MAX_NAME_LENGTH
from geometry.arrays import Array
from pages.authorship.corpus import Corpus, load
from pages.authorship.trial import FEWEST_ROWS, Design
from solvers.held_out import HeldOut

# An accuracy must lie this share of the way from chance to 100%, and so many standard errors up.
LEAST_GAIN = 0.3
LEAST_ERRORS = 2
# Accuracy on long documents says nothing about one that is this many times shorter.
MOST_SHORTER = 4


@dataclass(frozen=True)
class Verdict:
    authors: dict[int, int | None]
    """For each document in question. None where no one is named."""
    trusted: bool
    message: str


def beats_chance(test: HeldOut) -> bool:
    gain = test.accuracy - test.chance
    return gain >= LEAST_GAIN * (1 - test.chance) and gain > LEAST_ERRORS * test.standard_error


def too_little_text(design: Design) -> str:
    (author, count), *_ = design.short_of_text()
    unit = design.unit
    remedy = "Add more text" if unit == "passages" else "Add more, or let a point be 200 words"
    return (
        f"Too little text to name an author: {load(design.texts).author(author)} has "
        f"{count} of the {FEWEST_ROWS[unit]} {unit} needed to hold some out. {remedy}."
    )


def far_warning(corpus: Corpus, far: tuple[int, ...]) -> str:
    """The first sentence of a message, if any text is far."""
    if not far:
        return ""
    named = [f"“{corpus.document(document)}”" for document in far[:2]]
    subject = " and ".join(named if len(far) < 3 else [named[0], f"{len(far) - 1} more texts"])
    return (
        f"Warning: {subject} {'is' if len(far) == 1 else 'are'} far from all these authors' "
        "texts, and may be by none of them. "
    )


def judge(design: Design, test: HeldOut, f: Array) -> Verdict:
    """`f` has a row for each row in question, and a column for each author."""
    rows = design.rows()
    documents = rows.documents[rows.questioned]
    asked: list[int] = np.unique(documents).tolist()
    held = "parts" if test.in_parts else "documents"
    cut = "passages of " if design.unit == "passages" else ""
    record = (
        f"Balanced accuracy on {cut}held-out {held} is {test.accuracy:.0%}, "
        f"against {test.chance:.0%} by chance"
    )
    if not beats_chance(test):
        near = test.accuracy - test.chance < LEAST_GAIN * (1 - test.chance)
        why = "that is too near chance" if near else "on so little text that could be luck"
        return Verdict(dict.fromkeys(asked), False, f"No author is named. {record}: {why}.")

    corpus = load(design.texts)
    usual = np.median(corpus.lengths[np.unique(test.documents)])
    outcomes: dict[int, int | str] = {}
    for document in asked:
        scores = f[documents == document]
        best = int(scores.mean(axis=0).argmax())
        if design.unit == "documents" and corpus.lengths[document] * MOST_SHORTER < usual:
            outcomes[document] = "too short to compare whole"
        else:
            agreed = np.mean(scores.argmax(axis=1) == best) > 0.5
            outcomes[document] = design.authors[best] if agreed else "undecided"
    authors = {document: None if isinstance(o, str) else o for document, o in outcomes.items()}
    tally = [
        (o if isinstance(o, str) else corpus.author(o, MAX_NAME_LENGTH), count)
        for o, count in Counter(outcomes.values()).most_common()
    ]
    if not asked:
        finding = "No text is in question"
    elif len(asked) == 1:
        verb = "is" if authors[asked[0]] is None else "goes to"
        finding = f"The text in question {verb} {tally[0][0]}"
    elif len(tally) == 1 and None not in authors.values():
        finding = f"{'Both' if len(asked) == 2 else f'All {len(asked)}'} texts in question go to "
        finding += tally[0][0]
    else:
        finding = f"Of {len(asked)} texts in question: " + ", ".join(f"{o} {n}" for o, n in tally)
    if asked:
        pair, count = " and ".join(map(corpus.author, design.authors)), len(design.authors)
        finding += f", given only {pair if count == 2 else f'these {count} authors'} to choose from"
    if test.in_parts:
        caveat = "An author has one document, so that may be subject, not style."
        return Verdict(authors, True, f"Provisional. {finding}. {record}. {caveat}")
    return Verdict(authors, True, f"{finding}. {record}.")
