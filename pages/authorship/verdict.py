"""Whom a finished trial names, or why it names no one."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array
from pages.authorship.corpus import Corpus, load
from pages.authorship.texts.limits import MAX_NAME_LENGTH
from pages.authorship.trial import FEWEST_ROWS, Design
from scenes.phrases import phrase
from solvers.selection.held_out import HeldOut
from teaching.words.lists import and_list

# An accuracy must lie this share of the way from chance to 100%, and so many standard errors up.
LEAST_GAIN = 0.3
LEAST_ERRORS = 2
# Accuracy on long documents says nothing about one that is this many times shorter.
MOST_SHORTER = 4
# A message names at most so many documents. The read-outs name them all.
_MOST_NAMED = 6
_UNDECIDED, _TOO_SHORT = "undecided", "too short to compare whole"


@dataclass(frozen=True)
class Verdict:
    authors: dict[int, int | None]
    """For each document in question. None where no one is named."""
    trusted: bool
    message: str
    readouts: tuple[tuple[str, str], ...] = ()
    """Which documents went to whom."""


def beats_chance(test: HeldOut) -> bool:
    gain = test.accuracy - test.chance
    return gain >= LEAST_GAIN * (1 - test.chance) and gain > LEAST_ERRORS * test.standard_error


def too_little_text(design: Design) -> str:
    author, count = design.short_of_text()[0]
    unit = design.unit
    enough_passages = not replace(design, unit="passages").short_of_text()
    remedy = "Add more, or let a point be 200 words" if enough_passages else "Add more text"
    return (
        f"Too little text to name an author: {load(design.texts).author(author)} has "
        f"{count} of the {FEWEST_ROWS[unit]} {unit} needed to hold some out. {remedy}."
    )


def far_warning(corpus: Corpus, far: tuple[int, ...]) -> str:
    """The first sentence of a message, if any text is far."""
    if not far:
        return ""
    first = f"“{corpus.document(far[0])}”"
    if len(far) == 1:
        subject = f"{first} is"
    elif len(far) == 2:
        subject = f"{first} and “{corpus.document(far[1])}” are"
    else:
        subject = f"{first} and {len(far) - 1} more texts are"
    return f"Warning: {subject} far from all these authors' texts, and may be by none of them. "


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
    usual_length = np.median(corpus.lengths[np.unique(test.documents)])
    authors: dict[int, int | None] = {}
    groups: dict[int | str, list[str]] = defaultdict(list)
    for document in asked:
        if design.unit == "documents" and corpus.lengths[document] * MOST_SHORTER < usual_length:
            outcome: int | str = _TOO_SHORT
        else:
            outcome = _best_author(design, f[documents == document])
        authors[document] = None if isinstance(outcome, str) else outcome
        groups[outcome].append(corpus.document(document))
    finding, readouts = _finding(corpus, groups), _readouts(corpus, groups)
    if asked:
        if len(design.authors) == 2:
            candidates = " and ".join(map(corpus.author, design.authors))
        else:
            candidates = f"these {len(design.authors)} authors"
        finding += f", given only {candidates} to choose from"
    if test.in_parts:
        caveat = "An author has one document, so that may be subject, not style."
        return Verdict(authors, True, f"Provisional. {finding}. {record}. {caveat}", readouts)
    return Verdict(authors, True, f"{finding}. {record}.", readouts)


def _best_author(design: Design, scores: Array) -> int | str:
    """The author with the highest mean f on one document's rows, if most of the rows agree."""
    best = int(scores.mean(axis=0).argmax())
    agreed = np.mean(scores.argmax(axis=1) == best) > 0.5
    return design.authors[best] if agreed else _UNDECIDED


def _finding(corpus: Corpus, groups: dict[int | str, list[str]]) -> str:
    """`groups` has the documents' names by author, or by the reason why they have none."""

    def fate(outcome: int | str, count: int) -> str:
        if isinstance(outcome, str):
            return f"{'is' if count == 1 else 'are'} {outcome}"
        return f"{'goes' if count == 1 else 'go'} to {corpus.author(outcome, MAX_NAME_LENGTH)}"

    if not groups:
        return "No text is in question"
    if len(groups) == 1:
        [(outcome, names)] = groups.items()
        subject = {1: "The text", 2: "Both texts"}.get(len(names), f"All {len(names)} texts")
        return f"{subject} in question {fate(outcome, len(names))}"
    # The smallest groups are the news, so they are named first.
    room, parts = _MOST_NAMED, []
    for outcome, names in sorted(groups.items(), key=lambda group: len(group[1])):
        room -= len(names)
        if len(names) == 1 or room >= 0:
            subject = and_list(f"“{name}”" for name in names)
        else:
            subject = f"{len(names)} texts"
        parts.append(f"{subject} {fate(outcome, len(names))}")
    return "; ".join(parts)


def _readouts(corpus: Corpus, groups: dict[int | str, list[str]]) -> tuple[tuple[str, str], ...]:
    readouts = []
    for outcome, names in groups.items():
        title = (
            outcome if isinstance(outcome, str) else phrase("given to *", corpus.author(outcome))
        )
        key = "# text (*)" if len(names) == 1 else "# texts (*)"
        readouts.append((title, phrase(key, len(names), ", ".join(names))))
    return tuple(readouts)
