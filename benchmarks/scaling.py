"""Scene to view, by the number of points."""

import time
from dataclasses import replace
from statistics import median

from scenes.scene import Scene
from teaching.answer import answer
from teaching.lesson import Lesson

# Thousands of noisy points fit neither the opening tube nor a hard margin after the lift.
ROOMY = {"svr": {"epsilon": 3}, "lift": {"C": 1}}


def large_scene(lesson: Lesson, size: int, seed: int = 0) -> Scene:
    preset = next(preset for preset in lesson.offered_presets() if preset.adjustable)
    return lesson.scene(replace(preset, size=size, seed=seed), **ROOMY.get(lesson.name, {}))


def scene_to_view(lesson: Lesson, size: int) -> float:
    """Each scene has new points, so that nothing remembered can help."""
    times = []
    for seed in range(7):
        scene = large_scene(lesson, size, seed)
        start = time.perf_counter()
        view = answer(lesson, scene)
        times.append(time.perf_counter() - start)
        assert view.status == "solved"
    return median(times)
