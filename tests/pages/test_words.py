"""What every lesson says to a student."""

import re

import pytest

from figures.text import plain
from pages import all_lessons
from teaching.answer import answer, final_answer
from teaching.controls import control_key, controls, is_folded
from teaching.lesson import MAIN_PATH
from teaching.steps import Answered, Do, Predict
from tests.guides import end_of, reason_of, start_of

LESSONS = all_lessons()
every_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))


def test_the_main_path_runs_from_a_line_to_the_kernel_trick():
    assert [name for name, lesson in LESSONS.items() if lesson.chapter in MAIN_PATH] == [
        *("first-classifier", "max-margin", "closest-points", "soft-margin"),
        *("lift", "kernel-svm", "model-selection"),
    ]


@every_lesson
def test_it_begins_with_a_question_and_ends_with_what_to_remember_and_to_read(lesson):
    assert lesson.question.endswith("?"), "Give the Lesson a `question`."
    assert 2 <= len(lesson.remember) <= 4, "Give the Lesson two to four things to `remember`."
    assert lesson.reading, "Give the Lesson some `reading`."
    assert all(re.match("https?://", source.url) for source in lesson.reading)


@every_lesson
def test_its_steps_fit_a_phone_and_bring_out_only_controls_that_are_there(lesson):
    for step in lesson.steps:
        assert len(plain(step.text)) <= 250, step.text
        scenes = [scene := lesson.step_scene(step)]
        if step.uses and isinstance(step.task, Predict):
            scenes.append(step.task.change(Answered(scene, final_answer(lesson, scene))))
        widgets = [w for each in scenes for w in controls(lesson, each, answer(lesson, each))]
        names = {control_key(w) for w in widgets}
        assert set(step.uses) <= names, step.text


@every_lesson
def test_a_task_that_takes_a_control_names_it(lesson):
    for index, step in enumerate(lesson.steps):
        if isinstance(step.task, Do):
            start, end = start_of(lesson.name, index), end_of(lesson.name, index)
            names = {w.path[0] for w in controls(lesson, *start) if hasattr(w, "path")}
            changed = [n for n in names if start.scene.settings[n] != end.scene.settings[n]]
            assert step.uses or not changed, step.text


@every_lesson
def test_it_opens_with_few_settings_and_numbers(lesson):
    view = answer(lesson, scene := lesson.scene())
    assert sum(not is_folded(lesson, w) for w in controls(lesson, scene, view)) <= 5
    assert view.prominent <= 4


@every_lesson
def test_it_uses_the_textbooks_words(lesson):
    texts = [lesson.title, lesson.question, lesson.summary, lesson.hint, *lesson.remember]
    for index, step in enumerate(lesson.steps):
        view = answer(lesson, scene := lesson.step_scene(step))
        texts += [step.text, reason_of(lesson.name, index) if step.task else ""]
        texts += [view.message, view.hint, view.summary]
        texts += [text for passage in lesson.explain(scene, view) for text in passage]
        texts += [widget.label for widget in controls(lesson, scene, view)]
    retired = re.compile(r"\b(prices?|(?<!rubber )bands?)\b", re.IGNORECASE)
    assert [text for text in texts if retired.search(text)] == []
