"""The picture of one step of one algorithm."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Points
from figures.roles import BOUNDARY
from figures.text import number
from figures.view import Panel, View
from geometry.kernels import Linear
from geometry.window import Window
from pages.algorithms import charts, hull_walk
from pages.algorithms.race import NAMES, Race, start, step_limit
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.iterative.runs import Run
from solvers.kernel_svm import KernelClassifier
from teaching import drawing
from teaching.decision import decision_marks
from teaching.optional import optional_panel

# Until `refine` has run the other algorithms, the chart shows their first steps, if that is cheap.
_PREVIEW_STEPS, _PREVIEW_UP_TO = 10, 200
# While the problem itself is being changed, the chosen one runs only this far past the shown step.
_LOOK_AHEAD = 40


def view(scene: Scene, quick: bool) -> View:
    race = start(scene)
    if isinstance(race, str):
        return drawing.unsolved(race, [drawing.plane(scene)])
    return _picture(race, quick)


def refine(scene: Scene) -> Iterator[View]:
    race = start(scene)
    if isinstance(race, str):
        return
    for name in NAMES:
        if race.known(name) is None:
            race.run(name)
            if len(scene.points) > _PREVIEW_UP_TO and name != list(NAMES)[-1]:
                yield _picture(race, False)
    yield replace(_picture(race, False), progress=None)


def _picture(race: Race, quick: bool) -> View:
    scene, chosen = race.scene, race.scene.settings["algorithm"]
    horizon = scene.settings["step"] + _LOOK_AHEAD
    hurried = quick and race.known(chosen) is None and horizon < step_limit(scene)
    run = race.first_steps(chosen, horizon) if hurried else race.run(chosen)
    step = min(scene.settings["step"], run.steps)
    iterate, distance = run.iterates[step], float(run.distances[step])
    now = race.classifier(iterate.g)
    finished = {name: known for name in NAMES if (known := race.known(name))} | {chosen: run}
    curves = {
        name: finished.get(name) or race.first_steps(name, _PREVIEW_STEPS)
        for name in NAMES
        if name in finished or len(scene.points) <= _PREVIEW_UP_TO
    }
    window = scene.window()
    marks = _boundaries(window, race.best, now, quick, margins=chosen != "nearest")
    if iterate.working is not None:
        marks.append(Points(charts.WORKING, scene.points[iterate.working]))
    if chosen == "smo" and iterate.working is not None:
        pair = zip(scene.points[iterate.working], ("$i$", "$j$"), strict=True)
        marks += [Label(charts.WORKING, place, name) for place, name in pair]
    if chosen == "nearest" and isinstance(now.kernel, Linear):
        marks += hull_walk.walk_marks(scene.points, race, run, step)
    title = f"{NAMES[chosen][0].upper()}{NAMES[chosen][1:]}, step {step}"
    own = [("cap $μ$", number(race.mu))] if chosen == "nearest" else []
    return View(
        race.best.status,
        [
            drawing.plane(scene, marks, title=title, window=window, weight=1.15),
            _detail(race, run, step),
            charts.distance_chart(curves, chosen, step, step_limit(scene)),
        ],
        message=_message(race, run, step),
        readouts=[
            ("steps to the optimum", str(run.steps) if run.arrived else f"over {run.steps}"),
            ("this step's dual $D$", number(iterate.value, 6)),
            ("short of the optimum by", number(distance, 2)),
            *own,
        ],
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
        scales={
            "step": Scale(0, step_limit(scene) if hurried and not run.arrived else run.steps or 1)
        },
        progress=None if len(finished) == len(NAMES) else len(finished) / len(NAMES),
    )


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
def _detail(race: Race, run: Run, step: int) -> Panel:
    chosen = race.scene.settings["algorithm"]
    if chosen == "smo":
        return charts.pair_box(race, run, step)
    if chosen == "nearest" and not isinstance(race.best.kernel, Linear):
        return hull_walk.shadow_panel(race, run, step)
    return charts.alpha_chart(race, run, step)


def _message(race: Race, run: Run, step: int) -> str:
    chosen, iterate = race.scene.settings["algorithm"], run.iterates[step]
    if race.best.flat:
        return (
            "The optimum here has $w = 0$: no boundary does better than a constant. "
            "The algorithms still climb to it, but there is no line for them to find."
        )
    if step == run.steps and run.arrived:
        return f"After step {step} the dual value is cvxpy's to eight digits, and the run ends."
    if step == run.steps:
        remedy = "Allow more steps, or lower" if step == race.scene.settings["limit"] else "Lower"
        return f"The run was cut off at step {step}, short of the optimum. {remedy} $C$."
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
            f"The {len(iterate.working)} ringed points violated optimality most. "
            "Their $α$ were solved for exactly, while all the others were held."
        )
    if chosen == "nearest":
        end = "c" if race.scene.labels[iterate.working[0]] > 0 else "d"
        return (
            f"${end}$ went {number(100 * iterate.taken, 2)}% of the way to its hull's extreme "
            "point towards the other class. The ringed points make up that extreme point."
        )
    same_class = np.ptp(race.scene.labels[iterate.working]) == 0
    move = (
        "The pair is of one class, so one $α$ gains what the other loses. "
        if same_class
        else "The pair is of two classes, so both $α$ change by the same amount. "
    )
    if iterate.wanted > iterate.taken:
        return move + "The best point of that line is outside the box: the step is clipped."
    return move + "The best point of that line is in the box, and the step goes straight to it."
