"""A lecture on paper: a slide and its caption to a page."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from figures.annotation import stated
from figures.printing.lettering import text_width, wrapped
from figures.printing.matplotlib_files import PagedPdf
from figures.printing.sheet import Sheet, Words
from figures.printing.style import POINTS_A_CM, PrintStyle
from figures.typed_maths import typed
from figures.view import View
from scenes.lecture import Slide, Staging
from scenes.scene import Scene
from scenes.text_slide import text_lines
from scenes.widgets import Slider
from teaching.controls import shown_controls
from teaching.export.caption import stated_setting
from teaching.export.pictures import Pictures
from teaching.export.slides import caption_of, staged, staged_scene
from teaching.lesson import Lesson
from teaching.problem import Coloured, typeset
from teaching.slow_work import Job, portion

# A4 on its side, less the margins.
_STYLE, _MARGIN_CM, _HEIGHT_CM = PrintStyle(width_cm=26.7, font_size=12), 1.5, 18
_WIDTH, _HEIGHT = _STYLE.width_cm * POINTS_A_CM, _HEIGHT_CM * POINTS_A_CM
_LINE, _CAPTION_SIZE = 1.35, 15
_PROBLEM_WIDTH = 0.34 * _WIDTH


def handout(slides: Sequence[Slide], lessons: Mapping[str, Lesson]) -> Job[bytes]:
    pages = PagedPdf()
    for number, (scene, staging) in enumerate(slides, 1):
        if scene is None:
            lines = [
                (typed(line.text), _CAPTION_SIZE, "ink") for line in text_lines(staging.text or "")
            ]
            pages.add(Sheet(_WIDTH, _HEIGHT, _paragraphs(*lines), margin=_MARGIN_CM * POINTS_A_CM))
            continue
        page = _page(lessons[scene.lesson], staged_scene(scene, staging), staging, number)
        pages.add((yield from portion(page, (number - 1) / len(slides), number / len(slides))))
        yield number / len(slides)
    return pages.finished()


def _page(lesson: Lesson, scene: Scene, staging: Staging, number: int) -> Job[Sheet]:
    pictures = Pictures(lesson, scene, _STYLE, chosen=partial(staged, staging=staging))
    yield from portion(pictures.solving(), 0, 0.9)
    view, say = pictures.view, pictures.wording
    choices = staging.question.choices if staging.question else []
    widgets = shown_controls(lesson, scene, view, staging.show.controls)
    numbers = [
        say.notation(stated_setting(w, view, say.translated))
        for w in widgets
        if isinstance(w, Slider)
    ]
    numbers += [stated(say(name), say(text)) for name, text in staged(view, staging).readouts]
    above = _paragraphs(
        (f"{number}. {caption_of(staging)}", _CAPTION_SIZE, "ink"),
        ("   ".join(f"({chr(97 + k)}) {typed(c)}" for k, c in enumerate(choices)), 13, "ink"),
        ("; ".join(numbers), _STYLE.font_size, "muted"),
    )
    top = above[-1].at[1] - 1.5 * _STYLE.font_size
    beside = _problem(lesson, pictures, view, top) if scene.problem else []
    width = (_WIDTH - _PROBLEM_WIDTH if beside else _WIDTH) / POINTS_A_CM
    pictures.style = replace(_STYLE, width_cm=width, height_cm=max(top / POINTS_A_CM, 8))
    shapes = [*pictures.sheet().shapes, *above, *beside]
    return Sheet(_WIDTH, _HEIGHT, shapes, margin=_MARGIN_CM * POINTS_A_CM)


def _paragraphs(*paragraphs: tuple[str, float, str]) -> list[Words]:
    y, words = _HEIGHT, []
    for text, size, colour in paragraphs:
        for line in wrapped(text, size, _WIDTH):
            words.append(Words((0, y - size / 2), line, size, _STYLE.palette[colour], 0))
            y -= _LINE * size
    return words


def _problem(lesson: Lesson, pictures: Pictures, view: View, top: float) -> list[Words]:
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
                Words((x, top - 1.5 * size * (index + 1)), text, size, _STYLE.palette[colour], 0)
            )
            x += text_width(text, size)
    return words
