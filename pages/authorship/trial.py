"""One choice of features and kernel on trial: searched, tested on held-out documents, and used.

Every stage is kept, so that work which was broken off goes on where it stopped.
"""

from collections.abc import Generator, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from pages.authorship.corpus import TEXT_KERNELS, Rows, compared, load, verdict_columns
from pages.authorship.plane import mean_and_scale
from scenes.scene import Settings
from solvers.balanced_svm import balanced_dual, balanced_margin
from solvers.core import Certificate, Status
from solvers.fast_fits import Learner
from solvers.grid_search import Scores, Search
from solvers.held_out import FOLDS, HeldOut, inner_splits, outer_splits
from solvers.splits import Split
from teaching.memo import Memo

FEWEST_ROWS = {"passages": 5, "documents": 3}


class Attribution(NamedTuple):
    scores: Array
    """(rows in question, authors): f of each author against the rest, over its spread."""
    certificate: Certificate


_searches: Memo[Scores] = Memo(96)
_tests: Memo[HeldOut] = Memo(128)
_attributions: Memo[Attribution | Status] = Memo(128)


@dataclass(frozen=True, eq=False)
class Trial:
    settings: Settings

    @property
    def text_kernel(self) -> bool:
        return self.settings["features"] in TEXT_KERNELS

    @property
    def kernel(self) -> str:
        return "linear" if self.text_kernel else str(self.settings["kernel"])

    @cached_property
    def key(self) -> Hashable:
        s = self.settings
        features = s["features"] if self.text_kernel else tuple(verdict_columns(s))
        search = self.kernel, s["grid"], s["splits"], s["seed"]
        return load(s["texts"]).key, tuple(compared(s)), s["unit"], features, *search

    @cached_property
    def rows(self) -> Rows:
        s, corpus = self.settings, load(self.settings["texts"])
        if self.text_kernel:
            return corpus.kernel_rows(s["unit"], s["features"]).of(compared(s))
        return corpus.rows(s["unit"], verdict_columns(s)).of(compared(s))

    @cached_property
    def short_of_text(self) -> int | None:
        """An author with too few rows to hold some out, if there is one."""
        fewest = FEWEST_ROWS[self.settings["unit"]]
        short = (a for a in compared(self.settings) if np.sum(self.rows.authors == a) < fewest)
        return next(short, None)

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """C and γ. Standardised, x·x is about the number of features, which sets their scale."""
        steps, size = self.settings["grid"], 1 if self.text_kernel else self.rows.features.shape[1]
        if self.kernel == "rbf":
            return np.logspace(-2, 2, steps), np.logspace(-3, 1, steps) / size
        C = np.logspace(-2, 2, steps) / (size if self.kernel == "linear" else 1)
        return C, np.array([1 / size])

    @property
    def scores(self) -> Scores | None:
        """The search on all known rows, as far as it has come."""
        return _searches.peek((self.key, "all"))

    @property
    def held_out(self) -> HeldOut | None:
        return _tests.peek(self.key)

    @property
    def attribution(self) -> Attribution | Status | None:
        return _attributions.peek(self.key)

    def chosen(self, scores: Scores) -> tuple[float, float]:
        row, column = scores.best()
        return float(self.grid[0][column]), float(self.grid[1][row])

    def run(self) -> Iterator[float]:
        """Everything, yielding the share that is done."""
        scores = yield from self._searched(self._search(self.rows.known), "all", 0, 0.2)
        yield from (0.2 + 0.75 * done for done in self.test())
        if self.attribution is None:
            yield 0.95
            _attributions.put(self.key, (yield from self._attribute(*self.chosen(scores))))

    def test(self) -> Iterator[float]:
        """Hold out each fold in turn. The others choose C and γ, and are then trained on."""
        if self.held_out:
            return
        labels, documents = self.rows.authors[self.rows.known], self.rows.documents[self.rows.known]
        scores = np.zeros((len(labels), len(np.unique(labels))))
        for fold, split in enumerate(outer_splits(documents, labels, self.settings["seed"])):
            search = self._search(split.train)
            found = yield from self._searched(search, fold, fold / FOLDS, 1 / FOLDS)
            f = search.predict(found.best(), Split(split.train, self.rows.known)).scores
            scores[split.test] = f[split.test] / _spread(f[split.train])
        _tests.put(self.key, HeldOut(labels, documents, scores))

    def _learner(self, rows: Integers) -> Learner:
        return Learner(
            self.rows.features,
            self.rows.authors[rows],
            "linear" if self.text_kernel else self.settings["kernel"],
            standardise=not self.text_kernel,
            weigh_classes=True,
        )

    def _search(self, train: Integers) -> Search:
        s, rows = self.settings, self.rows
        splits = inner_splits(train, rows.documents, rows.authors, s["splits"], s["seed"])
        return Search(self._learner(rows.known), splits, *self.grid, balanced=True)

    def _searched(
        self, search: Search, stage: Hashable, start: float, share: float
    ) -> Generator[float, None, Scores]:
        scores = _searches.peek((self.key, stage)) or search.blank()
        if not scores.finished:
            slices = search.slices(scores)
            for scores in slices:
                _searches.put((self.key, stage), scores)
                yield start + share * scores.progress
        return scores

    def _attribute(self, C: float, gamma: float) -> Generator[float, None, Attribution | Status]:
        """The chosen cell, solved by cvxpy on all known rows."""
        rows, authors = self.rows, compared(self.settings)
        columns, certificates = [], []
        for author in authors[:1] if len(authors) == 2 else authors:
            labels = np.where(rows.authors[rows.known] == author, 1, -1)
            if self.kernel == "linear" and not self.text_kernel:
                mean, scale = mean_and_scale(rows.features[rows.known])
                points = (rows.features - mean) / scale
                if isinstance(plane := balanced_margin(points[rows.known], labels, C), str):
                    return plane
                columns.append(points @ plane.w + plane.b)
                certificates.append(plane.certificate)
            else:
                everything = Split(rows.known, np.arange(len(rows.authors)))
                grams = self._learner(rows.known).grams(everything, gamma)
                if isinstance(found := balanced_dual(grams.train, labels, C * grams.scale), str):
                    return found
                columns.append(grams.test @ found.g + found.b)
                certificates.append(found.certificate.times(1 / grams.scale))
            yield 0.95
        columns += [-columns[0]] if len(authors) == 2 else []
        primal, dual = np.sum([(c.primal, c.dual) for c in certificates], axis=0).tolist()
        f = np.column_stack(columns)
        return Attribution(f[rows.questioned] / _spread(f[rows.known]), Certificate(primal, dual))


def _spread(training_scores: Array) -> float:
    """The size of f follows C, so machines are compared in units of its standard deviation."""
    return float(np.sqrt(training_scores.var(axis=0).mean())) or 1.0


def contrast(settings: Settings) -> dict[str, Trial]:
    """The kinds of feature side by side: on passages, with a linear kernel and the same folds."""
    corpus = load(settings["texts"])
    kinds = {"six": "the six features"}
    kinds |= {"frequent": f"{len(corpus.frequent)} function words"} if corpus.frequent else {}
    kinds |= TEXT_KERNELS if corpus.substring_length else {}
    fixed = {"unit": "passages", "kernel": "linear", "grid": 5, "splits": 5}
    common = {**settings, **fixed, "word_count": len(corpus.frequent)}
    trials = {title: Trial(common | {"features": kind}) for kind, title in kinds.items()}
    return {title: trial for title, trial in trials.items() if trial.short_of_text is None}
