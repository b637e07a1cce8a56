"""Services for a lecturer's exercises: a look at the first variant, and the file."""

from dataclasses import replace
from typing import Any

from figures.rich_text import rich
from figures.wire import Json
from scenes.errors import InputError, quoted
from scenes.scene import Scene
from scenes.validation import read_wording
from teaching.exercises.kinds import KINDS, Kind
from teaching.slow_work import Job
from ui.server.services.calls import Call, SceneRequest, file_result

_PREVIEW_DPI = 160


class _ExercisesRequest(SceneRequest):
    kind: str | None = None
    """For new problems. Without it, the variants are those of `scene`."""
    words: Any = {}
    seed: int = 1
    count: int = 1
    solutions: bool = False
    ending: str = "pdf"


def export_exercises(call: Call) -> Job[Json]:
    # Matplotlib is slow to load, and seldom needed.
    from teaching.export.exercise_files import ExerciseOptions, exercise_file

    request = call.request(_ExercisesRequest)
    options = ExerciseOptions(
        ending=request.ending,
        count=request.count,
        seed=request.seed,
        solutions=request.solutions,
        words=read_wording(request.words),
    )
    content, shortfall = yield from exercise_file(_source(call, request), call.lessons, options)
    return file_result(content) | {"remark": shortfall}


def preview(call: Call) -> Job[Json]:
    from figures.printing.matplotlib_files import matplotlib_file
    from teaching.export.exercise_figures import FOR_PAPER, unsolved_figure
    from teaching.export.exercise_files import variants_from
    from teaching.export.exercise_wording import in_its_words

    request = call.request(_ExercisesRequest)
    words = read_wording(request.words)
    found = yield from variants_from(_source(call, request), call.lessons, 1, request.seed)
    exercise = in_its_words(found[0].worded(words))
    sheet = unsolved_figure(exercise, replace(FOR_PAPER, width_cm=9))
    header, rows = exercise.points.header, exercise.points.rows
    return file_result(matplotlib_file(sheet, "png", _PREVIEW_DPI)) | {
        "statement": rich(exercise.statement),
        "points": [list(map(rich, row)) for row in (header, *rows)],
        "questions": [rich(question.text) for question in exercise.questions],
    }


def _source(call: Call, request: _ExercisesRequest) -> Kind | Scene:
    if request.kind is None:
        return call.scene(request, crowded=True)[1]
    if request.kind not in KINDS:
        raise InputError(f"There is no kind of exercise {quoted(request.kind)}.")
    return KINDS[request.kind]
