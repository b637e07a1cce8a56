"""The lesson's settings. Some of its menus depend on the table that the scene carries."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from pages.authorship.corpus import TEXT_KERNELS, load
from pages.authorship.texts.features import STYLE_FEATURES
from pages.authorship.texts.limits import FREQUENT_WORDS, MAX_AUTHORS, MAX_WORD_LENGTH
from pages.authorship.texts.table import Table, packed, unpacked
from scenes.errors import InputError
from scenes.lesson_settings import Setting, SettingValues
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.settings import Choice, OptionalNumber, WholeNumber
from scenes.widgets import Menu, Option, TextBox, Widget

MAX_WORDS_TYPED = 1_000


def _menu(setting: Setting, scene: Scene, options: list[Option]) -> list[Widget]:
    value = scene.settings[setting.name]
    if value not in [option.value for option in options]:
        options = [*options, Option("(not in these texts)", value)]
    chosen = [option.value for option in options].index(value)
    return [Menu((setting.name,), setting.label, tuple(options), chosen)]


@dataclass(frozen=True)
class Texts(Setting):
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
class Authors(Setting):
    """Two authors' numbers, or one author's, who then stands against all the rest."""

    def parse(self, value: Any) -> list[int]:
        if not (
            isinstance(value, list)
            and all(type(entry) is int and 0 <= entry < MAX_AUTHORS for entry in value)
            and 1 <= len(set(value)) == len(value) <= 2
        ):
            raise self.refuse(value, f"one or two different numbers from 0 to {MAX_AUTHORS - 1}")
        return sorted(value)

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        names = load(scene.settings["texts"]).authors
        pairs = combinations(range(len(names)), 2)
        options = [Option(f"{names[a]}, {names[b]}", [a, b]) for a, b in pairs]
        if len(names) > 2 or len(scene.settings[self.name]) == 1:
            options += [
                Option(phrase("all: *, the rest", name), [a]) for a, name in enumerate(names)
            ]
        return _menu(self, scene, options)


@dataclass(frozen=True, kw_only=True)
class Axis(Setting):
    """One of the six features by its name, or a word for its rate."""

    may_be_null: bool = False

    def parse(self, value: Any) -> str | None:
        if value is None and self.may_be_null:
            return None
        if not (isinstance(value, str) and 0 < len(value) <= MAX_WORD_LENGTH):
            raise self.refuse(value, "a word or one of " + ", ".join(STYLE_FEATURES))
        return value

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        options = [Option("none (flat)", None)] if self.may_be_null else []
        options += [Option(title, name) for name, title in STYLE_FEATURES.items()]
        options += [
            Option(phrase("“*”", w), w) for w in sorted(load(scene.settings["texts"]).words)
        ]
        return _menu(self, scene, options)


@dataclass(frozen=True)
class Words(Setting):
    def parse(self, value: Any) -> str:
        # Cut rather than refused: a refusal would blank the board over a long paste.
        if not isinstance(value, str):
            raise self.refuse(value, "words in one string")
        return value if len(value) <= MAX_WORDS_TYPED else value[:MAX_WORDS_TYPED].rsplit(" ", 1)[0]

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        return [TextBox((self.name,), self.label, scene.settings[self.name])]


def shows_picture(settings: SettingValues) -> bool:
    return bool(settings["show"] != "verdict")


def shows_verdict(settings: SettingValues) -> bool:
    return bool(settings["show"] != "picture")


def _uses_axes(settings: SettingValues) -> bool:
    return shows_picture(settings) or settings["features"] == "axes"


def _searching(settings: SettingValues) -> bool:
    return not shows_picture(settings)


def _whole(name: str, label: str, default: int, low: int, high: int, **rest: Any) -> WholeNumber:
    return WholeNumber(name, label, default, slider=(low, high), bounds=(low, high), **rest)


SETTINGS = (
    Texts("texts", "", None),
    Choice(
        "show",
        "Show",
        "both",
        options={
            "both": "picture and verdict",
            "picture": "picture alone",
            "verdict": "search and verdict",
        },
        folded=True,
        captioned=False,
    ),
    Authors("authors", "Compare", [0, 1], folded=True, captioned=False),
    Choice(
        "unit",
        "A point is",
        "documents",
        options={"documents": "a whole document", "passages": "200 words"},
        folded=True,
    ),
    Axis("x", "First axis", "to", when=_uses_axes),
    Axis("y", "Second axis", "would", when=_uses_axes),
    Axis("z", "Third axis", "upon", may_be_null=True, when=_uses_axes),
    OptionalNumber(
        "C",
        "Penalty $C$",
        None,
        slider=(1e-3, 1e3),
        bounds=(1e-4, 1e4),
        log=True,
        none_label="hard if possible",
        folded=True,
        when=shows_picture,
        counts_when_hidden=True,
        captioned=False,
    ),
    Choice(
        "features",
        "Verdict from",
        "axes",
        options={
            "axes": "the axes",
            "six": "the six features",
            "frequent": "frequent words",
            "chosen": "chosen words",
            "six-and-frequent": "six and frequent",
            "six-and-chosen": "six and chosen",
            **TEXT_KERNELS,
        },
        when=shows_verdict,
        captioned=False,
    ),
    _whole(
        "word_count",
        "Function words",
        FREQUENT_WORDS,
        1,
        FREQUENT_WORDS,
        when=lambda s: shows_verdict(s) and s["features"].endswith("frequent"),
    ),
    Words(
        "words",
        "Words",
        "upon whilst while on by there",
        when=lambda s: shows_verdict(s) and s["features"].endswith("chosen"),
    ),
    Choice(
        "kernel",
        "Kernel",
        "linear",
        options={"linear": "linear", "polynomial": "degree 2", "rbf": "rbf"},
        when=lambda s: shows_verdict(s) and s["features"] not in TEXT_KERNELS,
        folded=True,
    ),
    _whole("grid", "Grid steps", 5, 3, 30, when=_searching, counts_when_hidden=True, folded=True),
    _whole("splits", "Splits", 5, 2, 10, when=_searching, counts_when_hidden=True, folded=True),
    WholeNumber(
        "seed",
        "Seed",
        0,
        slider=(0, 20),
        bounds=(0, 2**31),
        when=_searching,
        counts_when_hidden=True,
        folded=True,
    ),
)


def settings_for(table: Table) -> SettingValues:
    """How a table of the user's own opens: on passages, and the two most telling words."""
    texts = packed(table)
    corpus = load(texts)
    candidates = corpus.frequent if len(corpus.frequent) >= 3 else list(STYLE_FEATURES)
    rows = corpus.rows("passages", candidates)
    first, rest = rows.features[rows.authors == 0], rows.features[rows.authors > 0]
    apart = abs(first.mean(axis=0) - rest.mean(axis=0)) / (
        first.std(axis=0) + rest.std(axis=0) + 1e-9
    )
    # Only among the commonest, whose rates in a short passage are not mostly 0.
    x, y = (candidates[at] for at in (-apart[:20]).argsort(kind="stable")[:2])
    return {
        "texts": texts,
        "authors": [0, 1] if len(corpus.authors) == 2 else [0],
        "unit": "passages",
        **{"x": x, "y": y, "z": None},
        "features": "frequent" if corpus.frequent else "six",
        "words": " ".join(corpus.words[len(corpus.frequent) :] or corpus.frequent[:6]),
    }


def settings_after_reset(scene: Scene) -> SettingValues:
    texts = scene.settings["texts"]
    return settings_for(unpacked(texts)) if texts else {}
