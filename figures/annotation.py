"""What the user adds to the panels: a wording, notes, moved labels and read-outs in a corner."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Points, Role
from figures.roles import POINTS
from figures.stored_names import STORED_NAMES
from figures.text import plain
from figures.typed_maths import typed
from figures.view import AnyPanel, Corner, Panel, View
from figures.wording import template, wording_of
from scenes.limits import MAX_TEXT_LENGTH
from scenes.scene import Scene

OWN_NOTE = Role("own-note", "", "note")
OWN_ARROW = Role("own-note", "", "vector")
# The share of a panel's width and height that read-outs are taken to cover.
_CORNER = np.array([0.6, 0.25])


def annotated(panel: AnyPanel, scene: Scene) -> AnyPanel:
    panel = replace(panel, marks=list(_with_moves(panel, scene)))
    if scene.words:
        wording = wording_of(scene.words)
        panel = replace(worded(panel, wording), wording=wording)
    notes = _notes(panel, scene) if isinstance(panel, Panel) else ()
    return replace(panel, marks=[*panel.marks, *notes])


def worded(panel: AnyPanel, say: Callable[[str], str]) -> AnyPanel:
    """With each text passed through `say`. A label that is left without one goes."""

    def mark_worded(mark: Mark) -> Mark:
        mark = replace(mark, role=replace(mark.role, title=say(mark.role.title)))
        return replace(mark, text=say(mark.text)) if isinstance(mark, Label) else mark

    marks = [m for m in map(mark_worded, panel.marks) if not isinstance(m, Label) or m.text]
    changes: dict[str, object] = {"axis_names": tuple(map(say, panel.axis_names))}
    if isinstance(panel, Panel):
        changes["ticks"] = tuple(own and [(at, say(t)) for at, t in own] for own in panel.ticks)
    return replace(panel, title=say(panel.title), marks=marks, **changes)  # type: ignore[arg-type]


def _with_moves(panel: AnyPanel, scene: Scene) -> Iterator[Mark]:
    seen: Counter[str] = Counter()
    for mark in panel.marks:
        if isinstance(mark, Label) and not mark.centred:
            name = f"{panel.key}: {mark.key or template(mark.text)}"[: MAX_TEXT_LENGTH - 10]
            seen[name] += 1
            mark = replace(mark, key=name if seen[name] == 1 else f"{name} ({seen[name]})")
            if len(shift := scene.moved_labels.get(mark.key, ())) == len(mark.at):
                mark = replace(mark, at=mark.at + shift, placed=(0, 0))
        yield mark


def _notes(panel: Panel, scene: Scene) -> Iterator[Mark]:
    for number, (key, at, text, to) in enumerate(scene.notes):
        if key == panel.key and to:
            yield Path(OWN_ARROW, np.array([at, to]), arrow=True)
        if key == panel.key and text.strip():
            # Behind the arrow's tail.
            x, y = np.subtract(at, to or at) / (1 if panel.equal else panel.window.size)
            side = (int(np.sign(x)), 0) if abs(x) > 2 * abs(y) else (0, int(np.sign(y)))
            yield Label(OWN_NOTE, np.array(at), typed(text), placed=side, key=f"note {number}")


def readout_key(name: str) -> str:
    """By which a scene or a slide asks for a read-out."""
    return plain(STORED_NAMES.get(name, name))


def corner_lines(view: View, scene: Scene) -> list[str]:
    say = wording_of(scene.words)
    chosen = [pair for pair in view.readouts if readout_key(pair[0]) in scene.corner]
    return [stated(say(name), say(text)) for name, text in chosen]


def stated(name: str, text: str) -> str:
    return f"{name}{' =' if name.endswith('$') else ':'} {text}" if name else text


def with_corner(panels: Sequence[AnyPanel], lines: Sequence[str]) -> list[AnyPanel]:
    """In the first panel, where the fewest points are. The upper right is the panel's note's."""
    if not lines or not panels:
        return list(panels)
    first, corners = (
        panels[0],
        [Corner(lines, *side) for side in ((False, True), (False, False), (True, False))],
    )

    def covered(corner: Corner) -> int:
        if not isinstance(first, Panel):
            return 0
        places = [m.at for m in first.marks if isinstance(m, Points) and m.role == POINTS]
        shares = (np.vstack([np.empty((0, 2)), *places]) - first.window.centre) / first.window.size
        return int((shares * np.where(corner[1:], 1, -1) > 0.5 - _CORNER).all(axis=1).sum())

    return [replace(first, corner=min(corners, key=covered)), *panels[1:]]
