"""A view's answer in fractions, and the texts that `solve` prints of it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from figures.view import View
from scenes.scene import Scene
from solvers.exact.answers import Fields
from solvers.exact.proofs import MOST_POINTS, exact_answer
from teaching.cache import cached


def with_exact_answer(scene: Scene, view: View) -> View:
    """A gesture does not wait for it. A repaired kernel is no longer the one that was typed."""
    if scene.quick or view.status not in ("solved", "flat") or len(scene.points) > MOST_POINTS:
        return view
    if view.optimisation is None:
        return view
    problem, multipliers, _ = view.optimisation
    if multipliers is None:
        return view
    return replace(view, prove=cache(lambda: cached(exact_answer)(problem, multipliers)))


def exact_fields(view: View) -> dict[str, Any]:
    """`exact`, with texts such as "-3/4" and "2*sqrt(5)/5", if there is such an answer."""
    return {} if view.exact is None else {"exact": as_texts(view.exact.fields())}


def as_texts(fields: Fields) -> dict[str, str | list[str]]:
    return {
        name: [str(each) for each in value] if isinstance(value, Sequence) else str(value)
        for name, value in fields.items()
    }
