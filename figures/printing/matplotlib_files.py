"""A sheet as SVG, PDF or PNG. The same sheet always gives the same bytes."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from figures.printing.lettering import (
    BASELINE_DROP,
    MATPLOTLIB_LOCK,
    Piece,
    font,
    pieces,
    text_width,
)
from figures.printing.sheet import Discs, Fill, Sheet, Stroke, Words
from geometry.arrays import Array
from scenes.errors import InputError

MAX_PIXELS = 60_000_000
_SETTINGS = {"pdf.fonttype": 42, "svg.hashsalt": "kernel-geometry", "text.hinting": "none"}
_WITHOUT_DATE: dict[str, dict[str, None]] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
# A parser remembers its formulas, but each PNG would make its own.
_PNG_MATHS = RendererAgg(1, 1, 72).mathtext_parser
# By a piece of text, whether it is maths, its size and its angle: the commands that set it.
_Written: TypeAlias = dict[tuple[str, bool, float, float], bytes]


def png_refusal(sheet: Sheet, dpi: int) -> str | None:
    if sheet.width * sheet.height * (dpi / 72) ** 2 > MAX_PIXELS:
        return f"A PNG may have up to {MAX_PIXELS:,} pixels. Lower the resolution."
    return None


def matplotlib_file(sheet: Sheet, kind: str, dpi: int) -> bytes:
    if kind == "png" and (refusal := png_refusal(sheet, dpi)):
        raise InputError(refusal)
    file = io.BytesIO()
    with _settled():
        _figure(sheet, _SheetArtist).savefig(
            file, format=kind, dpi=dpi, metadata=_WITHOUT_DATE.get(kind)
        )
    return file.getvalue()


class PagedPdf:
    """A sheet to a page."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._pages = PdfPages(self._file, metadata=_WITHOUT_DATE["pdf"])
        self._written: _Written = {}

    def add(self, sheet: Sheet) -> None:
        with _settled():
            self._pages.savefig(_figure(sheet, partial(_PageArtist, written=self._written)))

    def finished(self) -> bytes:
        with _settled():
            self._pages.close()
        return self._file.getvalue()


@contextmanager
def _settled() -> Iterator[None]:
    with MATPLOTLIB_LOCK, matplotlib.style.context(["default", _SETTINGS]):
        yield


def _figure(sheet: Sheet, artist: Callable[[Figure, Sheet], Artist]) -> Figure:
    figure = Figure(figsize=(np.add((sheet.width, sheet.height), 2 * sheet.margin) / 72).tolist())
    figure.add_artist(artist(figure, sheet))
    return figure


class _SheetArtist(Artist):
    """One artist for all shapes: a 3D picture has thousands."""

    def __init__(self, figure: Figure, sheet: Sheet) -> None:
        super().__init__()
        self.sheet, self.page = sheet, figure
        inset = Affine2D().translate(sheet.margin, sheet.margin)
        self.from_points = inset.scale(1 / 72) + figure.dpi_scale_trans

    def draw(self, renderer: RendererBase) -> None:
        if isinstance(renderer, RendererAgg):
            renderer.mathtext_parser = _PNG_MATHS
        for shape in self.sheet.shapes:
            if isinstance(shape, Words):
                self._write(renderer, shape)
            else:
                self._paint(renderer, shape)

    def _paint(self, renderer: RendererBase, shape: Stroke | Fill | Discs) -> None:
        if isinstance(shape, Discs):
            paths = list(map(Path.circle, shape.centres, shape.radii))
        elif isinstance(shape, Fill):
            paths = [Path(np.vstack([ring, ring[:1]]), closed=True) for ring in shape.rings]
        else:
            paths = list(map(Path, shape.lines))
        colour, width = to_rgba(shape.colour, shape.opacity), getattr(shape, "width", 0)
        context = renderer.new_gc()
        context.set_foreground(colour)
        context.set_linewidth(width)
        context.set_snap(False)
        if isinstance(shape, Stroke) and shape.dash:
            context.set_dashes(0, list(shape.dash))
        path = Path.make_compound_path(*paths)
        renderer.draw_path(context, path, self.from_points, None if width else colour)
        context.restore()

    def _write(self, renderer: RendererBase, words: Words) -> None:
        width = text_width(words.text, words.size)
        if (room := words.room) and width > room:
            words, width = replace(words, size=words.size * room / width), room
        start = -words.align * width
        for piece in pieces(words.text):
            at = words.offset(start + piece.left * words.size, -BASELINE_DROP * words.size)
            self._write_piece(renderer, words, piece, at)

    def _write_piece(self, renderer: RendererBase, words: Words, piece: Piece, at: Array) -> None:
        text = Text(
            *(at[0], at[1], piece.text),
            color=words.colour,
            fontproperties=font(words.size),
            rotation=words.angle,
            rotation_mode="anchor",
            parse_math=piece.is_maths,
            transform=self.from_points,
        )
        text.set_figure(self.page)
        text.draw(renderer)


class _PageArtist(_SheetArtist):
    """For a page of a PDF, which may hold thousands of pieces of text.

    Setting a piece is slow, and most come again. So what was written for it is written again,
    which makes a file five times as fast. It uses the PDF renderer's `file` and `check_gc`, which
    Matplotlib does not promise to keep: requirements.txt names the versions that were tried.
    """

    def __init__(self, figure: Figure, sheet: Sheet, written: _Written) -> None:
        super().__init__(figure, sheet)
        self._written = written

    def _write_piece(self, renderer: Any, words: Words, piece: Piece, at: Array) -> None:
        if piece.text.isspace():
            return
        context, file = renderer.new_gc(), renderer.file
        context.set_foreground(words.colour)
        renderer.check_gc(context, context.get_rgb())
        key = piece.text, piece.is_maths, words.size, words.angle
        if key not in self._written:
            with _recording(file) as commands:
                face = font(words.size)
                renderer.draw_text(context, 0, 0, piece.text, face, words.angle, piece.is_maths)
            self._written[key] = b"".join(commands)
        x, y = at + self.sheet.margin
        file.write(b"q 1 0 0 1 %.3f %.3f cm\n%bQ\n" % (x, y, self._written[key]))


@contextmanager
def _recording(file: Any) -> Iterator[list[bytes]]:
    """What is written to a PDF file goes into a list instead."""
    commands: list[bytes] = []
    file.write = commands.append
    try:
        yield commands
    finally:
        del file.write
