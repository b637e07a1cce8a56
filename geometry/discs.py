"""A round piece of the plane with a polar grid on it: the sheet that a lift bends."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.window import Window


@dataclass(frozen=True)
class Disc:
    """A disc, or an ellipse if its two `radii` differ. Its rays start from the `hub`."""

    centre: Array
    radii: Array
    hub: Array
    detail: float = np.inf
    """Rings crowd around the hub if it has a feature of this size to resolve."""
    sweep: float = 2 * np.pi
    """The angle from the first ray to the last."""

    @classmethod
    def holding(cls, points: Array, window: Window, round_: bool = True) -> "Disc":
        """The disc that fits the window, enlarged in steps until it holds the points too.

        It is centred on the origin if that is near the middle: a bowl then has a level rim.
        """
        radii = 0.44 * (np.full(2, window.size.min()) if round_ else window.size)
        near = np.linalg.norm(window.centre / radii) < 0.25
        centre = np.zeros(2) if near else window.centre
        reach = np.linalg.norm((points - centre) / radii, axis=1).max(initial=1)
        return cls(centre, radii * 1.1 ** np.ceil(np.log(reach) / np.log(1.1)), centre)

    def focused(self, hub: Array, detail: float) -> "Disc":
        """The same disc with its grid around another place, or around the nearest one inside."""
        reach = float(np.linalg.norm((hub - self.centre) / self.radii))
        inside = self.centre + (hub - self.centre) * 0.97 / max(0.97, reach)
        return Disc(self.centre, self.radii, inside, detail)

    def at(self, polar: Array) -> Array:
        """Places from (..., 2) shares: of the sweep, and of the way from the hub to the rim."""
        return self._places(polar[..., 0], polar[..., 1])

    def _places(self, around: Array, outwards: Array) -> Array:
        angle = self.sweep * around
        rim = self.centre + self.radii * np.stack([np.cos(angle), np.sin(angle)], axis=-1)
        crowding = np.arcsinh(np.clip(self.radii.max() / self.detail, 1e-3, 1e3))
        share = np.sinh(crowding * outwards) / np.sinh(crowding)
        return self.hub + share[..., None] * (rim - self.hub)

    def grid(self, rings: int, rays: int) -> Array:
        """(rings + 1, rays + 1, 2) nodes, from the hub outwards."""
        return self._places(np.linspace(0, 1, rays + 1), np.linspace(0, 1, rings + 1)[:, None])
