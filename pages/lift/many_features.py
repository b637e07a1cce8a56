"""More than three features, projected so that distances from the hyperplane stay true."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.view import AnyPanel, Prediction
from geometry.arrays import Array
from geometry.solids import box_around
from geometry.true_scale import AXES, axes_among
from pages.lift.model import Lifted
from pages.lift.rising import KEY, Rising, domain_of, hull_role, title
from pages.lift.settings import Settings
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from teaching.marks import drawing
from teaching.marks.true_scale_panel import Projected, true_scale_panel


def projection(scene: Scene[Settings], model: Lifted, prediction: Prediction | None) -> AnyPanel:
    if len(scene.points) == 0:
        nothing = Projected(
            np.empty((0, AXES)), scene.labels, scene.labels > 0, True, None, (1, 1), None
        )
        return true_scale_panel(KEY, nothing, 2, [], scene.quick)
    features, classifier, rise = model.lift(scene.points), model.classifier, scene.settings.rise
    axes = axes_among(features, scene.points, classifier.w if classifier else None)
    shift = -features.mean(axis=0) @ axes
    if classifier:
        shift[0] = model.bias(classifier) / classifier.norm
    coordinates = features @ axes + shift
    projected = Projected(
        coordinates,
        scene.labels,
        training=np.ones(len(features), dtype=bool),
        exact=not axes[:, -1].any(),
        width=classifier.width if classifier else None,
        mu=(model.mu, model.mu),
        closest=_closest(scene, model, coordinates) if rise == 1 else None,
    )

    def placed(features: Array) -> Array:
        return projected.arranged(features @ axes + shift, 2)

    box = box_around(placed(features), padding=0, equal=False)
    rising = Rising(model.lift, rise, domain_of(scene), box, placed=placed)
    images = rising(scene.points)
    points = drawing.class_points(images, scene.labels) + rising.new_point(scene, prediction)
    if classifier:
        points += drawing.support_rings(images, classifier.alpha)
    panel = true_scale_panel(KEY, projected, 2, points, scene.quick)
    # This lesson has one layer of hulls. Here they belong to the full lift.
    marks = [
        replace(mark, role=hull_role(model)) if mark.role == roles.REDUCED_HULL else mark
        for mark in panel.marks
    ]
    if rise == 1:
        return replace(panel, marks=marks)
    marks = [mark for mark in marks if mark.role.name != roles.HULL.name]
    return replace(panel, marks=marks, title=title(rise, equal=True), summary="")


def _closest(scene: Scene[Settings], model: Lifted, coordinates: Array) -> Array | None:
    weights = model.result.weights if isinstance(model.result, ClosestPoints) else model.weights
    if weights is None:
        return None
    return np.array([weights * (scene.labels == y) for y in (1, -1)]) @ coordinates
