"""Scene to view, by the number of points."""

import time
from statistics import median

from pages import all_lessons
from scenes.scene import Scene
from teaching.answer import answer, final_answer, refinements
from teaching.lesson import Lesson
from teaching.session import Session
from tools.harness.scenes import large_scene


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


def whole_work(scene: Scene, most: float = 30) -> float:
    """Seconds to the last view. Past `most`, they are reckoned from the progress so far."""
    lesson, session, start = all_lessons()[scene.lesson], Session(), time.perf_counter()
    answer(lesson, scene, session=session)
    for view in refinements(lesson, scene, session):
        if view.progress and (seconds := time.perf_counter() - start) > most:
            return seconds / view.progress
    return time.perf_counter() - start
