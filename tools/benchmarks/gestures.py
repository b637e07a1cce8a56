"""What a student's hand does to a scene. Each gesture gives the change at a share of its way."""

from collections.abc import Callable

import numpy as np

from tools.benchmarks.scenes import Document

Gesture = Callable[[float], Document]


def moving_a_point(scene: Document, opening: Document, random: np.random.Generator) -> Gesture:
    """To somewhere near its opening place, so that many gestures leave the scene what it was."""
    points, home = scene["points"], np.array(opening["points"])
    index = int(random.integers(len(points)))
    start = np.array(points[index])
    end = home[index] + 0.08 * np.ptp(home, axis=0) * random.normal(size=2)

    def change(share: float) -> Document:
        place = (start + share * (end - start)).tolist()
        return {"points": [*points[:index], place, *points[index + 1 :]]}

    return change


def sliding(
    setting: str, scene: Document, opening: Document, random: np.random.Generator
) -> Gesture:
    """To somewhere between its opening value and a fifth of that. An automatic one counts as 1."""
    settings = scene["settings"]
    start = settings[setting] or 1
    end = (opening["settings"][setting] or 1) * 0.2 ** random.random()
    return lambda share: {"settings": settings | {setting: start * (end / start) ** share}}
