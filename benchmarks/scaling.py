"""Scene to view, by the number of points."""

import time
from dataclasses import replace
from statistics import median

from teaching.answer import answer
from teaching.lesson import Lesson


def scene_to_view(lesson: Lesson, size: int) -> float:
    """Each scene has new points, so that nothing remembered can help."""
    assert lesson.opening is not None
    times = []
    for seed in range(7):
        scene = lesson.scene(replace(lesson.opening, size=size, seed=seed))
        start = time.perf_counter()
        view = answer(lesson, scene)
        times.append(time.perf_counter() - start)
        assert view.status != "failed"
    return median(times)
