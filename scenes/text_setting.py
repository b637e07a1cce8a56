"""A setting that is typed, such as a formula."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from geometry.formulas import FormulaError
from geometry.formulas.limits import MAX_LENGTH
from scenes.errors import InputError, quoted
from scenes.lesson_settings import Setting
from scenes.scene import Scene
from scenes.widgets import SettingPath, TextBox, Widget


class TextError(InputError):
    """A typed text is refused. Under its box, `fault` alone is shown."""

    def __init__(self, fault: str, text: str = "") -> None:
        super().__init__(f"In {quoted(text)}: {fault}" if text.strip() else fault)
        self.fault = fault


@dataclass(frozen=True, kw_only=True)
class TextSetting(Setting[str]):
    """A box with the typeset reading under it. The board takes only a text that can be read."""

    placeholder: str = ""

    @abstractmethod
    def reading(self, text: str, scene: Scene[Any]) -> str:
        """The text as it was understood, with maths between dollar signs.

        Raises FormulaError or InputError if it is wrong, or does not fit the scene's points.
        """

    def check_syntax(self, text: str) -> None:
        """Raises FormulaError or InputError if no points could make the text right."""

    def parse(self, value: Any) -> str:
        if not isinstance(value, str):
            raise self.refuse(value, "a text")
        if len(value) > MAX_LENGTH:
            fault = f"The text has {len(value):,} characters, and the limit is {MAX_LENGTH}."
            raise TextError(fault, value)
        try:
            self.check_syntax(value)
        except (FormulaError, InputError) as error:
            raise TextError(str(error), value) from None
        return value

    def fault(self, scene: Scene[Any]) -> str:
        return self.box_at((self.name,), self.value_in(scene.settings), scene).fault

    def widgets(self, scene: Scene[Any]) -> Sequence[Widget]:
        return [self.box_at((self.name,), self.value_in(scene.settings), scene)]

    def box_at(self, path: SettingPath, text: str, scene: Scene[Any]) -> TextBox:
        try:
            return TextBox(path, self.label, text, self.placeholder, self.reading(text, scene))
        except (FormulaError, InputError) as error:
            return TextBox(path, self.label, text, self.placeholder, fault=str(error))
