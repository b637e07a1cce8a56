"""What a view prints and says where its multipliers or its b are not the only optimal ones."""

from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number
from figures.view import View
from scenes.phrases import joined, phrase
from solvers.exact.proofs import MOST_POINTS
from solvers.problems import MarginProblem, Optimisation, TubeProblem
from solvers.results import OtherOptima
from teaching.words.lists import and_list

_MOST_NAMED = 6


def with_other_optima(view: View) -> View:
    found = view.optimisation
    if found is None or found.multipliers is None or view.status not in ("solved", "flat"):
        return view
    return _with_bias_range(_with_multiplier_ranges(view, found), found.others)


def _with_multiplier_ranges(view: View, found: Optimisation) -> View:
    """Under the name that the lesson prints its multipliers by. Some lessons withhold them."""
    problem, signed = found.problem, found.others.ranges
    name = {MarginProblem: "alpha", TubeProblem: "beta"}.get(type(problem), "weights")
    shown = view.values.get(name, found.multipliers if name == "weights" else None)
    if shown is None or not found.others.ranges_known:
        return view
    ranges = np.column_stack([shown, shown])
    if signed is not None:
        ranges = signed if name == "beta" else np.sort(np.abs(signed), axis=1)
    if name in view.values and len(problem.points) <= MOST_POINTS:
        view = replace(view, values={**view.values, f"{name}_range": ranges})
    if signed is None or view.status != "solved" or not view.prominent:
        return view

    if name == "weights":
        remark = "Other weights give the same distance, so this is one optimum of many."
        return replace(view, message=f"{view.message} {remark}")
    symbol = "$α$" if name == "alpha" else "$β$"
    free = np.flatnonzero(ranges[:, 0] < ranges[:, 1]).tolist()
    remark = f"These {symbol} are one optimum of many: {_named(free)} can share them in other ways."
    caption = phrase("Other * give the same solution.", symbol)
    return replace(
        view,
        message=f"{view.message} {remark}",
        summary=view.summary and joined([view.summary, caption], " "),
        table={**view.table, f"optimal {symbol}": [_between(*ends) for ends in ranges.tolist()]},
    )


def _with_bias_range(view: View, others: OtherOptima) -> View:
    name = "intercept" if "intercept" in view.values else "b"
    b = view.values.get(name)
    has_multipliers = view.values.keys() & {"alpha", "beta"}
    if b is None or not has_multipliers:
        return view
    ends = b + np.array(others.bias_moves or (0.0, 0.0))
    ends[np.abs(ends) <= 1e-9 * np.abs(ends).max()] = 0
    values: dict[str, Any] = {**view.values, f"{name}_range": ends}
    if others.bias_moves is None or view.status != "solved":
        return replace(view, values=values)
    return replace(
        view,
        values=values,
        message=f"{view.message} Other $b$ are just as good, and the middle one is drawn.",
        readouts=[*view.readouts, ("optimal $b$", _between(*ends))],
    )


def _between(low: float, high: float) -> str:
    return number(low) if low == high else phrase("# to #", number(low), number(high))


def _named(rows: list[int]) -> str:
    if len(rows) > _MOST_NAMED:
        return f"{len(rows)} points"
    return f"points {and_list(str(row + 1) for row in rows)}"
