"""What `solvers.checking` and My answer say of a wrong answer, and how they draw it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figures.marks import Mark
from figures.view import View
from solvers.checking.judge import judge
from solvers.checking.records import Claim, Fault, Workings
from solvers.exact.answers import ExactFunction, ExactTube
from teaching.exercises.practice.records import Practice, hulls_of
from teaching.exercises.questions import Proved
from teaching.own_answer.marks import with_answer_drawn
from teaching.own_answer.words import Explanation

# The claim is known to be wrong, so no tolerance may call it optimal.
_TOLERANCE = 1e-9


def explained(practice: Practice, claim: Claim) -> Explanation:
    found = practice.proved.found
    verdict = judge(found, [claim], practice.exact, _TOLERANCE)
    return Explanation(practice.scene, found, verdict, _TOLERANCE, hides_optimum=True)


def drawn(practice: Practice, workings: Workings, faults: Sequence[Fault] = ()) -> list[Mark]:
    """In the colour of the student's own answer, with a ring on each point that is at fault."""
    empty = View("solved", [replace(practice.solved_plane, marks=[])])
    problem = practice.proved.found.problem
    return list(with_answer_drawn(practice.scene, empty, problem, workings, faults).planes[0].marks)


def workings_of(proved: Proved) -> Workings:
    """A solution, in the form in which an answer is drawn."""
    exact, predictor = proved.exact, proved.view.predictor
    if hulls := hulls_of(exact):
        return Workings(kind="distance", objective=None, pair=np.array([hulls.c, hulls.d], float))
    assert isinstance(exact, ExactFunction)
    return Workings(
        kind="primal",
        objective=None,
        f=predictor.f if predictor else None,
        w=np.array(exact.w, float) if exact.w else None,
        b=float(exact.b),
        level=float(exact.epsilon) if isinstance(exact, ExactTube) else 1.0,
    )
