"""Exercises as a PDF: a variant to a page, and then perhaps the key and the worked solutions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from figures.printing import flow
from figures.printing.flow import HEIGHT, INK, WIDTH, Block, gap, held, on_baseline, paragraph, rule
from figures.printing.lettering import text_width
from figures.printing.matplotlib_files import PagedPdf
from figures.printing.sheet import Shape, Sheet, Stroke
from geometry.window import Window
from teaching.exercises.records import Choice, Exercise, Numbers, Question, Rows
from teaching.export.exercise_figures import fitted_figure, solved_figure
from teaching.export.exercise_sheets import Variant, blank_labels, cut_to_fit, numbered
from teaching.export.worked_pages import worked_blocks
from teaching.lesson import Lesson
from teaching.slow_work import Job

# In points.
_TITLE_SIZE, _SIZE, _WORKED_SIZE = 16, 11, 10.5
_INDENT, _BLANK, _LONG_BLANK, _BOX, _BETWEEN = 18, 36, 220, 8, 12
_HANDWRITING = 23
# A worked solution takes about so many times as long as its variant's page.
_WORKED_COST = 4


def exercises_pdf(lesson: Lesson, exercises: Sequence[Exercise], solutions: bool) -> Job[bytes]:
    variants, file = numbered(exercises), PagedPdf()
    parts = [(each.name, _variant_page(each), 1) for each in variants]
    if solutions:
        parts.append((variants[0].key_title, _key(variants), 1))
        parts += [(each.name, _solution(lesson, each), _WORKED_COST) for each in variants]
    done, total = 0, sum(cost for *_, cost in parts)
    for name, part, cost in parts:
        blocks = []
        for some in part:
            blocks += some
            yield done / total
        for index, page in enumerate(flow.pages(blocks)):
            file.add(_with_running_head(page, name) if index else page)
            yield done / total
        done += cost
    return file.finished()


def _with_running_head(page: Sheet, name: str) -> Sheet:
    """In the top margin, so that a loose page finds its variant."""
    head = replace(on_baseline(name, _SIZE, WIDTH, HEIGHT + _SIZE, 1), room=WIDTH)
    return replace(page, shapes=[head, *page.shapes])


def room_for_figure(variant: Variant) -> float:
    """What the texts leave of its page's height, in points."""
    return _left_by([*_problem(variant), *_questions(variant)])


def _left_by(blocks: Sequence[Block]) -> float:
    return HEIGHT - sum(block.height for block in blocks) - 1


def _variant_page(variant: Variant) -> Iterator[list[Block]]:
    above, below = _problem(variant), _questions(variant)
    picture = fitted_figure(variant.given, _left_by([*above, *below]))
    yield [*above, flow.figure(picture), *below]


def _heading(title: str, beside: str) -> list[Block]:
    corner = replace(on_baseline(beside, _TITLE_SIZE - 3, WIDTH, 0, 1), room=WIDTH / 3)
    right = WIDTH - min(text_width(beside, corner.size), WIDTH / 3) - _BETWEEN
    lines = paragraph(title, _TITLE_SIZE, right=right, beside=[corner])
    return held([*lines, Block(8, [rule(0, WIDTH, -2)])])


def _problem(variant: Variant) -> list[Block]:
    exercise = variant.exercise
    tables = cut_to_fit(exercise.points, _SIZE, WIDTH)
    return [
        *_heading(exercise.title, variant.name),
        *_blanks([f"{variant.name_label}:"], _LONG_BLANK, 0),
        gap(10),
        *paragraph(exercise.statement, _SIZE),
        *(b for t in tables for b in (gap(6), flow.table([t.header, *t.rows], _SIZE))),
        gap(6),
    ]


def _questions(variant: Variant) -> list[Block]:
    blocks = []
    for number, question in enumerate(variant.exercise.questions, 1):
        label = on_baseline(f"{number}.", _SIZE, 0, 0)
        text = paragraph(question.text, _SIZE, _INDENT, beside=[label])
        blocks += [gap(6), *flow.together([*text, *_room_for_answer(question)])]
    return blocks


def _room_for_answer(question: Question) -> list[Block]:
    match question.answer:
        case Numbers():
            labels = [f"{label}\u200a$=$" for label in blank_labels(question.answer)]
            return _blanks(labels, _BLANK, _INDENT)
        case Rows():
            return _blanks([""], _LONG_BLANK, _INDENT)
        case Choice(options, _):
            return _boxes(options)
        case _:
            return []


def _blanks(labels: Sequence[str], length: float, left: float) -> list[Block]:
    """Each label is followed by a line to write on."""
    longest, y = WIDTH - left - length - 3, 4 - _HANDWRITING
    widths = [min(text_width(label, _SIZE), longest) + 3 * bool(label) + length for label in labels]
    blocks = []
    for row in flow.in_rows(widths, WIDTH - left, _BETWEEN):
        x, shapes = left, list[Shape]()
        for label, width in zip(labels[row], widths[row], strict=True):
            words = replace(on_baseline(label, _SIZE, x, y), room=longest)
            shapes += [words, rule(x + width - length, x + width, y - 2)]
            x += width + _BETWEEN
        blocks.append(Block(_HANDWRITING, shapes))
    return blocks


def _boxes(options: Sequence[str]) -> list[Block]:
    """To tick. Each choice has a column of its own."""
    width, shapes, height = (WIDTH - _INDENT) / max(len(options), 3), list[Shape](), 0.0
    for index, option in enumerate(options):
        left = _INDENT + index * width
        text = flow.stacked(paragraph(option, _SIZE, left + _BOX + 5, left + width - 5), top=-3)
        box = Window(left, left + _BOX, -13.5, _BOX - 13.5).corners
        shapes += [Stroke([np.vstack([box, box[:2]])], INK, 0.5), *text.shapes]
        height = max(height, text.height)
    return [Block(height + 3, shapes)]


def _key(variants: Sequence[Variant]) -> Iterator[list[Block]]:
    yield _heading(variants[0].exercise.title, variants[0].key_title)
    left = min(text_width(variants[-1].name, _SIZE), WIDTH / 4) + _BETWEEN
    for variant in variants:
        name = replace(on_baseline(variant.name, _SIZE, 0, 0), room=left - _BETWEEN)
        keys = [f"({k}) {q.key}" for k, q in enumerate(variant.exercise.questions, 1)]
        lines = [each for key in keys for each in flow.lines_of(key, _SIZE, WIDTH - left)]
        widths = [text_width(each, _SIZE) for each in lines]
        blocks: list[Block] = []
        for row in flow.in_rows(widths, WIDTH - left, 1.5 * _BETWEEN):
            starts = left + np.cumsum([0, *np.add(widths[row], 1.5 * _BETWEEN)])
            words = [on_baseline(t, _SIZE, x, 0) for t, x in zip(lines[row], starts, strict=False)]
            blocks += [flow.line(words if blocks else [name, *words]), gap(2)]
        yield flow.together([*blocks, Block(7, [rule(0, WIDTH, -2)])])


def _solution(lesson: Lesson, variant: Variant) -> Iterator[list[Block]]:
    yield _heading(variant.worked_title, variant.name)
    yield [flow.figure(solved_figure(lesson, variant.given))]
    yield from worked_blocks(variant.worked(_WORKED_SIZE, WIDTH), _WORKED_SIZE)
