"""A file of exercises, from finding its variants to writing them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scenes.errors import InputError
from scenes.limits import MAX_SEED
from scenes.scene import Scene
from teaching.exercises.kinds import Kind
from teaching.exercises.records import Exercise
from teaching.exercises.variants import check_count, shortfall, variants_of_kind, variants_of_scene
from teaching.export.exercise_json import exercises_json
from teaching.export.exercise_pdf import exercises_pdf
from teaching.export.exercise_tex import exercises_tex
from teaching.export.moodle import moodle_xml
from teaching.lesson import Lesson
from teaching.slow_work import Job, portion


class _Format(NamedTuple):
    write: Callable[[Lesson, Sequence[Exercise], bool], Job[bytes]]
    effort: float
    """The time to write a variant, roughly, as a multiple of the time to find one."""
    effort_with_solutions: float


_FORMATS = {
    "pdf": _Format(exercises_pdf, 0.7, 3.5),
    "tex": _Format(exercises_tex, 0.2, 0.6),
    "xml": _Format(lambda lesson, exercises, _: moodle_xml(lesson, exercises), 1.5, 1.5),
    "json": _Format(lambda _, exercises, __: exercises_json(exercises), 0.01, 0.01),
}


@dataclass(frozen=True, kw_only=True)
class ExerciseOptions:
    """Raises InputError for what cannot be made."""

    ending: str
    count: int = 1
    seed: int = 1
    solutions: bool = False
    words: Mapping[str, Any] = field(default_factory=dict)
    """The whole wording. It takes the place of a scene's own."""

    def __post_init__(self) -> None:
        if self.ending not in _FORMATS:
            raise InputError(f"A file of exercises must end in one of: .{', .'.join(_FORMATS)}.")
        check_count(self.count)
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"The seed must be from 0 to {MAX_SEED}.")


class ExerciseFile(NamedTuple):
    content: bytes
    shortfall: str
    """A sentence, if it has fewer variants than were asked for."""


def variants_from(
    source: Kind | Scene, lessons: Mapping[str, Lesson], count: int, seed: int
) -> Job[list[Exercise]]:
    """New problems of a kind, or variants of a scene. Raises InputError if that makes none."""
    if isinstance(source, Kind):
        return variants_of_kind(source, lessons, count, seed)
    return variants_of_scene(lessons[source.lesson], source, count, seed)


def exercise_file(
    source: Kind | Scene, lessons: Mapping[str, Lesson], options: ExerciseOptions
) -> Job[ExerciseFile]:
    write, effort, effort_with_solutions = _FORMATS[options.ending]
    finding = 1 / (1 + (effort_with_solutions if options.solutions else effort))
    variants = variants_from(source, lessons, options.count, options.seed)
    found = yield from portion(variants, 0, finding)
    worded = [exercise.worded(options.words) for exercise in found]
    writing = write(lessons[source.lesson], worded, options.solutions)
    content = yield from portion(writing, finding, 1)
    return ExerciseFile(content, shortfall(found, options.count))
