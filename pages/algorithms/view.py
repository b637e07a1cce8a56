"""The picture of one step of one algorithm."""

from figures.marks import Label, Mark, Path, Points
from figures.roles import BOUNDARY
from figures.text import number
from figures.view import Panel, View
from geometry.kernels import Linear
from geometry.window import Window
from pages.algorithms import charts, hull_walk, messages
from pages.algorithms.model import Course, Solution
from pages.algorithms.settings import NAMES, Settings
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.algorithms.runs import ARRIVED
from solvers.classifier import KernelClassifier
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing
from teaching.marks.decision import decision_marks
from teaching.optional import optional_panel

STEPS_NEEDED = "steps to the optimum"
SHORT_BY = "short of the optimum by"


def draw(scene: Scene[Settings], solution: Solution | Unsolved) -> View:
    if isinstance(solution, Unsolved):
        return drawing.unsolved(solution.status, [drawing.plane(scene)])
    chosen = scene.settings.algorithm
    race, step, iterate = solution.race, solution.step, solution.now
    course = solution.courses[chosen]
    now = race.classifier(iterate.g)
    finished = {name: solution.courses[name] for name in NAMES if solution.has_whole(name)}
    return View(
        race.best.status,
        [
            _plane(scene, solution, course, now),
            _detail(solution, course),
            charts.distance_chart(solution.courses, chosen, step, course.entry.limit),
        ],
        message=messages.message(scene, solution, course),
        summary=messages.SUMMARY,
        readouts=_readouts(scene, solution, course),
        predictor=None if now.flat else query.predictor(scene, now.f),
        prediction=None if now.flat else query.by_value(scene, now.f),
        values={
            "step": step,
            "alpha": now.alpha,
            "decision": now.decision,
            "dual_value": float(iterate.value),
            "optimum": race.optimum,
            "distance": float(course.distances[step]),
            "mu": race.mu,
            "clipped": bool(iterate.wanted > iterate.taken),
            "steps_to_optimum": {
                name: run.steps if run.arrived else None for name, run in finished.items()
            },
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


def _plane(
    scene: Scene[Settings], solution: Solution, course: Course, now: KernelClassifier
) -> Panel:
    chosen, working = scene.settings.algorithm, solution.now.working
    window = scene.window()
    marks = _boundary_marks(window, now, scene.quick, margins=chosen != "nearest")
    for mark in _boundary_marks(window, solution.race.best, scene.quick, margins=False):
        if isinstance(mark, Path) and mark.role == BOUNDARY:
            marks.append(Path(charts.OPTIMUM, mark.at))
    if working is not None:
        marks.append(Points(charts.WORKING, scene.points[working]))
    if chosen == "smo" and working is not None:
        pair = zip(scene.points[working], ("$i$", "$j$"), strict=True)
        marks += [Label(charts.WORKING, place, name) for place, name in pair]
    if chosen == "nearest" and isinstance(now.f.kernel, Linear):
        marks += hull_walk.walk_marks(solution)
    name = NAMES[chosen][0].upper() + NAMES[chosen][1:]
    title = joined([name, _step_name(scene.settings.step, solution.step, course.arrived)])
    return drawing.plane(scene, marks, title=title, window=window, weight=1.15)


def _readouts(scene: Scene[Settings], solution: Solution, course: Course) -> list[tuple[str, str]]:
    distance = float(course.distances[solution.step])
    if distance > ARRIVED:
        short_by = f"{number(100 * distance, 2)}%"
    else:
        short_by = phrase("under #%", number(100 * ARRIVED))
    readouts = [
        (STEPS_NEEDED, str(course.steps) if course.arrived else phrase("over #", course.steps)),
        ("this step's dual $D$", number(solution.now.value, 6)),
        (SHORT_BY, short_by),
    ]
    if scene.settings.algorithm == "nearest":
        readouts.append(("cap $μ$", number(solution.race.mu)))
    if solution.step < scene.settings.step:
        readouts.append(("last step", str(solution.step)))
    return readouts


def _progress(solution: Solution) -> float | None:
    parts = [float(solution.has_whole(name)) for name in NAMES]
    if solution.advice is not None:
        parts.append(solution.advice.progress)
    return None if min(parts) == 1 else sum(parts) / len(parts)


def _boundary_marks(
    window: Window, classifier: KernelClassifier, quick: bool, margins: bool
) -> list[Mark]:
    if classifier.flat:
        return []
    f = classifier.f
    if not isinstance(f.kernel, Linear):
        support = f.points[classifier.alpha > 0]
        return decision_marks(window, f, quick, support=support, margins=margins, labelled=False)
    origin = f.points.mean(axis=0)
    w = f.coefficients @ (f.points - origin)
    b = float(f.level - w @ origin)
    return drawing.band(window, w, b) if margins else drawing.line(window, w, b)


@optional_panel("this step", "detail")
def _detail(solution: Solution, course: Course) -> Panel:
    chosen = course.entry.algorithm
    if chosen == "smo":
        return charts.pair_box(solution)
    if chosen == "nearest" and not isinstance(solution.race.best.f.kernel, Linear):
        return hull_walk.shadow_panel(solution)
    return charts.alpha_chart(solution, course)


def _step_name(asked: int, reached: int, arrived: bool) -> str:
    if reached == asked:
        return phrase("step #", asked)
    return phrase("step # (ended at #)" if arrived else "step # (cut off at #)", asked, reached)
