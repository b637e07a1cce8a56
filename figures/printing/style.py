"""What a user may choose about a printed figure."""

import shlex
from dataclasses import dataclass
from numbers import Real

from figures.marks import Mark
from figures.theme import GREY, GREY_STYLES, LIGHT, Palette, Style
from scenes.errors import InputError
from scenes.limits import MAX_FRAMES, MAX_GRID_PANELS

POINTS_A_CM = 72 / 2.54
WIDTHS_CM = (4.0, 60.0)
HEIGHTS_CM = (3.0, 60.0)
FONT_SIZES = (5.0, 24.0)
RESOLUTIONS = (50, 1200)


@dataclass(frozen=True)
class PrintStyle:
    width_cm: float = 14.0
    height_cm: float | None = None
    """Without one, the height suits the picture."""
    font_size: float = 9.0
    grey: bool = False
    axes: bool = True
    legend: bool = True
    titles: bool = True
    panel: str | None = None
    """The key of the one panel to draw."""
    dpi: int = 300
    sweep: str | None = None
    """What varies from picture to picture, such as "C=0.01:100": see `teaching.export.sweep`."""
    frames: int | None = None
    grid: bool = False
    """Whether a sweep's pictures stand side by side, and not one after another."""

    def __post_init__(self) -> None:
        for name, value, (low, high), unit in (
            ("width", self.width_cm, WIDTHS_CM, "cm"),
            ("height", self.height_cm, HEIGHTS_CM, "cm"),
            ("text size", self.font_size, FONT_SIZES, "pt"),
            ("resolution", self.dpi, RESOLUTIONS, "dpi"),
        ):
            if value is not None and not (isinstance(value, Real) and low <= float(value) <= high):
                raise InputError(f"The {name} must be from {low:g} to {high:g} {unit}.")
        most = MAX_GRID_PANELS if self.grid else MAX_FRAMES
        if self.frames is not None and self.frames not in range(2, most + 1):
            raise InputError(f"The number of frames must be a whole number from 2 to {most}.")
        if self.sweep is None and (self.grid or self.frames):
            raise InputError("Frames and a grid need a sweep, such as C=0.1,1,10.")

    def flags(self) -> list[str]:
        """What asks for this style on the command line."""
        numbers = {"width": self.width_cm, "height": self.height_cm, "font-size": self.font_size}
        flags = [f"--{name} {value:g}" for name, value in numbers.items() if value]
        if self.panel:
            flags.append(f"--panel {self.panel}")
        if self.sweep:
            flags.append(f"--sweep {shlex.quote(str(self.sweep))}")
        if self.frames and not self.lists_values:
            flags.append(f"--frames {self.frames}")
        flags += [f"--{name}" for name in ("grid", "grey") if getattr(self, name)]
        flags += [
            f"--no-{part}" for part in ("axes", "legend", "titles") if not getattr(self, part)
        ]
        return flags

    @property
    def lists_values(self) -> bool:
        """Whether the sweep gives each of its values, so that `frames` has no effect."""
        values = str(self.sweep).partition("=")[2].strip()
        return bool(values) and ":" not in values

    @property
    def palette(self) -> Palette:
        return GREY if self.grey else LIGHT

    def look(self, mark: Mark) -> Style:
        return mark.style_in(GREY_STYLES) if self.grey else mark.style

    def line_colour(self, mark: Mark) -> str:
        return self.palette[self.look(mark).colour if mark.of is None else mark.colour]

    def text_colour(self, mark: Mark) -> str:
        """A grey that will do for a marker is too pale to read."""
        colour = self.palette[mark.colour]
        return min(colour, "#444444") if self.grey else colour

    @property
    def pixel(self) -> float:
        """The points that one of the theme's screen pixels becomes."""
        return 0.46 * (self.font_size / 9) ** 0.7

    @property
    def small(self) -> float:
        """The size of tick labels."""
        return round(0.89 * self.font_size, 1)
