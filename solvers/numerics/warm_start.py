"""An earlier answer, from which a nearby problem can start. It can change only the time taken."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, earlier_rows


class WarmStart(NamedTuple):
    points: Array
    alpha: Array
    """Or a tube's signed β."""
    C: Array | float | None

    def guess(self, points: Array, C: Array | float | None) -> Array | None:
        """α for these points, unless they are other points altogether."""
        rows = earlier_rows(self.points, points)
        if rows is None:
            return None
        alpha = np.where(rows >= 0, self.alpha[rows], 0.0)
        if C is None or self.C is None:
            return alpha
        # What was at the cap stays at the cap.
        return np.where((np.abs(self.alpha) == self.C)[rows], np.sign(alpha) * C, alpha)
