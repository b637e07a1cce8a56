"""What the board's dialogs ask of the server."""

import json

import pytest

from pages import all_lessons
from pages.authorship.settings import settings_for
from pages.authorship.texts.tabulate import Document, tabulate
from scenes.limits import MAX_FILE_BYTES
from tools.harness.invented_texts import invented_text
from tools.harness.samples import THREE_POINTS
from ui.server import services

CROWD = {"lesson": "model-selection", "points": [[0, 0]] * 501, "labels": [1] * 501}
PRESET = {"title": "XOR", "size": 40, "noise": 0.3, "seed": 1}


def call(service, body):
    content = body if isinstance(body, bytes) else json.dumps(body).encode()
    return services.call(service, content, all_lessons())


def test_reset_keeps_the_users_texts():
    texts = [Document(f"{k}", "AB"[k % 2], invented_text(k % 2, k)) for k in range(4)]
    lesson = all_lessons()["authorship"]
    opened = lesson.scene(**settings_for(tabulate(texts, "en", "", 4)))
    changed = opened.with_settings(features="six", unit="documents")
    assert call("reset", {"scene": changed.document()})["scene"] == opened.document()


def test_a_file_of_the_largest_size_opens_in_any_unicode():
    for content in (json.dumps(THREE_POINTS).ljust(MAX_FILE_BYTES), json.dumps(THREE_POINTS)):
        encoded = content.encode("utf-8" if len(content) == MAX_FILE_BYTES else "utf-16")
        assert call("open", encoded)["scene"]["points"] == THREE_POINTS["points"]


@pytest.mark.parametrize(
    ("service", "body", "cause"),
    [
        ("open", b" " * (MAX_FILE_BYTES + 1), "limit of 10 MB"),
        ("open", b"x,y\n1,2", "load it under Your data"),
        ("open", b'{"x": [1], "y": [2]}', "names no lesson"),
        ("open", b'{"lesson": ', "not valid JSON"),
        ("paste", {"scene": THREE_POINTS}, "nothing to paste"),
        ("exit", {}, "no service"),
        ("pack", [], "is a JSON object"),
        ("unpack", {"link": "é"}, "cut short"),
        ("solution", {"scene": CROWD}, "the limit here is 500"),
        ("preset", {"scene": THREE_POINTS}, "no such preset"),
        ("preset", {"scene": CROWD, "preset": PRESET | {"size": 501}}, "the limit here is 500"),
        ("figure", {"scene": THREE_POINTS, "style": {"width_cm": 1}}, "width must be from 4"),
        ("figure", {"scene": THREE_POINTS, "style": {"colour": 1}}, "style.colour"),
        ("figure", {"scene": THREE_POINTS, "kind": "exe"}, "must end in"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(service, body, cause):
    assert cause in call(service, body)["error"]
