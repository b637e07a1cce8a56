"""What the board asks, and what it is told. The socket and plain requests both carry this."""

import logging
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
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
from scenes.scene import Scene
from scenes.validation import Document, read_document, read_json, read_scene
from teaching.answer import answer, final_answer, refinements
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
from teaching.steps import Answered, Do, Predict
from ui.server.parts import board_parts

_log = logging.getLogger(__name__)
_Count = Annotated[int, Field(ge=0, le=2**53)]
_Triple = tuple[float, float, float]


class _Held(Document):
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
    held: Annotated[dict[str, _Held], Field(default_factory=dict, max_length=100)]
    """The frames of the 3D panels, as they were sent, while a point is dragged."""
    step: _Count | None = None
    """The guided step whose task is to be judged."""
    reveal: bool = False
    """Make that task's change, or show its solution."""
    restore: bool = False
    """Take back the edits of the points that the task does not allow."""
    action: str | None = None
    stop: bool = False
    """Only break off the slow work that an earlier request began."""


class Reply(NamedTuple):
    id: int | None
    parts: Json
    more: bool = False

    def encoded(self) -> "Reply":
        """With each part as the bytes that are sent."""
        parts = {n: p if isinstance(p, bytes) else encode(p) for n, p in self.parts.items()}
        return self._replace(parts=parts)


@dataclass
class Seat:
    session: Session = field(default_factory=Session)
    """That of the board's newest request."""

    def next_session(self) -> Session:
        """For a new request. An older one may still be at work, and keeps its own."""
        own = self.session = copy(self.session)
        return own


class Changes:
    """Writes each reply without the parts that its board already has."""

    def __init__(self) -> None:
        self._sent: dict[str, bytes] = {}

    def __call__(self, reply: Reply) -> str:
        parts = reply.encoded().parts
        changed = {n: orjson.Fragment(p) for n, p in parts.items() if self._sent.get(n) != p}
        self._sent = parts
        return orjson.dumps({"id": reply.id, "names": list(parts), "changed": changed}).decode()


Annotate: TypeAlias = Callable[[Scene, View, Session], View]
"""A host's own addition to each view."""


def replies(
    text: str,
    lessons: Mapping[str, Lesson],
    seat: Seat | None = None,
    annotate: Annotate = lambda scene, view, session: view,
) -> Iterator[Reply]:
    """The answer to a request, and then any fuller ones. Whatever is sent, it never raises."""
    request_id = None
    try:
        if len(text) > MAX_SCENE_BYTES:
            raise InputError(f"A scene may take up to {MAX_SCENE_BYTES // 2**20} MB.")
        request = read_document(Request, read_json(text), "request")
        request_id = request.id
        if not request.stop:
            scene = read_scene(request.scene, lessons)
            session = (seat or Seat()).next_session()
            yield from _answers(request, lessons[scene.lesson], scene, session, annotate)
    except InputError as error:
        yield Reply(request_id, {"error": str(error)})
    except Exception:
        _log.exception("A scene could not be answered")
        yield Reply(request_id, {"error": "This scene could not be solved. Your points are kept."})


def _answers(
    request: Request, lesson: Lesson, scene: Scene, session: Session, annotate: Annotate
) -> Iterator[Reply]:
    extra: Json = {}
    if request.action is not None or request.reveal or request.restore:
        try:
            scene = _changed(request, lesson, scene)
            extra["scene"] = scene.document()
        except Impossible as why:
            extra["refusal"] = plain(str(why))
    view = answer(lesson, scene, request.quick, session)
    drawn = replace(scene, quick=request.quick)
    more = bool(lesson.solve_further) and not request.quick
    parts = _parts(request, lesson, scene, annotate(drawn, view, session))
    yield Reply(request.id, parts | extra | _verdict(request, lesson, scene, view), more)
    for view in refinements(lesson, scene, session) if more else ():
        parts = _parts(request, lesson, scene, annotate(drawn, view, session))
        yield Reply(request.id, parts | _verdict(request, lesson, scene, view), more)


def _task(request: Request, lesson: Lesson) -> Do | Predict | None:
    known = request.step is not None and request.step < len(lesson.steps)
    return lesson.steps[request.step or 0].task if known else None


def _changed(request: Request, lesson: Lesson, scene: Scene) -> Scene:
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
    keeps = lesson.steps[request.step or 0].keeps if request.reveal else ()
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
    task, now = _task(request, lesson), Answered(scene, view)
    if task is None or request.quick or view.progress is not None:
        return {}
    start = _start(request, lesson, scene)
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
    scene = replace(scene, quick=request.quick)
    view = with_watched_readouts(view, _task(request, lesson))
    return board_parts(lesson, scene, view, held)
