"""An exercise's figure, without and with its solution. Both are on the same squared paper."""

from dataclasses import replace

import numpy as np

from figures.framing import shown_panels
from figures.marks import Mark, Points
from figures.printing.layout import draw_sheet, lay_out
from figures.printing.legend import legend_entries
from figures.printing.sheet import Sheet
from figures.printing.style import POINTS_A_CM, PrintStyle
from figures.text import verbatim
from figures.view import Panel, View
from figures.wording import wording_of
from geometry.window import Window
from scenes.scene import Scene
from solvers.problems import Problem, ShiftProblem, TubeProblem
from teaching.answer import answer
from teaching.exercises.records import Exercise
from teaching.lesson import Lesson
from teaching.paper import on_paper

FOR_PAPER = PrintStyle(width_cm=12, font_size=10, grey=True, titles=False)
"""It survives a photocopier."""
# Shading fills a sheet with ink, and the others answer nothing that an exercise asks.
_LEFT_OUT = ("field", "explicit", "copies", "stems")
_FOR_TWO_PANELS, _MARKER_SIZE = 1.4, 1.45
_MOST_OBLONG = 10
_WIDTHS_CM, _LOWEST_CM = (11.5, 15), 7.5


def unsolved_figure(exercise: Exercise, style: PrintStyle = FOR_PAPER) -> Sheet:
    scene = _with_room(exercise)
    view = on_paper(scene, exercise.view)
    panels = [replace(panel, marks=list(map(_larger, panel.marks))) for panel in view.panels]
    return _sheet(scene, replace(view, panels=panels), style)


def fitted_figure(exercise: Exercise, room: float) -> Sheet:
    """Unsolved, and no taller than `room`, in points, unless that would be too small to draw in."""
    height = max(room / POINTS_A_CM, _LOWEST_CM)
    # A figure is at most 0.8 times as tall as wide, and then comes its legend.
    style = replace(FOR_PAPER, width_cm=float(np.clip((height - 0.7) / 0.8, *_WIDTHS_CM)))
    sheet = unsolved_figure(exercise, style)
    if sheet.height <= height * POINTS_A_CM:
        return sheet
    return unsolved_figure(exercise, replace(style, height_cm=height))


def solved_figure(lesson: Lesson, exercise: Exercise, style: PrintStyle = FOR_PAPER) -> Sheet:
    """A lift of points on a line has its feature plane beside it, and is wider than `style`."""
    scene = _with_room(exercise)
    scene = replace(scene, paper=scene.paper._replace(solution=True))
    # Drawn again, so that its lines reach the edges of this paper.
    view = on_paper(scene, answer(lesson, scene)).without(_LEFT_OUT)
    if isinstance(_problem(exercise), TubeProblem):
        view = view.without(["hull"])
    panels = [plane for plane in view.planes if plane.key == "plane"]
    if scene.on_a_line:
        panels += [_filling(p) for p in view.panels if isinstance(p, Panel) and p.key == "space"]
    if len(panels) > 1:
        style = replace(style, width_cm=_FOR_TWO_PANELS * style.width_cm)
    return _sheet(scene, replace(view, panels=panels), style)


def _larger(mark: Mark) -> Mark:
    """A point's class must be plain to see, also on an axis and after a pencil has crossed it."""
    if not isinstance(mark, Points):
        return mark
    return replace(mark, sizes=np.full(len(mark.at), _MARKER_SIZE))


def _problem(exercise: Exercise) -> Problem:
    assert exercise.view.optimisation
    return exercise.view.optimisation.problem


def _filling(panel: Panel) -> Panel:
    """At equal scales a parabola would be a sliver."""
    return replace(panel.stretched(), equal=False, weight=1)


def _with_room(exercise: Exercise) -> Scene:
    """With ranges that hold what a student draws. They depend only on what is given."""
    scene, problem = exercise.scene, _problem(exercise)
    drawn = []
    if isinstance(problem, TubeProblem | ShiftProblem):
        drawn = [scene.points + [0, side * problem.epsilon] for side in (-1, 1)]
        spread = np.ptp(np.vstack(drawn), axis=0)
        # A tube has no right angles to keep, and equal scales would leave a sliver to draw in.
        if isinstance(problem, TubeProblem) and spread.max() > _MOST_OBLONG * spread.min():
            scene = replace(scene, stretch=True)
    new = next((q.scene for q in exercise.questions if q.subject == "new-point" and q.scene), scene)
    window = replace(new, stretch=scene.stretch).window(*drawn)
    if not (scene.on_a_line or scene.stretch):
        window = scene.on_squares(_squarer(window))
    return replace(scene, ranges=window)


def _squarer(window: Window) -> Window:
    """A boundary needs room on both sides, also if the points stand in a row."""
    width, height = window.size
    return window.widened(float(np.clip(width / height, 0.8, 1.6)))


def _sheet(scene: Scene, view: View, style: PrintStyle) -> Sheet:
    panels, say = shown_panels(view, scene), wording_of(scene.words)
    legend = legend_entries(panels, lambda label: say(verbatim(scene.class_name(label))))
    with np.errstate(all="ignore"):
        return draw_sheet(panels, lay_out(panels, legend, style), style)
