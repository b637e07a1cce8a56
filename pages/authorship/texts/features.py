"""The six features of a passage's style."""

import math
from collections import Counter
from collections.abc import Set

from pages.authorship.texts.passages import Passage

STYLE_FEATURES = {
    "sentence-length": "sentence length",
    "sentence-spread": "s.d. of sentence length",
    "comma-rate": "commas a sentence",
    "used-once": "share of words used once",
    "stop-words": "share of stop words",
    "yule-k": "Yule's K",
}


def style(passage: Passage, stop_words: Set[str]) -> list[float]:
    """In the order of STYLE_FEATURES. Both shares are of all N words of the passage."""
    counts, lengths = Counter(passage.text.split()), passage.sentence_lengths
    total = counts.total()
    mean = total / len(lengths)
    return [
        mean,
        math.sqrt(sum((length - mean) ** 2 for length in lengths) / len(lengths)),
        passage.commas / len(lengths),
        sum(count == 1 for count in counts.values()) / total,
        sum(count for word, count in counts.items() if word in stop_words) / total,
        # Σi²Vᵢ, summed word by word.
        1e4 * (sum(count**2 for count in counts.values()) - total) / total**2,
    ]
