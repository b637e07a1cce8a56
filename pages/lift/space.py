"""The lifted points in three dimensions, with their surface and the plane that cuts it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from figures import roles
from figures.contours import tracer
from figures.marks import Mark, Path, Role
from figures.view import Prediction, Space
from geometry.arrays import Array
from geometry.discs import Disc
from geometry.lifts import Lift
from geometry.solids import box_around
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.closest_points import ClosestPoints
from teaching import query
from teaching.marks import drawing, space_drawing
from teaching.optional import optional_marks, optional_panel

PLANE = Role("plane", "plane", "accent-band")
_AXES = {
    "paraboloid": ("$x_1$", "$x_2$", "$‖x‖^2$"),
    "product": ("$x_1$", "$x_2$", "$x_1 x_2$"),
    "quadratic": ("$x_1^2$", "$√2 x_1 x_2$", "$x_2^2$"),
    "bump": ("$x_1$", "$x_2$", "$g(x)$"),
}
# Low, so that a level plane is seen nearly edge-on, and turned so that no corner hides another.
_CAMERAS = {
    "paraboloid": (0.7, -2.0, 0.26),
    "product": (0.95, -2.0, 0.16),
    "quadratic": (0.18, -2.0, 0.14),
    "bump": (0.7, -2.0, 0.3),
}
# Past this ratio of the box's sides, equal scales would leave a needle or a sheet.
_MOST_UNEQUAL = 4
_CUT_RINGS, _CUT_RAYS = 60, 72


@optional_panel("the lifted points", "space")
def space(scene: Scene[Settings], model: Lifted, prediction: Prediction | None) -> Space:
    lift, classifier = model.lift, model.classifier
    rise = scene.settings.rise
    disc = Disc.holding(scene.points, scene.window(), round_=not scene.stretch)
    if lift.name == "bump":
        disc = disc.focused(np.array(lift.centre), lift.gamma**-0.5)
    if lift.name == "quadratic" and rise == 1 and not disc.centre.any():
        # The other half would land on this one, and fill the gaps of its dashes.
        disc = replace(disc, sweep=np.pi)
    sheet = disc.grid(rings=16 if lift.name == "bump" else 12, rays=48)
    box = _box(lift, np.vstack([sheet.reshape(-1, 2), scene.points]))
    sides = box[1] - box[0]
    equal = not scene.stretch and sides.max() <= _MOST_UNEQUAL * sides.min()

    def raised(points: Array) -> Array:
        return (1 - rise) * _lying_flat(points, lift, disc, box) + rise * lift(points)

    images = raised(scene.points)
    # In a gesture, the same wires on a quarter of the triangles.
    skip = 2 if scene.quick else 1
    marks = space_drawing.surface(raised(sheet[::skip, ::skip]), every=(2 // skip, 4 // skip))
    marks += drawing.class_points(images, scene.labels)
    marks += _hulls(scene, model, images)
    if classifier:
        marks += space_drawing.slab(box, classifier.w, model.bias(classifier), role=PLANE)
        marks += drawing.support_rings(images, classifier.alpha)
        marks += _cuts(model, classifier, disc, raised)
    if (z := query.place(scene)) is not None:
        marks += query.image(raised(z[None])[0], prediction)
    return Space(
        "space",
        _title(rise, equal),
        marks,
        box=box,
        axis_names=_axis_names(scene),
        equal=equal,
        camera=_CAMERAS[lift.name],
        weight=1.3,
    )


def _box(lift: Lift, points: Array) -> Array:
    images = lift(points)
    if lift.name == "bump":
        # All of the bump's height, so that the box holds still while the bump is moved.
        images[:2, 2] = 0, 1
    return box_around(images, padding=0.02, equal=False)


def _lying_flat(points: Array, lift: Lift, disc: Disc, box: Array) -> Array:
    """Where points start from. The quadratic map keeps no axis, so its plane lies on the floor."""
    if lift.name == "quadratic":
        half = (box[1] - box[0])[:2].min() / 2
        points = (points - disc.centre) / disc.radii * half + box.mean(axis=0)[:2]
    level = np.full((*points.shape[:-1], 1), np.clip(0, *box[:, 2]))
    return np.concatenate([points, level], axis=-1)


def _hulls(scene: Scene[Settings], model: Lifted, images: Array) -> list[Mark]:
    """c, d and a shared point belong to the full lift, and appear when it is reached."""
    risen = scene.settings.rise == 1
    closest = model.closest if risen else None
    role = roles.HULL if model.mu == 1 else replace(roles.REDUCED_HULL, name=roles.HULL.name)
    marks = space_drawing.hulls(
        images, scene.labels, model.mu, role, quick=scene.quick, closest=closest
    )
    if closest and model.classifier:
        marks += drawing.closest_pair(*closest)
    elif closest:
        marks += drawing.shared_point(closest[0])
    elif risen and isinstance(model.result, ClosestPoints):
        marks += drawing.shared_point(model.result.c + model.lift(model.origin))
    return marks


@optional_marks("the contours")
def _cuts(
    model: Lifted, classifier: LinearClassifier, disc: Disc, raised: Callable[[Array], Array]
) -> list[Mark]:
    """The curves f = 0 and f = ±1, drawn on the sheet, which carries them up into their planes."""
    values = model.decision(classifier, disc.grid(_CUT_RINGS, _CUT_RAYS))
    rings, rays = values.shape
    curves_at = tracer(np.arange(rays) / _CUT_RAYS, np.arange(rings) / _CUT_RINGS, values)
    return [
        Path(roles.MARGIN if f else roles.BOUNDARY, raised(disc.at(curve)), of=f or None)
        for f in (0, 1, -1)
        for curve in curves_at(f)
    ]


def _title(rise: float, equal: bool) -> str:
    if rise == 0:
        return "Lying flat"
    if rise < 1:
        return phrase("Rising: #% of the way", f"{100 * min(rise, 0.99):.0f}")
    return "Feature space" if equal else "Feature space (axes stretched)"


def _axis_names(scene: Scene[Settings]) -> tuple[str, str, str]:
    first, second, third = _AXES[scene.settings.map]
    if scene.settings.map != "quadratic":
        first, second = drawing.axis_names(scene)
    return first, second, third
