"""From a scene to its view. The board, the exports and the command line all come through here."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number, plain, verbatim
from figures.view import View
from geometry.kernel_base import KernelOverflow
from geometry.sides import without_rounding
from scenes.scene import Scene
from teaching.cache import cached
from teaching.exact_answers import exact_fields, with_exact_answer
from teaching.fractions import with_fractions
from teaching.leave_one_out import further_work, with_leave_one_out
from teaching.lesson import Lesson
from teaching.marks.drawing import blank_panel, plane, unsolved
from teaching.optional import reported, side_panels
from teaching.other_optima import with_other_optima
from teaching.own_answer.feedback import with_own_answer
from teaching.pin import underlaid
from teaching.query import with_query
from teaching.session import Session
from teaching.slow_work import Job, finished
from teaching.typed_texts import why_unsolvable
from teaching.worked.lighting import with_worked_step

_NUMERICAL_FAULTS = (ArithmeticError, np.linalg.LinAlgError)
_READ_THE_MESSAGE = "The message under the picture says what has happened here."


def answer(
    lesson: Lesson, scene: Scene, quick: bool = False, session: Session | None = None
) -> View:
    """The first view of a scene. With a `session`, it follows on from that board's last."""
    session, scene = session or Session(), replace(scene, quick=quick, brief=quick and scene.brief)
    # A pin is most often of what the board has just shown.
    session.pinned = (session.pinned or Session(session.last)) if scene.pinned else None
    view = _checked_view(lesson, scene, session)
    view = with_leave_one_out(scene, view, session)
    view = with_worked_step(scene, view)
    view = with_own_answer(scene, view)
    return _with_pin(lesson, scene, view, session)


def may_be_refined(lesson: Lesson, scene: Scene, view: View) -> bool:
    """Whether `refinements` may have anything to add to a first view."""
    if view.progress is not None:
        return True
    if lesson.solve_further is None or view.solution is None:
        return False
    return lesson.has_slow_work(scene, view.solution)


def refinements(lesson: Lesson, scene: Scene, session: Session | None = None) -> Iterator[View]:
    """The fuller views that follow `answer` in the same session, if there is slow work."""
    session = session or Session()
    if why_unsolvable(lesson, scene):
        return
    try:
        for _ in session.fuller_solutions(lesson, scene):
            yield answer(lesson, scene, session=session)
        for _ in further_work(session):
            yield answer(lesson, scene, session=session)
        if scene.pinned and session.pinned and not why_unsolvable(lesson, scene.pinned):
            for _ in session.pinned.fuller_solutions(lesson, scene.pinned):
                yield answer(lesson, scene, session=session)
    except _NUMERICAL_FAULTS as fault:
        yield _failed(lesson, scene, fault)


def answering(lesson: Lesson, scene: Scene, session: Session | None = None) -> Job[View]:
    """A lesson's slow work as a job, whose result is the fullest view."""
    session = session or Session()
    view = answer(lesson, scene, session=session)
    for view in refinements(lesson, scene, session):
        yield view.progress or 0
    return view


def final_answer(lesson: Lesson, scene: Scene, session: Session | None = None) -> View:
    return finished(answering(lesson, scene, session))


def report(view: View) -> dict[str, Any]:
    """What `kernel-geometry solve` prints."""
    certificate = view.certificate
    gap = certificate and {
        "primal": certificate.primal,
        "dual": certificate.dual,
        "gap": certificate.gap,
    }
    message = {"message": plain(view.message)} if view.status != "solved" else {}
    return {"status": view.status, **message, **view.values, **exact_fields(view), **(gap or {})}


def hint_of(lesson: Lesson, view: View) -> str:
    """A lesson's own hint speaks of a solution."""
    if view.hint:
        return view.hint
    return lesson.hint if view.status in ("solved", "repaired") else _READ_THE_MESSAGE


def certificate_readouts(view: View) -> list[tuple[str, str]]:
    """What the "checked" mark opens to. Without them there is no mark."""
    if view.certificate is None or not view.certificate.passed:
        return []
    primal, dual, gap = view.certificate.primal, view.certificate.dual, view.certificate.gap
    return [
        ("primal", number(primal, 5)),
        ("dual", number(dual, 5)),
        ("duality gap", number(gap, 1)),
    ]


def _with_pin(lesson: Lesson, scene: Scene, view: View, session: Session) -> View:
    if not (scene.pinned and session.pinned and view.planes):
        return view
    pinned = replace(scene.pinned, ranges=view.planes[0].window, stretch=scene.stretch)
    earlier = _checked_view(lesson, pinned, session.pinned, recurring=True)
    if view.progress is None:
        view = replace(view, progress=earlier.progress)
    return underlaid(lesson, scene, view, pinned, earlier)


def _checked_view(lesson: Lesson, scene: Scene, session: Session, recurring: bool = False) -> View:
    if unfit := why_unsolvable(lesson, scene):
        return replace(_without_solution(lesson, scene, unfit), alarming=False)
    draw = cached(lesson.draw) if recurring else lesson.draw
    try:
        with np.errstate(all="ignore"), side_panels(drawn=not scene.brief):
            solution = session.solution(lesson, scene)
            view = draw(scene, solution)
    except _NUMERICAL_FAULTS as fault:
        return _failed(lesson, scene, fault)
    if view.status == "solved" and view.certificate and not view.certificate.passed:
        return _failed(lesson, scene)
    return _completed(lesson, scene, replace(view, solution=solution))


def _completed(lesson: Lesson, scene: Scene, view: View) -> View:
    """With what every lesson's own view gets. Fractions come last, to reach all its numbers."""
    if lesson.data == "classification" and view.values.get("decision") is not None:
        decision = without_rounding(np.asarray(view.values["decision"]))
        view = replace(view, values={**view.values, "decision": decision})
    if lesson.optimisation:
        view = replace(view, optimisation=lesson.optimisation(scene, view.solution))
        view = with_exact_answer(scene, view)
        view = with_other_optima(view)
    view = with_query(scene, reported(view))
    return with_fractions(scene, view)


def _failed(lesson: Lesson, scene: Scene, fault: Exception | None = None) -> View:
    return _without_solution(lesson, scene, str(fault) if isinstance(fault, KernelOverflow) else "")


def _without_solution(lesson: Lesson, scene: Scene, cause: str) -> View:
    regression = lesson.data == "regression"
    if lesson.data == "table":
        bare = blank_panel()
    else:
        bare = plane(scene, regression=regression, angles_matter=not regression)
    return with_query(scene, unsolved("failed", [bare], verbatim(cause)))
