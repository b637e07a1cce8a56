"""The picture of one step of one algorithm."""

import numpy as np

from figures.marks import Label, Mark, Path, Points
from figures.roles import BOUNDARY
from figures.text import number
from figures.view import Panel, View
from geometry.kernels import Linear
from geometry.window import Window
from pages.algorithms import charts, hull_walk
from pages.algorithms.model import Course, Solution
from pages.algorithms.race import NAMES
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.algorithms.runs import ARRIVED
from solvers.core import Status
from solvers.kernel_svm import KernelClassifier
from teaching import query
from teaching.marks import drawing
from teaching.marks.decision import decision_marks
from teaching.optional import optional_panel

SUMMARY = (
    "One step of an algorithm that solves the support vector machine, and how fast four such "
    "algorithms approach the optimum."
)
STEPS_NEEDED, SHORT_BY = "steps to the optimum", "short of the optimum by"


def draw(scene: Scene, solution: Solution | Status) -> View:
    if isinstance(solution, str):
        return drawing.unsolved(solution, [drawing.plane(scene)])
    chosen, race, step, iterate = (
        scene.settings["algorithm"],
        solution.race,
        solution.step,
        solution.now,
    )
    course, now = solution.courses[chosen], race.classifier(iterate.g)
    distance = float(course.distances[step])
    finished = {n: c for n in NAMES if (c := solution.courses.get(n)) and c.whole}
    window = scene.window()
    marks = _boundaries(window, race.best, now, scene.quick, margins=chosen != "nearest")
    if iterate.working is not None:
        marks.append(Points(charts.WORKING, scene.points[iterate.working]))
    if chosen == "smo" and iterate.working is not None:
        pair = zip(scene.points[iterate.working], ("$i$", "$j$"), strict=True)
        marks += [Label(charts.WORKING, place, name) for place, name in pair]
    if chosen == "nearest" and isinstance(now.kernel, Linear):
        marks += hull_walk.walk_marks(solution)
    name = NAMES[chosen][0].upper() + NAMES[chosen][1:]
    title = joined([name, _step_name(scene.settings["step"], step, course.arrived)])
    own = [("cap $μ$", number(race.mu))] if chosen == "nearest" else []
    if step < scene.settings["step"]:
        own.append(("last step", str(step)))
    short = f"{number(100 * distance, 2)}%"
    return View(
        race.best.status,
        [
            drawing.plane(scene, marks, title=title, window=window, weight=1.15),
            _detail(solution, course),
            charts.distance_chart(solution.courses, chosen, step, course.entry.limit),
        ],
        message=_message(scene, solution, course),
        summary=SUMMARY,
        readouts=[
            (
                STEPS_NEEDED,
                str(course.steps) if course.arrived else phrase("over #", course.steps),
            ),
            ("this step's dual $D$", number(iterate.value, 6)),
            (SHORT_BY, short if distance > ARRIVED else phrase("under #%", number(100 * ARRIVED))),
            *own,
        ],
        prediction=None if now.flat else query.by_value(scene, now.score),
        values={
            "step": step,
            "alpha": now.alpha,
            "decision": now.decision,
            "dual_value": float(iterate.value),
            "optimum": race.optimum,
            "distance": distance,
            "mu": race.mu,
            "clipped": bool(iterate.wanted > iterate.taken),
            "steps_to_optimum": {n: r.steps if r.arrived else None for n, r in finished.items()},
        },
        certificate=race.best.certificate,
        table={
            "$α$": now.alpha,
            "optimal $α$": race.best.alpha,
            "$y f(x)$": scene.labels * now.decision,
        },
        scales={"step": Scale(0, (course.steps or 1) if course.whole else course.entry.limit)},
        progress=_progress(solution),
    )


def _progress(solution: Solution) -> float | None:
    parts = [float(name in solution.courses and solution.courses[name].whole) for name in NAMES]
    if solution.advice is not None:
        parts.append(solution.advice.progress)
    return None if min(parts) == 1 else sum(parts) / len(parts)


def _boundaries(
    window: Window, best: KernelClassifier, now: KernelClassifier, quick: bool, margins: bool
) -> list[Mark]:
    def drawn(f: KernelClassifier, margins: bool) -> list[Mark]:
        if f.flat:
            return []
        if not isinstance(f.kernel, Linear):
            support = f.points[f.alpha > 0]
            return decision_marks(
                window, f.score, quick, support=support, margins=margins, labelled=False
            )
        origin = f.points.mean(axis=0)
        w = f.coefficients @ (f.points - origin)
        return (drawing.band if margins else drawing.line)(window, w, float(f.level - w @ origin))

    goal = [m for m in drawn(best, False) if isinstance(m, Path) and m.role == BOUNDARY]
    return [*drawn(now, margins), *(Path(charts.OPTIMUM, mark.at) for mark in goal)]


@optional_panel("this step", "detail")
def _detail(solution: Solution, course: Course) -> Panel:
    chosen = course.entry.algorithm
    if chosen == "smo":
        return charts.pair_box(solution)
    if chosen == "nearest" and not isinstance(solution.race.best.kernel, Linear):
        return hull_walk.shadow_panel(solution)
    return charts.alpha_chart(solution, course)


def _step_name(asked: int, reached: int, arrived: bool) -> str:
    if reached == asked:
        return phrase("step #", asked)
    return phrase("step # (ended at #)" if arrived else "step # (cut off at #)", asked, reached)


def _message(scene: Scene, solution: Solution, course: Course) -> str:
    chosen, race, step, iterate = course.entry.algorithm, solution.race, solution.step, solution.now
    if race.best.flat:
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
    if step == 0:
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
    same_class = np.ptp(scene.labels[iterate.working]) == 0
    move = (
        "The pair is of one class, so one $α$ gains what the other loses. "
        if same_class
        else "The pair is of two classes, so both $α$ change by the same amount. "
    )
    if iterate.wanted > iterate.taken:
        return move + "The best point of that line is outside the box: the step is clipped."
    return move + "The best point of that line is in the box, and the step goes straight to it."
