"""A view as its scene's `paper` asks: on squares, with named points, or without its solution.

Whatever shows a view comes through here. `solve` does not, and so always has its numbers.
"""

from dataclasses import replace

from figures.text import number
from figures.view import Panel, View
from geometry.squares import square_sides
from scenes.phrases import phrase
from scenes.scene import Paper, Scene
from teaching.givens import without_solution
from teaching.point_names import is_numbered, with_point_names

# Equal scales would squash a picture that is more times as wide as tall, or as tall as wide.
_MOST_OBLONG = 4


def on_paper(scene: Scene, view: View) -> View:
    """It takes a view from `teaching.answer`. A lesson without points is left as it is."""
    paper = scene.paper
    if paper == Paper() or not (view.planes or len(scene.points)):
        return view
    numbers = paper.numbered or is_numbered(view)
    if not paper.solution:
        view = without_solution(scene, view)
    if paper.squared:
        view = squared(scene, view)
    return with_point_names(scene, view, numbers=numbers, coordinates=paper.coordinates)


def squared(scene: Scene, view: View) -> View:
    """With its planes on squared paper. Where a square is not a unit, their corners say so."""
    planes = {plane.key: _squared(scene, plane) for plane in view.planes}
    return replace(view, panels=[planes.get(panel.key, panel) for panel in view.panels])


def _squared(scene: Scene, plane: Panel) -> Panel:
    size = plane.window.size
    could_be_equal = not (scene.stretch or scene.on_a_line)
    equal = plane.equal or (could_be_equal and bool(size.max() <= _MOST_OBLONG * size.min()))
    sides = square_sides(size[: scene.dimension], scene.points, equal).tolist()
    remarks = list(plane.remarks)
    if len(set(sides)) > 1:
        remarks.append(phrase("grid step # across and # up", *map(number, sides)))
    elif sides[0] != 1:
        remarks.append(phrase("grid step #", number(sides[0])))
    squares = sides[0], None if scene.on_a_line else sides[1]
    return replace(plane, equal=equal, squares=squares, remarks=remarks)
