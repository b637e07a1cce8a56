"""Feature space when it fits on the page: a plane for two features, and a line for one."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Mark, Path, Points, Role, Segments
from figures.view import Panel, Prediction
from geometry.arrays import Array
from geometry.solids import box_around
from geometry.window import Window
from pages.lift import sheets
from pages.lift.model import Lifted
from pages.lift.rising import (
    KEY,
    Rising,
    axis_names,
    closest_marks,
    domain_of,
    has_equal_scales,
    hull_role,
    keeps_axes,
    title,
    worth_showing,
)
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching import query
from teaching.marks import drawing, number_line

DROP = replace(roles.BOUNDARY, look="accent-dashed")
_AXIS = replace(roles.GUIDE, look="line")
_UNLIFTED = Role("stems", "", "faint-points")
# In windows. The board holds its axes in a drag, and the user may zoom out.
_REACH = 60
# More stems than this would be a curtain.
_MOST_STEMS = 30


def feature_plane(scene: Scene[Settings], model: Lifted, prediction: Prediction | None) -> Panel:
    lift, rise = model.lift, scene.settings.rise
    cuts = sheets.cuts(scene, model) if scene.on_a_line else np.empty((0, 2))
    domain = domain_of(scene) if scene.on_a_line else sheets.rounded(domain_of(scene))
    over_the_axis = keeps_axes(lift, scene.dimension)
    box = _box(scene, model, domain, cuts, over_the_axis)
    window, equal = Window(*box.T.ravel()).enlarged(1.16), has_equal_scales(scene, box)
    rising = Rising(lift, rise, domain, box, equal)
    images = rising(scene.points)

    marks = sheets.curve(scene, rising) if scene.on_a_line else sheets.grid(rising)
    if over_the_axis:
        marks += _axis(scene, rising, window)
    marks += drawing.hulls(images, scene.labels, model.mu, hull_role(model))
    marks += closest_marks(scene, model)
    if classifier := model.classifier:
        marks += drawing.band(window.enlarged(_REACH), classifier.w, model.bias(classifier))
        marks += drawing.support_rings(images, classifier.alpha)
        marks += sheets.cut_points(rising, cuts)
        if over_the_axis:
            marks += _drops(rising, cuts)
    marks += drawing.class_points(images, scene.labels) + rising.new_point(scene, prediction)
    first, second = axis_names(scene, lift)
    return Panel(
        KEY,
        title(rise, equal),
        marks,
        window=window,
        axis_names=(first, second),
        equal=equal,
        distorted=not equal,
    )


def _box(
    scene: Scene[Settings], model: Lifted, domain: Array, cuts: Array, over_the_axis: bool
) -> Array:
    z = query.place(scene)
    wanted = model.lift(np.vstack([scene.points, cuts, *([] if z is None else [z])]))
    wanted = wanted[np.isfinite(wanted).all(axis=1)]
    shown = worth_showing(wanted, model.lift(sheets.samples(domain)), scene.on_a_line)
    heights = shown[:, 1]
    if model.lift.name == "bump":
        # All of its height, so that the panel holds still while the bump is moved.
        heights[:2] = 0, 1
    elif over_the_axis and np.abs(heights).min() < 2 * np.ptp(heights):
        shown = np.vstack([shown, [shown[0, 0], 0]])
    return box_around(shown, padding=0, equal=False)


def _axis(scene: Scene[Settings], rising: Rising, window: Window) -> list[Mark]:
    """The number line that the points have left, with their places on it."""
    floor = rising.floor[1]
    ends = number_line.at_height(np.array(window.enlarged(_REACH)[:2]), floor)
    marks: list[Mark] = [Path(_AXIS, ends, boldness=0.5)]
    if 0 < len(scene.points) <= _MOST_STEMS:
        feet = number_line.at_height(scene.points, floor)
        stems = np.stack([feet, rising(scene.points)], axis=1)
        marks.append(Segments(replace(_UNLIFTED, look="guide"), stems))
        marks += [
            Points(_UNLIFTED, feet[scene.labels == y], of=y) for y in (1, -1) if y in scene.labels
        ]
    return marks


def _drops(rising: Rising, cuts: Array) -> list[Mark]:
    """From each cut of the curve back to its x."""
    feet = number_line.at_height(cuts, rising.floor[1])
    names = number_line.cut_names(cuts[:, 0], float(np.ptp(rising.domain)))
    return [
        *(Path(DROP, np.array(ends)) for ends in zip(rising(cuts), feet, strict=True)),
        *(replace(name, at=foot) for name, foot in zip(names, feet, strict=False)),
    ]


def feature_line(scene: Scene[Settings], model: Lifted, prediction: Prediction | None) -> Panel:
    """As any number line, with f over it. Here f is straight."""
    lift, rise = model.lift, scene.settings.rise
    features = lift(scene.points)
    window = Window.around(drawing.places(features))._replace(bottom=-3, top=3)
    box = window.enlarged(0.8).corners[[0, 2]]
    rising = Rising(lift, rise, domain_of(scene), box, equal=False, placed=drawing.places)
    images = rising(scene.points)
    marks = number_line.axis(window)
    if rise == 1:
        marks += drawing.hulls(features, scene.labels, model.mu, hull_role(model))
        marks += number_line.tallies(features, scene.labels) + closest_marks(scene, model)
    if classifier := model.classifier:
        wide = window.enlarged(_REACH)
        graph = number_line.straight_graph(wide, classifier.w, model.bias(classifier))
        marks += number_line.decision_marks(graph, labelled=False)
        marks += drawing.support_rings(images, classifier.alpha)
    marks += drawing.class_points(images, scene.labels) + rising.new_point(scene, prediction)
    return Panel(
        KEY,
        title(rise, equal=True),
        marks,
        window=window,
        axis_names=(axis_names(scene, lift)[0], number_line.AXIS_NAMES[1]),
        equal=False,
        ticks=(None, number_line.ticks()),
    )
