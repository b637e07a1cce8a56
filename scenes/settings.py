"""A lesson's settings. One declaration gives the default, the validation and the control."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from geometry.arrays import spread
from scenes.errors import InputError, described, quoted
from scenes.limits import MAX_COORDINATE, MAX_POINTS
from scenes.scene import Scene, Settings
from scenes.widgets import Menu, Option, Scale, SettingPath, Slider, TickBox, Widget

POSITIVE = (1e-30, 1e30)


@dataclass(frozen=True)
class Setting(ABC):
    name: str
    label: str
    default: Any
    _: KW_ONLY
    when: Callable[[Settings], bool] = lambda settings: True
    """Whether the control is shown. A hidden setting keeps its value."""
    arranges: bool = False
    """Whether it only arranges the board and leaves the problem alone. A caption passes over it."""
    folded: bool = False
    """Whether its control waits under "More settings"."""
    optional: bool = False
    """Whether its default leaves it out of the problem, and so out of a caption."""
    captioned: bool = True
    """False if its label is a word of the interface. The view's summary then says what it does."""

    @abstractmethod
    def parse(self, value: Any) -> Any:
        """The JSON value, checked and written out in full. Raises InputError."""

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        return ()

    def folds(self, path: SettingPath) -> bool:
        """Whether this one of its controls waits under "More settings"."""
        return self.folded

    def refuse(self, value: Any, wanted: str) -> InputError:
        return InputError(f"The setting {self.name} must be {wanted}, not {described(value)}.")


def is_number(value: Any, low: float = -MAX_COORDINATE, high: float = MAX_COORDINATE) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def _limit(value: float) -> str:
    """In full, so that it can be typed in: the largest seed is not 4.29497e+09."""
    return f"{value:.12g}"


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    slider: tuple[float, float]
    """The slider's ends for data whose spread is about 1."""
    bounds: tuple[float, float] = POSITIVE
    dimension: float = 0
    """The power of length in the number's unit: the slider's ends follow the data by it."""
    log: bool = False
    whole: bool = False
    playable: bool = False
    none_label: str | None = None

    def parse(self, value: Any) -> float | None:
        if value is None and self.none_label:
            return None
        low, high = self.bounds
        if not is_number(value, low, high) or (self.whole and value != int(value)):
            kind = "a whole number" if self.whole else "a number"
            unset = f", or null or None for “{self.none_label}”" * bool(self.none_label)
            raise self.refuse(value, f"{kind} from {_limit(low)} to {_limit(high)}{unset}")
        return int(value) if self.whole else float(value)

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        return [self.slider_at((self.name,), scene.settings[self.name], spread(scene.points))]

    def slider_at(self, path: SettingPath, value: float | None, data_spread: float) -> Slider:
        # Whole decades, so that the ends do not creep while a point is dragged.
        decades = round(self.dimension * math.log10(data_spread) / 2) * 2 if self.dimension else 0
        factor = 10.0 ** max(-24, min(24, decades))
        low, high = (min(max(end * factor, self.bounds[0]), self.bounds[1]) for end in self.slider)
        return Slider(
            path,
            self.label,
            value,
            Scale(low, high),
            self.bounds,
            log=self.log,
            whole=self.whole,
            playable=self.playable,
            none_label=self.none_label,
        )


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    options: Mapping[str, str]
    """Each value with its plain-text label."""
    unlisted: Sequence[str] = ()
    """Values that an action leads to. The menu has one only while it is chosen."""

    def parse(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise self.refuse(value, "one of " + ", ".join(self.options))
        return value

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        chosen = scene.settings[self.name]
        listed = [value for value in self.options if value == chosen or value not in self.unlisted]
        options = tuple(Option(self.options[value], value) for value in listed)
        return [Menu((self.name,), self.label, options, listed.index(chosen))]


@dataclass(frozen=True)
class Switch(Setting):
    def parse(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self.refuse(value, "true or false")
        return value

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        return [TickBox((self.name,), self.label, scene.settings[self.name])]


@dataclass(frozen=True)
class Place(Setting):
    """A point [x, y] that a handle moves. With a default of null, the lesson chooses the place."""

    def parse(self, value: Any) -> list[float] | None:
        if value is None and self.default is None:
            return None
        if not (isinstance(value, list | tuple) and len(value) == 2 and all(map(is_number, value))):
            raise self.refuse(value, "a point [x, y]")
        return [float(coordinate) for coordinate in value]


@dataclass(frozen=True)
class Coordinate(Setting):
    """An x that a handle moves sideways, or null."""

    def parse(self, value: Any) -> float | None:
        if value is not None and not is_number(value):
            raise self.refuse(value, "a number")
        return None if value is None else float(value)


@dataclass(frozen=True)
class Numbers(Setting):
    """A number for each point, which handles pull. Null, for one or all, is the lesson's choice."""

    def parse(self, value: Any) -> list[float | None] | None:
        if value is None:
            return None
        if not (
            isinstance(value, list)
            and len(value) <= MAX_POINTS
            and all(entry is None or is_number(entry) for entry in value)
        ):
            raise self.refuse(value, f"a list of at most {MAX_POINTS:,} numbers or nulls")
        return [None if entry is None else float(entry) for entry in value]


def parse_settings(declared: Sequence[Setting], given: Settings) -> dict[str, Any]:
    """Every declared setting, with defaults for the missing ones."""
    names = [setting.name for setting in declared]
    for name in given:
        if name not in names:
            raise InputError(
                f"This lesson has no setting {quoted(name)}. It has: {', '.join(names)}."
            )
    return {s.name: s.parse(given.get(s.name, s.default)) for s in declared}


def assigned(holder: Any, path: list[str], value: Any) -> Any:
    """A copy of some settings, with the value at a path such as ["kernel", "gamma"]."""
    if not path:
        # `kernel=rbf` is short for {"name": "rbf"}.
        return {"name": value} if isinstance(holder, dict) and isinstance(value, str) else value
    holder = holder if isinstance(holder, dict) else {}
    return holder | {path[0]: assigned(holder.get(path[0]), path[1:], value)}
