"""The count of separable labellings beside Cover's formula."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Points, Role
from figures.text import number
from figures.view import Panel, View
from geometry.arrays import Integers
from geometry.cover import cover_count, cover_share
from pages.cover import messages
from pages.cover.chart import share_panel
from pages.cover.model import Census, Solution, bump_centre
from pages.cover.settings import MAPS, Settings
from pages.cover.tiles import SEPARATOR, separators, tiles_panel
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.results import Unsolved
from teaching.cache import cached
from teaching.marks import drawing

DEPENDENT = Role("dependent", "not in general position", "alert-ring")
CENTRE = Role("centre", "bump's centre", "handle", given=True)
ORIGIN = np.zeros((1, 2))


def draw(scene: Scene[Settings], solution: Solution | Unsolved) -> View:
    if isinstance(solution, Unsolved):
        message = "" if len(scene.points) else "There are no points to label. Click to add some."
        return drawing.unsolved(solution.status, [drawing.plane(scene)], message)
    census, counts = solution.census, solution.counts
    n, d = len(scene.points), census.features.dimension
    # Each further count shows the same tiles again.
    tiles = tiles_panel if scene.quick else cached(tiles_panel)
    return View(
        "solved",
        [_plane(scene, census, solution.dependent), share_panel(census), tiles(scene, census)],
        message=messages.message(scene, census, solution.dependent),
        summary=messages.summary(scene, census),
        hint=messages.hint(census),
        readouts=_readouts(solution, n, d),
        values={
            "separable": census.count,
            "tested": len(census.labellings),
            "sampled": census.sampled,
            "dimension": d,
            "cover_count": cover_count(n, d),
            "cover_share": cover_share(n, d),
            "general_position": None if solution.dependent is None else not len(solution.dependent),
            "labels_separable": census.own_w is not None,
            "counts": dict(counts),
        },
        certificate=census.certificate,
        progress=len(counts) / len(MAPS) if len(counts) < len(MAPS) else None,
    )


def _readouts(solution: Solution, n: int, d: int) -> list[tuple[str, str]]:
    census = solution.census
    tested = len(census.labellings)
    formula = f"{number(100 * cover_share(n, d), 3)}%" if census.sampled else str(cover_count(n, d))
    readouts = [
        ("points $n$, weights $d$", f"{n}, {d}"),
        ("separable", phrase("# of #", census.count, tested)),
        ("Cover's formula", formula),
    ]
    for name in MAPS:
        if name in solution.counts:
            count = solution.counts[name]
            text = "undecided" if count is None else phrase("# of #", count, tested)
        else:
            text = "…"
        readouts.append((_count_name(name), text))
    return readouts


def _count_name(map_name: str) -> str:
    return "separable, no lift" if map_name == "plane" else phrase("separable, * lift", map_name)


def _plane(scene: Scene[Settings], census: Census, dependent: Integers | None) -> Panel:
    window = scene.window() if scene.settings.bias else scene.window(ORIGIN)
    marks: list[Mark] = []
    if census.own_w is not None:
        (curves,) = separators(census, window, census.own_w[None], 120)
        marks += [Path(replace(SEPARATOR, pinnable=True), curve) for curve in curves]
    if dependent is not None and len(dependent):
        marks.append(Points(DEPENDENT, scene.points[dependent]))
    if not scene.settings.bias:
        marks += [Points(roles.GUIDE, ORIGIN), Label(roles.GUIDE, ORIGIN[0], "origin")]
    if scene.settings.map == "bump":
        marks.append(Handle(CENTRE, bump_centre(scene), "centre"))
    title = "These labels are not separable"
    if census.own_w is not None:
        title = "These labels are separable"
    return drawing.plane(scene, marks, title=title, window=window, angles_matter=not scene.stretch)
