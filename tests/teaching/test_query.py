"""The "?" is answered, printed and kept, and takes no part in training."""

import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import numpy as np
import orjson
import pytest

from figures.marks import Handle, Label
from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from figures.text import plain
from figures.wire import encode
from pages import all_lessons
from scenes.errors import InputError
from scenes.links import make_link, unpack_link
from scenes.presets import THREE_POINTS, XOR
from scenes.validation import read_scene
from teaching import query
from teaching.answer import answer, final_answer, report
from teaching.export.files import export, printed_sheet
from teaching.session import Session

LESSONS = all_lessons()
MARGIN = LESSONS["max-margin"]
ASKED = [name for name, lesson in LESSONS.items() if "query" in lesson.scene().settings]


def asking(lesson):
    scene = lesson.scene()
    place = 0.7 * scene.points[0] + 0.3 * scene.points[1]
    return lesson.scene(query=float(place[0]) if lesson.data == "regression" else place.tolist())


def marks_of(view, kind):
    return [m for m in view.panels[0].marks if m.role.name == "query" and isinstance(m, kind)]


@pytest.mark.parametrize(
    "place, f, text",
    [
        ([2, 1], 2, "class +1, f = 2"),
        ([0.25, 0.25], -0.5, "class −1, f = −0.5"),
        ([0.3, 0.7], 0, "on the boundary, f = 0"),
    ],
)
def test_the_answer_on_paper(place, f, text):
    # f = x₁ + x₂ − 1
    view = answer(MARGIN, MARGIN.scene(THREE_POINTS, query=place, decimals=True))
    assert view.values["query_decision"] == pytest.approx(f)
    assert plain(dict(view.readouts)["new point"]) == text
    assert [handle.of for handle in marks_of(view, Handle)] == [np.sign(f) or None]
    distances = [m.text for m in marks_of(view, Label) if m.text.startswith("distance")]
    assert distances == [f"distance {abs(f) / 2**0.5:.3g}"] * bool(f)


@pytest.mark.parametrize("name", ASKED)
def test_it_changes_no_solution(name):
    lesson = LESSONS[name]
    without, asked = (
        orjson.loads(encode(report(final_answer(lesson, scene))))
        for scene in (lesson.scene(query=None), asking(lesson))
    )
    assert np.isfinite(asked.pop("query_decision"))
    if name == "function-space":  # Its value at x is read off at the "?".
        without |= {field: asked[field] for field in ("value", "bound")}
    assert asked == without


def test_moving_it_solves_nothing_again():
    session = Session()
    first, second = (answer(MARGIN, MARGIN.scene(query=[x, 1]), session=session) for x in (0, 1))
    assert first.solution is second.solution
    assert first.values["query_decision"] != second.values["query_decision"]


@pytest.mark.parametrize("name", ASKED)
def test_it_survives_a_link(name):
    scene = asking(LESSONS[name])
    [packed] = parse_qs(urlsplit(make_link("", scene)).query)["scene"]
    opened = read_scene(unpack_link(packed), LESSONS)
    assert opened.settings["query"] == scene.settings["query"]


@pytest.mark.parametrize("kind", ["pdf", "svg", "png", "tex", "html"])
def test_it_prints_in_every_format(kind):
    # Both places are within the points' own box, so that nothing else moves.
    here, again, there = (
        export(MARGIN, MARGIN.scene(query=place), kind, PrintStyle())
        for place in ([2, -1], [2, -1], [-2, 1])
    )
    assert here == again != there
    signs = {"svg": rb">\?</text>|<!-- \? -->", "tex": rb"\{\?\}", "html": rb'"text":\[?"\?"'}
    assert kind not in signs or re.search(signs[kind], here)


def test_a_figure_reaches_out_to_it_and_has_none_that_was_never_placed():
    def texts(scene):
        shapes = printed_sheet(MARGIN, scene, PrintStyle()).shapes
        return {shape.text for shape in shapes if isinstance(shape, Words)}

    assert "?" in texts(MARGIN.scene(query=[30, -8]))
    assert "?" not in texts(MARGIN.scene())


def test_without_a_solution_it_can_be_moved_and_has_no_class():
    view = answer(MARGIN, MARGIN.scene(XOR, query=[1, 1]))
    assert view.status == "overlap"
    assert "query_decision" not in view.values
    assert [handle.of for handle in marks_of(view, Handle)] == [None]


def test_it_waits_in_sight_until_it_is_moved():
    scene = MARGIN.scene()
    [handle] = marks_of(query.with_waiting_query(scene, answer(MARGIN, scene), False), Handle)
    assert scene.window().contains(handle.at)


def test_a_class_name_stays_text():
    scene = replace(MARGIN.scene(THREE_POINTS, query=[2, 1]), class_names={"1": "$5 or $6"})
    assert plain(dict(answer(MARGIN, scene).readouts)["new point"]) == "$5 or $6, f = 2"


@pytest.mark.parametrize("place", [1, [1], [1, 2, 3], ["1", 2], [1e300, 0], [True, 0]])
def test_anything_but_a_point_is_refused(place):
    with pytest.raises(InputError, match="query must be a point"):
        MARGIN.scene(query=place)


@pytest.mark.parametrize("name", ASKED)
def test_a_view_predicts_without_the_new_point_as_it_does_with_it(name):
    lesson = LESSONS[name]
    scene = lesson.scene(query=None)
    z = scene.points[0, : 1 if lesson.data == "regression" else 2] + 0.1
    asked = answer(lesson, scene.with_settings(query=z.tolist() if len(z) == 2 else float(z[0])))
    value = answer(lesson, scene).predictor.f(z[None])[0]
    assert value == pytest.approx(asked.values["query_decision"])
