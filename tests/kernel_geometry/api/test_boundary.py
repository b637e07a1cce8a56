"""At f = 0, `predict`, `decision` and the counts of mistakes agree."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

import kernel_geometry as kg

# By symmetry the boundary is x₁ = 0, and passes through a point of each class.
POINTS = np.array([[-2, 0], [-2, 1], [2, 0], [2, 1], [0, 0.5], [0, 0.5]])
LABELS = np.array([-1, -1, 1, 1, -1, 1])


@pytest.mark.parametrize("shift", [0, 0.1, 7.3])
@pytest.mark.parametrize(
    ("lesson", "settings"),
    [
        ("soft-margin", {"C": 1}),
        ("kernel-svm", {"kernel": "linear", "C": 1}),
        ("kernel-svm", {"gamma": 0.3, "C": 1}),
        ("losses", {"loss": "hinge"}),
        ("losses", {"loss": "squared"}),
    ],
)
def test_a_point_on_the_boundary_goes_to_class_plus_one_everywhere(lesson, settings, shift):
    points = POINTS + shift
    result = kg.solve(lesson, points, LABELS, **settings)
    assert result.decision[4:].tolist() == result.decision_function(points[4:]).tolist() == [0, 0]
    assert result.predict(points).tolist() == [-1, -1, 1, 1, 1, 1]
    if lesson == "soft-margin":
        assert dict(result._view.readouts)["misclassified"] == "1"
    else:
        assert result.training_error == pytest.approx(1 / 6)


def test_one_huge_value_of_f_does_not_make_the_others_count_as_zero():
    points, labels = make_moons(18, noise=0.1, random_state=0)
    points, labels = np.vstack([[100, 0], points]), np.append(1, labels)
    result = kg.solve("kernel-svm", points, labels, kernel="polynomial", degree=5, C=10)
    assert result.decision.max() > 1e9 and result.decision.all()
    assert result.training_error == 0 and (result.predict(points) == labels).all()
