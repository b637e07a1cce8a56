"""What a scene's picture is made of, for the dialogs that choose among it or reword it."""

import re
from dataclasses import replace

from figures.annotation import readout_key, worded
from figures.rich_text import rich
from figures.roles import POINT_NAME
from figures.text import plain, verbatim
from figures.view import Panel
from figures.wire import Json
from figures.wording import symbols_in, template, wording_of
from scenes.scene import Scene
from teaching.answer import answer
from teaching.controls import control_key, controls, shown_controls
from teaching.export.field_words import field_words
from teaching.export.slides import number_fields
from teaching.lesson import Lesson
from teaching.paper import on_paper
from teaching.session import Session


def contents(lesson: Lesson, scene: Scene, session: Session) -> Json:
    """Each part is its key, its name, and whether a slide shows it unless told otherwise."""
    whole = answer(lesson, scene, session=session)
    view = on_paper(scene, whole)
    usual = shown_controls(lesson, scene, view)
    texts: list[str] = []

    def collect(text: str) -> str:
        texts.append(text)
        return text

    for panel in view.without(scene.hidden).panels:
        marks = [mark for mark in panel.marks[::-1] if mark.role != POINT_NAME]
        worded(replace(panel, marks=marks), collect)
    labels = [] if lesson.hides_classes else scene.labels.tolist()
    texts += [verbatim(scene.class_name(label)) for label in dict.fromkeys(labels)]
    texts += [name for name, _ in view.readouts if readout_key(name) in scene.corner]
    in_language = wording_of({"language": scene.words.get("language", "en")}).translated
    return {
        "panels": [(p.key, rich(p.title or p.key), True) for p in view.panels],
        "flat": [panel.key for panel in view.panels if isinstance(panel, Panel)],
        "controls": [
            (control_key(w), rich(w.label), w in usual) for w in controls(lesson, scene, view)
        ],
        "readouts": [
            (readout_key(name), rich(name), k < view.prominent)
            for k, (name, _) in enumerate(view.readouts)
        ],
        "layers": [
            (name, rich(mark.role.title), name not in scene.hidden)
            for name, mark in view.layers().items()
        ],
        "fields": [
            (field, field_words(lesson.name, field) or field, value)
            for field, value in number_fields(whole.values).items()
        ],
        "texts": {
            template(t): template(in_language(t))
            for t in texts
            if re.search(r"[^\W\d]", plain(template(t)))
        },
        "symbols": sorted({symbol for text in texts for symbol in symbols_in(text)}),
    }
