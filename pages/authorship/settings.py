"""The lesson's settings. Some of its menus depend on the table that the scene carries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal

from pages.authorship.corpus import TEXT_KERNELS, Corpus, Unavailable, load
from pages.authorship.texts.features import STYLE_FEATURES
from pages.authorship.texts.limits import FREQUENT_WORDS, MAX_AUTHORS, MAX_WORD_LENGTH
from pages.authorship.texts.passages import tidied, words_of
from pages.authorship.texts.table import Table, packed, unpacked
from scenes.errors import InputError
from scenes.lesson_settings import LessonSettings, Setting, SettingValues, Value
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.settings import Choice, OptionalNumber, WholeNumber
from scenes.widgets import Menu, Option, TextBox, Widget
from solvers.selection.fast_fits import KernelName

MAX_WORDS_TYPED = 1_000
_SHOW: Mapping[Literal["both", "picture", "verdict"], str] = {
    "both": "picture and verdict",
    "picture": "picture alone",
    "verdict": "search and verdict",
}
_UNITS: Mapping[Literal["documents", "passages"], str] = {
    "documents": "a whole document",
    "passages": "200 words",
}
_FEATURES = {
    "axes": "the axes",
    "six": "the six features",
    "frequent": "frequent words",
    "chosen": "chosen words",
    "six-and-frequent": "six and frequent",
    "six-and-chosen": "six and chosen",
    **TEXT_KERNELS,
}
_KERNELS: Mapping[KernelName, str] = {"linear": "linear", "polynomial": "degree 2", "rbf": "rbf"}


def _menu(setting: Setting, scene: "Scene[Settings]", options: list[Option]) -> list[Widget]:
    """A value that the texts do not offer gets an entry of its own."""
    value = setting.value_in(scene.settings)
    if value not in [option.value for option in options]:
        options = [*options, Option("(not in these texts)", value)]
    chosen = [option.value for option in options].index(value)
    return [Menu((setting.name,), setting.label, tuple(options), chosen)]


@dataclass(frozen=True)
class Texts(Setting[str | None]):
    """A packed table of numbers, or null for the Federalist Papers."""

    def parse(self, value: Any) -> str | None:
        if not isinstance(value, str | None):
            raise self.refuse(value, "null or the string that text-table --scene writes")
        try:
            load(value)
        except InputError as error:
            raise InputError(f"The setting {self.name} cannot be used. {error}") from None
        return value


@dataclass(frozen=True)
class Authors(Setting[list[int]]):
    """Two authors' numbers, or one author's, who then stands against all the rest."""

    def parse(self, value: Any) -> list[int]:
        if not (
            isinstance(value, list)
            and all(type(entry) is int and 0 <= entry < MAX_AUTHORS for entry in value)
            and 1 <= len(set(value)) == len(value) <= 2
        ):
            raise self.refuse(value, f"one or two different numbers from 0 to {MAX_AUTHORS - 1}")
        return sorted(value)

    def widgets(self, scene: "Scene[Settings]") -> Sequence[Widget]:
        names = scene.settings.corpus.authors
        pairs = combinations(range(len(names)), 2)
        options = [Option(f"{names[a]}, {names[b]}", [a, b]) for a, b in pairs]
        if len(names) > 2 or len(self.value_in(scene.settings)) == 1:
            options += [
                Option(phrase("all: *, the rest", name), [a]) for a, name in enumerate(names)
            ]
        return _menu(self, scene, options)


@dataclass(frozen=True, kw_only=True)
class Axis(Setting[Value]):
    """One of the six features by its name, or a word for its rate."""

    may_be_null: bool = False

    def parse(self, value: Any) -> str | None:
        if value is None and self.may_be_null:
            return None
        if not (isinstance(value, str) and 0 < len(value) <= MAX_WORD_LENGTH):
            raise self.refuse(value, "a word or one of " + ", ".join(STYLE_FEATURES))
        return value

    def widgets(self, scene: "Scene[Settings]") -> Sequence[Widget]:
        options = [Option("none (flat)", None)] if self.may_be_null else []
        options += [Option(title, name) for name, title in STYLE_FEATURES.items()]
        options += [
            Option(phrase("“*”", word), word) for word in sorted(scene.settings.corpus.words)
        ]
        return _menu(self, scene, options)


@dataclass(frozen=True)
class Words(Setting[str]):
    """Words that the user types."""

    def parse(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self.refuse(value, "words in one string")
        if len(value) <= MAX_WORDS_TYPED:
            return value
        # Cut rather than refused: a refusal would blank the board over a long paste.
        return value[:MAX_WORDS_TYPED].rsplit(" ", 1)[0]

    def widgets(self, scene: "Scene[Settings]") -> Sequence[Widget]:
        return [TextBox((self.name,), self.label, self.value_in(scene.settings))]


def _search_setting(
    name: str,
    label: str,
    default: int,
    slider: tuple[int, int],
    bounds: tuple[int, int] | None = None,
) -> WholeNumber:
    """Every verdict depends on it, but its control is shown only with the search."""
    return WholeNumber(
        name,
        label,
        default,
        slider=slider,
        bounds=bounds or slider,
        when=lambda settings: not settings.shows_picture,
        counts_when_hidden=True,
        folded=True,
    )


class Settings(LessonSettings):
    texts = Texts("texts", "", None)
    show = Choice("show", "Show", "both", options=_SHOW, folded=True, captioned=False)
    authors = Authors("authors", "Compare", [0, 1], folded=True, captioned=False)
    unit = Choice("unit", "A point is", "documents", options=_UNITS, folded=True)
    x = Axis[str]("x", "First axis", "to", when=lambda settings: settings.uses_axes)
    y = Axis[str]("y", "Second axis", "would", when=lambda settings: settings.uses_axes)
    z = Axis[str | None](
        "z", "Third axis", "upon", may_be_null=True, when=lambda settings: settings.uses_axes
    )
    C = OptionalNumber(
        "C",
        "Penalty $C$",
        None,
        slider=(1e-3, 1e3),
        bounds=(1e-4, 1e4),
        log=True,
        none_label="hard if possible",
        folded=True,
        when=lambda settings: settings.shows_picture,
        counts_when_hidden=True,
        captioned=False,
    )
    features = Choice(
        "features",
        "Verdict from",
        "axes",
        options=_FEATURES,
        when=lambda settings: settings.shows_verdict,
        captioned=False,
    )
    word_count = WholeNumber(
        "word_count",
        "Function words",
        FREQUENT_WORDS,
        slider=(1, FREQUENT_WORDS),
        bounds=(1, FREQUENT_WORDS),
        when=lambda settings: settings.shows_verdict and settings.features.endswith("frequent"),
    )
    words = Words(
        "words",
        "Words",
        "upon whilst while on by there",
        when=lambda settings: settings.shows_verdict and settings.features.endswith("chosen"),
    )
    kernel = Choice(
        "kernel",
        "Kernel",
        "linear",
        options=_KERNELS,
        when=lambda settings: settings.shows_verdict and not settings.uses_text_kernel,
        folded=True,
    )
    grid = _search_setting("grid", "Grid steps", 5, slider=(3, 30))
    splits = _search_setting("splits", "Splits", 5, slider=(2, 10))
    seed = _search_setting("seed", "Seed", 0, slider=(0, 20), bounds=(0, 2**31))

    @property
    def corpus(self) -> Corpus:
        return load(self.texts)

    @property
    def shows_picture(self) -> bool:
        return self.show != "verdict"

    @property
    def shows_verdict(self) -> bool:
        return self.show != "picture"

    @property
    def uses_axes(self) -> bool:
        return self.shows_picture or self.features == "axes"

    @property
    def uses_text_kernel(self) -> bool:
        return self.features in TEXT_KERNELS

    @property
    def axes(self) -> list[str]:
        """The two or three features that are drawn."""
        return [self.x, self.y] if self.z is None else [self.x, self.y, self.z]

    def compared_authors(self) -> list[int]:
        """The chosen pair, or else all of them. Raises Unavailable."""
        count = len(self.corpus.authors)
        if max(self.authors) >= count:
            raise Unavailable(f"These texts have only {count} authors. Choose whom to compare.")
        return sorted(self.authors) if len(self.authors) == 2 else list(range(count))

    def verdict_columns(self) -> list[str]:
        """The features that the verdict uses, each once. A text kernel uses none."""
        frequent = self.corpus.frequent[: self.word_count]
        chosen = words_of(tidied(self.words))
        columns = {
            "axes": self.axes,
            "six": list(STYLE_FEATURES),
            "frequent": frequent,
            "chosen": chosen,
            "six-and-frequent": [*STYLE_FEATURES, *frequent],
            "six-and-chosen": [*STYLE_FEATURES, *chosen],
        }
        return list(dict.fromkeys(columns.get(self.features, [])))


def settings_for(table: Table) -> SettingValues:
    """How a table of the user's own opens: on passages, and the two most telling words."""
    texts = packed(table)
    corpus = load(texts)
    candidates = corpus.frequent if len(corpus.frequent) >= 3 else list(STYLE_FEATURES)
    rows = corpus.rows("passages", candidates)
    first, rest = rows.features[rows.authors == 0], rows.features[rows.authors > 0]
    gaps = abs(first.mean(axis=0) - rest.mean(axis=0))
    separation = gaps / (first.std(axis=0) + rest.std(axis=0) + 1e-9)
    # Only among the commonest, whose rates in a short passage are not mostly 0.
    x, y = (candidates[index] for index in (-separation[:20]).argsort(kind="stable")[:2])
    return {
        "texts": texts,
        "authors": [0, 1] if len(corpus.authors) == 2 else [0],
        "unit": "passages",
        "x": x,
        "y": y,
        "z": None,
        "features": "frequent" if corpus.frequent else "six",
        "words": " ".join(corpus.words[len(corpus.frequent) :] or corpus.frequent[:6]),
    }


def settings_after_reset(scene: Scene[Settings]) -> SettingValues:
    """Reset keeps the user's own texts."""
    texts = scene.settings.texts
    return settings_for(unpacked(texts)) if texts else {}
