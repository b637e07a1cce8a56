"""What a snapshot holds of a scene: its view as JSON, and its figure as SVG."""

import json
import re
from dataclasses import fields, is_dataclass, replace

import numpy as np

from figures.marks import BaseMark, Mesh
from figures.printing.style import PrintStyle
from figures.wording import AS_WRITTEN
from teaching.answer import final_answer, hint_of
from teaching.controls import controls, is_folded
from teaching.export.caption import caption
from teaching.export.files import export
from teaching.problem import typeset
from teaching.session import Session
from ui.server.explanation import derivation

# A longer array is kept as its shape, its mean size and so many evenly spread entries.
_ENTRIES = 24
# The frame fills in the first three. The order within a mesh turns on rounding.
_LEFT_OUT = ("wording", "zoom", "corner", "triangles")
_ID = re.compile(r'(?:id="|#)((?:image|[mp])[0-9a-f]{10})')


def snapshots_of(lesson, scene):
    """The text of each file, by its ending."""
    session = Session()
    view = final_answer(lesson, scene, session)
    record = {
        "status": view.status,
        "certified": view.certificate and view.certificate.passed,
        "hint": hint_of(lesson, view),
        "message": view.message,
        "caption": caption(lesson, scene, view),
        "readouts": [f"{name}: {text}" for name, text in view.readouts],
        "prominent": view.prominent,
        "values": view.values,
        "table": view.table,
        "settled": view.settled,
        "controls": [
            vars(widget) | {"folded": is_folded(lesson, widget)}
            for widget in controls(lesson, scene, view)
        ],
        "problem": [
            f"{lead} {''.join(text for text, _ in terms)}"
            for lead, terms in typeset(lesson.problem(scene, view), view, AS_WRITTEN)
        ],
        "explanation": "\n".join(derivation(lesson, scene, session)).splitlines(),
        "panels": view.panels,
    }
    figure = export(lesson, scene, "svg", PrintStyle(width_cm=16, dpi=50), session).decode()
    return {"json": _laid_out(_as_json(record)) + "\n", "svg": _portable(figure)}


def _as_json(thing):
    if isinstance(thing, np.ndarray) and thing.size > _ENTRIES and thing.dtype.kind in "fiub":
        entries = thing.ravel().astype(float)
        sample = entries[np.linspace(0, thing.size - 1, _ENTRIES).astype(int)]
        size = np.abs(entries[np.isfinite(entries)]).sum() / thing.size
        return _as_json({"shape": thing.shape, "mean size": size, "sample": sample})
    if isinstance(thing, np.ndarray | np.generic):
        return _as_json(thing.tolist())
    if isinstance(thing, Mesh):
        thing = replace(thing, at=np.sort(thing.at, axis=0))
    if is_dataclass(thing):
        kind = {"mark": type(thing).__name__} if isinstance(thing, BaseMark) else {}
        own = [f for f in fields(thing) if f.name not in _LEFT_OUT]
        changed = [f.name for f in own if not _is_default(getattr(thing, f.name), f.default)]
        return kind | {name: _as_json(getattr(thing, name)) for name in changed}
    if hasattr(thing, "items"):
        return {str(key): _as_json(entry) for key, entry in thing.items()}
    if isinstance(thing, list | tuple | range):
        return [_as_json(entry) for entry in thing]
    return float(f"{thing:.6g}") if isinstance(thing, float) else thing


def _is_default(value, default):
    return not isinstance(value, np.ndarray) and type(value) is type(default) and value == default


def _laid_out(thing, indent=""):
    """A mark, a control or a sentence to a line, so that a change reads well in a diff."""
    inner = indent + " "
    if isinstance(thing, dict) and thing and not {"mark", "path", "shape"} & thing.keys():
        lines = [f"{inner}{_one_line(key)}: {_laid_out(thing[key], inner)}" for key in thing]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(thing, list) and thing and isinstance(thing[0], dict | str):
        return "[\n" + ",\n".join(inner + _laid_out(each, inner) for each in thing) + f"\n{indent}]"
    return _one_line(thing)


def _one_line(thing):
    return json.dumps(thing, ensure_ascii=False)


def _portable(svg):
    """Without Matplotlib's version, its hashes, and digits that no eye could see."""
    svg = re.sub(r" <metadata>.*?</metadata>\n", "", svg, flags=re.DOTALL)
    for number, name in enumerate(dict.fromkeys(_ID.findall(svg))):
        svg = svg.replace(name, f"id{number}")
    svg = re.sub(r"(?<=[ \"(-])(\d+\.\d\d)\d+(?=[ \"])", r"\1", svg)
    return re.sub(r" \n(?=[MLQCz\"])|(?<=z)\n", " ", svg)
