"""A table of texts as arrays, and the rows and columns of it that a scene asks for."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from authorship.features import STYLE_FEATURES
from authorship.passages import tidied, words_of
from authorship.table import KERNEL_UNIT, Table, federalist, unpacked
from figures.text import verbatim
from geometry.arrays import Array, Integers
from scenes.errors import quoted
from scenes.scene import Settings

IN_QUESTION = -1
TEXT_KERNELS = {"shared-words": "shared words", "substrings": "shared substrings"}


class Unavailable(Exception):
    """The table cannot give what the settings ask for. The text says why, for a student."""


@dataclass(frozen=True, eq=False)
class Rows:
    """Passages or whole documents."""

    features: Array
    documents: Integers
    authors: Integers
    """An index into the table's authors, or IN_QUESTION."""

    def of(self, authors: Sequence[int]) -> "Rows":
        """The rows by these authors, and after them those in question."""
        kept = np.flatnonzero(np.isin(self.authors, authors))
        kept = np.append(kept, np.flatnonzero(self.authors == IN_QUESTION))
        return Rows(self.features[kept], self.documents[kept], self.authors[kept])

    @property
    def known(self) -> Integers:
        return np.flatnonzero(self.authors != IN_QUESTION)

    @property
    def questioned(self) -> Integers:
        return np.flatnonzero(self.authors == IN_QUESTION)


class Corpus:
    """Only arrays are kept: they take a tenth of the table's memory."""

    def __init__(self, table: Table, key: str) -> None:
        self.key, self.source, self.words = key, table.source, table.words
        self.frequent, self.authors = table.words[: table.frequent], table.authors
        self.names = [document.name for document in table.documents]
        self.lengths = np.array([document.whole.length for document in table.documents])
        self.columns = [*STYLE_FEATURES, *table.words]
        self.author_of = np.array(
            [self.authors.index(d.author) if d.author else IN_QUESTION for d in table.documents]
        )
        self._rows: dict[str, Rows] = {}
        for unit, numbered in {
            "documents": [(at, d.whole) for at, d in enumerate(table.documents)],
            "passages": [(at, row) for at, d in enumerate(table.documents) for row in d.passages],
        }.items():
            documents = np.array([at for at, _ in numbered])
            features = [[*r.style, *(1000 * n / r.length for n in r.counts)] for _, r in numbered]
            self._rows[unit] = Rows(np.array(features), documents, self.author_of[documents])
        kernels = table.kernels
        self.substring_length = kernels.substring_length if kernels else None
        self._compared = np.array(kernels.passages if kernels else [], dtype=np.int64)
        stored = (kernels.shared_words, kernels.substrings) if kernels else ()
        self._triangles = dict(zip(TEXT_KERNELS, map(np.array, stored), strict=False))

    def author(self, index: int) -> str:
        """A name to show, short enough for a legend."""
        name = "in question" if index == IN_QUESTION else self.authors[index]
        return verbatim(name if len(name) <= 18 else name[:17] + "…")

    def document(self, index: int) -> str:
        name = self.names[index].rpartition("/")[2].removesuffix(".txt")
        return verbatim(name if len(name) <= 22 else f"{name[:10]}…{name[-11:]}")

    def rows(self, unit: str, columns: Sequence[str]) -> Rows:
        if missing := [name for name in columns if name not in self.columns]:
            raise Unavailable(
                f"The word {verbatim(quoted(missing[0], 20))} was not counted in this table. The "
                "axis menus list those that were, and with your own texts you can name any."
            )
        if not columns:
            raise Unavailable("No word is chosen. Type some function words, or use other features.")
        rows, chosen = self._rows[unit], [self.columns.index(name) for name in columns]
        return Rows(rows.features[:, chosen], rows.documents, rows.authors)

    def kernel_rows(self, unit: str, kernel: str) -> Rows:
        """Feature vectors with the text kernel's inner products. A document is their mean."""
        if not self._triangles:
            raise Unavailable(
                "The shared-word and substring kernels compare the texts themselves, and this "
                "table was made without them. Open “Your own texts” to use them."
            )
        vectors, documents = self._vectors[kernel], self._rows["passages"].documents[self._compared]
        if unit == "documents":
            vectors = np.array([vectors[documents == d].mean(axis=0) for d in np.unique(documents)])
            documents = np.unique(documents)
        return Rows(vectors, documents, self.author_of[documents])

    @cached_property
    def _vectors(self) -> dict[str, Array]:
        """UΛ^½ of each Gram matrix. Rounding its entries can leave an eigenvalue just below 0."""
        size, vectors = len(self._compared), {}
        for name, triangle in self._triangles.items():
            gram = np.eye(size)
            gram[np.triu_indices(size, 1)] = triangle / KERNEL_UNIT
            eigenvalues, axes = np.linalg.eigh(gram, UPLO="U")
            vectors[name] = axes * np.sqrt(np.maximum(eigenvalues, 0))
        return vectors


@lru_cache(maxsize=16)
def load(texts: str | None) -> Corpus:
    """From the setting `texts`. Raises InputError."""
    if texts is None:
        return Corpus(federalist(), "federalist")
    return Corpus(unpacked(texts), hashlib.sha256(texts.encode()).hexdigest())


def feature_title(name: str) -> str:
    return STYLE_FEATURES.get(name) or f"“{name}” per 1,000 words"


def axes(settings: Settings) -> list[str]:
    return [settings[axis] for axis in "xyz" if settings[axis] is not None]


def compared(settings: Settings) -> list[int]:
    """The authors who are compared: the pair, or else all of them."""
    count, chosen = len(load(settings["texts"]).authors), settings["authors"]
    if max(chosen) >= count:
        raise Unavailable(f"These texts have only {count} authors. Choose whom to compare.")
    return sorted(chosen) if len(chosen) == 2 else list(range(count))


def verdict_columns(settings: Settings) -> list[str]:
    """The features that the verdict uses, unless it uses a text kernel."""
    frequent = load(settings["texts"]).frequent[: settings["word_count"]]
    chosen = {
        "axes": axes(settings),
        "six": list(STYLE_FEATURES),
        "frequent": frequent,
        "chosen": words_of(tidied(settings["words"])),
        "six-and-frequent": [*STYLE_FEATURES, *frequent],
        "six-and-chosen": [*STYLE_FEATURES, *words_of(tidied(settings["words"]))],
    }
    return list(dict.fromkeys(chosen.get(settings["features"], [])))
