"""A typed kernel in each lesson that has a kernel menu."""

import json

import numpy as np
import pytest

import kernel_geometry as kg
from figures.marks import Path
from figures.text import plain
from geometry.formula_kernel import Formula
from geometry.kernel_rules import KINDS
from kernel_geometry.cli import main
from pages import all_lessons
from scenes.errors import InputError
from scenes.kernel_text import as_formula
from scenes.validation import read_scene
from teaching.answer import final_answer
from tests.scripts import printed_by
from ui.server.parts import board_parts
from ui.server.protocol import replies

LESSONS = all_lessons()
# What each prints that follows from the kernel.
PRINTED = {
    "kernel-svm": "decision",
    "kernel-svr": "fitted",
    "kernel-pca": "eigenvalues",
    "one-class": "decision",
    "gaussian-process": "fitted",
    "function-space": "fitted",
    "kernel-workshop": "eigenvalues",
    "algorithms": "optimum",
}
XOR = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]]), [1, 1, -1, -1]


def scene_with(lesson, kernel, **more):
    document = LESSONS[lesson].scene().document() | more
    document["settings"]["kernel"] = kernel
    return read_scene(document, LESSONS)


def typed(text):
    return {"name": "formula", "formula": text}


@pytest.mark.parametrize("name", PRINTED)
def test_a_typed_rbf_gives_what_the_rbf_gives(name):
    lesson, scene = LESSONS[name], scene_with(name, typed("e^(-2‖x-z‖²)"))
    view = final_answer(lesson, scene)
    expected = final_answer(lesson, scene_with(name, {"name": "rbf", "gamma": 2}))
    assert view.status == "solved"
    np.testing.assert_allclose(
        view.values[PRINTED[name]], expected.values[PRINTED[name]], atol=1e-5
    )
    printed = printed_by(lesson, scene)
    shared = printed.keys() & view.values.keys() & {PRINTED[name], "b", "optimum", "radius"}
    assert shared
    for key in shared:
        np.testing.assert_allclose(printed[key], view.values[key], atol=1e-3)


def test_a_search_with_a_typed_kernel_is_that_with_the_named_one():
    small = {"grid": 3, "splits": 2, "show": "search"}
    own = kg.solve("model-selection", kernel="formula", formula="(1 + x·z)^2", **small)
    named = kg.solve("model-selection", kernel="polynomial", **small)
    assert (own.best_C, own.best_cross_validated) == (named.best_C, named.best_cross_validated)


@pytest.mark.parametrize("name", PRINTED)
def test_where_it_has_no_value_the_picture_has_a_gap(name):
    points = LESSONS[name].scene().points
    points = points - [points[:, 0].min() - 0.05, 0]
    scene = scene_with(name, typed("√(x1 z1) + x·z"), points=points.tolist(), ranges=[-2, 9, -4, 4])
    view = final_answer(LESSONS[name], scene)
    assert view.status == "solved"
    board_parts(LESSONS[name], scene, view, {})
    for mark in view.panels[0].marks:
        assert isinstance(mark, Path) or np.isfinite(getattr(mark, "at", 0)).all()
        if mark.role.name in ("boundary", "fit", "mean", "f"):
            at = np.atleast_2d(mark.at)
            assert (at[np.isfinite(at).all(axis=1), 0] >= 0).all()


def test_it_needs_no_value_at_the_mean_of_the_points():
    result = kg.solve("kernel-svm", *XOR, formula="1/(x1 x2 z1 z2)", C=None)
    assert result.status == "solved"
    assert (result.decision, result.b) == (pytest.approx(XOR[1]), pytest.approx(0, abs=1e-9))


@pytest.mark.parametrize("name", [*PRINTED, "model-selection"])
def test_a_formula_that_does_not_fit_the_points_leaves_a_message_and_the_controls(name):
    lesson = LESSONS[name]
    scene = lesson.scene().with_settings(kernel=typed("x3 z3"))
    if name == "model-selection":
        scene = scene.with_settings(kernel="formula", formula="x3 z3")
    view = final_answer(lesson, scene)
    assert (view.status, plain(view.message)[:19]) == ("failed", "“x3” at character 1")
    widgets = board_parts(lesson, scene, view, {})["controls"]
    assert [w["fault"] for w in widgets if w.get("value") == "x3 z3"] == [plain(view.message)]
    assert lesson.explain(scene, view)


def test_rounding_is_not_taken_for_an_overlap():
    points, labels = [[0], [1], [2], [3]], [1, -1, 1, -1]
    for formula, status in {"(1 + xz)^2": "overlap", "exp(-1e-7(x-z)^2)": "failed"}.items():
        assert kg.solve("kernel-svm", points, labels, formula=formula, C=None).status == status


def test_a_typed_rbf_puts_the_points_on_a_sphere():
    scene = scene_with("one-class", typed("exp(-|x-z|^2)")).with_settings(feature_space=True)
    assert "all points are equally far" in final_answer(LESSONS["one-class"], scene).message


def test_a_value_that_is_not_finite_names_its_point():
    scene = scene_with("kernel-svm", typed("1/(x1 z1)"), points=[[1, 1], [0, 2.5]], labels=[1, -1])
    assert "point 2, at (0, 2.5)" in final_answer(LESSONS["kernel-svm"], scene).message


def test_one_that_is_not_symmetric_is_refused_with_a_pair():
    pair = r"x = \(1, 0\) and z = \(2, 1\), k\(x, z\) = 3, but k\(z, x\) = 4"
    with pytest.raises(InputError, match=pair):
        scene_with("kernel-svm", typed("x·z + x1"))
    # It is symmetric near the origin, and the user's points show that it is not everywhere.
    far = scene_with("kernel-svm", typed("max(x1, 100)"), points=[[0, 0], [200, 0]], labels=[1, -1])
    assert "z = (200, 0)" in final_answer(LESSONS["kernel-svm"], far).message


def test_an_indefinite_one_has_a_witness_and_no_points_prove_a_kernel():
    workshop = LESSONS["kernel-workshop"]
    scene = scene_with("kernel-workshop", typed("|x - z|"))
    view = final_answer(workshop, scene)
    distances = np.linalg.norm(scene.points[:, None] - scene.points, axis=2)
    assert view.status == "repaired"
    assert view.values["witness"] @ distances @ view.values["witness"] < 0
    view = final_answer(workshop, scene_with("kernel-workshop", typed("1/(1 + |x - z|^2)")))
    assert "no proof: other points may still give a negative one" in view.message
    view = final_answer(LESSONS["algorithms"], scene_with("algorithms", typed("|x - z|")))
    assert (view.status, view.message[:20]) == ("failed", "This is not a kernel")


@pytest.mark.parametrize("name", KINDS)
def test_the_box_opens_on_the_kernel_before_it(name):
    parts = [KINDS["laplace"](0.25), KINDS["polynomial"](3, -2.0)]
    kernel = KINDS[name](**dict(zip(KINDS[name].part_names(), parts, strict=False)))
    expected = Formula() if name in ("polynomial-of", "rbf-series") else kernel
    points = np.random.default_rng(0).normal(size=(6, 2))
    np.testing.assert_allclose(as_formula(kernel)(points), expected(points))


def test_the_board_is_told_what_is_wrong_before_the_scene_takes_it():
    def fault(text):
        scene = LESSONS["kernel-svm"].scene().with_settings(kernel=typed(text)).document()
        (reply,) = replies(json.dumps({"scene": scene, "typed": ["kernel", "formula"]}), LESSONS)
        return reply.parts["error"]

    assert fault("x·z") == ""
    assert fault("x·z)") == "“)” at character 4 closes no bracket."
    assert fault("log(x·z)").startswith("k has no finite value between point")


def test_the_command_line_and_a_caption(tmp_path, capsys):
    (tmp_path / "xor.csv").write_text("a,b,class\n1,1,1\n-1,-1,1\n1,-1,-1\n-1,1,-1\n")
    given = [str(tmp_path / "xor.csv"), "--lesson", "kernel-svm", "--set", "C=null"]
    given += ["--set", "kernel.formula=1/2 (1 + x.z)^2"]
    main(["solve", *given])
    assert json.loads(capsys.readouterr().out)["exact"]["alpha"] == ["1/4"] * 4
    main(["figure", *given, "-o", str(tmp_path / "xor.svg"), "--caption"])
    assert "k(x, z) = (1/2) (1 + x{\\cdot} z)^{2}" in capsys.readouterr().out
