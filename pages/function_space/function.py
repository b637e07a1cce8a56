"""The function that a scene describes: f from its weights, and perhaps an orthogonal part h."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.arrays import Array
from geometry.bumps import Bumps, Orthogonal
from geometry.gram import Gram
from geometry.window import Window
from pages.function_space.settings import Settings
from scenes.scene import Scene

# Where a kernel without a guarantee is tried, and where an orthogonal part is sought.
_TRIAL_PLACES = 60


@dataclass(frozen=True, eq=False)
class Function:
    scene: Scene[Settings]
    bumps: Bumps
    g: Array
    """The weight of each point's bump."""

    @cached_property
    def fitted(self) -> Array:
        return self.bumps.gram.matrix @ self.g

    @cached_property
    def norm(self) -> float:
        return float(np.sqrt(np.maximum(0, self.g @ self.fitted)))

    @cached_property
    def trial_places(self) -> Array:
        """Across the points' range, and x and z."""
        across = np.linspace(*extent(self.scene), _TRIAL_PLACES)
        return np.append(across, [probe(self.scene), source(self.scene)])

    @cached_property
    def room_outside(self) -> Array:
        """`Bumps.outside_span` at the trial places, and 0 where k has no value."""
        return np.nan_to_num(self.bumps.outside_span(self.trial_places[:, None]))

    @cached_property
    def better_source(self) -> float | None:
        """A z that does give an orthogonal part, as short as it can be written."""
        roomiest = self.trial_places[np.argmax(self.room_outside)]
        for digits in (2, 4, 8):
            z = float(f"{roomiest:.{digits}g}")
            if self.bumps.orthogonal(np.array([z])):
                return z
        return None

    @cached_property
    def repaired(self) -> bool:
        """Whether k is no kernel here, so that the space is only the span of repaired bumps."""
        gram = self.bumps.gram
        return not gram.kernel.always_psd and bool(gram.repaired or self.room_outside.min() < -1e-4)

    @cached_property
    def orthogonal(self) -> Orthogonal | None:
        if not self.scene.settings.orthogonal or self.repaired:
            return None
        return self.bumps.orthogonal(np.array([source(self.scene)]))

    @property
    def amount(self) -> float:
        return self.scene.settings.amount if self.orthogonal else 0.0

    @cached_property
    def whole_norm(self) -> float:
        """‖f + h‖ from the Gram matrix of the points and z, with no appeal to Pythagoras."""
        h, gram = self.orthogonal, self.bumps.gram
        if h is None:
            return self.norm
        weights = self.g + self.amount * h.weights
        weight_at_z = self.amount * h.own
        at_points = gram.matrix @ weights + weight_at_z * self._bump(h.z, gram.points)
        return float(np.sqrt(max(0.0, weights @ at_points + weight_at_z * self.whole(h.z)[0])))

    def f(self, places: Array) -> Array:
        return self.bumps.gram.score(places[:, None], self.g)

    def h(self, places: Array) -> Array:
        h = self.orthogonal
        if h is None:
            return np.zeros(len(places))
        in_span = self.bumps.gram.score(places[:, None], h.weights)
        return self.amount * (h.own * self._bump(h.z, places[:, None]) + in_span)

    def whole(self, places: Array) -> Array:
        return self.f(places) + self.h(places)

    def bump_norm(self, places: Array) -> Array:
        """‖k(x, ·)‖ = √k(x, x)."""
        if self.repaired:
            return np.sqrt(self.bumps.in_span(places[:, None]))
        return np.sqrt(self.bumps.gram.kernel.diagonal(places[:, None]).clip(0))

    def _bump(self, centre: Array, places: Array) -> Array:
        return self.bumps.gram.kernel(centre[None], places)[0]


def extent(scene: Scene[Settings]) -> tuple[float, float]:
    """The points' range of x, with some room on both sides."""
    window = Window.around(scene.points * [1, 0], padding=0.15)
    return window.left, window.right


def probe(scene: Scene[Settings]) -> float:
    """The x at which f is evaluated: the "?", or until that is placed a grip of its own."""
    if scene.settings.query is not None:
        return float(scene.settings.query)
    if scene.settings.x is not None:
        return float(scene.settings.x[0])
    left, right = extent(scene)
    return float(0.28 * left + 0.72 * right)


def source(scene: Scene[Settings]) -> float:
    """The z whose bump gives h. Unless it was moved, the middle of the widest gap."""
    if scene.settings.z is not None:
        return float(scene.settings.z[0])
    stops = np.unique(np.append(scene.points[:, 0], extent(scene)))
    widest = int(np.argmax(np.diff(stops)))
    return float(stops[widest : widest + 2].mean())


def pulled_weights(scene: Scene[Settings], gram: Gram) -> Array:
    """From each bump's height at its own point. Where none is given, a rough share of its t."""
    # A bump that is 0 at its own point gets the weight 0.
    peaks = np.where(gram.matrix.diagonal() > 0, gram.matrix.diagonal(), np.inf)
    heights = 0.7 * scene.points[:, 1] / np.maximum(np.abs(gram.matrix) @ (1 / peaks), 1)
    pulled_heights = scene.settings.heights or []
    for index, height in enumerate(pulled_heights[: len(peaks)]):
        if height is not None:
            heights[index] = height
    return heights / peaks + 0.0  # Adding 0 turns −0 into 0.
