"""Maps φ from the plane into three dimensions, and the kernels φ(x)·φ(z) that they induce."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from geometry.arrays import Array

MapName: TypeAlias = Literal["paraboloid", "product", "quadratic", "bump"]
MAP_NAMES: tuple[MapName, ...] = ("paraboloid", "product", "quadratic", "bump")


@dataclass(frozen=True)
class Lift:
    """One of the four maps. Only the bump has a γ and a centre.

    paraboloid (x₁, x₂, x₁² + x₂²)      product (x₁, x₂, x₁x₂)
    quadratic  (x₁², √2x₁x₂, x₂²)       bump    (x₁, x₂, exp(−γ‖x − centre‖²))
    """

    name: MapName
    gamma: float = 1.0
    centre: tuple[float, float] = (0.0, 0.0)

    def __call__(self, points: Array) -> Array:
        """φ of (..., 2) points, as (..., 3)."""
        x1, x2 = points[..., 0], points[..., 1]
        match self.name:
            case "paraboloid":
                features = x1, x2, x1**2 + x2**2
            case "product":
                features = x1, x2, x1 * x2
            case "quadratic":
                features = x1**2, np.sqrt(2) * x1 * x2, x2**2
            case "bump":
                features = x1, x2, np.exp(-self.gamma * np.sum((points - self.centre) ** 2, -1))
        return np.stack(features, axis=-1)

    def offsets(self, points: Array, origin: Array) -> Array:
        """φ(x) − φ(origin), without the cancellation that squares of far-off points suffer."""
        u1, u2 = np.moveaxis(points - origin, -1, 0)
        square1, square2 = u1 * (u1 + 2 * origin[0]), u2 * (u2 + 2 * origin[1])
        product = u1 * u2 + u1 * origin[1] + u2 * origin[0]
        match self.name:
            case "paraboloid":
                return np.stack([u1, u2, square1 + square2], axis=-1)
            case "product":
                return np.stack([u1, u2, product], axis=-1)
            case "quadratic":
                return np.stack([square1, np.sqrt(2) * product, square2], axis=-1)
            case "bump":
                return self(points) - self(origin)

    def kernel(self, x: Array, z: Array) -> Array:
        """The (n, m) values of k(x, z) = φ(x)·φ(z), from its closed form."""
        dot = x @ z.T
        if self.name == "quadratic":
            return dot**2
        return np.asarray(dot + np.outer(self(x)[:, 2], self(z)[:, 2]))
