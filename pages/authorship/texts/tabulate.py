"""Count some texts into a table."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pages.authorship.texts import limits
from pages.authorship.texts.features import style
from pages.authorship.texts.languages import likeliest_language, stop_words
from pages.authorship.texts.passages import Passage, passages, sentences, tidied, words_of
from pages.authorship.texts.table import KERNEL_UNIT, DocumentNumbers, Numbers, Table, TextKernels
from pages.authorship.texts.text_kernels import shared_substrings, shared_words
from scenes.errors import InputError
from teaching.slow_work import Job, finished, mapped, one_by_one, portion

_SENTENCES_A_SLICE = 1_000


class Document(NamedTuple):
    name: str
    author: str | None
    """None for a document in question."""
    text: str


def tabulate(
    documents: Sequence[Document],
    language: str | None = None,
    extra_words: str = "",
    substring_length: int | None = 4,
) -> Table:
    """As `tabulating`, in one piece."""
    return finished(tabulating(documents, language, extra_words, substring_length))


def tabulating(
    documents: Sequence[Document],
    language: str | None = None,
    extra_words: str = "",
    substring_length: int | None = 4,
    source: str = "",
) -> Job[Table]:
    """Without a language the likeliest is taken; without a substring length, no text kernels."""
    _check_amounts(documents)
    extra = _extra_words(extra_words)
    if not language:
        openings = yield from portion(mapped(_opening_words, documents), 0, 0.1)
        language = likeliest_language(word for each in openings for word in each.elements())
    cutting = one_by_one([_cut(document.text, language) for document in documents])
    cut = yield from portion(cutting, 0.1, 0.7)
    _check_contents(documents, cut)
    tallies = yield from portion(mapped(_tally, cut), 0.7, 0.8)
    stops = stop_words(language)
    known = [tally for tally, d in zip(tallies, documents, strict=True) if d.author is not None]
    frequent = _most_frequent(known, stops)
    words = list(dict.fromkeys([*frequent, *extra]))

    def numbers(run: Sequence[Passage], tally: Counter[str]) -> Numbers:
        means = np.mean([style(passage, stops) for passage in run], axis=0)
        return Numbers(
            length=tally.total(),
            style=[float(f"{mean:.4g}") for mean in means],
            counts=[tally[word] for word in words],
        )

    places = _sample(documents, cut, limits.MAX_PASSAGES)
    kept = [[each[at] for at in chosen] for each, chosen in zip(cut, places, strict=True)]
    yield 0.8

    def document_numbers(index: int) -> DocumentNumbers:
        return DocumentNumbers(
            name=_short(documents[index].name),
            author=documents[index].author,
            whole=numbers(cut[index], tallies[index]),
            passages=[numbers([passage], _tally([passage])) for passage in kept[index]],
        )

    counted = yield from portion(mapped(document_numbers, range(len(documents))), 0.8, 0.95)
    return Table(
        source=source[:500],
        language=language,
        words=words,
        frequent=len(frequent),
        documents=counted,
        kernels=_kernels(documents, kept, substring_length) if substring_length else None,
    )


def _opening_words(document: Document) -> Counter[str]:
    """Enough of a document to tell its language by."""
    return Counter(words_of(tidied(document.text[:50_000])))


def _cut(text: str, language: str) -> Job[list[Passage]]:
    """A text's passages. One text may be several books long, so it takes many slices."""
    found = []
    letters = 0
    for sentence in sentences(text, language):
        found.append(sentence)
        letters += len(" ".join(sentence.words))
        if len(found) % _SENTENCES_A_SLICE == 0:
            yield min(letters / len(text), 1)
    return passages(found)


def _tally(run: Sequence[Passage]) -> Counter[str]:
    return Counter(word for passage in run for word in passage.text.split())


def _short(name: str) -> str:
    return name if len(name) <= limits.MAX_NAME_LENGTH else f"{name[:28]}…{name[-28:]}"


def _check_amounts(documents: Sequence[Document]) -> None:
    sizes: Counter[str | None] = Counter()
    for document in documents:
        sizes[document.author] += len(document.text)
    authors = [author for author in sizes if author is not None]
    if not 2 <= len(authors) <= limits.MAX_AUTHORS:
        raise InputError(
            f"Texts by 2 to {limits.MAX_AUTHORS} known authors are needed, not by {len(authors)}."
        )
    if not all(0 < len(author) <= limits.MAX_NAME_LENGTH for author in authors):
        raise InputError(f"An author's name must have 1 to {limits.MAX_NAME_LENGTH} characters.")
    if len(documents) > limits.MAX_DOCUMENTS:
        raise InputError(
            f"There are {len(documents):,} documents, and the limit is {limits.MAX_DOCUMENTS}."
        )
    for author, size in sizes.items():
        if size > limits.MAX_CHARACTERS_AN_AUTHOR:
            raise InputError(
                f"The texts {f'by {author}' if author else 'in question'} have {size:,} "
                f"characters, and the limit is {limits.MAX_CHARACTERS_AN_AUTHOR:,}."
            )


def _check_contents(documents: Sequence[Document], cut: Sequence[Sequence[Passage]]) -> None:
    seen: dict[tuple[str, ...], str] = {}
    for document, each in zip(documents, cut, strict=True):
        length = sum(sum(passage.sentence_lengths) for passage in each)
        if length < limits.FEWEST_WORDS:
            raise InputError(
                f"{document.name} is too little text: it has {length} of the "
                f"{limits.FEWEST_WORDS} words that a passage needs. Join it to another text, "
                "or leave it out."
            )
        if document.author is not None:
            content = tuple(passage.text for passage in each)
            if content in seen:
                raise InputError(
                    f"{seen[content]} and {document.name} are the same text, so one could not "
                    "be held out from the other. Leave one out."
                )
            seen[content] = document.name


def _extra_words(text: str) -> list[str]:
    words = list(dict.fromkeys(words_of(tidied(text))))
    if len(words) > limits.MAX_EXTRA_WORDS or any(len(w) > limits.MAX_WORD_LENGTH for w in words):
        raise InputError(
            f"Up to {limits.MAX_EXTRA_WORDS} further words can be counted, "
            f"each of up to {limits.MAX_WORD_LENGTH} letters."
        )
    return words


def _most_frequent(tallies: Sequence[Counter[str]], stops: frozenset[str]) -> list[str]:
    totals = {word: sum(tally[word] for tally in tallies) for word in sorted(stops)}
    ranked = sorted(filter(totals.get, totals), key=lambda word: -totals[word])
    return ranked[: limits.FREQUENT_WORDS]


def _sample(
    documents: Sequence[Document], cut: Sequence[Sequence[Passage]], most: int
) -> list[list[int]]:
    """Evenly spaced places in each document, `most` in all and at least one in each.

    The author with the most passages gives one up, from the document with the most, until they fit.
    """
    quotas = np.array([min(len(each), most) for each in cut])
    groups = np.unique([document.author or "" for document in documents], return_inverse=True)[1]
    for _ in range(quotas.sum() - most):
        spare = np.bincount(groups, quotas) * (np.bincount(groups, quotas - 1) > 0)
        quotas[np.argmax(quotas * (groups == np.argmax(spare)))] -= 1
    return [
        [len(each) * (2 * step + 1) // (2 * quota) for step in range(quota)]
        for each, quota in zip(cut, quotas.tolist(), strict=True)
    ]


def _kernels(
    documents: Sequence[Document], kept: Sequence[Sequence[Passage]], length: int
) -> TextKernels:
    starts = np.cumsum([0, *map(len, kept)]).tolist()
    places = _sample(documents, kept, limits.MAX_KERNEL_PASSAGES)
    compared = [starts[index] + at for index, chosen in enumerate(places) for at in chosen]
    everything = [passage.text for each in kept for passage in each]
    texts = [everything[index] for index in compared]
    above = np.triu_indices(len(texts), 1)
    words, substrings = (
        np.rint(gram[above] * KERNEL_UNIT).astype(int).tolist()
        for gram in (shared_words(texts), shared_substrings(texts, length))
    )
    return TextKernels(
        passages=compared, substring_length=length, shared_words=words, substrings=substrings
    )
