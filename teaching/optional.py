"""Parts of a picture that may fail, or wait, without costing the answer.

A decorated function that raises leaves a placeholder, which `reported` turns into a sentence.
In a brief frame, that of a side panel is not called at all. So only a view's message may
depend on its result, and a gesture must not have it `cached`.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import ParamSpec, Protocol, TypeVar

import numpy as np

from figures.marks import Mark, Path, Role
from figures.view import Panel, View
from geometry.window import Window

Arguments = ParamSpec("Arguments")
Drawn = TypeVar("Drawn")
Blank = TypeVar("Blank", covariant=True)

_UNDRAWN = "undrawn"
_draws_side_panels = ContextVar("draws_side_panels", default=True)
_log = logging.getLogger(__name__)


class Guard(Protocol[Blank]):
    def __call__(self, draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn | Blank]: ...


def optional_marks(part: str) -> Guard[list[Mark]]:
    """For a function that returns marks. `part` names them for a student: "the hulls"."""
    return _guard(part, lambda: [_placeholder(part)])


def optional_panel(part: str, key: str) -> Guard[Panel]:
    """For a function that returns a side panel, and never a plane. A blank one keeps its place."""
    return _guard(part, lambda: _blank_panel(key, _placeholder(part)), lambda: _blank_panel(key))


def optional_panels(part: str, key: str) -> Guard[list[Panel]]:
    """For a function that returns several side panels."""
    return _guard(
        part, lambda: [_blank_panel(key, _placeholder(part))], lambda: [_blank_panel(key)]
    )


@contextmanager
def side_panels(drawn: bool) -> Iterator[None]:
    before = _draws_side_panels.set(drawn)
    try:
        yield
    finally:
        _draws_side_panels.reset(before)


def reported(view: View) -> View:
    """The view without placeholders, and with a message that names what is missing."""
    missing = {m.role.title for p in view.panels for m in p.marks if m.role.name == _UNDRAWN}
    if not missing:
        return view
    remark = f"{' and '.join(sorted(missing))} could not be drawn. The numbers are not affected."
    message = f"{view.message} {remark[0].upper()}{remark[1:]}".lstrip()
    return replace(view.without([_UNDRAWN]), message=message)


def _placeholder(part: str) -> Mark:
    return Path(Role(_UNDRAWN, part, "thin"), np.empty((0, 2)))


def _blank_panel(key: str, *marks: Mark) -> Panel:
    return Panel(key, "", marks, window=Window(0, 1, 0, 1), axes=False)


def _guard(
    part: str, failed: Callable[[], Blank], left_out: Callable[[], Blank] | None = None
) -> Guard[Blank]:
    def guard(draw: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn | Blank]:
        @wraps(draw)
        def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Drawn | Blank:
            if left_out and not _draws_side_panels.get():
                return left_out()
            try:
                return draw(*args, **kwargs)
            except Exception:
                _log.exception("Could not draw %s", part)
                return failed()

        return guarded

    return guard
