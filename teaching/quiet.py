"""Silences remarks of libraries that the product's own messages make better."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager


def quiet_libraries() -> None:
    """For a program of our own."""
    _ignore_warnings()
    # A file that is no text gets one line of refusal.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    logging.getLogger("matplotlib.mathtext").setLevel(logging.ERROR)


@contextmanager
def quietly() -> Iterator[None]:
    """Inside a user's program, which keeps its own settings."""
    with warnings.catch_warnings():
        _ignore_warnings()
        yield


def _ignore_warnings() -> None:
    # A fit that is cut short is marked in the map.
    warnings.filterwarnings("ignore", message="Solver terminated early", module="sklearn")
    # `figures.unprintable` names a missing letter.
    warnings.filterwarnings("ignore", message="Glyph .* missing from font")
