"""Text as the board gets it: a list of runs, each [text, font, level, term, outline]."""

from typing import Any

from figures.text import Run, runs


def rich(text: str) -> list[list[Any]]:
    return [run_json(run) for run in runs(text)]


def run_json(run: Run, term: str | None = None) -> list[Any]:
    """A formula with structure comes with its outline, so that the board shows what is printed."""
    if run.font != "formula":
        return [run.text, run.font, run.level, *([term] if term else [])]
    from figures.printing.lettering import outline  # Matplotlib is slow to load.

    return [run.text, run.font, run.level, term, outline(run)]
