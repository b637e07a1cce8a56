"""A lesson: a declaration, and pure functions from a scene to a solution and on to a view."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

from figures.view import View
from scenes.presets import NOTHING, PRESETS, Preset
from scenes.scene import Scene, Settings
from scenes.settings import parse_settings
from scenes.validation import SceneRules
from teaching.marks.drawing import plane
from teaching.problem import Line
from teaching.steps import Step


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
class Action:
    """A button that computes new values for some settings, or raises `Impossible`."""

    name: str
    label: str
    run: Callable[[Scene], Settings]
    when: Callable[[Settings], bool] = lambda settings: True
    folded: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Lesson(SceneRules):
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
    solve: Callable[[Scene, Any], Any] = lambda scene, previous: None
    """From the points, the labels and the settings that do not merely arrange, to the numbers.

    It also gets this board's previous solution or None, for a warm start. A server pickles a
    solution for each board, so none may hold an n × n array.
    """
    solve_further: Callable[[Scene, Any], Iterator[Any]] | None = None
    """Slow work after a gesture: ever fuller solutions, each after well under a second.

    It gets the whole scene, so that it can leave out what is not shown.
    """
    draw: Callable[[Scene, Any], View] = lambda scene, solution: View("solved", [plane(scene)])
    """From the whole scene and its solution."""
    view: Callable[[Scene, bool], View] | None = None
    """In place of `solve` and `draw`, for a lesson with little to solve. It gets `scene.quick`."""
    explain: Callable[[Scene, View], Sequence[Passage]]
    """The problem, the picture in words, and the derivation with the scene's own numbers."""
    problem: Callable[[Scene, View], Sequence[Line]] | None = None
    """In a few lines, to stand beside the picture: see `teaching.problem`."""
    steps: Sequence[Step]
    opening: Preset | None = None
    opening_settings: Settings | None = None
    presets: Sequence[Preset] = ()
    """Offered beside the common ones."""
    refine: Callable[[Scene], Iterator[View]] | None = None
    """In place of `solve_further`, beside `view`: ever fuller views."""
    script: Callable[[Scene], str] | None = None
    """A standalone programme that prints lines of `name = value` for some of the view's values."""
    actions: Sequence[Action] = ()
    reset: Callable[[Scene], Settings] = lambda scene: {}
    """What Reset sets in place of the opening settings, where some of them are the user's data."""
    hides_classes: bool = False
    """Its points are all of one kind. The user's labels stay in the scene, for other lessons."""
    thumbnail: str | None = None
    """The key of the panel that the home page shows, if not the first."""
    dialog: tuple[str, str] | None = None
    """A button's label, and the module whose `show(scene)` fills the dialog that it opens."""

    def offered_presets(self) -> list[Preset]:
        """The opening preset comes first, and stands in for the common one of its name."""
        by_title: dict[str, Preset] = {}
        for preset in (self.opening, *self.presets, *PRESETS):
            if preset and preset.data == self.data and preset.classes <= self.classes:
                by_title.setdefault(preset.title, preset)
        return list(by_title.values())

    def scene(self, preset: Preset | None = None, **settings: Any) -> Scene:
        """A preset, or the opening one, under the opening settings with some of them changed."""
        preset = preset or self.opening or NOTHING
        return Scene(
            self.name,
            *preset.sample(),
            parse_settings(self.settings, {**(self.opening_settings or {}), **settings}),
            axis_names=preset.axis_names,
            class_names=preset.class_names,
            hidden=self.hidden,
        )

    def step_scene(self, step: Step) -> Scene:
        scene = self.scene(step.preset, **step.settings)
        hidden = (set(self.hidden) | set(step.hide)) - set(step.show)
        return replace(scene, hidden=tuple(sorted(hidden)), camera=step.camera)
