"""Scene to view, by the number of points."""

import time
from statistics import median

from harness.scenes import large_scene
from teaching.answer import final_answer
from teaching.lesson import Lesson


def scene_to_view(lesson: Lesson, size: int) -> float:
    """With its slow work. Each scene has new points, so that nothing remembered can help."""
    times = []
    for seed in range(7):
        scene = large_scene(lesson, size, seed)
        start = time.perf_counter()
        view = final_answer(lesson, scene)
        times.append(time.perf_counter() - start)
        assert view.status == "solved"
    return median(times)
