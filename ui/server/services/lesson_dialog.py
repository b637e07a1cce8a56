"""The service behind a dialog that a lesson brings: see `teaching.lesson_dialog`."""

from typing import Any

from figures.wire import Json
from scenes.errors import InputError
from teaching.slow_work import Job
from ui.server.services.calls import Call, UploadsRequest


class _FormRequest(UploadsRequest):
    form: Any = None


def answer(call: Call) -> Job[Json]:
    request = call.request(_FormRequest)
    lesson = call.lesson(request.lesson)
    if lesson.dialog is None:
        raise InputError("This lesson has no dialog of its own.")
    files = [upload.content for upload in call.uploads]
    settings = yield from lesson.dialog.read(request.form, files)
    return {"scene": lesson.scene(**settings).document()}
