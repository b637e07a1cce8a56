"""The one contract: the same files, typed settings, and no solving in `draw`."""

import re
from dataclasses import replace

import pytest
from cvxpy.reductions.solvers.solving_chain import SolvingChain

from pages import all_lessons
from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, Number, Switch
from teaching import cache
from teaching.answer import answer, final_answer, may_be_refined, refinements
from teaching.session import Session, problem_of
from tools.harness.driving import ROOT

LESSONS = all_lessons()
FILES = {"__init__", "settings", "model", "view", "messages", "explanation", "problem", "guide"}
BY_STRING = re.compile(r"settings(\[|\.get\()|kernel_of\(")


def package_of(name):
    return ROOT / "pages" / name.replace("-", "_")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_the_same_files_as_the_others(name):
    wanted = FILES | {"script"} if LESSONS[name].script else FILES
    package = package_of(name)
    missing = sorted(wanted - {path.stem for path in package.glob("*.py")})
    assert not missing, f"The package pages/{package.name} needs the modules {', '.join(missing)}."


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_reads_no_setting_by_a_string_which_mypy_cannot_check(name):
    lines = [
        f"{path.name}: {line.strip()}"
        for path in package_of(name).rglob("*.py")
        for line in path.read_text("utf-8").splitlines()
    ]
    assert lines, f"There is no package pages/{package_of(name).name}."
    assert [line for line in lines if BY_STRING.search(line)] == []


def solves_while_drawing(lesson, scenes, monkeypatch):
    """How often `draw` has cvxpy read a result, which every solve ends with."""
    results, while_drawing, invert = [], [], SolvingChain.invert

    def counting(chain, result, inverse):
        results.append(result)
        return invert(chain, result, inverse)

    def draw(scene, solution):
        before = len(results)
        view = lesson.draw(scene, solution)
        while_drawing.extend(results[before:])
        return view

    monkeypatch.setattr(SolvingChain, "invert", counting)
    cache.clear()
    for scene in scenes:
        answer(replace(lesson, draw=draw), scene)
    return len(while_drawing)


@pytest.mark.parametrize("name", LESSONS)
def test_draw_never_calls_cvxpy(name, monkeypatch):
    lesson = LESSONS[name]
    declared = lesson.settings.declared
    changes = [{s.name: option} for s in declared if isinstance(s, Choice) for option in s.options]
    changes.append({s.name: True for s in declared if isinstance(s, Switch) and s.display_only})
    scenes = [
        *(lesson.scene(**change) for change in changes),
        *map(lesson.scene, lesson.offered_presets()),
        *map(lesson.step_scene, lesson.steps),
    ]
    assert solves_while_drawing(lesson, scenes, monkeypatch) == 0


@pytest.mark.parametrize("name", LESSONS)
def test_a_view_that_is_said_to_be_final_has_no_slow_work(name):
    lesson = LESSONS[name]
    for scene in [lesson.scene(), *map(lesson.step_scene, lesson.steps)]:
        session = Session()
        if not may_be_refined(lesson, scene, answer(lesson, scene, session=session)):
            assert next(refinements(lesson, scene, session), None) is None


@pytest.mark.parametrize("chart", [False, True])
def test_slow_work_is_queued_only_for_a_chart_that_is_shown(chart):
    lesson = LESSONS["soft-margin"]
    scene = lesson.scene(chart=chart)
    assert may_be_refined(lesson, scene, answer(lesson, scene)) == chart


def test_a_complete_chart_is_queued_again_for_a_moved_point_but_not_for_another_C():
    lesson, session = LESSONS["soft-margin"], Session()
    scene = lesson.scene(chart=True)
    final_answer(lesson, scene, session)
    changed = [scene.with_settings(C=0.3), scene.with_point(0, scene.points[0] + 0.1)]
    queued = [
        may_be_refined(lesson, each, answer(lesson, each, session=session)) for each in changed
    ]
    assert queued == [False, True]


def test_a_draw_that_solves_is_noticed(monkeypatch):
    margin = LESSONS["max-margin"]
    lesson = replace(margin, draw=lambda scene, _: margin.draw(scene, margin.solve(scene, None)))
    assert solves_while_drawing(lesson, [lesson.scene()], monkeypatch) > 0


class Settings(LessonSettings):
    lambda_ = Number("lambda", "$λ$", 1, slider=(0.1, 10))
    tidy = Switch("tidy", "Tidy", True, display_only=True)


def test_settings_are_attributes_for_a_lesson_and_values_by_name_for_a_file():
    settings = Settings.parse({"lambda": 2})
    assert (settings.lambda_, settings.tidy) == (2.0, True)
    assert dict(settings) == {"lambda": 2.0, "tidy": True}
    assert Settings.declared == (Settings.lambda_, Settings.tidy)


def test_solve_cannot_read_what_only_changes_the_display():
    scene = replace(LESSONS["max-margin"].scene(), settings=Settings.parse({}))
    with pytest.raises(AttributeError, match="no setting tidy here: `solve` does not get it"):
        _ = problem_of(scene).settings.tidy


def test_a_lesson_that_opens_on_another_kind_of_points_is_told_what_to_declare():
    with pytest.raises(ValueError, match='Give it data="regression"'):
        replace(LESSONS["max-margin"], opening=LESSONS["svr"].opening)


def test_a_misspelt_change_is_not_kept_quietly():
    with pytest.raises(TypeError, match="no setting c"):
        LESSONS["soft-margin"].scene().with_settings(c=2)
