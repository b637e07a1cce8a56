"""Slides without a scene, in a lecture's file."""

import json
import subprocess

import pytest

from pages import all_lessons
from scenes.errors import InputError
from scenes.lecture import lecture_document, read_lecture
from scenes.limits import MAX_CAPTION_LENGTH, MAX_SLIDE_TEXT_LENGTH
from scenes.text_slide import text_lines
from tools.harness.driving import ROOT
from tools.harness.samples import THREE_POINTS

TEXT = "---\n- Title\r\n\n $x$, \n---\n---\n-  one $y$\n-1 is no item\n$x$ or $y$\n---"
LINES = [
    ("heading", "- Title"),
    ("formula", "$x$,"),
    ("item", "one $y$"),
    ("paragraph", "-1 is no item"),
    ("paragraph", "$x$ or $y$"),
]


def test_the_handout_and_the_board_read_the_same_lines():
    assert text_lines(TEXT) == LINES
    module = (ROOT / "ui/board/tour/text-slide.js").as_uri()
    program = f"""import {{ textLines }} from "{module}";
        console.log(JSON.stringify(textLines({json.dumps(TEXT)})));"""
    lines = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", program]))
    assert [(line["kind"], line["text"]) for line in lines] == LINES
    assert [line["part"] for line in lines] == [0, 0, 1, 1, 1]


@pytest.mark.parametrize("text", ["", TEXT, "x" * MAX_SLIDE_TEXT_LENGTH])
def test_a_text_is_kept_as_it_was_typed(text):
    slide = {"caption": "", "text": text, "question": {"choices": ["a", "b"], "right": 2}}
    assert lecture_document(read_lecture({"slides": [slide]}, {}))["slides"] == [slide]


@pytest.mark.parametrize(
    ("slide", "cause"),
    [
        ({}, "Slide 1: A slide needs a “scene”, or a “text”"),
        ({"caption": "a"}, "needs a “scene”, or a “text”"),
        ({"text": "a", "reveal": ["margin"]}, "need a scene"),
        ({"text": "a", "show": {"message": False}}, "need a scene"),
        ({"text": "a", "question": {"field": "b"}}, "Without one, give choices"),
        ({"text": "a" * (MAX_SLIDE_TEXT_LENGTH + 1)}, "2,?000"),
        ({"text": "a" * (MAX_CAPTION_LENGTH + 1), "scene": THREE_POINTS}, "a slide of its own"),
    ],
)
def test_refusals(slide, cause):
    with pytest.raises(InputError, match=cause):
        read_lecture({"slides": [slide]}, all_lessons())
