"""A view without its solution: only what the problem gives, and what the user has added.

It is built anew from the points and the parts that say that they are given, by `Role.given`
and `View.given`. So a new layer, read-out, column or field of a view stays out by default.
"""

from dataclasses import replace

import numpy as np

from figures.marks import Field, Handle, Label, Mark
from figures.view import Panel, View
from scenes.scene import Scene
from teaching.marks import drawing
from teaching.query import with_query

# Above and below a bare number line: room for the tallies of points that hide each other.
_LINE_HEIGHT = 1.2
_MESSAGE = "The solution is left out."
_HINT = "Work it out yourself. To compare, switch off View › Hide the solution."


def without_solution(scene: Scene, view: View) -> View:
    """The status is "solved" also if there is no solution, since that too is an answer."""
    waits_for_points = view.status == "incomplete"
    bare = View(
        "incomplete" if waits_for_points else "solved",
        _planes(scene, view),
        message=view.message if waits_for_points else _MESSAGE,
        summary="The points.",
        hint=_HINT,
        readouts=[(name, text) for name, text in view.readouts if name in view.given],
        table={name: column for name, column in view.table.items() if name in view.given},
        fractions={name: column for name, column in view.fractions.items() if name in view.given},
        given=view.given,
        feedback=view.feedback,
        # A slider's marks, such as "hulls touch", are answers.
        scales={path: replace(scale, marks=()) for path, scale in view.scales.items()},
        settled=view.settled,
        progress=view.progress,
    )
    return with_query(scene, bare)


def _planes(scene: Scene, view: View) -> list[Panel]:
    """The main plane, and any other that the user wrote on. Side panels follow the solution."""
    regression = len(scene.labels) < len(scene.points)
    planes = view.planes or [drawing.plane(scene, regression=regression)]
    main = next((plane for plane in planes if plane.key == "plane"), planes[0])
    noted = {note.panel for note in scene.notes}
    return [_bare(scene, plane) for plane in planes if plane is main or plane.key in noted]


def _bare(scene: Scene, plane: Panel) -> Panel:
    given = [mark for mark in plane.marks if mark.role.given]
    # A lesson's own window makes room for its solution, and so would hint at it.
    window = scene.window(*(mark.at[None] for mark in given if isinstance(mark, Handle)))
    bare = drawing.plane(scene, given, key=plane.key, window=window)
    if scene.on_a_line and not any(map(_needs_heights, given)):
        if not scene.notes:
            window = window._replace(bottom=-_LINE_HEIGHT, top=_LINE_HEIGHT)
        return replace(bare, window=window, axis_names=(plane.axis_names[0], ""), ticks=(None, ()))
    return replace(bare, axis_names=plane.axis_names, equal=plane.equal, distorted=plane.distorted)


def _needs_heights(mark: Mark) -> bool:
    """Whether it leaves the number line, as the f of the user's own answer does."""
    return not isinstance(mark, Field | Label) and bool(np.any(mark.at[..., 1]))
