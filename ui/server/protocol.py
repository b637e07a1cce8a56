"""What the board asks, and what it is told. The socket and plain requests both carry this."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
import orjson
from pydantic import Field

from figures.framing import SpaceFrame
from figures.text import plain
from figures.view import View
from figures.wire import Json, encode
from scenes.errors import InputError
from scenes.limits import MAX_SCENE_BYTES
from scenes.packed_table import NO_TABLES, PackedTables
from scenes.scene import Scene
from scenes.text_setting import TextError
from scenes.validation import Document, read_document, read_json, read_scene
from teaching.answer import answer, final_answer, may_be_refined, refinements
from teaching.glossary.marking import glossary_of
from teaching.judging import (
    is_done,
    reason,
    stray_edit,
    with_watched_readouts,
    without_stray_edits,
)
from teaching.lesson import Impossible, Lesson
from teaching.session import Session
from teaching.slow_work import MOST_SLICES, Job, paced
from teaching.steps import Answered, Do, Predict
from teaching.typed_texts import fault_at
from ui.server.parts import board_parts

_log = logging.getLogger(__name__)
_Count = Annotated[int, Field(ge=0, le=2**53)]
_Triple = tuple[float, float, float]


class _Held(Document):
    """The frame of a 3D panel, which the board holds still during a drag."""

    box: tuple[_Triple, _Triple]
    aspect: _Triple
    distorted: bool

    def frame(self) -> SpaceFrame:
        box, aspect = np.array(self.box), np.array(self.aspect)
        if not ((box[1] > box[0]).all() and (aspect > 0).all()):
            raise InputError("The sides of a held box must be positive.")
        return SpaceFrame(box, aspect, self.distorted)


class Request(Document):
    id: _Count = 0
    scene: Any = None
    quick: bool = False
    """A gesture is still going on."""
    brief: bool = False
    """Of this frame of it, only the planes are wanted."""
    held: Annotated[dict[str, _Held], Field(default_factory=dict, max_length=100)]
    """The frames of the 3D panels, as they were sent, while a point is dragged."""
    step: _Count | None = None
    """The guided step whose task is to be judged."""
    reveal: bool = False
    """Make that task's change, or show its solution."""
    restore: bool = False
    """Take back the edits of the points that the task does not allow."""
    action: str | None = None
    typed: Annotated[list[str], Field(min_length=1, max_length=10)] | None = None
    """The path of a text that was just typed. Only tell whether the scene can have it."""
    stop: bool = False
    """Only break off the slow work that an earlier request began."""


class Reply(NamedTuple):
    """What a board is told after one slice of work: a view, a job's progress, or its result."""

    id: int | None
    """That of the request. A service's replies have none."""
    parts: Json
    more: bool = False
    """Whether another reply may follow."""
    tables: dict[str, bytes] | None = None
    """The packed tables that a service's result names, which the board will fetch."""
    quick: bool = False
    """Whether it is a frame of a gesture."""

    def encoded(self) -> "Reply":
        """With each part as the bytes that are sent."""
        parts = {
            name: part if isinstance(part, bytes) else encode(part)
            for name, part in self.parts.items()
        }
        return self._replace(parts=parts)


def whole(reply: Reply) -> str:
    """A service's reply as one line of JSON."""
    parts = {name: orjson.Fragment(part) for name, part in reply.encoded().parts.items()}
    return orjson.dumps(parts).decode()


class Changes:
    """Writes each answer as one line of JSON, without the parts that its board already has."""

    def __init__(self) -> None:
        self._sent: dict[str, bytes] = {}

    def __call__(self, reply: Reply, **notes: float) -> str:
        parts = reply.encoded().parts
        changed = {
            name: orjson.Fragment(part)
            for name, part in parts.items()
            if self._sent.get(name) != part
        }
        self._sent = self._sent | parts if "partial" in parts else parts
        line = {"id": reply.id, "names": list(parts), "changed": changed, **notes}
        return orjson.dumps(line).decode()


def job_replies(job: Job[Json]) -> Iterator[Reply]:
    """A job's `progress`, a few times a second, and then its result."""
    job = paced(job)
    for _ in range(MOST_SLICES):
        try:
            progress = next(job)
        except StopIteration as ending:
            result = ending.value
            tables = result.get("tables")
            yield Reply(None, result | ({"tables": list(tables)} if tables else {}), tables=tables)
            return
        yield Reply(None, {"progress": progress}, more=True)


Annotate: TypeAlias = Callable[[Scene, View, Session], View]
"""A host's own addition to each view."""


def replies(
    text: str,
    lessons: Mapping[str, Lesson],
    session: Session | None = None,
    tables: PackedTables = NO_TABLES,
    annotate: Annotate = lambda scene, view, session: view,
) -> Iterator[Reply]:
    """The answer to a request, and then any fuller ones. Whatever is sent, it never raises.

    It keeps each solution in `session`, so two requests that run at once need a session each.
    """
    request_id = None
    try:
        if len(text) > MAX_SCENE_BYTES:
            raise InputError(f"A scene may take up to {MAX_SCENE_BYTES // 2**20} MB.")
        request = read_document(Request, read_json(text), "request")
        request_id = request.id
        if request.stop:
            return
        if request.typed:
            fault = _fault_of_typed(request.scene, request.typed, lessons, tables)
            yield Reply(request_id, {"error": fault})
            return
        scene = read_scene(request.scene, lessons, tables=tables)
        yield from _answers(request, lessons[scene.lesson], scene, session or Session(), annotate)
    except InputError as error:
        yield Reply(request_id, {"error": str(error)})
    except Exception:
        _log.exception("A scene could not be answered")
        yield Reply(request_id, {"error": "This scene could not be solved. Your points are kept."})


def _fault_of_typed(
    document: Any, path: list[str], lessons: Mapping[str, Lesson], tables: PackedTables
) -> str:
    try:
        scene = read_scene(document, lessons, tables=tables)
    except TextError as error:
        return error.fault
    return fault_at(lessons[scene.lesson], scene, path)


def _answers(
    request: Request, lesson: Lesson, scene: Scene, session: Session, annotate: Annotate
) -> Iterator[Reply]:
    change: Json = {}
    if request.action is not None or request.reveal or request.restore:
        try:
            asked, scene = scene, _changed(request, lesson, scene)
            keeps_table = lesson.data == "table" and scene.points is asked.points
            change["scene"] = scene.document(request.scene.get("table") if keeps_table else None)
        except Impossible as why:
            change["refusal"] = plain(str(why))

    # The problem's terms take their colours from the side panels too.
    may_be_brief = request.quick and lesson.has_plane and not scene.problem
    scene = replace(scene, brief=request.brief and may_be_brief)

    def parts_of(view: View) -> Json:
        drawn = replace(scene, quick=request.quick)
        shown = _parts(request, lesson, drawn, annotate(drawn, view, session))
        return shown | _verdict(request, lesson, scene, view)

    first = answer(lesson, scene, request.quick, session)
    more = not request.quick and may_be_refined(lesson, scene, first)
    yield Reply(request.id, parts_of(first) | change, more, quick=request.quick)
    if more:
        for view in refinements(lesson, scene, session):
            yield Reply(request.id, parts_of(view), more)


def _task(request: Request, lesson: Lesson) -> Do | Predict | None:
    """The task of the guided step that the board is at, if there is one."""
    if request.step is None or request.step >= len(lesson.steps):
        return None
    return lesson.steps[request.step].task


def _changed(request: Request, lesson: Lesson, scene: Scene) -> Scene:
    """The scene after the lesson's action, or after the task's change, solution or restoring."""
    for action in lesson.actions:
        if action.name == request.action:
            return scene.with_settings(**action.run(scene))
    if task := _task(request, lesson):
        start = _start(request, lesson, scene)
        if isinstance(task, Predict):
            return task.change(start)
        if request.restore:
            return without_stray_edits(task, start.scene, scene)
        return task.solution(start)
    raise InputError("This lesson has no such action or task.")


def _start(request: Request, lesson: Lesson, scene: Scene) -> Answered:
    """Where the step begins. A change is made from there with the settings that the step keeps."""
    start = _step_as_written(lesson, request.step)
    if not request.reveal:
        return start
    keeps = lesson.steps[request.step or 0].keeps
    kept = {name: scene.settings[name] for name in keeps if scene.settings[name] is not None}
    if not kept:
        return start
    own = start.scene.with_settings(**kept)
    return Answered(own, final_answer(lesson, own))


@lru_cache(maxsize=128)
def _step_as_written(lesson: Lesson, step: int) -> Answered:
    scene = lesson.step_scene(lesson.steps[step])
    return Answered(scene, final_answer(lesson, scene))


def _verdict(request: Request, lesson: Lesson, scene: Scene, view: View) -> Json:
    """The parts that judge the guided step's task. There are none until the view is final."""
    task = _task(request, lesson)
    if task is None or request.quick or view.progress is not None:
        return {}
    start, now = _start(request, lesson, scene), Answered(scene, view)
    if isinstance(task, Do) and not is_done(task, start, now):
        return {"strayEdit": stray_edit(task, start.scene, scene)}
    if isinstance(task, Predict) and not request.reveal:
        return {}
    outcome = {"outcome": task.judge(start, now)} if isinstance(task, Predict) else {}
    because = glossary_of(lesson.name).rich(reason(task, start, now))
    # A reason that is made from the board must follow it, for as long as the task stays done.
    follows = isinstance(task, Do) and callable(task.because)
    return {"verdict": {"because": because, "follows": follows, **outcome}}


def _parts(request: Request, lesson: Lesson, scene: Scene, view: View) -> Json:
    held = {key: held.frame() for key, held in request.held.items()}
    view = with_watched_readouts(view, _task(request, lesson))
    return board_parts(lesson, scene, view, held)
