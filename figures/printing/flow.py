"""Paragraphs, tables and figures that follow one another down A4 pages."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from figures.formula import with_plain_brackets
from figures.printing.lettering import BASELINE_DROP, text_reach, text_width, wrapped
from figures.printing.sheet import Discs, Fill, Shape, Sheet, Stroke, Words
from figures.printing.style import POINTS_A_CM

MARGIN = 2 * POINTS_A_CM
WIDTH, HEIGHT = 21 * POINTS_A_CM - 2 * MARGIN, 29.7 * POINTS_A_CM - 2 * MARGIN
INK = "#000000"
# In text sizes: the least that a line takes above and below its baseline, and between two lines.
_ABOVE, _BELOW, _LEADING = 0.8, 0.25, 0.25
_CELL_PADDING = 0.7
_WORDS = re.compile(r"(?:\\.|\$[^$]*\$|[^ ])+")
_FORMULAS = re.compile(r"\\.|\$([^$]*)\$")
_RELATION, _OPERATOR, _AROUND = "[=⇒≈<>≤≥≠]", "[+−·×]", " (?=%s )|(?<= %s) "
_NESTING = re.compile(
    r"(\{|\\left|\\sqrt\[[^\]]*\]\{)|(\}|\\right)"
    rf"|(?P<padded>{_AROUND % (_RELATION, _RELATION)}|(?<=,) )"
    rf"|(?P<wide>\u2003)|{_AROUND % (_OPERATOR, _OPERATOR)}"
)
# Mathtext puts room around a relation and after a comma, also at the end of a formula.
_SPACES = {"padded": "\u200a", "wide": "    ", None: " "}
_BREAKS = re.compile(r"(?<=\$)[ \u200a](?=\$[=+−⇒≈]\$)|(?<=,\$)[ \u200a]")


class Block(NamedTuple):
    """What no page break may cut. Its shapes hang down from y = 0."""

    height: float
    shapes: Sequence[Shape] = ()
    holds_next: bool = False
    """Whether the next block must be on the same page."""


def gap(height: float) -> Block:
    return Block(height)


def held(blocks: Sequence[Block]) -> list[Block]:
    """On one page, and with what follows them."""
    return [block._replace(holds_next=True) for block in blocks]


def together(blocks: Sequence[Block]) -> list[Block]:
    return [*held(blocks[:-1]), *blocks[-1:]]


def rule(left: float, right: float, y: float) -> Stroke:
    return Stroke([np.array([[left, y], [right, y]])], INK, 0.4)


def on_baseline(text: str, size: float, x: float, y: float, align: float = 0) -> Words:
    return Words((x, y + BASELINE_DROP * size), text, size, INK, align)


@lru_cache(maxsize=4096)
def in_terms(text: str) -> str:
    """With each term and each sign as a formula of its own.

    A line can then break between them. And mathtext is slow, while terms come again and again.
    """
    return _FORMULAS.sub(lambda found: _terms(found[1]) if found[1] else found[0], text)


def _terms(maths: str) -> str:
    # Mathtext's fractions are low enough for plain brackets, which a line may break in.
    maths, depth, start = with_plain_brackets(maths), 0, 0
    # The tail of an italic f would fill the space before it.
    written = "\u200a\u200a" if maths.startswith("f") else ""
    for found in _NESTING.finditer(maths):
        depth += bool(found[1]) - bool(found[2])
        if not (depth or found[1] or found[2]) and maths[start : found.start()].strip():
            written += f"${maths[start : found.start()]}$" + _SPACES[found.lastgroup]
            start = found.end()
    return f"{written}${maths[start:]}$" if maths[start:].strip() else written


def lines_of(text: str, size: float, room: float) -> list[str]:
    """A formula is broken only if it is longer than half a line."""
    words = [part for word in _WORDS.findall(text) for part in _broken(word, size, room)]
    widths = [text_width(word, size) for word in words]
    rows = in_rows(widths, room, text_width(" ", size))
    return [" ".join(words[row]) for row in rows]


def _broken(word: str, size: float, room: float) -> list[str]:
    whole = in_terms(word)
    if text_width(whole, size) <= room / 2:
        return [whole]
    return [
        piece
        for part in _BREAKS.split(whole)
        for piece in ([part] if text_width(part, size) <= room else wrapped(part, size, room))
    ]


def in_rows(widths: Sequence[float], room: float, between: float = 0) -> Iterator[slice]:
    """As many to a row as fit, and at least one."""
    start, taken = 0, 0.0
    for index, width in enumerate(widths):
        if index > start and taken + width > room:
            yield slice(start, index)
            start, taken = index, 0
        taken += width + between
    if widths:
        yield slice(start, len(widths))


def line(words: Sequence[Words]) -> Block:
    """Of words whose baseline is at y = 0. It is as tall as their fractions need."""
    size = max(each.size for each in words)
    reaches = [text_reach(each.text, each.size) for each in words]
    above, below = np.max([(_ABOVE * size, _BELOW * size), *reaches], axis=0).tolist()
    drop = above + _LEADING * size / 2
    return Block(above + below + _LEADING * size, [moved(each, 0, -drop) for each in words])


def paragraph(
    text: str, size: float, left: float = 0, right: float = WIDTH, beside: Sequence[Words] = ()
) -> list[Block]:
    """`beside` stands on its first line, as a number does in a list."""
    room = right - left
    rows = [
        replace(on_baseline(each, size, left, 0), room=room) for each in lines_of(text, size, room)
    ]
    return [line([row, *(() if index else beside)]) for index, row in enumerate(rows)]


def column_widths(rows: Sequence[Sequence[str]], size: float) -> list[float]:
    return [
        max(text_width(in_terms(cell), size) for cell in column) + 2 * _CELL_PADDING * size
        for column in zip(*rows, strict=True)
    ]


def grid(rows: Sequence[Sequence[str]], size: float, widths: Sequence[float]) -> list[Block]:
    """A block for each row of centred cells, from x = 0."""
    middles = [end - width / 2 for end, width in zip(accumulate(widths), widths, strict=True)]
    return [
        line(
            [
                replace(on_baseline(in_terms(cell), size, x, 0, 0.5), room=width)
                for cell, x, width in zip(row, middles, widths, strict=True)
            ]
        )
        for row in rows
    ]


def table(rows: Sequence[Sequence[str]], size: float) -> Block:
    """In the middle, with a rule under its first row. If too wide, it gets smaller text."""
    widths = np.array(column_widths(rows, size))
    widths *= min(1, WIDTH / widths.sum())
    header, *body = grid(rows, size, widths.tolist())
    width, space = float(widths.sum()), gap(0.2 * size)
    under = Block(0.2 * size, [rule(0, width, 0)])
    return centred(
        stacked([header, space, under, *(b for row in body for b in (row, space))]), width
    )


def figure(sheet: Sheet) -> Block:
    hanging = [moved(shape, 0, -sheet.height) for shape in sheet.shapes]
    return centred(Block(sheet.height, hanging), sheet.width)


def centred(block: Block, width: float) -> Block:
    return block._replace(shapes=[moved(shape, (WIDTH - width) / 2, 0) for shape in block.shapes])


def stacked(blocks: Sequence[Block], top: float = 0) -> Block:
    shapes, height = list[Shape](), 0.0
    for block in blocks:
        shapes += [moved(shape, 0, top - height) for shape in block.shapes]
        height += block.height
    return Block(height, shapes)


def pages(blocks: Sequence[Block], height: float = HEIGHT) -> Iterator[Sheet]:
    groups: list[list[Block]] = [[]]
    for block in blocks:
        groups[-1].append(block)
        if not block.holds_next or sum(each.height for each in groups[-1]) > height / 2:
            groups.append([])
    heights = [sum(block.height for block in group) for group in groups]
    for page in in_rows(heights, height):
        own = [block for group in groups[page] for block in group]
        first = next((index for index, block in enumerate(own) if block.shapes), None)
        if first is not None:
            yield Sheet(WIDTH, height, stacked(own[first:], height).shapes, MARGIN)


def moved(shape: Shape, right: float, up: float) -> Shape:
    match shape:
        case Words():
            return replace(shape, at=(shape.at[0] + right, shape.at[1] + up))
        case Stroke():
            return replace(shape, lines=[each + (right, up) for each in shape.lines])
        case Fill():
            return replace(shape, rings=[each + (right, up) for each in shape.rings])
        case Discs():
            return replace(shape, centres=shape.centres + (right, up))
