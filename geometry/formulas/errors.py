"""The one exception of formulas, and the ways in which its messages name a place."""

from collections.abc import Iterable

_LONGEST_QUOTE = 24


class FormulaError(ValueError):
    """Its text is plain, for whoever typed the formula: the place, the cause and the remedy."""

    def __init__(self, message: str, place: int | None = None) -> None:
        super().__init__(message)
        self.place = place
        """The index in the text, from 0. None if no single place is at fault."""


def error_at(text: str, start: int, end: int, fault: str) -> FormulaError:
    """For instance: “)” at character 7 closes no bracket."""
    piece = "".join(letter if letter.isprintable() else "?" for letter in text[start:end])
    if len(piece) > _LONGEST_QUOTE:
        piece = piece[:_LONGEST_QUOTE] + "…"
    return FormulaError(f"“{piece}” at character {start + 1} {fault}", start)


def written_number(value: float, digits: int = 6) -> str:
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def written_point(point: Iterable[float]) -> str:
    """(1, −2) in the plane, and a bare number on a line."""
    coordinates = [written_number(each) for each in point]
    return coordinates[0] if len(coordinates) == 1 else f"({', '.join(coordinates)})"


def numbered_point(row: int, point: Iterable[float]) -> str:
    return f"point {row + 1}, at {written_point(point)}"
