"""What is said around the picture of one step."""

import numpy as np

from figures.text import number
from pages.algorithms.model import Course, Solution
from pages.algorithms.settings import Settings
from scenes.scene import Scene

SUMMARY = (
    "One step of an algorithm that solves the support vector machine, and how fast four such "
    "algorithms approach the optimum."
)


def message(scene: Scene[Settings], solution: Solution, course: Course) -> str:
    step = solution.step
    if solution.race.best.flat:
        return (
            "The optimum here has $w = 0$: no boundary does better than a constant. "
            "So there is none for the algorithms to find."
        )
    if step == course.steps and course.arrived:
        when = f"After step {step}" if step else "Already at the start"
        return f"{when} the dual value is the optimum to eight digits, and the run ends."
    if solution.advice is not None:
        cut_off = f"The run was cut off at step {step}, short of the optimum."
        return f"{cut_off} {solution.advice.text}".strip()
    return _about_the_step(scene, solution)


def _about_the_step(scene: Scene[Settings], solution: Solution) -> str:
    chosen, iterate = scene.settings.algorithm, solution.now
    if solution.step == 0:
        if chosen == "nearest":
            return "$c$ and $d$ start at the centroids, which lie in every reduced hull."
        return "Every $α$ starts at 0, so $w = 0$ and there is no boundary yet. Take a step."
    if chosen == "gradient":
        return (
            "Every $α$ took a small step uphill. The nearest feasible point was then taken: "
            "each $α$ between 0 and $C$, and the two classes' sums equal."
        )
    assert iterate.working is not None
    if chosen == "decomposition":
        return (
            f"The {len(iterate.working)} ringed points are the working set. "
            "Their $α$ were solved for exactly, and no other $α$ changed."
        )
    if chosen == "nearest":
        end = "c" if scene.labels[iterate.working[0]] > 0 else "d"
        ringed = "point is" if len(iterate.working) == 1 else "points make up"
        return (
            f"${end}$ went {number(100 * iterate.taken, 2)}% of the way to its hull's extreme "
            f"point towards the other class. The ringed {ringed} that extreme point."
        )
    if np.ptp(scene.labels[iterate.working]) == 0:
        move = "The pair is of one class, so one $α$ gains what the other loses. "
    else:
        move = "The pair is of two classes, so both $α$ change by the same amount. "
    if iterate.wanted > iterate.taken:
        return move + "The best point of that line is outside the box: the step is clipped."
    return move + "The best point of that line is in the box, and the step goes straight to it."
