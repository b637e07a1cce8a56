"""Services for scenes and lectures that travel: as files, links and QR codes."""

from collections.abc import Mapping

import segno

from figures.wire import Json
from scenes.errors import InputError
from scenes.files import check_size, looks_like_json
from scenes.lecture import is_lecture, lecture_document, read_lecture
from scenes.links import make_link, unpack_link
from scenes.validation import Document, read_json, read_scene
from teaching.layer_names import check_layers, check_slides_layers
from teaching.lesson import Lesson
from ui.server.services.calls import Call, SceneRequest


class _LinkRequest(Document):
    link: str = ""


def open_file(call: Call) -> Json:
    return read_saved(call.body, call.lessons)


def read_saved(content: bytes, lessons: Mapping[str, Lesson]) -> Json:
    """The `scene` or the `slides` of a file, if all of it can be read."""
    if not looks_like_json(check_size(content)):
        raise InputError(
            "This is not a scene or a lecture that was saved here. If it is a table of points, "
            "load it under Your data, in the Data menu."
        )
    document = read_json(content)
    if is_lecture(document):
        slides = read_lecture(document, lessons)
        check_slides_layers(slides, lessons)
        return {"slides": lecture_document(slides)["slides"]}
    if not {"lesson", "version"} & set(document):
        raise InputError(
            "This JSON file names no lesson, so it is not a scene. As a table under Your data, "
            'JSON must be a list of records: [{"x": 1, "y": 2, "label": "a"}, …].'
        )
    scene = read_scene(document, lessons, crowded=True)
    check_layers(lessons[scene.lesson], scene)
    return {"scene": scene.document()}


def pack(call: Call) -> Json:
    _, scene = call.scene(call.request(SceneRequest), crowded=True)
    return {"query": make_link("", scene).removeprefix("/")}


def unpack(call: Call) -> Json:
    document = unpack_link(call.request(_LinkRequest).link)
    return {"scene": read_scene(document, call.lessons, crowded=True).document()}


def qr_code(call: Call) -> Json:
    link = call.request(_LinkRequest).link
    try:
        return {"picture": segno.make_qr(link, error="l").png_data_uri(scale=8)}
    except segno.DataOverflowError:
        return {"picture": None}
