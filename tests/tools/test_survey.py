"""Student-like scenes and the sliders' ends: each gets the status that its points call for."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from figures.wire import encode
from kernel_geometry import cli
from pages import all_lessons
from scenes.presets import IRIS, OVERLAPPING, SINE, SPIRALS
from tests.statuses import expected_statuses
from tools.survey import command
from tools.survey.sliders import sweep
from tools.survey.students import visit
from tools.survey.trial import FAULTS
from ui.server.protocol import replies

pytestmark = pytest.mark.slow

LESSONS = all_lessons()


def assert_as_expected(lesson, trial):
    assert trial.status in expected_statuses(lesson, trial.scene), (
        trial.error or trial.scene.document()
    )
    assert trial.status == "solved" or trial.view.message


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=list(LESSONS))
def test_student_like_scenes(lesson):
    for trial in (trial for number in range(3) for trial in visit(lesson, (1, number))):
        assert_as_expected(lesson, trial)
        request = encode({"scene": trial.scene.document()}).decode()
        assert "error" not in next(replies(request, LESSONS)).parts
        assert lesson.explain(trial.scene, trial.view)
        if lesson.script:
            compile(lesson.script(trial.scene), lesson.name, "exec")


@pytest.mark.parametrize(
    ("name", "preset"),
    [
        *((name, OVERLAPPING) for name in ("closest-points", "soft-margin", "lift", "kernel-svm")),
        *((name, SINE) for name in ("svr", "kernel-svr")),
        ("kernel-svm", IRIS),
        ("lift", SPIRALS),
    ],
    ids=lambda each: getattr(each, "title", each) if not isinstance(each, str) else each,
)
def test_no_end_of_a_slider_fails(name, preset):
    lesson = LESSONS[name]
    for trial in sweep(lesson, lesson.scene(preset)):
        assert_as_expected(lesson, trial)


def test_the_sweep_reaches_every_corner():
    lesson = LESSONS["soft-margin"]
    settings = [trial.scene.settings for trial in sweep(lesson, lesson.scene(), between=1)]
    standard = [s for s in settings if s["nu"] is None and round(s["positive_weight"], 9) == 1]
    assert {s["nu"] for s in settings} >= {None, 0.01, 1}
    assert sorted((s["norm"], s["slack"], round(s["C"], 9)) for s in standard) == [
        (norm, slack, C)
        for norm in ("plain", "squared")
        for slack in ("linear", "squared")
        for C in (1e-3, 1, 1e3)
    ]


def test_the_sweep_leaves_the_menus_of_words_alone():
    lesson = LESSONS["authorship"]
    trials = list(islice(sweep(lesson, lesson.scene()), 100))
    assert len({tuple(trial.scene.settings[axis] for axis in "xyz") for trial in trials}) == 1


def test_the_counts_depend_on_the_seed_and_not_on_the_workers(capsys, tmp_path):
    def table(*more):
        arguments = ["--scenes", "45", "--lesson", "svr", "--lesson", "max-margin", *more]
        assert command.main([*arguments, "--out", str(tmp_path)]) == 0
        return capsys.readouterr().out

    assert "| all | 45 |" in table()
    assert table() == table("--workers", "2") != table("--seed", "1")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("fault", "status"), [(ArithmeticError, "failed"), (KeyError, "raised")])
def test_a_fault_is_written_to_a_file_that_solve_reads(
    fault, status, monkeypatch, capsys, tmp_path
):
    def solve(scene, previous):
        raise fault

    with monkeypatch.context() as patch:
        patch.setitem(LESSONS, "kernel-pca", replace(LESSONS["kernel-pca"], solve=solve))
        assert (
            command.main(["--scenes", "1", "--lesson", "kernel-pca", "--out", str(tmp_path)]) == 1
        )
    (path,) = tmp_path.iterdir()
    assert f"{path}: {status}" in capsys.readouterr().err
    assert cli.main(["solve", str(path)]) == 0
    assert json.loads(capsys.readouterr().out)["status"] not in FAULTS
