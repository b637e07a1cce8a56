"""A scene: everything that one picture depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self

import numpy as np
from typing_extensions import TypeVar

from geometry.arrays import Array, Integers
from geometry.squares import on_whole_squares
from geometry.window import Window
from scenes.example_tables import example_of
from scenes.feature_table import FeatureTable, Rows
from scenes.lesson_settings import LessonSettings
from scenes.phrases import phrase

FORMAT_VERSION = 1
# Two classes are +1 and −1. A lesson that takes more goes on with 2, 3 and so on.
CLASS_LABELS = (1, -1, 2, 3, 4, 5, 6, 7, 8, 9)
# Above and below points on a line, until a lesson chooses the range of its f.
_LINE_HEIGHT = 3.0

Settings = TypeVar("Settings", bound=LessonSettings, covariant=True, default=LessonSettings)


class Zoom(NamedTuple):
    """Of a side panel, for each axis. It is relative, since the panel follows the solution."""

    factors: tuple[float, ...] = (1, 1)
    shift: tuple[float, ...] = (0, 0)
    """Of the centre, in shares of the panel's own ranges."""


class Note(NamedTuple):
    """The user's text at a place of a flat panel, an arrow from there, or both."""

    panel: str
    at: tuple[float, float]
    text: str = ""
    to: tuple[float, float] | None = None


class Paper(NamedTuple):
    """What makes a picture look like the figure of an exercise."""

    squared: bool = False
    numbered: bool = False
    coordinates: bool = False
    solution: bool = True
    """Whether it is shown. It is still found, and `solve` prints it."""


@dataclass(frozen=True, eq=False)
class Scene(Generic[Settings]):
    """A lesson writes `Scene[Settings]` with its own record, so that mypy checks what it reads."""

    lesson: str
    points: Array
    """(n, 2), (n, 1) on a line, or (n, d) for a table. For regression a row is [x, t]."""
    labels: Integers
    """(n,), or empty for regression."""
    settings: Settings
    axis_names: tuple[str, str] | None = None
    """On a line the vertical axis is f, and its name is mostly empty."""
    class_names: Mapping[str, str] = field(default_factory=dict)
    ranges: Window | None = None
    stretch: bool = False
    camera: tuple[float, float, float] | None = None
    hidden: tuple[str, ...] = ()
    pinned: "Scene[Settings] | None" = None
    quick: bool = False
    """A gesture is going on, so a field may be coarse. Numbers never are. It is not saved."""
    brief: bool = False
    """In this frame of a gesture, the side panels are not shown. Nor is this saved."""
    zooms: Mapping[str, Zoom] = field(default_factory=dict)
    """By the panel's key."""
    words: Mapping[str, Any] = field(default_factory=dict)
    """A wording, as in its file."""
    notes: tuple[Note, ...] = ()
    moved_labels: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    """How far each is from what it names, in the data's units."""
    corner: tuple[str, ...] = ()
    """The read-outs that stand in the picture."""
    problem: bool = False
    """Whether the lesson's problem stands beside the picture."""
    paper: Paper = field(default_factory=Paper)
    feature_names: tuple[str, ...] = ()
    """This and the next two are for a lesson that takes a table: see `FeatureTable`."""
    row_names: tuple[str, ...] = ()
    test: Rows | None = None

    @property
    def dimension(self) -> int:
        """How many coordinates a point has."""
        return int(self.points.shape[1])

    @property
    def on_a_line(self) -> bool:
        return self.dimension == 1

    @property
    def table(self) -> FeatureTable:
        rows = Rows(self.points, self.labels, self.row_names)
        return FeatureTable(rows, self.feature_names, self.test)

    def with_table(self, table: FeatureTable, class_names: Mapping[str, str]) -> "Scene[Settings]":
        """Another table under the same settings."""
        points, labels, row_names = table.rows
        return replace(
            self.with_data(points, labels, None, class_names),
            stretch=False,
            feature_names=table.feature_names,
            row_names=row_names,
            test=table.test,
        )

    def with_settings(self, **changes: Any) -> Self:
        return replace(self, settings=self.settings.changed(changes))

    def with_point(self, index: int, place: tuple[float, ...] | Array) -> Self:
        points = self.points.copy()
        points[index] = place
        return replace(self, points=points)

    def with_data(
        self,
        points: Array,
        labels: Integers,
        axis_names: tuple[str, str] | None,
        class_names: Mapping[str, str],
    ) -> "Scene[Settings]":
        """Other points under the same settings. Axes that would squash them are stretched."""
        dimension = points.shape[1]
        width, height = np.ptp(points, axis=0) if len(points) and dimension == 2 else (0, 0)
        # The board is wide, and a line through regression data must be seen along its length.
        tallest = 20 if len(labels) else 3
        stretch = bool(width > 20 * height > 0 or height > tallest * width > 0)
        names = axis_names, class_names
        settings = self.settings.in_dimension(dimension)
        other = Scene(self.lesson, points, labels, settings, *names, stretch=stretch)
        return replace(
            other,
            hidden=self.hidden,
            words=self.words,
            corner=self.corner,
            problem=self.problem,
            paper=self.paper,
        )

    def window(self, *also_showing: Array) -> Window:
        """The user's ranges, or else a fit around the points, the "?", notes and (m, 2) arrays.

        On a line only x is fitted, also of (m, 1) arrays, and the height is symmetric about 0.
        """
        new = self.settings.get("query")
        noted = [end for n in self.notes if n.panel == "plane" for end in (n.at, n.to or n.at)]
        if self.on_a_line:
            shown: list[Any] = [self.points, *also_showing, *noted, *([] if new is None else [new])]
            x = np.concatenate([np.atleast_2d(each)[:, 0] for each in shown])
            left, right, *_ = self.ranges or self._fitted(np.column_stack([x, np.zeros(len(x))]))
            return Window(left, right, -_LINE_HEIGHT, _LINE_HEIGHT)
        if isinstance(new, float):  # For regression it is only an x.
            new = [new, self.points[0, 1] if len(self.points) else 0.0]
        everything = np.vstack(
            [self.points, *also_showing, *noted, *([] if new is None else [new])]
        )
        return self.ranges or self._fitted(everything)

    def _fitted(self, places: Array) -> Window:
        return self.on_squares(Window.around(places, equal=not self.stretch))

    def on_squares(self, fitted: Window) -> Window:
        """On squared paper, a fitted window takes in a near origin and ends on whole squares."""
        if not self.paper.squared:
            return fitted
        return on_whole_squares(fitted, self.points, equal=not self.stretch)

    def class_name(self, label: int) -> str:
        standard = {1: "class +1", -1: "class −1"}.get(label, phrase("class #", label))
        return self.class_names.get(str(label)) or standard

    def document(self, table_name: str | None = None) -> dict[str, Any]:
        """The scene as JSON values, with every setting written out.

        The name of its packed table can stand for the rows. That is for a board, never for a file.
        """
        optional = {
            "dimension": self.on_a_line and self.dimension,
            "axis_names": self.axis_names and list(self.axis_names),
            "class_names": dict(self.class_names),
            "ranges": self.ranges and list(self.ranges),
            "stretch": self.stretch,
            "camera": self.camera and list(self.camera),
            "zooms": {
                key: {"factors": list(factors), "shift": list(shift)}
                for key, (factors, shift) in self.zooms.items()
            },
            "pinned": self.pinned and self.pinned._problem(),
            "words": dict(self.words),
            "notes": [
                {"panel": panel, "at": list(at), "text": text} | ({"to": list(to)} if to else {})
                for panel, at, text, to in self.notes
            ],
            "moved_labels": {key: list(shift) for key, shift in self.moved_labels.items()},
            "corner": list(self.corner),
            "problem": self.problem,
            "paper": {
                name: value
                for name, value in self.paper._asdict().items()
                if value != Paper._field_defaults[name]
            },
        }
        return {
            "version": FORMAT_VERSION,
            "lesson": self.lesson,
            **self._problem(table_name),
            "hidden": list(self.hidden),
            **{name: entry for name, entry in optional.items() if entry},
        }

    def _problem(self, table_name: str | None = None) -> dict[str, Any]:
        if example := example_of(self.table):
            table_name = example.name
        data = {"table": table_name, "points": []} if table_name else self.table.document()
        if not data.get("labels"):
            data.pop("labels", None)
        return data | {"settings": dict(self.settings)}
