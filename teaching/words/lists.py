"""Several things named in one sentence."""

from collections.abc import Iterable


def and_list(names: Iterable[str]) -> str:
    """As in "a, b and c". Empty without names."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last
