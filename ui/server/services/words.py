"""Services for the texts in a picture, and for the user's own in their place."""

from typing import Annotated

from pydantic import Field

from figures.rich_text import rich
from figures.typed_maths import typed
from figures.unprintable import faults_in_box
from figures.wire import Json
from scenes.files import check_size
from scenes.limits import MAX_SLIDE_TEXT_LENGTH
from scenes.validation import Document, read_json, read_wording
from ui.server.contents import contents
from ui.server.services.calls import Call, SceneRequest

_Text = Annotated[str, Field(max_length=MAX_SLIDE_TEXT_LENGTH)]


class _TextsRequest(Document):
    texts: Annotated[list[_Text], Field(max_length=1000)] = []
    kind: str = "text"


def picture_contents(call: Call) -> Json:
    lesson, scene = call.scene(call.request(SceneRequest))
    return contents(lesson, scene, call.session)


def open_wording(call: Call) -> Json:
    return {"words": read_wording(read_json(check_size(call.body)))}


def typeset(call: Call) -> Json:
    return {"typeset": {text: rich(typed(text)) for text in call.request(_TextsRequest).texts}}


def unprintable(call: Call) -> Json:
    request = call.request(_TextsRequest)
    return {"faults": faults_in_box("".join(request.texts[:1]), request.kind)}
