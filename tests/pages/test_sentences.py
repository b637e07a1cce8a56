"""What every lesson's texts must be, at its sliders' ends, in each menu and on foreign points."""

import re
from functools import cache

import pytest
from math_core import LatexToMathML

from figures.annotation import worded
from figures.text import plain
from pages import all_lessons
from teaching.answer import hint_of
from teaching.export.caption import caption
from teaching.export.field_words import field_words
from teaching.export.slides import number_fields
from teaching.lesson import Chapter
from teaching.steps import Do
from tests.guides import end_of, start_of
from tools.survey.variations import variations

pytestmark = pytest.mark.slow

LESSONS = all_lessons()
every_lesson = pytest.mark.parametrize("name", LESSONS)
INTERFACE = re.compile(
    r"\b(show|drag|click|press|choose|try|add|compare|raise|you|your|slider|menu|button|grips?"
    r"|board|lesson|if possible|as before|allowed|flat to lifted)\b",
    re.IGNORECASE,
)
BROKEN = re.compile(r"\b(nan|undefined|inf|None)\b|(?<![\d.,])(?<!of )1 (points|vectors|steps)\b")
FORMULA = re.compile(r"\$\$(.+?)\$\$|\$(.+?)\$", re.DOTALL)
# What an escape for users' text makes of a formula's own signs, and Unicode that was left in TeX.
GARBLED = re.compile(r"\\(wedge|surd|backslash|_)|[√²³₁₂ᵢ]")
OF_THE_PLANE = re.compile(
    r"(?<!number )(?<!on a )\b(lines?|plane|direction|bisector|parallel)\b|\b[wx]_[12]\b", re.I
)


@cache
def trials(name):
    found = list(variations(LESSONS[name]))
    assert [trial.error for trial in found if trial.view is None] == []
    return found


def texts_in(lesson, view):
    found = [view.message, view.summary, hint_of(lesson, view)]
    found += [text for pair in view.readouts for text in pair]
    return found + [text for panel in view.panels for text in texts_of_panel(panel)]


def texts_of_panel(panel):
    found = []
    worded(panel, lambda text: found.append(text) or text)
    return found


@every_lesson
def test_a_solved_picture_says_what_it_shows(name):
    solved = [trial for trial in trials(name) if trial.status in ("solved", "repaired")]
    assert solved
    silent = [trial.scene.settings for trial in solved if not trial.view.summary]
    assert not silent, "Give the View a `summary`, which begins a figure's caption."


@every_lesson
def test_a_caption_has_no_word_of_the_interface(name):
    captions = {plain(caption(LESSONS[name], t.scene, t.view)) for t in trials(name)}
    assert {found[0]: text for text in captions if (found := INTERFACE.search(text))} == {}


@every_lesson
def test_each_number_that_a_slide_can_ask_for_has_its_own_words(name):
    # A trial stops short of slow work, such as a search. A guide's tasks do not.
    ends = [end_of(name, index) for index, step in enumerate(LESSONS[name].steps) if step.task]
    for fields in {tuple(number_fields(each.view.values)) for each in (*trials(name), *ends)}:
        words = {field: field_words(name, field) for field in fields}
        assert [field for field in fields if not words[field]] == [], "Add it to field_words.py."
        assert len(set(words.values())) == len(fields), words


@every_lesson
def test_no_text_has_a_broken_number(name):
    texts = {plain(text) for t in trials(name) for text in texts_in(LESSONS[name], t.view)}
    assert [text for text in texts if BROKEN.search(text)] == []


@pytest.mark.parametrize("name", [name for name in LESSONS if 1 in LESSONS[name].dimensions])
def test_a_boundary_that_is_a_point_is_not_called_a_line(name):
    lesson, texts = LESSONS[name], set()
    for trial in (trial for trial in trials(name) if trial.scene.on_a_line):
        view = trial.view
        texts |= {control.label for control in trial.controls}
        if all(getattr(panel, "editable", False) for panel in view.panels):
            texts |= set(texts_in(lesson, view))
        else:
            # Beside a feature space, the sentences may speak of the lines that it has.
            texts |= set(texts_of_panel(view.panels[0]))
        if lesson.chapter is Chapter.MARGINS:
            texts |= {text for passage in lesson.explain(trial.scene, view) for text in passage}
    assert texts
    assert {found[0]: text for text in texts if (found := OF_THE_PLANE.search(text))} == {}


@every_lesson
def test_every_explanation_has_whole_maths(name):
    passages = {p.markdown for t in trials(name) for p in LESSONS[name].explain(t.scene, t.view)}
    formulas = {"".join(found) for text in passages for found in FORMULA.findall(text)}
    assert [formula for formula in formulas if GARBLED.search(formula)] == []
    for formula in formulas:
        LatexToMathML().convert_with_local_state(formula, displaystyle=False)
    prose = [FORMULA.sub("", text) for text in passages]
    assert [text for text in prose if re.search(r"[$\\^]|\bnan\b", text)] == []


@every_lesson
def test_the_numbers_that_a_task_speaks_of_are_read_outs(name):
    for index, step in enumerate(LESSONS[name].steps):
        if step.task:
            view = (start_of if isinstance(step.task, Do) else end_of)(name, index).view
            assert set(step.task.watch) <= dict(view.readouts).keys(), step.text
