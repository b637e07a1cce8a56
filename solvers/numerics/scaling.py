"""Changes of units that bring data to about unit size, each with its inverse."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, spread
from solvers import tolerances
from solvers.numerics.rounding import snap_to_zero


@dataclass(frozen=True)
class Scaling:
    """x ↦ (x − centre)/scale. One factor serves every axis, so angles are kept."""

    centre: Array
    scale: float

    @classmethod
    def of(cls, points: Array, keep_origin: bool = False) -> "Scaling":
        if keep_origin:
            return cls(np.zeros(points.shape[1]), spread(np.vstack([points, -points])))
        # A plain mean would miss even identical points by its rounding.
        return cls(points[0] + (points - points[0]).mean(axis=0), spread(points))

    @property
    def resolution(self) -> float:
        """The least rescaled distance that counts. Points far from the origin have fewer digits."""
        rounding = tolerances.LAST_DIGIT * np.abs(self.centre).max() / self.scale
        return float(np.clip(rounding, tolerances.TOUCHING, tolerances.TOUCHING_FAR_OFF))

    def apply(self, points: Array) -> Array:
        return (points - self.centre) / self.scale

    def restore(self, points: Array) -> Array:
        return points * self.scale + self.centre

    def restore_plane(self, w: Array, b: float) -> tuple[Array, float]:
        """w and b in the user's units, with the same values of f."""
        normal = w / self.scale
        terms = abs(b) + np.abs(normal) @ np.abs(self.centre)
        return normal, float(snap_to_zero(b - normal @ self.centre, terms))


@dataclass(frozen=True)
class Standardised:
    """Points [x, t] with each axis centred and scaled on its own.

    That would change a classifier. A regression goes over exactly, since its errors are vertical.
    """

    points: Array
    x: Array
    t: Array
    x_unit: float
    t_unit: float

    @classmethod
    def of(cls, points: Array) -> "Standardised":
        # From the first point, so that equal coordinates give exact zeros.
        offsets = points - points[0]
        x, t = (offsets - offsets.mean(axis=0)).T
        x_unit, t_unit = spread(x[:, None]), spread(t[:, None])
        return cls(points, x / x_unit, t / t_unit, x_unit, t_unit)

    @property
    def slope_unit(self) -> float:
        return self.t_unit / self.x_unit

    @property
    def trend(self) -> float:
        """The least-squares slope of t against x."""
        return float(np.mean(self.x * self.t))

    def restore_line(self, a: float, b: float) -> tuple[float, float, Array]:
        """The slope, the intercept and the fitted values of t = ax + b, in the user's units."""
        x_mean, t_mean = self.points.mean(axis=0)
        slope = float(a * self.slope_unit)
        intercept = float(t_mean + b * self.t_unit - slope * x_mean)
        fitted = t_mean + (a * self.x + b) * self.t_unit
        return slope, intercept, snap_to_zero(fitted, np.abs(self.points[:, 1]).max())
