"""The lifted points in three dimensions, with their surface and the plane that cuts it."""

from dataclasses import replace

import numpy as np

from figures.contours import tracer
from figures.marks import Mark, Role
from figures.view import Prediction, Space
from geometry.arrays import Array
from geometry.discs import Disc
from geometry.lifts import Lift
from geometry.solids import box_around
from pages.lift import sheets
from pages.lift.levels import level_path
from pages.lift.model import Lifted
from pages.lift.rising import (
    KEY,
    Rising,
    axis_names,
    closest_marks,
    domain_of,
    has_equal_scales,
    hull_role,
    title,
    worth_showing,
)
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.marks import drawing, space_drawing
from teaching.optional import optional_marks

PLANE = Role("plane", "plane", "accent-band")
# Low, so that a level plane is seen nearly edge-on, and turned so that no corner hides another.
_CAMERAS = {
    "paraboloid": (0.7, -2.0, 0.26),
    "product": (0.95, -2.0, 0.16),
    "quadratic": (0.18, -2.0, 0.14),
    "bump": (0.7, -2.0, 0.3),
    "formula": (0.7, -2.0, 0.4),
}
# From the side, since a plane between the points of (x, x², x³) faces the second axis.
_CAMERA_FOR_A_CURVE = (2.0, -0.8, 0.45)
_CUT_RINGS, _CUT_RAYS = 60, 72


def space(scene: Scene[Settings], model: Lifted, prediction: Prediction | None) -> Space:
    lift, classifier, rise = model.lift, model.classifier, scene.settings.rise
    if isinstance(lift, Lift):
        rising, marks, cuts = _on_a_disc(scene, model, lift)
    else:
        rising, marks, cuts = _of_a_formula(scene, model)
    images = rising(scene.points)
    marks += drawing.class_points(images, scene.labels)
    closest = model.closest if rise == 1 else None
    marks += space_drawing.hulls(
        images, scene.labels, model.mu, hull_role(model), quick=scene.quick, closest=closest
    )
    marks += closest_marks(scene, model)
    if classifier:
        marks += space_drawing.slab(rising.box, classifier.w, model.bias(classifier), role=PLANE)
        marks += drawing.support_rings(images, classifier.alpha) + cuts
    marks += rising.new_point(scene, prediction)
    first, second, third = axis_names(scene, lift)
    return Space(
        KEY,
        title(rise, rising.equal),
        marks,
        box=rising.box,
        axis_names=(first, second, third),
        equal=rising.equal,
        camera=_CAMERA_FOR_A_CURVE if scene.on_a_line else _CAMERAS[lift.name],
        weight=1.3,
    )


def _on_a_disc(
    scene: Scene[Settings], model: Lifted, lift: Lift
) -> tuple[Rising, list[Mark], list[Mark]]:
    """How a named map's round sheet rises, its surface, and the cuts through that."""
    rise = scene.settings.rise
    disc = Disc.holding(scene.points, scene.window(), round_=not scene.stretch)
    if lift.name == "bump":
        disc = disc.focused(np.array(lift.centre), lift.gamma**-0.5)
    if lift.name == "quadratic" and rise == 1 and not disc.centre.any():
        # The other half would land on this one, and fill the gaps of its dashes.
        disc = replace(disc, sweep=np.pi)
    sheet = disc.grid(rings=16 if lift.name == "bump" else 12, rays=48)
    box = _box(lift, np.vstack([sheet.reshape(-1, 2), scene.points]))
    domain = np.array([disc.centre - disc.radii, disc.centre + disc.radii])
    rising = Rising(lift, rise, domain, box, has_equal_scales(scene, box))
    # In a gesture, the same wires on a quarter of the triangles.
    skip = 2 if scene.quick else 1
    surface = space_drawing.surface(rising(sheet[::skip, ::skip]), every=(2 // skip, 4 // skip))
    return rising, surface, _cuts(model, disc, rising)


def _box(lift: Lift, points: Array) -> Array:
    images = lift(points)
    if lift.name == "bump":
        # All of the bump's height, so that the box holds still while the bump is moved.
        images[:2, 2] = 0, 1
    return box_around(images, padding=0.02, equal=False)


@optional_marks("the contours")
def _cuts(model: Lifted, disc: Disc, rising: Rising) -> list[Mark]:
    """The curves f = 0 and f = ±1, drawn on the sheet, which carries them up into their planes."""
    if model.classifier is None:
        return []
    values = model.decision(model.classifier, disc.grid(_CUT_RINGS, _CUT_RAYS))
    rings, rays = values.shape
    curves_at = tracer(np.arange(rays) / _CUT_RAYS, np.arange(rings) / _CUT_RINGS, values)
    return [level_path(f, rising(disc.at(curve))) for f in (0, 1, -1) for curve in curves_at(f)]


def _of_a_formula(scene: Scene[Settings], model: Lifted) -> tuple[Rising, list[Mark], list[Mark]]:
    """How a square sheet or a number line rises, its image, and the cuts through that."""
    lift = model.lift
    domain = domain_of(scene) if scene.on_a_line else sheets.rounded(domain_of(scene))
    shown = worth_showing(lift(scene.points), lift(sheets.samples(domain)), scene.on_a_line)
    box = box_around(shown, padding=0.02, equal=False)
    rising = Rising(lift, scene.settings.rise, domain, box, has_equal_scales(scene, box))
    if scene.on_a_line:
        return (
            rising,
            sheets.curve(scene, rising),
            sheets.cut_points(rising, sheets.cuts(scene, model)),
        )
    return rising, sheets.surface(rising, scene.quick), sheets.curves_on_surface(model, rising)
