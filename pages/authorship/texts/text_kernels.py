"""Kernels that compare texts directly. Each is scaled so that k(x, x) = 1."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def shared_words(texts: Sequence[str]) -> NDArray[np.float64]:
    """|A ∩ B| / √(|A||B|), where A and B are two texts' sets of words."""
    return _cosines([Counter(set(text.split())) for text in texts])


def shared_substrings(texts: Sequence[str], length: int) -> NDArray[np.float64]:
    """The spectrum kernel: how many pairs of places in two texts start the same substring."""
    return _cosines(
        [Counter(text[at : at + length] for at in range(len(text) - length + 1)) for text in texts]
    )


def _cosines(bags: Sequence[Counter[str]]) -> NDArray[np.float64]:
    column: dict[str, int] = {}
    rows = [row for row, bag in enumerate(bags) for _ in bag]
    columns = [column.setdefault(item, len(column)) for bag in bags for item in bag]
    counts = np.array([count for bag in bags for count in bag.values()], dtype=float)
    features = csr_array((counts, (rows, columns)), shape=(len(bags), max(1, len(column))))
    gram = (features @ features.T).toarray()
    norms = np.sqrt(np.maximum(np.diag(gram), 1))
    return gram / np.outer(norms, norms)
