"""Services for lectures: the class's own, and files that need no server."""

from typing import Any

from figures.wire import Json
from scenes.lecture import lecture_document, read_lecture
from scenes.validation import Document
from teaching.slow_work import Job
from ui.server.class_lecture import SERVED_LECTURE, class_lecture
from ui.server.lecture_files import guide_file, lecture_file
from ui.server.services.calls import Call, SceneRequest, file_result


class _NameRequest(Document):
    name: str = SERVED_LECTURE


class _LectureRequest(Document):
    lecture: Any = None
    kind: str = "pdf"


class _GuideRequest(SceneRequest):
    kind: str = "pdf"


def of_class(call: Call) -> Json:
    slides = class_lecture(call.lessons, call.request(_NameRequest).name)
    return lecture_document(slides, call.for_board)


def export_lecture(call: Call) -> Job[Json]:
    request = call.request(_LectureRequest)
    slides = read_lecture(request.lecture, call.lessons, call.tables)
    content = yield from lecture_file(slides, call.lessons, request.kind)
    return file_result(content)


def export_guide(call: Call) -> Job[Json]:
    request = call.request(_GuideRequest)
    lesson, _ = call.scene(request)
    content = yield from guide_file(lesson, request.kind)
    return file_result(content)
