"""The worked solution where users meet it: the board's answer, figures, Python and the command."""

import json
from dataclasses import replace

import numpy as np
import pytest

import kernel_geometry as kg
from kernel_geometry import cli
from pages import all_lessons
from scenes.scene import Paper
from teaching.answer import answer
from teaching.worked import solution, writing
from teaching.worked.lighting import LIT_LINE, LIT_PLACE
from teaching.worked.steps import Equation, Table, WorkedSolution, WorkedStep
from tests.pdflatex import words_set_by_pdflatex
from tools.harness.samples import THREE_POINTS
from ui.server.parts import board_parts
from ui.server.worked_part import example_scene

LESSONS = [each for each in all_lessons().values() if "worked_solution" in each.scene().settings]
MAX_MARGIN = all_lessons()["max-margin"]
X, Y = THREE_POINTS["points"], THREE_POINTS["labels"]
XOR = [[1, 1], [-1, 1], [-1, -1], [1, -1]], [1, -1, 1, -1]


def part_of(lesson, scene):
    return board_parts(lesson, scene, answer(lesson, scene, scene.quick), {})["worked"]


def test_three_points_are_solved_from_their_equations_before_any_alpha():
    lines = [line.strip() for line in str(kg.solve("max-margin", X, Y).worked_solution).split("\n")]
    expected = [
        "f(P₂) = 2w₁ + 0w₂ + b = 1   (2)",
        "From (1): b = −1",
        "From (2): 2w₁ + (−1) = 1 ⇒ w₁ = 1",
        "From (4): 2α₂ = 1 ⇒ α₂ = 1/2",
        "The boundary, f = 0: x₁ + x₂ = 1",
        "The width: 2/‖w‖ = √2 ≈ 1.41",
    ]
    assert [line for line in lines if line in expected] == expected


def test_xor_gives_the_product_of_the_coordinates():
    kernel = {"name": "formula", "formula": "(1 + x·z)^2"}
    text = str(kg.solve("kernel-svm", *XOR, kernel=kernel, C=None).worked_solution)
    assert "So f(x) = x₁x₂\n" in text and "α₄ = 1/8" in text and "[ 9   1   1   1 ]" in text


def test_a_kernel_that_is_no_polynomial_leaves_f_as_a_sum():
    kernel = {"name": "formula", "formula": "min(x, z)"}
    text = str(kg.solve("kernel-svm", [1, 3], [-1, 1], kernel=kernel, C=None).worked_solution)
    assert "f(x) = −k(P₁, x) + k(P₂, x) − 1" in text


def test_a_long_map_goes_through_its_gram_matrix():
    formula = "1, x, x^2, x^3, x^4, x^5, x^6"
    worked = kg.solve("lift", [-1, 0, 1], [1, -1, 1], formula=formula).worked_solution
    assert [step.heading for step in worked.steps[1:3]] == ["Map the points", "The Gram matrix"]
    assert "f(x) = (2/3)x⁶ + (2/3)x⁴ + (2/3)x² − 1" in str(worked)


def test_no_sum_begins_with_minus_zero():
    assert "w = 0 + 1 = 1" in str(kg.solve("soft-margin", [0, 1], [-1, 1], C=1).worked_solution)


def test_parallel_edges_have_many_closest_pairs():
    points = [[0, 0], [0, 3], [2, 1], [2, 2]]
    text = str(kg.solve("closest-points", points, [-1, -1, 1, 1], mu=1).worked_solution)
    assert "This pair is not unique" in text and "The boundary is the bisector: x₁ = 1" in text


@pytest.mark.parametrize(
    ("lesson", "points", "labels", "settings", "said"),
    [
        ("kernel-svm", *XOR, {"kernel": "rbf"}, "A polynomial kernel"),
        ("max-margin", list(range(13)), [1] + [-1] * 12, {}, "up to 12 points. This one has 13"),
        ("kernel-svm", list(range(9)), [1] + [-1] * 8, {"kernel": "linear"}, "up to 8 points"),
        ("max-margin", [[0.12345, 0], [2, 0.6789]], [1, -1], {}, "small whole numbers"),
        ("max-margin", *XOR, {}, "No boundary separates"),
        ("max-margin", X, [1, 1, 1], {}, "Add more points"),
        ("max-margin", X, Y, {"form": "unit"}, "usual form"),
        ("max-margin", X, Y, {"form": "any"}, "usual form"),
        ("soft-margin", X, Y, {"nu": 0.5}, "in place of ν"),
        ("soft-margin", X, Y, {"slack": "squared"}, "linear slack"),
        ("closest-points", *XOR, {"mu": 1}, "The hulls meet"),
        ("closest-points", X, Y, {"mu": 0.5}, "is empty"),
        ("svr", X, None, {"method": "flattest", "epsilon": 0.1}, "Raise ε"),
        ("epsilon-shift", X, None, {"epsilon": 0.1, "mu": 1}, "Raise ε"),
        ("first-classifier", X, Y, {}, "This lesson has no worked solution"),
    ],
)
def test_without_one_there_is_a_reason(lesson, points, labels, settings, said):
    worked = kg.solve(lesson, points, labels, **settings).worked_solution
    assert not worked.steps and said in str(worked)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_lessons_example_has_steps_that_light_the_picture(lesson):
    scene = example_scene(lesson)
    steps = part_of(lesson, scene)["steps"]
    assert "<mfrac>" in "".join(steps) and "merror" not in "".join(steps)
    for step in (len(steps) - 1, 99):
        marks = answer(lesson, scene.with_settings(worked_step=step)).planes[0].marks
        assert {LIT_LINE, LIT_PLACE} & {mark.role for mark in marks}


def test_the_guess_lights_the_points_on_the_margin_also_in_a_figure(tmp_path):
    scene = example_scene(MAX_MARGIN).with_settings(worked_step=2)
    (glow,) = (m for m in answer(MAX_MARGIN, scene).planes[0].marks if m.role == LIT_PLACE)
    assert sorted(glow.at.tolist()) == sorted(X)
    pictures = []
    for step in (1, 2):
        kg.solve(scene.with_settings(worked_step=step)).save(tmp_path / "figure.svg")
        pictures.append((tmp_path / "figure.svg").read_text())
    assert len(pictures[1]) > len(pictures[0])


def test_a_gesture_works_nothing_out(monkeypatch):
    monkeypatch.delattr(solution, "work_out")
    assert part_of(MAX_MARGIN, replace(example_scene(MAX_MARGIN), quick=True))["waiting"]


def test_a_hidden_solution_is_not_given_away():
    scene = replace(example_scene(MAX_MARGIN), paper=Paper(solution=False))
    part = part_of(MAX_MARGIN, scene)
    assert not part["steps"] and "latex" not in part


def test_pdflatex_sets_every_kind_within_the_page(tmp_path):
    bodies = [kg.solve(example_scene(lesson)).worked_solution.latex for lesson in LESSONS]
    typed = kg.solve("lift", X, Y, formula="|x1|, √2 x2, min(x1, x2)/3").worked_solution
    points = np.arange(8) - 3
    eight = kg.solve("kernel-svm", points, np.where(abs(points) > 1, 1, -1), kernel="polynomial")
    body = "\n".join([*bodies, typed.latex, eight.worked_solution.latex])
    assert body.isascii()
    assert words_set_by_pdflatex(tmp_path, body).count(">answer<") == len(LESSONS) + 2
    assert "Overfull \\hbox" not in (tmp_path / "a.log").read_text(errors="replace")


def test_text_stays_text():
    text = r"<script>\\input{x} 5% & #"
    parts = [text, Equation("x", text), Table([text], [[text]])]
    worked = WorkedSolution([WorkedStep(text, parts)])
    assert "<script" not in writing.as_html(worked)
    assert r"\input" not in writing.as_latex(worked)


def test_the_command_prints_what_python_gives(tmp_path, capsys):
    (tmp_path / "a.json").write_text(json.dumps(THREE_POINTS))
    worked = kg.solve(THREE_POINTS).worked_solution
    for kind, expected in (("text", f"{worked}\n"), ("latex", worked.latex)):
        assert cli.main(["solve", str(tmp_path / "a.json"), "--worked", kind]) == 0
        assert capsys.readouterr().out == expected
    assert "<math" in worked._repr_html_()
