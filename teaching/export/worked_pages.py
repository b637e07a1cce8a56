"""A worked solution, set for printed pages without TeX."""

from collections.abc import Iterator

import numpy as np

from figures.printing import flow
from figures.printing.flow import INK, WIDTH, Block, gap, held, on_baseline, paragraph
from figures.printing.lettering import text_width
from figures.printing.sheet import Stroke
from teaching.worked.steps import Equation, Matrix, Part, Table, WorkedSolution

# In text sizes: where leads start, where equations do, and the room for their numbers.
_INDENT, _EQUATIONS, _TAGS = 1.5, 11.5, 3


def worked_blocks(solution: WorkedSolution, size: float) -> Iterator[list[Block]]:
    """A step at a time."""
    for number, step in enumerate(solution.steps, 1):
        heading = paragraph(f"{number}. {step.heading}", 1.2 * size)
        blocks = [gap(0.7 * size), *held([*heading, gap(0.15 * size)])]
        for part in step.parts:
            own = [*_part(part, size), gap(0.2 * size)]
            leads_on = isinstance(part, str) and not part.endswith(".")
            blocks += held(own) if leads_on else flow.together(own)
        yield blocks


def _part(part: Part, size: float) -> list[Block]:
    match part:
        case Equation():
            return _equation(part, size)
        case Table(header, rows):
            return [gap(0.2 * size), flow.table([header, *rows], size)]
        case Matrix():
            return [gap(0.2 * size), _matrix(part, size)]
        case _:
            return paragraph(part, size, _INDENT * size)


def _equation(equation: Equation, size: float) -> list[Block]:
    """All start in one column. A lead that is too long for its own has a line to itself."""
    left, lead = _EQUATIONS * size, flow.in_terms(equation.lead)
    beside = [on_baseline(f"({equation.tag})", size, WIDTH, 0, 1)] if equation.tag else []
    above = []
    if text_width(lead, size) <= left - (_INDENT + 0.8) * size:
        beside.append(on_baseline(lead, size, left - 0.8 * size, 0, 1))
    else:
        above = paragraph(equation.lead, size, _INDENT * size)
    return [*above, *paragraph(f"${equation.maths}$", size, left, WIDTH - _TAGS * size, beside)]


def _matrix(matrix: Matrix, size: float) -> Block:
    rows = [[f"${entry}$" for entry in row] for row in matrix.rows]
    name, widths = flow.in_terms(f"${matrix.name} =$"), np.array(flow.column_widths(rows, size))
    widths *= min(1, (WIDTH - 2 * text_width(name, size) - size) / widths.sum())
    entries, width = flow.stacked(flow.grid(rows, size, widths.tolist())), float(widths.sum())
    serif, bottom = 0.3 * size, -entries.height
    brackets = [
        np.array([[x + inward, 0], [x, 0], [x, bottom], [x + inward, bottom]])
        for x, inward in ((0, serif), (width, -serif))
    ]
    label = on_baseline(name, size, -serif, bottom / 2 - serif, 1)
    shapes = [label, Stroke(brackets, INK, 0.6), *entries.shapes]
    return flow.centred(Block(entries.height + serif, shapes), width)
