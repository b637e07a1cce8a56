"""From a problem and its multipliers in floats, to its exact answer."""

import numpy as np
from sympy import Expr, S

from geometry.arrays import Array
from geometry.exact_arithmetic import exact_number
from geometry.shift import DOWN, UP
from solvers.exact.answers import ExactAnswer, ExactHulls, ExactMargin, ExactShift, ExactTube
from solvers.exact.dual import Constraint, Dual
from solvers.exact.gram import ExactGram, NotExact, Vector, dot, exact_points
from solvers.problems import HullProblem, MarginProblem, Problem, ShiftProblem, TubeProblem

MOST_POINTS = 30


def exact_answer(problem: Problem, multipliers: Array) -> ExactAnswer | None:
    """None if there are too many points, if the Gram matrix is not rational, or without a proof."""
    if len(problem.points) > MOST_POINTS:
        return None
    try:
        match problem:
            case MarginProblem():
                return _margin(problem, multipliers)
            case TubeProblem():
                return _tube(problem, multipliers)
            case HullProblem():
                points, labels = exact_points(problem.points), problem.labels.tolist()
                return _hulls(points, labels, problem.mu, multipliers)
            case ShiftProblem():
                return _shift(problem, multipliers)
            case _:
                return None
    except NotExact:
        return None


def _penalty(C: float | None) -> Expr:
    return S.Infinity if C is None else exact_number(C)


def _margin(problem: MarginProblem, alpha: Array) -> ExactMargin:
    if problem.from_nu:
        raise NotExact
    gram = ExactGram(exact_points(problem.points), problem.kernel, problem.features)
    labels, training = problem.labels.tolist(), problem.training
    C = {-1: _penalty(problem.C), 1: _penalty(problem.C) * exact_number(problem.positive_weight)}
    constraints = [
        Constraint(row, y, S.One, cap=C[y])
        if problem.slack == "linear"
        else Constraint(row, y, S.One, ridge=1 / (2 * C[y]))
        for row, y in enumerate(labels)
        if training[row]
    ]
    found = Dual(gram, constraints, () if problem.through_origin else (0,)).proved(alpha[training])
    ridge = dot([each.ridge for each in constraints], [value**2 for value in found.alpha])
    return ExactMargin(
        gram,
        found.g,
        found.scores,
        found.bias_ranges[0],
        labels,
        [C[y] if used else S.Zero for y, used in zip(labels, training, strict=True)],
        objective=sum(found.alpha) - (found.squared_norm + ridge) / 2,
        unit_normal=problem.unit_normal,
    )


def _tube(problem: TubeProblem, beta: Array) -> ExactTube:
    gram = ExactGram(exact_points(problem.points[:, :1]), problem.kernel)
    targets = [t for _, t in exact_points(problem.points)]
    epsilon, C = exact_number(problem.epsilon), _penalty(problem.C)
    constraints = [
        Constraint(row, y, y * t - epsilon, C) for y in (1, -1) for row, t in enumerate(targets)
    ]
    found = Dual(gram, constraints).proved(np.maximum(np.concatenate([beta, -beta]), 0))
    function = gram, found.g, found.scores, found.bias_ranges[0]
    return ExactTube(*function, targets, epsilon, C, is_line=problem.kernel is None)


def _hulls(points: list[Vector], labels: list[int], mu: float, weights: Array) -> ExactHulls:
    cap = exact_number(mu)
    constraints = [
        Constraint(row, y, S.Zero, cap, group=int(y < 0)) for row, y in enumerate(labels)
    ]
    found = Dual(ExactGram(points), constraints, sums=(1, -1)).proved(weights)
    if not found.squared_norm:
        raise NotExact
    return ExactHulls(points, labels, cap, found.alpha)


def _shift(problem: ShiftProblem, weights: Array) -> ExactShift:
    points, epsilon = exact_points(problem.points), exact_number(problem.epsilon)
    copies = [(x, t + side * epsilon) for side in (UP, DOWN) for x, t in points]
    labels = [side for side in (UP, DOWN) for _ in points]
    return ExactShift(points, epsilon, _hulls(copies, labels, problem.mu, weights))
