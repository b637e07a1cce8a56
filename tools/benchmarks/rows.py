"""The rows of the printed table."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    measured: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.1f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def times(work: str, seconds: float, baseline: float, most: float | None = None) -> Row:
    ratio = seconds / baseline
    target = verdict(f"≤ {most:g}", ratio <= most) if most else ""
    return Row(work, ms(seconds), ms(baseline), f"{ratio:.3g}", target)


def rates(work: str, rate: float, baseline: float, least: float | None = None) -> Row:
    ratio = rate / baseline
    target = verdict(f"≥ {least:g}", ratio >= least) if least else ""
    return Row(work, f"{rate:.1f} a second", f"{baseline:.1f} a second", f"{ratio:.3g}", target)
