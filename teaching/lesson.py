"""A lesson: a declaration, and pure functions from a scene to a solution and on to a view."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from figures.view import View
from scenes.lesson_settings import LessonSettings, SettingValues
from scenes.overrides import check_places
from scenes.presets import NOTHING, PRESETS, Preset
from scenes.scene import Scene
from scenes.validation import SceneRules
from solvers.problems import Optimisation
from teaching.export.latex_table import Table
from teaching.lesson_dialog import LessonDialog
from teaching.problem import Line
from teaching.steps import Step

Settings = TypeVar("Settings", bound=LessonSettings, default=Any)
Solution = TypeVar("Solution", default=Any)


class Chapter(Enum):
    MARGINS = "Margins"
    KERNELS = "Kernels"
    REGRESSION = "Regression"
    BEYOND = "Going deeper"
    PRACTICE = "In practice"


MAIN_PATH = (Chapter.MARGINS, Chapter.KERNELS)


class Passage(NamedTuple):
    """One step of a derivation, in Markdown with LaTeX. Users' text must not go into it."""

    heading: str
    markdown: str


class Source(NamedTuple):
    """Somewhere to read on."""

    title: str
    url: str
    remark: str = ""


class Impossible(Exception):
    """An action has no settings to give for this scene. The message tells the student why."""


@dataclass(frozen=True)
class Action(Generic[Settings]):
    """A button that computes new values for some settings, or raises `Impossible`."""

    name: str
    label: str
    run: Callable[[Scene[Settings]], SettingValues]
    when: Callable[[Settings], bool] = lambda settings: True
    folded: bool = False


@dataclass(frozen=True)
class Reports(Generic[Settings, Solution]):
    """What a lesson exports beside its figures. Both are asked only if its view has a predictor."""

    scores: Callable[[Scene[Settings], Solution], Sequence[Table]]
    predictions: Callable[[Scene[Settings], Solution], Mapping[str, Sequence[Any]]]
    """Columns by their plain names."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Lesson(SceneRules[Settings], Generic[Settings, Solution]):
    title: str
    chapter: Chapter
    order: int
    """Its place in the chapter."""
    summary: str
    """What the lesson is about, in a sentence. It stands in for a question or a view's summary."""
    hint: str
    """What to try, above the board. Where it does not hold, the view gives its own."""
    question: str = ""
    """What the lesson answers, in words that the student has before it."""
    remember: Sequence[str] = ()
    """Two to four short sentences, which end the guide and the page."""
    reading: Sequence[Source] = ()
    solve: Callable[[Scene[Settings], Solution | None], Solution]
    """From the points, the labels and the settings that are not `display_only`, to the numbers.

    It also gets this board's previous solution or None, for a warm start. A server pickles a
    solution for each board, so none may hold an n × n array.
    """
    solve_further: Callable[[Scene[Settings], Solution], Iterator[Solution]] | None = None
    """Slow work after a gesture: ever fuller solutions, each after well under a second.

    It gets the whole scene, so that it can leave out what is not shown.
    """
    has_slow_work: Callable[[Scene[Settings], Solution], bool] = lambda scene, solution: True
    """False if `solve_further` would yield nothing. A server then does not queue it."""
    draw: Callable[[Scene[Settings], Solution], View]
    """From the whole scene and its solution. It never calls cvxpy."""
    explain: Callable[[Scene[Settings], View], Sequence[Passage]]
    """The problem, the picture in words, and the derivation with the scene's own numbers."""
    problem: Callable[[Scene[Settings], View], Sequence[Line]] | None = None
    """In a few lines, to stand beside the picture: see `teaching.problem`."""
    optimisation: Callable[[Scene[Settings], Solution], Optimisation | None] | None = None
    """Its problem as a record, if it is one of `solvers.problems`. That gives exact answers."""
    steps: Sequence[Step[Settings]]
    opening: Preset | None = None
    opening_settings: SettingValues | None = None
    presets: Sequence[Preset] = ()
    """Offered beside the common ones."""
    script: Callable[[Scene[Settings]], str] | None = None
    """A standalone programme that prints lines of `name = value` for some of the view's values.

    A line that begins with # is a heading.
    """
    reports: Reports[Settings, Solution] | None = None
    panel_settings: Mapping[str, SettingValues] = field(default_factory=dict)
    """By a panel's key, the settings that bring it into a figure that asks for it alone."""
    actions: Sequence[Action[Settings]] = ()
    reset: Callable[[Scene[Settings]], SettingValues] = lambda scene: {}
    """What Reset sets in place of the opening settings, where some of them are the user's data."""
    hides_classes: bool = False
    """Its points are all of one kind. The user's labels stay in the scene, for other lessons."""
    thumbnail: str | None = None
    """The key of the panel that the home page shows, if not the first."""
    dialog: LessonDialog | None = None
    """A dialog of its own in the Data menu, for data that are not points."""

    def __post_init__(self) -> None:
        if self.opening and self.opening.data != self.data:
            raise ValueError(
                f"The lesson {self.name} is for {self.data}, but opens on points for "
                f'{self.opening.data}. Give it data="{self.opening.data}", or another opening.'
            )

    def offered_presets(self) -> list[Preset]:
        """The opening preset comes first, and stands in for the common one of its name."""
        by_title: dict[str, Preset] = {}
        for preset in (self.opening, *self.presets, *PRESETS):
            if preset and self._takes(preset):
                by_title.setdefault(preset.title, preset)
        return list(by_title.values())

    def _takes(self, preset: Preset) -> bool:
        return (
            preset.data == self.data
            and preset.classes <= self.classes
            and self.takes_dimension(preset.dimension)
        )

    def scene(self, preset: Preset | None = None, **settings: Any) -> Scene[Settings]:
        """A preset, or the opening one, under the opening settings with some of them changed."""
        preset = preset or self.opening or NOTHING
        chosen = self.settings.parse({**(self.opening_settings or {}), **settings})
        check_places(chosen, settings, preset.dimension)
        return Scene(
            self.name,
            *preset.sample(),
            chosen.in_dimension(preset.dimension),
            axis_names=preset.axis_names,
            class_names=preset.class_names,
            hidden=self.hidden,
            feature_names=preset.feature_names,
        )

    def step_scene(self, step: Step[Settings]) -> Scene[Settings]:
        scene = self.scene(step.preset, **step.settings)
        hidden = (set(self.hidden) | set(step.hide)) - set(step.show)
        return replace(scene, hidden=tuple(sorted(hidden)), camera=step.camera)
