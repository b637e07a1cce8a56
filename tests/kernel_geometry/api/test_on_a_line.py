"""Points on a line, from Python and on the command line."""

import argparse

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

import kernel_geometry as kg
from kernel_geometry.commands.inputs import add_input_arguments
from kernel_geometry.commands.loading import load_scene

X, Y = [1, 2, 4], ["no", "no", "yes"]
SHAPES = {
    "list": list,
    "flat": np.array,
    "column": lambda x: np.array(x)[:, None],
    "series": lambda x: pd.Series(x, name="dose"),
    "frame": lambda x: pd.DataFrame({"dose": x}),
}


@pytest.mark.parametrize("shaped", SHAPES.values(), ids=SHAPES)
def test_any_single_column_will_do(shaped):
    result = kg.solve("max-margin", shaped(X), Y)
    assert (result.status, result.points.shape) == ("solved", (3, 1))
    assert [*result.w, result.b] == pytest.approx([1, -3])
    assert result.decision_function(shaped([0, 5])) == pytest.approx([-3, 2])
    assert result.predict(shaped([2.5, 3.5])).tolist() == ["no", "yes"]
    assert kg.solve(result.link()).points.tolist() == [[1], [2], [4]]


def test_a_kernel_on_a_line_agrees_with_scikit_learn():
    x, new = np.random.default_rng(0).uniform(-3, 3, (30, 1)), np.linspace(-3, 3, 7)
    y = np.abs(x[:, 0]) > 1.5
    result = kg.solve("kernel-svm", x[:, 0], y, kernel="rbf", gamma=0.5, C=2)
    theirs = SVC(gamma=0.5, C=2, tol=1e-9).fit(x, y).decision_function(new[:, None])
    assert result.decision_function(new) == pytest.approx(theirs, abs=1e-4)


def test_two_numbers_with_two_labels_are_two_points():
    assert kg.solve("max-margin", [1, 4], [-1, 1]).width == pytest.approx(3)


def test_what_does_not_fit_the_line_is_refused():
    with pytest.raises(kg.InputError, match="on a line are for the lessons max-margin, soft"):
        kg.solve("closest-points", X, Y)
    with pytest.raises(kg.InputError, match=r"needs \(n, 1\)"):
        kg.solve("max-margin", X, Y).predict([[1, 2], [3, 4]])
    with pytest.raises(kg.InputError, match="query must be one number"):
        kg.solve("max-margin", X, Y, query=[1, 2])
    with pytest.raises(kg.InputError, match=r"query must be a point \[x, y\]"):
        kg.solve("max-margin", query=1)


def test_a_notebooks_board_moves_them():
    board = kg.board("max-margin", X, Y)
    board.points = 2 * board.points
    assert board.result.width == pytest.approx(4)


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("dose,ill\n1,no\n2,no\n4,yes\n", ""),
        ("age,dose,ill\n30,1,no\n50,2,no\n40,4,yes\n", "--columns dose,ill"),
        ("dose,ill\n1,no\n2,no\n3,maybe\n4,yes\n", "--classes no,yes"),
    ],
)
def test_the_command_line_reads_one_column_and_a_class(tmp_path, table, flags):
    parser, path = argparse.ArgumentParser(), tmp_path / "doses.csv"
    add_input_arguments(parser)
    path.write_text(table)
    _, scene = load_scene(path, parser.parse_args(f"--lesson max-margin {flags}".split()))
    assert (scene.points.tolist(), scene.labels.tolist()) == ([[1], [2], [4]], [-1, -1, 1])
    assert scene.axis_names == ("dose", "")
