"""An rbf on a grid, from a table for each axis, against its values node by node."""

import numpy as np
import pytest
from sklearn.decomposition import KernelPCA

from geometry.components import Components
from geometry.grids import grid_nodes
from geometry.kernels import RBF, Laplace
from solvers.functions import KernelSum, on_grid

POINTS = np.random.default_rng(0).normal(size=(25, 2))
X, Y = np.linspace(-3, 3, 7), np.array([-2.0, 0.1, 0.3, 4.0])


def test_nodes_run_row_by_row():
    nodes = grid_nodes(np.array([1.0, 2, 3]), np.array([7.0, 8]))
    assert nodes.tolist() == [[1, 7], [2, 7], [3, 7], [1, 8], [2, 8], [3, 8]]


@pytest.mark.parametrize("kernel", [RBF(1e-12), RBF(0.01), RBF(0.5), RBF(30), Laplace()], ids=repr)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_a_kernel_sum_keeps_its_digits(kernel, offset):
    weights = np.append(0, np.tile([1.0, -1], 12))
    f = KernelSum(kernel, POINTS + offset, weights, level=0.0)
    x, y = X + offset, Y + offset
    expected = np.array([[f(np.array([[across, up]]))[0] for across in x] for up in y])
    np.testing.assert_allclose(on_grid(f, x, y), expected, atol=1e-12 * np.abs(expected).max())


def test_far_from_two_close_points_rounding_makes_no_contours():
    points = 0.3 + 1e-4 * np.array([[-1, 0.1], [1, -0.1]])
    f = KernelSum(RBF(1), points, np.array([2.5e7, -2.5e7]), level=0.0)
    far = on_grid(f, np.linspace(-2, 2, 50), np.array([8.0, 9.0]))
    assert np.ptp(far) < 1e-15


def test_components_are_those_of_scikit_learn():
    pca = Components.of(RBF(0.5), POINTS, 3)
    other = KernelPCA(3, kernel="rbf", gamma=0.5).fit(POINTS)
    signs = np.sign(np.sum(other.transform(POINTS) * pca.projection, axis=0))
    expected = (signs * other.transform(grid_nodes(X, Y))).T.reshape(3, len(Y), len(X))
    np.testing.assert_allclose(pca.on_grid(X, Y, slice(1, 3)), expected[1:], atol=1e-10)
