"""Reads and marks a Moodle XML file by the rules of Moodle 5. It shares no code with the writer.

Where the importer would refuse a question, or take it for something else, an assertion fails.
"""

import base64
import html
import io
import re
from dataclasses import dataclass
from xml.etree import ElementTree

from bs4 import BeautifulSoup
from PIL import Image

_OPENING = re.compile(r"\{(\d*):([A-Z_]+):")
_GRADE = re.compile(r"=|%(-?\d+)%|")
_NUMBER = r"-?\d+(?:\.\d+)?"
# What MathJax takes for maths or for an escape, within one text node of the page.
_MATHS = re.compile(r"\\\((.*?)\\\)", re.DOTALL)
_OTHER_MATHS = re.compile(r"\\[\[($\\]|\$\$|\\begin|`.*`")


@dataclass
class Field:
    marks: int
    kind: str
    answers: list
    """Each is its share of the marks and its text."""
    label: str = ""

    def earned(self, response):
        """For a typed text, the place of a chosen button, or the places of the ticks."""
        shares = [share for share, _ in self.answers]
        if self.kind == "NUMERICAL":
            return self.marks * self._share_of_typed(response)
        if self.kind.startswith("MULTICHOICE"):
            return self.marks * shares[response]
        whole = sum(share for share in shares if share > 0)
        if set(shares) <= {0, 1}:
            shares = [share or -1 / whole for share in shares]
        total = sum(shares[i] / whole if shares[i] > 0 else shares[i] for i in response)
        return self.marks * round(min(max(total, 0), 1), 6)

    def _share_of_typed(self, typed):
        """The first answer that is near enough counts. What follows a number is its unit."""
        value = float(re.match(_NUMBER, typed.replace(",", "."))[0])
        for share, text in self.answers:
            middle, _, tolerance = text.partition(":")
            rounding = 1e-14 * max(1, abs(float(middle)))
            if abs(value - float(middle)) <= float(tolerance or 0) + rounding:
                return share
        return 0

    @property
    def width(self):
        return max(len(text.partition(":")[0]) for _, text in self.answers)

    @property
    def options(self):
        return [shown(page(text)) for _, text in self.answers]


@dataclass
class Item:
    """One of the numbered questions."""

    text: str
    fields: list

    @property
    def places(self):
        return int(re.search(r"Round to (\d+) decimal places", self.text)[1])


@dataclass
class Cloze:
    name: str
    problem: BeautifulSoup
    feedback: BeautifulSoup
    pictures: list
    items: list


def read(file):
    """The category's path, and its questions."""
    assert file.startswith(b"<?xml")
    quiz = ElementTree.fromstring(file)
    category, *questions = quiz
    assert (quiz.tag, category.get("type")) == ("quiz", "category")
    return category.findtext("category/text").split("/"), list(map(_cloze, questions))


def _cloze(question):
    assert question.get("type") == "cloze"
    holders = [question.find(tag) for tag in ("questiontext", "generalfeedback")]
    assert [holder.get("format") for holder in holders] == ["html", "html"]
    text, fields = _without_fields(holders[0].findtext("text"))
    pages = [page(text), page(holders[1].findtext("text"))]
    items = []
    for item in pages[0].select("ol > li"):
        own = [fields[int(place["data-field"])] for place in item.select("input")]
        for field, place in zip(own, item.select("input"), strict=True):
            field.label = shown(place.parent).strip(" =")
        items.append(Item(shown(item.p), own))
    assert sum(len(item.fields) for item in items) == len(fields) > 0
    pictures = list(map(_picture, holders, pages))
    return Cloze(question.findtext("name/text"), *pages, pictures, items)


def _without_fields(text):
    assert not re.search(r"\{#\d+\}", text), "Moodle keeps a field's place in this form."
    rest, fields, end = "", [], 0
    for opening in _OPENING.finditer(text):
        body = re.match(r".+?(?<!\\)(?=\})", text[opening.end() :], re.DOTALL)[0]
        rest += f'{text[end : opening.start()]}<input data-field="{len(fields)}">'
        end = opening.end() + len(body) + 1
        answers = list(map(_answer, re.split(r"(?<!\\)~", body)))
        fields.append(Field(int(opening[1] or 1), opening[2], answers))
        assert any(share == 1 for share, _ in answers)
        if opening[2] == "NUMERICAL":
            assert all(re.fullmatch(f"{_NUMBER}(:{_NUMBER})?", each) for _, each in answers)
        else:
            assert re.fullmatch("MULTI(CHOICE(_[VH])?|RESPONSE(_H)?)", opening[2])
            assert len(answers) > 1
    return rest + text[end:], fields


def _answer(written):
    grade = _GRADE.match(written)
    text = re.split(r"(?<!\\)#", written[grade.end() :])[0]
    share = 1 if grade[0] == "=" else int(grade[1] or 0) / 100
    return share, html.unescape(text).replace(r"\}", "}").replace(r"\#", "#")


def page(text):
    assert not re.search(r"\{[^}]*[<>][^}]*\}", text), "The MathJax filter would break this tag."
    return BeautifulSoup(text, "html.parser")


def _picture(holder, text):
    (image,), (file,) = text.select("img"), holder.findall("file")
    assert image["src"] == f"@@PLUGINFILE@@{file.get('path')}{file.get('name')}"
    return Image.open(io.BytesIO(base64.b64decode(file.text)), formats=["PNG"])


def formulas(element):
    return [tex for text in element.strings for tex in _MATHS.findall(text)]


def shown(element):
    """Its text, with each formula's TeX between ⟦ and ⟧."""
    texts = [_MATHS.sub(r"⟦\1⟧", text) for text in element.strings]
    assert not any(_OTHER_MATHS.search(re.sub("(?s)⟦.*?⟧", "", text)) for text in texts)
    return "".join(texts).strip()
