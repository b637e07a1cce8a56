"""Feature space on two axes: the reduced hull, the ball's centre and the origin."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role
from figures.view import Panel, Prediction
from geometry.arrays import Array, spread
from geometry.gram import is_psd, rounding_of
from geometry.hulls import nearest_in_hull, reduced_hull
from geometry.kernels import Kernel, Linear
from geometry.true_scale import project
from geometry.window import Window
from pages.one_class.marks import centre_marks, disc_corners, disc_marks
from pages.one_class.model import Region, gram_of, tested_gram
from solvers.enclosing_ball import Ball
from teaching import query
from teaching.cache import cached
from teaching.marks import drawing
from teaching.optional import optional_panel

KEY = "feature-space"
ORIGIN = Role("origin", "", "vector")
NEAREST = Role("nearest", "nearest to the origin", "second")


class Shadow(NamedTuple):
    """An orthogonal projection, in which z lands at k(z, points) @ axes + offset."""

    images: Array
    axes: Array


def on_a_sphere(kernel: Kernel, points: Array) -> bool:
    """Whether k(x, x) is one positive number, at the points and away from them."""
    probes = points[0] + spread(points) * np.array([[0.37, 0.71], [-1.3, 0.23], [0.59, -2.1]])
    lengths = kernel.diagonal(np.vstack([points, probes]))
    if not np.ptp(lengths) < 1e-14 * lengths.min():
        return False
    return kernel.always_psd or is_psd(kernel(points), rounding_of(kernel, points))


def hull_name(ball: Ball) -> str:
    return "reduced hull" if ball.mu < 1 else "convex hull"


@cached
def _shadow(region: Region, along_centre: bool) -> Shadow:
    """On two principal axes or, `along_centre`, with the origin at (0, 0) and c above it."""
    kernel, points, u = region.kernel, region.points, region.ball.weights
    if not along_centre:
        projection = project(gram_of(kernel, points), points)
        axes = projection.axes[:, :2]
        if region.repaired:
            axes = tested_gram(kernel, points).project(axes)
        return Shadow(projection.at[:, :2], axes)
    # The origin joins the points, so that c − 0 is a direction among them.
    gram = kernel(points)
    length = float(np.sqrt(np.maximum(0, u @ gram @ u)))
    normal = np.append(u, -1) / length if length > 1e-6 * gram[0, 0] ** 0.5 else None
    projection = project(np.pad(gram, (0, 1)), np.vstack([points, points.mean(axis=0)]), normal)
    return Shadow((projection.at[:-1] - projection.at[-1])[:, [1, 0]], projection.axes[:-1, [1, 0]])


@optional_panel("feature space", KEY)
def feature_panel(region: Region, z: Array | None, prediction: Prediction | None) -> Panel:
    kernel, points, ball = region.kernel, region.points, region.ball
    sphere, plain = on_a_sphere(kernel, points), kernel == Linear()
    shadow = None if plain else _shadow(region, sphere)
    images = points if shadow is None else shadow.images
    hull, centre = reduced_hull(images, ball.mu), ball.weights @ images
    marks: list[Mark] = [
        Polygon(replace(roles.REDUCED_HULL, title=hull_name(ball)), hull, of=1),
        *drawing.class_points(images, np.ones(len(images), dtype=np.int64)),
        *centre_marks(centre),
    ]
    shown = [images]
    if sphere or plain:
        marks += _from_the_origin(nearest_in_hull(hull, np.zeros(2)))
        shown.append(np.zeros((1, 2)))
    if not sphere:
        marks += disc_marks(centre, ball.radius)
        shown.append(disc_corners(centre, ball.radius))
    window = Window.around(np.vstack(shown), padding=0.1)
    if sphere:
        # The ball cuts the sphere where a hyperplane does, at right angles to c.
        length = float(np.linalg.norm(centre))
        level = kernel.diagonal(points[:1])[0] + length**2 - ball.radius_squared
        marks += drawing.line(window.enlarged(60), 2 * centre, -level)
    if z is not None and prediction:
        image = z
        if shadow is not None:
            step = (kernel(z[None], points) - kernel(points[:1], points))[0]
            image = images[0] + step @ shadow.axes
        marks += query.image(image, prediction)
    names = ("across $c$", "along $c$") if sphere else ("principal axis 1", "principal axis 2")
    return Panel(
        KEY,
        "Feature space: the plane itself" if plain else "Feature space, projected on two axes",
        marks,
        window=window,
        axis_names=drawing.CLASS_AXES if plain else names,
    )


def _from_the_origin(nearest: Array) -> list[Mark]:
    origin = np.zeros(2)
    return [
        Points(ORIGIN, origin[None]),
        Label(ORIGIN, origin, "origin"),
        Path(NEAREST, np.array([origin, nearest])),
        Points(NEAREST, nearest[None]),
    ]
