"""A lecture on paper. Each slide begins a page, which says what the slide shows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from figures.printing import flow
from figures.printing.flow import Block, gap, on_baseline
from figures.printing.lettering import text_width
from figures.printing.matplotlib_files import PagedPdf
from figures.printing.sheet import Words
from figures.printing.style import POINTS_A_CM, PrintStyle
from figures.typed_maths import typed
from scenes.lecture import Slide, Staging
from scenes.scene import Scene
from scenes.text_slide import TextLine, text_lines
from teaching.export.pictures import Pictures
from teaching.export.slide_texts import by_point, shown_steps, stated_texts
from teaching.export.slides import caption_of, staged, staged_scene
from teaching.export.worked_pages import worked_blocks
from teaching.lesson import Lesson
from teaching.problem import Coloured, typeset
from teaching.slow_work import Job, portion

# A4 on its side, less the margins.
_STYLE, _MARGIN_CM, _HEIGHT_CM = PrintStyle(width_cm=26.7, font_size=12), 1.5, 18
_WIDTH, _HEIGHT = _STYLE.width_cm * POINTS_A_CM, _HEIGHT_CM * POINTS_A_CM
# In points.
_HEADING_SIZE, _TEXT_SIZE, _CAPTION_SIZE, _CHOICE_SIZE, _WORKED_SIZE = 24, 17, 15, 13, 10.5
_TEXT_INDENT, _PROBLEM_WIDTH = 0.1 * _WIDTH, 0.34 * _WIDTH
# A picture that has less room goes to the next page.
_LEAST_PICTURE_CM = 8


def handout(slides: Sequence[Slide], lessons: Mapping[str, Lesson]) -> Job[bytes]:
    file = PagedPdf()
    for number, (scene, staging) in enumerate(slides, 1):
        if scene:
            job = _with_scene(lessons[scene.lesson], staged_scene(scene, staging), staging, number)
            blocks = yield from portion(job, (number - 1) / len(slides), number / len(slides))
        else:
            blocks = _text_alone(staging, number)
        for page in flow.pages(blocks, _HEIGHT):
            file.add(replace(page, width=_WIDTH, margin=_MARGIN_CM * POINTS_A_CM))
            yield number / len(slides)
    return file.finished()


def _text_alone(staging: Staging, number: int) -> list[Block]:
    heading, *lines = text_lines(staging.text or "") or [TextLine("heading", "")]
    blocks = [*_centred(f"{number}. {typed(heading.text)}", _HEADING_SIZE), gap(_TEXT_SIZE)]
    right = _WIDTH - _TEXT_INDENT
    for kind, text in lines:
        if kind == "formula":
            blocks += _centred(typed(text), 1.1 * _TEXT_SIZE)
        elif kind == "item":
            blocks += _item("•", typed(text), _TEXT_SIZE, _TEXT_INDENT, right)
        else:
            blocks += flow.paragraph(typed(text), _TEXT_SIZE, _TEXT_INDENT, right)
        blocks.append(gap(_TEXT_SIZE / 2))
    return [*blocks, *_choices(staging, _TEXT_SIZE, _TEXT_INDENT)]


def _centred(text: str, size: float) -> list[Block]:
    rows = flow.lines_of(text, size, _WIDTH)
    return [flow.line([on_baseline(row, size, _WIDTH / 2, 0, 0.5)]) for row in rows]


def _item(label: str, text: str, size: float, left: float, right: float) -> list[Block]:
    beside = [on_baseline(label, size, left + 1.4 * size, 0, 1)]
    return flow.paragraph(text, size, left + 1.9 * size, right, beside)


def _choices(staging: Staging, size: float, indent: float) -> Iterator[Block]:
    choices = staging.question.choices if staging.question else []
    for letter, choice in zip(ascii_lowercase, choices, strict=False):
        yield from _item(f"({letter})", typed(choice), size, indent, _WIDTH - indent)


def _with_scene(lesson: Lesson, scene: Scene, staging: Staging, number: int) -> Job[list[Block]]:
    pictures = Pictures(lesson, scene, _STYLE, chosen=partial(staged, staging=staging))
    yield from portion(pictures.solving(), 0, 0.8)
    size = _STYLE.font_size
    blocks = flow.paragraph(f"{number}. {caption_of(staging)}", _CAPTION_SIZE, right=_WIDTH)
    blocks += [*_choices(staging, _CHOICE_SIZE, 0), gap(size / 3)]
    for text in stated_texts(pictures, staging):
        blocks += flow.paragraph(text, size, right=_WIDTH)
    if rows := by_point(pictures, staging):
        blocks.append(_in_the_middle(flow.table(rows, size)))
    blocks.append(gap(size))
    blocks.append(_picture(pictures, _HEIGHT - 1 - sum(block.height for block in blocks)))
    for step in worked_blocks(shown_steps(pictures, staging), _WORKED_SIZE):
        blocks += map(_in_the_middle, step)
        yield 0.9
    return blocks


def _in_the_middle(block: Block) -> Block:
    """It was set for an upright page."""
    shift = (_WIDTH - flow.WIDTH) / 2
    return block._replace(shapes=[flow.moved(shape, shift, 0) for shape in block.shapes])


def _picture(pictures: Pictures, room: float) -> Block:
    beside = _problem(pictures) if pictures.scene.problem else gap(0)
    width = (_WIDTH - _PROBLEM_WIDTH if beside.shapes else _WIDTH) / POINTS_A_CM
    height = max(room / POINTS_A_CM, _LEAST_PICTURE_CM)
    pictures.style = replace(_STYLE, width_cm=width, height_cm=height)
    sheet = pictures.sheet()
    shapes = [flow.moved(shape, 0, -sheet.height) for shape in sheet.shapes]
    return Block(max(sheet.height, beside.height), [*shapes, *beside.shapes])


def _problem(pictures: Pictures) -> Block:
    lesson, view = pictures.lesson, pictures.view
    lines = (
        typeset(lesson.problem(pictures.scene, view), view, pictures.wording)
        if lesson.problem
        else []
    )
    rows: list[list[Coloured]] = [
        row for lead, terms in lines for row in ([(lead, "muted")], terms) if row[0][0]
    ]
    size, words = 13, []
    for index, row in enumerate(rows):
        x = _WIDTH - _PROBLEM_WIDTH + size * (1 if row[0][1] == "muted" and len(row) == 1 else 2)
        for text, colour in row:
            words.append(
                Words((x, -1.5 * size * (index + 1)), text, size, _STYLE.palette[colour], 0)
            )
            x += text_width(text, size)
    return Block(1.5 * size * (len(rows) + 1), words)
