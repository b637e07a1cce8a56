"""The main panel: one machine true to scale or, for two features, the plane itself."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Field, Mark, Points, Role
from figures.text import verbatim
from figures.theme import crowding
from figures.view import AnyPanel, Panel
from geometry.arrays import Array, Mask
from geometry.window import Window
from pages.many_features.machines import Machine
from pages.many_features.model import Picture, Solution
from pages.many_features.outcome import Outcome
from pages.many_features.rows import all_points, feature_name
from pages.many_features.settings import Settings, contest_name
from scenes.phrases import phrase
from scenes.scene import CLASS_LABELS, Scene
from solvers.multiclass import Contest
from solvers.roles import INSIDE, MISCLASSIFIED, point_roles
from teaching.marks import drawing
from teaching.marks.decision import COARSE_NODES, FINE_NODES, decision_marks
from teaching.marks.outdated import outdated
from teaching.marks.over_the_crowd import over_the_crowd
from teaching.marks.true_scale_panel import Projected, true_scale_panel
from teaching.optional import optional_marks

KEY = "feature-space"
TEST = Role("test", "test rows", "hollow-points")
MISSED = Role("missed", "test mistakes", "cross")
# Such a cross can lie on the right side of the shown machine.
MISSED_TOGETHER = replace(MISSED, title="test mistakes (all machines together)")
# Equal scales would squash features whose ranges differ by more than this factor.
_MOST_OBLONG = 20
# How many kernel values the regions of several classes may take.
_REGION_BUDGET = 16_000_000
_REGION_SHADE = 0.5
# So many rows would hide the boundary and the margin lines.
_CROWD = 2_000


def shows_plane(scene: Scene[Settings]) -> bool:
    return scene.dimension == 2


def main_panel(scene: Scene[Settings], solution: Solution, outcome: Outcome | None) -> AnyPanel:
    panel = _panel(scene, solution, outcome)
    is_crowded = len(solution.labels) > _CROWD
    return replace(panel, marks=over_the_crowd(panel.marks)) if is_crowded else panel


def _panel(scene: Scene[Settings], solution: Solution, outcome: Outcome | None) -> AnyPanel:
    if shows_plane(scene):
        return _plane(scene, solution, outcome)
    if solution.picture:
        return _true_scale(scene, solution, solution.picture, outcome)
    if solution.earlier_picture:
        stale = _true_scale(scene, solution, solution.earlier_picture, None)
        return replace(stale, marks=outdated(stale.marks))
    return drawing.blank_panel(KEY)


def _true_scale(
    scene: Scene[Settings], solution: Solution, picture: Picture, outcome: Outcome | None
) -> AnyPanel:
    machine = picture.machine if isinstance(picture.machine, Machine) else None
    width = machine.width if machine and machine.norm else None
    sides = picture.contest.sides(solution.labels)
    shown = sides != 0
    projected = Projected(
        picture.placement.coordinates[shown],
        sides[shown],
        solution.training[shown],
        picture.placement.exact,
        width,
        mu=None,
        closest=None,
    )
    places = projected.arranged(picture.placement.coordinates, 2)
    marks = _row_marks(scene, places, shown, solution, machine, outcome)
    if machine and width:
        short = _have_slack(solution, machine)
        marks += drawing.slacks(places[short], sides[short], np.array([0, 2 / width]), 0)
    panel = true_scale_panel(KEY, projected, 2, marks, scene.quick)
    summary = "The boundary is seen edge-on, and distances from it are true." if width else ""
    marks = _in_class_colours(list(panel.marks), picture.contest)
    return replace(panel, marks=marks, summary=panel.summary or summary)


def _plane(scene: Scene[Settings], solution: Solution, outcome: Outcome | None) -> Panel:
    """In the units that the kernel sees, since only there the margin is what it seems."""
    places = solution.standardiser(all_points(scene))
    across, up = np.ptp(places, axis=0) if len(places) else (1, 1)
    equal = not (across > _MOST_OBLONG * up > 0 or up > _MOST_OBLONG * across > 0)
    window = Window.around(places, equal=equal)
    machine = solution.shown_machine
    marks: list[Mark] = []
    if machine and machine.norm:
        marks += _machine_in_the_plane(scene, solution, machine, places, window, equal)
    if outcome and len(outcome.machines) > 1:
        marks += _regions(drawn_area(window, equal), places, outcome, scene.quick)
    marks += _row_marks(scene, places, np.full(len(places), True), solution, machine, outcome)
    x, y = (verbatim(feature_name(scene, column)) for column in range(2))
    if scene.settings.standardise:
        x, y = phrase("* (standardised)", x), phrase("* (standardised)", y)
    title = ""
    if solution.shown and len(solution.contests) > 1:
        title = phrase("Boundary: *", verbatim(contest_name(scene, solution.shown)))
    return Panel(
        KEY, title, marks, window=window, axis_names=(x, y), equal=equal, distorted=not equal
    )


def drawn_area(window: Window, equal: bool) -> Window:
    """At equal scales, a renderer widens the window to the shape of its panel."""
    if not equal:
        return window
    width, height = window.size
    half = np.array([max(width, 2.4 * height), max(height, 1.7 * width)]) / 2
    (left, bottom), (right, top) = window.centre - half, window.centre + half
    return Window(left, right, bottom, top)


def _machine_in_the_plane(
    scene: Scene[Settings],
    solution: Solution,
    machine: Machine,
    places: Array,
    window: Window,
    equal: bool,
) -> list[Mark]:
    if machine.w is not None:
        short, sides = _have_slack(solution, machine), machine.contest.sides(solution.labels)
        marks = drawing.band(window.enlarged(4), machine.w, machine.b)
        marks += drawing.slacks(places[short], sides[short], machine.w, machine.b)
    else:
        marks = decision_marks(
            drawn_area(window, equal),
            machine.function(solution.kernel, places),
            scene.quick,
            support=places[machine.alpha > 0],
            labelled=False,
            may_jump=solution.kernel.may_jump,
        )
    if len(solution.contests) > 1:  # The shading is then that of the classes' regions.
        marks = [mark for mark in marks if not isinstance(mark, Field)]
    return _in_class_colours(marks, machine.contest)


@optional_marks("the classes’ regions")
def _regions(window: Window, places: Array, outcome: Outcome, quick: bool) -> list[Mark]:
    terms = sum(np.count_nonzero(m.alpha) if m.w is None else 1 for m in outcome.machines)
    affordable = int(np.sqrt(_REGION_BUDGET / max(1, terms)))
    nodes = min(COARSE_NODES if quick else FINE_NODES, affordable)
    grid, kernel = window.grid(nodes), outcome.solution.kernel
    decisions = np.column_stack([m.function(kernel, places)(grid) for m in outcome.machines])
    classes = outcome.classify(decisions).reshape(nodes, nodes)
    role = replace(roles.FIELD, title="predicted class")
    return [
        Field(role, window, _REGION_SHADE * (classes == label), of=label)
        for label in np.unique(classes).tolist()
    ]


def _have_slack(solution: Solution, machine: Machine) -> Mask:
    used, sides = machine.trained_on, machine.contest.sides(solution.labels)
    short = np.zeros(len(used), dtype=bool)
    standing = point_roles((sides * machine.decision)[used], sides[used])
    short[used] = np.isin(standing, [INSIDE, MISCLASSIFIED])
    return short


def _class_role(scene: Scene[Settings], label: int) -> Role:
    name = f"class-{CLASS_LABELS.index(label)}"
    return Role(name, verbatim(scene.class_name(label)), "points")


def _row_marks(
    scene: Scene[Settings],
    places: Array,
    shown: Mask,
    solution: Solution,
    machine: Machine | None,
    outcome: Outcome | None,
) -> list[Mark]:
    """Full training rows and hollow test rows of one size, rings, and crosses on test mistakes."""
    training, labels, size = solution.training, solution.labels, crowding(int(shown.sum()))

    def points(role: Role, rows: Mask, label: int | None = None, scale: float = 1) -> list[Mark]:
        ids = np.flatnonzero(rows & shown)
        sizes = np.full(len(ids), scale * size / crowding(len(ids)))
        named = None if label is None else ids
        return [Points(role, places[ids], named, sizes, of=label)] if len(ids) else []

    classes = np.unique(labels).tolist()
    marks = [m for c in classes for m in points(_class_role(scene, c), training & (labels == c), c)]
    if (shown & ~training).any():
        marks += [m for c in classes for m in points(TEST, ~training & (labels == c), c)]
    if machine:
        marks += points(roles.SUPPORT, machine.alpha > 0, scale=0.95)
    if outcome:
        role = MISSED if len(outcome.machines) == 1 else MISSED_TOGETHER
        missed = outcome.wrong & ~training
        # Hundreds of large crosses would hide all else.
        marks += points(role, missed, scale=1.7 * crowding(int((missed & shown).sum())))
    return marks


def _in_class_colours(marks: list[Mark], contest: Contest) -> list[Mark]:
    """The shared marks colour the two sides as the classes +1 and −1."""
    if contest == (1, -1):
        return marks
    colours = {1: contest.positive, -1: contest.negative}
    return [
        replace(mark, of=colours[mark.of]) if mark.role == roles.MARGIN and mark.of else mark
        for mark in marks
    ]
