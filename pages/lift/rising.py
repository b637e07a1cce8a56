"""The way from the points' own plane or line into feature space, and what is carried along it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.clipping import unbroken
from figures.marks import Mark, Role
from figures.view import Prediction
from geometry.arrays import Array, Mask
from geometry.jumps import with_gaps
from geometry.lifts import FeatureMap, may_jump
from geometry.window import Window
from pages.lift import notation
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from teaching import query
from teaching.marks import drawing

KEY = "space"
# Past this ratio of the box's sides, equal scales would leave a needle or a sheet.
_MOST_UNEQUAL = 4
# In boxes. Near a pole the features grow past what can be drawn.
_FARTHEST = 100


@dataclass(frozen=True, eq=False)
class Rising:
    """Takes (..., d) points to where they are in a panel, `rise` of the way from flat to lifted."""

    lift: FeatureMap
    rise: float
    domain: Array
    """(2, d): the corners of the part of the plane or the line that is shown."""
    box: Array
    """(2, k): the corners of the panel's contents."""
    equal: bool = True
    placed: Callable[[Array], Array] = lambda features: features
    """From features to the panel's k coordinates."""

    @property
    def floor(self) -> Array:
        """The coordinates at which points lie flat: 0, or the box's nearest side."""
        return np.clip(0, *self.box)

    def __call__(self, points: Array) -> Array:
        lifted = self.placed(self.lift(points))
        if self.rise == 1:
            return lifted
        return (1 - self.rise) * self._lying_flat(points) + self.rise * lifted

    def _lying_flat(self, points: Array) -> Array:
        """If the map does not keep the axes, the plane or the line is scaled to fit the floor."""
        dimension = points.shape[-1]
        if not keeps_axes(self.lift, dimension):
            scales = np.ptp(self.box, axis=0)[:dimension] / np.ptp(self.domain, axis=0)
            centred = (points - self.domain.mean(axis=0)) * (scales.min() if self.equal else scales)
            points = centred + self.box.mean(axis=0)[:dimension]
        floor = np.broadcast_to(self.floor, (*points.shape[:-1], len(self.floor)))
        return np.concatenate([points, floor[..., dimension:]], axis=-1)

    def is_in_reach(self, images: Array) -> Mask:
        reach = _FARTHEST * np.ptp(self.box, axis=0)
        return np.asarray((np.abs(images - self.box.mean(axis=0)) < reach).all(axis=-1))

    def pieces(self, path: Array) -> list[Array]:
        """The image of an (n, d) path. A row of NaN breaks it, and so may a typed map."""
        images = with_gaps(self, path)[1] if may_jump(self.lift) else self(path)
        images[~self.is_in_reach(images)] = np.nan
        return [piece for piece in unbroken(images) if len(piece) > 1]

    def new_point(self, scene: Scene[Settings], prediction: Prediction | None) -> list[Mark]:
        z = query.place(scene)
        if z is None or not np.isfinite(image := self(z[None])[0]).all():
            return []
        return query.image(image, prediction)


def keeps_axes(lift: FeatureMap, dimension: int) -> bool:
    """Whether a panel's first axes are the points' own, and the other features are heights."""
    names = tuple(notation.features(lift))
    return dimension < len(names) <= 3 and names[:dimension] in (("x",), ("x_1", "x_2"))


def domain_of(scene: Scene[Settings]) -> Array:
    """(2, d): the corners of a part of the plane or the line that holds the points."""
    window = Window.around(drawing.places(scene.points), 0.05, equal=not scene.stretch)
    return window.corners[[0, 2], : scene.dimension]


def worth_showing(images: Array, sheet: Array, is_curve: bool) -> Array:
    """The (n, k) images of the points, and as much of the sheet's as leaves them large enough.

    A curve is shown whole if it can be, with the turns that lie between the points.
    """
    sheet = sheet[np.isfinite(sheet).all(axis=1)]
    if len(images) == 0 or len(sheet) == 0:
        return np.vstack([images, sheet]) if len(images) + len(sheet) else np.eye(sheet.shape[1])
    sides = np.ptp(images, axis=0)
    longest = sides.max() or max(1.0, np.abs(images).max())
    room = np.where(sides > 0, sides, longest) / 4
    if is_curve:
        room[np.ptp(sheet, axis=0) <= 3 * longest] = np.inf
    return np.vstack([images, np.clip(sheet, images.min(axis=0) - room, images.max(axis=0) + room)])


def has_equal_scales(scene: Scene[Settings], box: Array) -> bool:
    sides = box[1] - box[0]
    return bool(not scene.stretch and sides.max() <= _MOST_UNEQUAL * sides.min())


def hull_role(model: Lifted) -> Role:
    return roles.HULL if model.mu == 1 else replace(roles.REDUCED_HULL, name=roles.HULL.name)


def closest_marks(scene: Scene[Settings], model: Lifted) -> list[Mark]:
    """c, d and a shared point belong to the full lift, and appear when it is reached."""
    if scene.settings.rise < 1:
        return []
    if model.closest and model.classifier:
        return drawing.closest_pair(*model.closest)
    if model.closest:
        return drawing.shared_point(model.closest[0])
    if isinstance(model.result, ClosestPoints):
        return drawing.shared_point(model.result.c + model.lift(model.origin))
    return []


def axis_names(scene: Scene[Settings], lift: FeatureMap) -> list[str]:
    """A feature that is a coordinate has the user's name for that."""
    first, second = drawing.axis_names(
        scene, ("$x$", "") if scene.on_a_line else drawing.CLASS_AXES
    )
    own = {"x": first, "x_1": first, "x_2": second}
    named = enumerate(notation.features(lift))
    return [own.get(feature) or notation.axis_name(lift, index) for index, feature in named]


def title(rise: float, equal: bool) -> str:
    if rise == 0:
        return "Lying flat"
    if rise < 1:
        return phrase("Rising: #% of the way", f"{100 * min(rise, 0.99):.0f}")
    return "Feature space" if equal else "Feature space (axes stretched)"
