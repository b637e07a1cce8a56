"""Whether a text in question is far from every author, which no classifier between them can tell.

It looks at all the function words, whatever the verdict uses: on a few axes, a text that has none
of their words is an ordinary point.
"""

from collections.abc import Sequence

import numpy as np

from geometry.cover import unit_rows
from pages.authorship.corpus import Corpus
from pages.authorship.texts.limits import PASSAGE_WORDS
from solvers.selection.held_out import groups_of

# In standard deviations of the known passages' distances, above their mean.
FAR = 4


def far_documents(corpus: Corpus, authors: Sequence[int]) -> tuple[int, ...]:
    """Those in question whose median passage is far from the nearest author."""
    if not corpus.frequent:
        return ()
    rows = corpus.rows("passages", corpus.frequent).of(authors)
    known = rows.known
    groups = np.full(len(rows.authors), -1)
    groups[known] = groups_of(rows.documents[known], rows.authors[known])
    # Square roots of rates are about equally noisy, for common words and for rare ones.
    directions = unit_rows(np.sqrt(rows.features))
    distances = np.ones(len(groups))
    numbers, group = np.unique(groups, return_inverse=True)
    for author in authors:
        # The author's rates without each group in turn, so that no passage is compared with itself.
        by_author = rows.authors == author
        sums = np.zeros((len(numbers), len(corpus.frequent)))
        np.add.at(sums, group[by_author], rows.features[by_author])
        profiles = unit_rows(np.sqrt(np.maximum(sums.sum(axis=0) - sums, 0)))
        distances = np.minimum(distances, 1 - np.sum(directions * profiles[group], axis=1))
    bound = distances[known].mean() + FAR * distances[known].std()
    # A text of under one passage lacks more words by chance.
    allowance = np.sqrt(np.maximum(1, PASSAGE_WORDS / corpus.lengths))
    return tuple(
        document
        for document in np.unique(rows.documents[rows.questioned]).tolist()
        if np.median(distances[rows.documents == document]) > bound * allowance[document]
    )
