"""Exercises in Moodle's XML format: a category with one self-marking cloze question a variant."""

import base64
import hashlib
import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from xml.dom.minidom import Document, Element

from PIL import Image

from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet
from figures.text import plain
from figures.wording import wording_of
from scenes.phrases import phrase
from teaching.exercises.records import Choice, Exercise, Line, Numbers, Question, Rows
from teaching.export import moodle_cloze as cloze
from teaching.export.exercise_figures import FOR_PAPER, solved_figure, unsolved_figure
from teaching.export.exercise_wording import in_its_words, worked_in_its_symbols
from teaching.export.moodle_markup import MOODLE, escaped
from teaching.lesson import Lesson
from teaching.slow_work import Job, mapped
from teaching.worked.writing import as_html, in_html, part_as_html

_STYLE = replace(FOR_PAPER, grey=False)
_FILE, _DPI = "figure.png", 110
# A name is no HTML, and in a category's name a slash begins another category.
_NOT_IN_A_NAME = re.compile(r"[<>&{}$\\/\s]+")
_LONGEST_TITLE = 100


class _Text(NamedTuple):
    """HTML, and the one picture that it shows."""

    html: str
    png: bytes


def moodle_xml(lesson: Lesson, exercises: Sequence[Exercise]) -> Job[bytes]:
    variants = [_Variant(lesson, exercise) for exercise in exercises]
    texts = yield from mapped(lambda variant: (variant.problem(), variant.feedback()), variants)
    # Moodle adds to a category of the same name, so other variants must give another name.
    code = hashlib.sha256("".join(problem.html for problem, _ in texts).encode()).hexdigest()[:6]
    document, title = Document(), _name(variants[0].exercise.title)
    quiz = _add(document, "quiz")
    category = _add(quiz, "question", type="category")
    _add_text(category, "category", f"Kernel Geometry/{title} {code}")
    for count, (problem, feedback) in enumerate(texts, 1):
        question = _add(quiz, "question", type="cloze")
        # The question bank sorts names as text.
        _add_text(question, "name", f"{title} {count:0{len(str(len(texts)))}}")
        for tag, (html, png) in (("questiontext", problem), ("generalfeedback", feedback)):
            holder = _add_text(question, tag, html, format="html")
            file = _add(holder, "file", name=_FILE, path="/", encoding="base64")
            file.appendChild(document.createTextNode(base64.b64encode(png).decode()))
    return document.toprettyxml("  ", encoding="UTF-8")


def _add(parent: Document | Element, tag: str, **attributes: str) -> Element:
    element = Document().createElement(tag)
    for name, value in attributes.items():
        element.setAttribute(name, value)
    parent.appendChild(element)
    return element


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    holder = _add(parent, tag, **attributes)
    _add(holder, "text").appendChild(Document().createCDATASection(text))
    return holder


def _name(title: str) -> str:
    return _NOT_IN_A_NAME.sub(" ", plain(title))[:_LONGEST_TITLE].strip()


class _Variant:
    def __init__(self, lesson: Lesson, exercise: Exercise) -> None:
        self._lesson, self._wording = lesson, wording_of(exercise.scene.words)
        self._given, self.exercise = exercise, in_its_words(exercise)
        # Moodle cannot mark a drawing.
        self._questions = [q for q in self.exercise.questions if not isinstance(q.answer, Line)]

    def problem(self) -> _Text:
        figure = unsolved_figure(self._given, _STYLE)
        how = self._said("Type decimals, not fractions. Round only at the end of your work.")
        parts = [
            part_as_html(self.exercise.statement, MOODLE),
            part_as_html(self.exercise.points, MOODLE),
            self._image(figure, "The points of the table, on squared paper."),
            f"<p>{how}</p>",
            _numbered([self._asked(question) for question in self._questions]),
        ]
        return _Text("\n".join(parts), _png(figure))

    def feedback(self) -> _Text:
        figure = solved_figure(self._lesson, self._given, _STYLE)
        keys = [
            "".join(part_as_html(text, MOODLE) for text in (question.key, question.working) if text)
            for question in self._questions
        ]
        parts = [
            f"<h4>{self._said('Answer key')}</h4>",
            _numbered(keys),
            self._image(figure, "The same points, with the solution drawn in."),
            f"<h4>{self._said('Worked solution')}</h4>",
            f'<div lang="en">{as_html(worked_in_its_symbols(self._given), MOODLE)}</div>',
        ]
        return _Text("\n".join(parts), _png(figure))

    def _asked(self, question: Question) -> str:
        match question.answer:
            case Rows(rows):
                names = [in_html(name, MOODLE) for name in self.exercise.points.header[1:]]
                note = self._said("A wrong tick costs marks.")
                fields = cloze.tick_boxes(names, rows)
            case Choice(options, right):
                choices = [in_html(option, MOODLE) for option in options]
                note, fields = "", cloze.radio_buttons(choices, right)
            case Numbers() as numbers:
                note, fields = self._blanks(numbers, question.subject == "multipliers")
        return f'<p>{in_html(question.text, MOODLE)} {note}</p><div class="mb-3">{fields}</div>'

    def _blanks(self, numbers: Numbers, zeros_are_free: bool) -> tuple[str, str]:
        """How to round, and the boxes. Who knows the support vectors knows which α are 0."""
        lines = numbers.blanks.values()
        values = [blank.value for line in lines for blank in line]
        places = cloze.decimal_places(values)
        boxes = iter(cloze.number_boxes(values, places, zeros_are_free))
        labelled = (
            " ".join(
                '<span style="display: inline-block; margin-right: 1.5em">'
                f"{in_html(blank.label, MOODLE)} = {next(boxes)}</span>"
                for blank in line
            )
            for line in lines
        )
        return self._said(phrase("Round to # decimal places.", places)), "<br>".join(labelled)

    def _image(self, figure: Sheet, description: str) -> str:
        alt = escaped(plain(self._wording(description)))
        width = round(figure.width * _DPI / 72)
        return (
            f'<p><img src="@@PLUGINFILE@@/{_FILE}" alt="{alt}" width="{width}" '
            'class="img-fluid"></p>'
        )

    def _said(self, text: str) -> str:
        return in_html(self._wording(text), MOODLE)


def _numbered(items: Sequence[str]) -> str:
    return "<ol>\n" + "".join(f"<li>{item}</li>\n" for item in items) + "</ol>"


def _png(figure: Sheet) -> bytes:
    """With a palette it takes less than half the space. A smaller one would lose the squares."""
    picture = Image.open(io.BytesIO(matplotlib_file(figure, "png", _DPI))).convert("RGB")
    file = io.BytesIO()
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, "png")
    return file.getvalue()
