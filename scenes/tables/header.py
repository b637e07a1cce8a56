"""Which of a table's first rows names its columns."""

from scenes.tables.numbers import is_missing
from scenes.tables.rows import Kind, Row, kind_of


def likely_header(rows: list[Row], kinds: list[Kind], widest: int, least: int) -> Row | None:
    """`kinds` are the columns'. A header fills up to `widest` cells; a point has `least` values."""
    if len(rows) > 1 and (_numbers_columns(rows) or _marked_as_text(rows)):
        return rows[0]
    width = len(kinds)
    tallies = [_tally(row, kinds) for row in rows]
    points = (i for i, (values, words) in enumerate(tallies) if values >= least and not words)
    first = next(points, 0)
    below = [
        {row.cells[k] for row in rows[first:] if k < len(row.cells)} if kind == "text" else set()
        for k, kind in enumerate(kinds)
    ]

    def fitness(row: Row) -> tuple[bool, bool, int, int]:
        filled = [cell for cell in names_in(row) if cell]
        # "n.d., n.d., setosa" is a row of the table that has no values.
        known = any(cell in seen for cell, seen in zip(row.cells, below, strict=False) if cell)
        words = {cell for cell in filled if cell[0].isalpha() and not is_missing(cell)}
        return not known, len(filled) <= width, len(words), row.line

    fewest = max(least, min(2, width), width - 2)
    candidates = [
        row
        for row, (values, words) in zip(rows[:first], tallies, strict=False)
        if words > values and fewest <= sum(map(bool, names_in(row))) <= widest
    ]
    best = max(candidates, key=fitness, default=None)
    # One word over and over, beside a class or a number, marks missing values.
    if best and len(set(filter(None, best.cells))) < sum(map(bool, best.cells)):
        return best if fitness(best)[0] and not _tally(best, kinds)[0] else None
    return best


def names_in(header: Row) -> list[str]:
    """Without the sign that makes it a comment."""
    first, *others = header.cells
    return others if first == "#" else [first.removeprefix("# "), *others]


def counts_rows(cells: list[str]) -> bool:
    """Whether this is an index, as R and pandas write one."""
    return all(cell.isdecimal() for cell in cells) and len(set(cells)) == len(cells)


def _tally(row: Row, kinds: list[Kind]) -> tuple[int, int]:
    """Values and words in the columns of values."""
    cells = [(c, kind) for c, kind in zip(row.cells, kinds, strict=False) if kind != "text"]
    values = sum(kind_of(cell) == kind for cell, kind in cells)
    return values, sum(not is_missing(cell) for cell, _ in cells) - values


def _numbers_columns(rows: list[Row]) -> bool:
    """pandas calls unnamed columns 0, 1, …, after an empty cell if it writes its index."""
    header, *body = (row.cells + ["", ""] for row in rows)
    # In aligned text the empty cell is lost.
    header = ["", *header] if all(len(cells) == len(header) + 1 for cells in body) else header
    indexed = not header[0]
    numbers = [cell for cell in header[indexed:] if kind_of(cell) == "number"]
    if len(numbers) < 2 or not all(cell.isdecimal() for cell in numbers):
        return False
    steps = [int(cell) - int(numbers[0]) for cell in numbers]
    if steps != list(range(len(numbers))):
        return False
    if indexed:
        index = [cells[0] for cells in body]
        return counts_rows(index) or all(cell and kind_of(cell) != "number" for cell in index)
    words = {cell for cell in header if cell and cell not in numbers}
    # Without the index, only a first row of 0, 1 above nothing but decimals tells.
    return header[:2] == ["0", "1"] and not any(
        words & set(cells) or "." not in cells[0] or "." not in cells[1] for cells in body
    )


def _marked_as_text(rows: list[Row]) -> bool:
    """A download puts an apostrophe before a name that could be taken for something else."""
    names = rows[0].cells[:2]
    return (
        any(name.startswith("'") for name in names)
        and all(name.startswith("'") or kind_of(name) == "text" for name in names)
        and not any(cell.startswith("'") for row in rows[1:] for cell in row.cells[:2])
    )
