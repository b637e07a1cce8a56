"""A view as the named parts that the board shows. ui/board/server/wire.d.ts has their types."""

from collections.abc import Mapping
from dataclasses import replace

from figures.annotation import corner_lines, readout_key, with_corner
from figures.framing import SpaceFrame, shown_panels
from figures.rich_text import rich
from figures.text import plain
from figures.view import AnyPanel, Feedback, View
from figures.wire import Json, appearance, panel_json
from figures.wording import Wording, wording_of
from scenes.scene import Scene
from scenes.widgets import Menu, Slider, TextBox, Widget
from teaching.answer import certificate_readouts, hint_of
from teaching.controls import control_key, controls, is_changed, waits
from teaching.export.slides import number_fields
from teaching.glossary.marking import glossary_of
from teaching.lesson import Lesson
from teaching.paper import on_paper
from teaching.problem import typeset
from teaching.query import with_waiting_query
from teaching.remedies import remedies
from ui.server.worked_part import worked_part


def board_parts(lesson: Lesson, scene: Scene, view: View, held: Mapping[str, SpaceFrame]) -> Json:
    """For a brief frame, only its planes and its texts. The board keeps the other parts."""
    # A slide may ask for a number of the solution that it leaves out.
    fields = {} if scene.quick else number_fields(view.values)
    worked = worked_part(lesson, scene, view)
    view = with_waiting_query(scene, on_paper(scene, view), lesson.data == "regression")
    panels = _panels(scene, view, held)
    offered = {} if scene.quick else remedies(lesson, scene, view)
    table = {} if scene.quick else {**view.table, **view.fractions}
    explained, say = glossary_of(lesson.name).rich, wording_of(scene.words)
    lines = lesson.problem(scene, view) if scene.problem and lesson.problem else ()
    parts = {
        "status": view.status,
        "alarming": view.alarming and view.status != "solved",
        "message": explained(say.notation(" ".join([view.message, *offered.values()]).strip())),
        "hint": explained(hint_of(lesson, view)),
        "settled": view.settled,
        "remedies": list(offered),
        "feedback": view.feedback and _feedback(view.feedback, say),
        "progress": view.progress,
        "readouts": [
            (explained(say(name) or name), rich(say(text))) for name, text in view.readouts
        ],
        "readoutKeys": [readout_key(name) for name, _ in view.readouts],
        "prominent": view.prominent,
        "certificate": [(explained(name), rich(text)) for name, text in certificate_readouts(view)],
        "fields": fields,
        "problem": [
            (rich(lead), [(rich(text), colour) for text, colour in terms])
            for lead, terms in typeset(lines, view, say)
        ],
        "worked": worked,
        "table": [(rich(say(name) or name), column) for name, column in table.items()],
        **{f"panel:{panel.key}": panel_json(panel) for panel in panels},
    }
    if scene.brief:
        return parts | {"partial": True}
    return parts | {
        "controls": [_widget(lesson, scene, widget) for widget in controls(lesson, scene, view)],
        "layers": [
            appearance(mark) | {"title": rich(say(mark.role.title) or mark.role.title)}
            for mark in view.layers().values()
        ],
        "panels": [panel.key for panel in panels],
    }


def _panels(scene: Scene, view: View, held: Mapping[str, SpaceFrame]) -> list[AnyPanel]:
    shown = replace(view, panels=view.planes) if scene.brief else view
    # The read-outs stand in the first panel, which a brief frame may have left out.
    lines = corner_lines(view, scene) if view.panels[0] in shown.panels else []
    return with_corner(shown_panels(shown, scene, held), lines)


def _feedback(feedback: Feedback, say: Wording) -> Json:
    return feedback._asdict() | {
        "text": rich(say.notation(feedback.text)),
        "table": [(rich(say(name) or name), texts) for name, texts in feedback.table.items()],
    }


def _widget(lesson: Lesson, scene: Scene, widget: Widget) -> Json:
    fields: Json = vars(widget) | {"kind": type(widget).__name__.lower()}
    say = wording_of(scene.words)
    if isinstance(widget, Slider):
        marks = [(at, rich(say(name))) for at, name in widget.scale.marks]
        fields["scale"] = vars(widget.scale) | {"marks": marks}
    if isinstance(widget, TextBox):
        fields["reading"] = rich(say.notation(widget.reading))
    if isinstance(widget, Menu):
        fields["options"] = [
            vars(option) | {"label": say.translated(option.label) or option.label}
            for option in widget.options
        ]
    # A tap on any other label works its control, and cannot also ask what a word means.
    as_runs = glossary_of(lesson.name).rich if isinstance(widget, Slider) else rich
    label = say(widget.label) or widget.label
    return fields | {
        "key": control_key(widget),
        "label": as_runs(label),
        "name": plain(label),
        "folded": waits(lesson, scene, widget),
        "changed": is_changed(lesson, scene, widget),
    }
