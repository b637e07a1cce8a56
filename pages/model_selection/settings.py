"""The lesson's settings. A slider states the value that is used, and so does a caption."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from geometry.arrays import spread
from geometry.kernels import KernelOverflow
from pages.model_selection.grid import Grid
from pages.model_selection.model import MOST_SPLITS, STAGES, lack
from scenes.scene import Scene
from scenes.settings import Choice, OptionalNumber, WholeNumber
from scenes.widgets import Scale, Widget
from teaching.query import QUERY

# The grid follows the data's scale, and a polynomial raises that scale to its degree.
_ANY_SCALE = (1e-120, 1e120)


@dataclass(frozen=True, kw_only=True)
class SteppedScale(Scale):
    steps: int
    """The board's slider has so many equal steps, and takes no value between them."""


class _OnTheGrid(OptionalNumber):
    """C or γ, of which the grid's nearest is used."""

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        if scene.settings[self.name] is None or lack(scene):
            return super().widgets(scene)
        try:
            grid = Grid.of(scene)
        except KernelOverflow:
            return super().widgets(scene)
        used = grid.setting(grid.cell(scene.settings["C"], scene.settings["gamma"]))
        return [self.slider_at((self.name,), used.get(self.name), spread(scene.points))]


class _Round(WholeNumber):
    """Beyond the last round, the last is used."""

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        used = min(scene.settings[self.name], scene.settings["splits"])
        return [self.slider_at((self.name,), used, spread(scene.points))]


def _whole(low: int, high: int) -> dict[str, Any]:
    return {"slider": (low, high), "bounds": (low, high)}


SETTINGS = (
    Choice("show", "Show", "search", options=STAGES, captioned=False),
    Choice(
        "kernel",
        "Kernel",
        "rbf",
        options={"linear": "linear", "polynomial": "polynomial", "rbf": "rbf"},
        folded=True,
    ),
    WholeNumber(
        "degree",
        "Degree",
        2,
        **_whole(2, 5),
        when=lambda settings: settings["kernel"] == "polynomial",
        folded=True,
    ),
    _OnTheGrid(
        "C",
        "Penalty $C$",
        None,
        slider=(0.01, 1000),
        bounds=_ANY_SCALE,
        log=True,
        none_label="best",
        folded=True,
    ),
    _OnTheGrid(
        "gamma",
        "Narrowness $γ$",
        None,
        slider=(0.001, 100),
        bounds=_ANY_SCALE,
        log=True,
        none_label="best",
        when=lambda settings: settings["kernel"] == "rbf",
    ),
    _Round(
        "round",
        "Round",
        1,
        **_whole(1, MOST_SPLITS),
        playable=True,
        when=lambda settings: settings["show"] == "folds",
    ),
    WholeNumber("grid", "Grid size", 11, **_whole(3, 30), folded=True),
    WholeNumber("splits", "Number of rounds", 10, **_whole(1, MOST_SPLITS), folded=True),
    WholeNumber("seed", "Seed", 0, slider=(0, 20), bounds=(0, 2**32 - 1), folded=True),
    QUERY,
)
