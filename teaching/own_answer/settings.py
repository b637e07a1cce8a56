"""The switch My answer and its boxes. A lesson declares those that make sense for it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from numbers import Real
from typing import Any, Self

from geometry.formulas import equation_maths, numbers_maths
from geometry.kernels import Linear
from scenes.scene import Scene
from scenes.settings import Switch
from scenes.text_setting import TextSetting
from scenes.widgets import SettingPath, TextBox
from solvers.checking.arithmetic import Numbers
from teaching.own_answer.reading import (
    REGRESSION_NAMES,
    coordinate_names,
    typed_line,
    typed_numbers,
)

MY_ANSWER = Switch("my_answer", "My answer", False, display_only=True, folded=True)


@dataclass(frozen=True, kw_only=True)
class AnswerBox(TextSetting):
    """An empty box is no part of the answer."""

    part: str = ""
    """Its name for `reading.read_claims`. Without one, it is no part of My answer."""
    when: Callable[[Any], bool] = lambda settings: settings[MY_ANSWER.name]
    display_only: bool = True
    on_a_line: str = ""
    """Its example there, if that is another."""

    def only_if(self, condition: Callable[[Any], bool]) -> Self:
        return replace(self, when=lambda settings: self.when(settings) and condition(settings))

    def box_at(self, path: SettingPath, text: str, scene: Scene[Any]) -> TextBox:
        """A bare example would look like something that has been typed."""
        example = (self.on_a_line if scene.on_a_line else "") or self.placeholder
        return replace(super().box_at(path, text, scene), placeholder=f"such as {example}")

    def typed(self, scene: Scene[Any]) -> Any:
        return self.value_in(scene.settings)


@dataclass(frozen=True, kw_only=True)
class NumbersBox(AnswerBox):
    """It takes any count of numbers, so that a half-typed answer is kept."""

    count: Callable[[Scene[Any]], int] = lambda scene: 1
    """As many as are expected, which settles whether “1,5” is one number or two."""

    def parse(self, value: Any) -> str:
        """Python and scene files may give a number or a list, which is kept as its text."""
        entries = value if isinstance(value, list) else [value]
        if all(
            isinstance(each, str | Real | Decimal) and not isinstance(each, bool)
            for each in entries
        ):
            value = ", ".join(map(_as_text, entries))
        return super().parse(value)

    def check_syntax(self, text: str) -> None:
        if text.strip():
            typed_numbers(text)

    def reading(self, text: str, scene: Scene[Any]) -> str:
        """Only where it could differ from what the user means."""
        if not text.strip():
            return ""
        typed_numbers(text, self.count(scene))
        entries = numbers_maths(text, self.count(scene))
        if ",".join(entries).replace("−", "-") == "".join(text.split()).strip("()"):
            return ""
        return ", ".join(f"${each}$" for each in entries)

    def typed(self, scene: Scene[Any]) -> Numbers:
        return typed_numbers(self.value_in(scene.settings), self.count(scene))


def _as_text(entry: object) -> str:
    """A float that is only rounding would have more digits than a formula may."""
    return repr(round(entry, 28)) if isinstance(entry, float) else str(entry)


@dataclass(frozen=True, kw_only=True)
class EquationBox(AnswerBox):
    names: Callable[[Scene[Any]], tuple[str, ...]] = coordinate_names

    def reading(self, text: str, scene: Scene[Any]) -> str:
        if not text.strip():
            return ""
        typed_line(text, self.names(scene))
        return f"${equation_maths(text, self.names(scene))}$"


def _each_point(scene: Scene[Any]) -> int:
    return len(scene.points)


MY_W = NumbersBox(
    "my_w",
    "My $w$",
    "",
    part="w",
    count=lambda scene: scene.dimension,
    placeholder="1/2, -3/4",
    on_a_line="3/4",
)
MY_LIFTED_W = replace(
    MY_W,
    count=lambda scene: 2,
    placeholder="1/2, 0, 1: one a feature",
    on_a_line="0, 3/4: one a feature",
)
MY_B = NumbersBox("my_b", "My $b$", "", part="b", placeholder="-1/2")
MY_EQUATION = EquationBox(
    "my_equation",
    "My equation",
    "",
    part="equation",
    placeholder="x2 = x1 - 1/2",
    on_a_line="x = 3",
)
_multipliers = partial(NumbersBox, default="", part="multipliers", count=_each_point)
MY_ALPHA = _multipliers("my_alpha", "My $α$", placeholder="1/2, 0, 1/2")
MY_WEIGHTS = _multipliers("my_weights", "My weights $u$", placeholder="1/2, 1, 1/2")
MY_C = NumbersBox("my_c", "My $c$", "", part="c", count=lambda scene: 2, placeholder="1, 3/2")
MY_D = NumbersBox("my_d", "My $d$", "", part="d", count=lambda scene: 2, placeholder="0, -1/2")

MY_SLOPE = NumbersBox("my_slope", "My slope $a$", "", part="w", placeholder="3/4")
MY_INTERCEPT = NumbersBox("my_intercept", "My intercept $b$", "", part="b", placeholder="-1/2")
MY_FIT = replace(MY_EQUATION, placeholder="t = 2x + 1", names=lambda scene: REGRESSION_NAMES)
MY_BETA = _multipliers("my_beta", "My $β$", placeholder="-1/2, 0, 1/2")
MY_MEAN_ALPHA = replace(MY_ALPHA, label="My $α = (aK + s^2 I)^{−1} t$", placeholder="-1/2, 1, 1/2")
MY_SHIFT_WEIGHTS = replace(
    MY_WEIGHTS,
    label="My weights: Up, then Down",
    count=lambda scene: 2 * len(scene.points),
    placeholder="1, 0, 0, 0, 1/2, 1/2",
)


def has_linear_kernel(settings: Any) -> bool:
    return isinstance(settings.kernel, Linear)


def boxes_in_use(scene: Scene[Any]) -> list[AnswerBox]:
    boxes = [each for each in scene.settings.declared if isinstance(each, AnswerBox)]
    return [box for box in boxes if box.part and box.when(scene.settings)]
