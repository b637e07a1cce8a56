"""A sheet as a bare tikzpicture, whose text is set in the fonts of the document around it."""

from figures.printing.lettering import BASELINE_DROP
from figures.printing.sheet import Discs, Fill, Shape, Sheet, Stroke, Words
from figures.tex import latex
from geometry.arrays import Array
from geometry.window import Window

_NEEDS = r"""% Made by Kernel Geometry. \input it where the figure belongs.
% Needs \usepackage{tikz}, and no TikZ library. Beyond that, accented letters and quotation
% marks in names need \usepackage[T1]{fontenc}, and text at any size a scalable font (lmodern).
"""


def tikz(sheet: Sheet) -> str:
    """As a file of its own."""
    return f"{_NEEDS}{tikz_picture(sheet)}\n"


def tikz_picture(sheet: Sheet) -> str:
    colours = list(dict.fromkeys(shape.colour for shape in sheet.shapes))
    names = {colour: f"kg{number}" for number, colour in enumerate(colours)}
    lines = [
        r"\begin{tikzpicture}[x=1bp, y=1bp, line join=round, inner sep=0pt]",
        *(rf"\definecolor{{{names[c]}}}{{HTML}}{{{c[1:].upper()}}}" for c in colours),
        rf"\useasboundingbox (0,0) rectangle ({sheet.width:.2f},{sheet.height:.2f});",
        *(line for shape in sheet.shapes for line in _commands(shape, names[shape.colour])),
        r"\end{tikzpicture}%",
    ]
    return "\n".join(lines)


def _through(points: Array) -> str:
    # TeX reads a line at a time into a buffer of fixed size.
    places = [f"({x:.2f},{y:.2f})" for x, y in points.tolist()]
    return "\n--".join("--".join(places[start : start + 6]) for start in range(0, len(places), 6))


def _ring(points: Array) -> str:
    """TeX's memory is small, and a heat map has thousands of rectangles."""
    if len(points) == 4:
        (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
        if (points == Window(left, right, bottom, top).corners).all():
            return f"({left:.2f},{bottom:.2f})rectangle({right:.2f},{top:.2f})"
    return f"{_through(points)}--cycle"


def _commands(shape: Shape, colour: str) -> list[str]:
    if isinstance(shape, Words):
        return [_node(shape, colour)]
    options = colour + (f", opacity={shape.opacity:.3g}" if shape.opacity < 1 else "")
    if isinstance(shape, Fill):
        rings = "\n".join(map(_ring, shape.rings))
        return [rf"\fill[{options}] {rings};"]
    options += f", line width={shape.width:.2f}bp" if shape.width else ""
    if isinstance(shape, Discs):
        command = r"\draw" if shape.width else r"\fill"
        return [
            f"{command}[{options}] ({x:.2f},{y:.2f}) circle[radius={radius:.2f}];"
            for (x, y), radius in zip(shape.centres, shape.radii, strict=True)
        ]
    return [rf"\draw[{options}{_dashes(shape)}] {_through(line)};" for line in shape.lines]


def _dashes(stroke: Stroke) -> str:
    parts = [f"{'off' if k % 2 else 'on'} {length:.2f}bp" for k, length in enumerate(stroke.dash)]
    return f", dash pattern={' '.join(parts)}" if parts else ""


def _node(words: Words, colour: str) -> str:
    anchor = {0: "base west", 0.5: "base", 1: "base east"}[words.align]
    x, y = words.offset(0, -BASELINE_DROP * words.size)
    size = rf"\fontsize{{{words.size:g}}}{{{1.2 * words.size:g}}}\selectfont"
    options = f"text={colour}, anchor={anchor}, font={size}"
    options += f", rotate={words.angle:.3g}" if words.angle else ""
    text = latex(words.text)
    if words.room:
        room = f"{words.room:.2f}bp"
        text = rf"\resizebox{{\ifdim\width>{room} {room}\else\width\fi}}{{!}}{{{text}}}"
    return rf"\node[{options}] at ({x:.2f},{y:.2f}) {{{text}}};"
