"""The count of separable labellings beside Cover's formula."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Points, Role
from figures.text import number
from figures.view import Panel, View
from geometry.arrays import Integers
from geometry.cover import cover_count, cover_share
from pages.cover.chart import share_panel
from pages.cover.model import MAPS, Census, Solution, bump_centre
from pages.cover.tiles import SEPARATOR, separators, tiles_panel
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.core import Status
from teaching.cache import cached
from teaching.marks import drawing

DEPENDENT = Role("dependent", "not in general position", "alert-ring")
CENTRE = Role("centre", "bump's centre", "handle")
ORIGIN = np.zeros((1, 2))
_SAMPLED_HINT = (
    "With so many points, only a sample of the labellings is tested. Delete some points, or choose "
    "a feature map."
)


def draw(scene: Scene, solution: Solution | Status) -> View:
    if isinstance(solution, str):
        message = "" if len(scene.points) else "There are no points to label. Click to add some."
        return drawing.unsolved(solution, [drawing.plane(scene)], message)
    census, dependent, counts = solution.census, solution.dependent, solution.counts
    n, d, tested = len(scene.points), census.features.dimension, len(census.labellings)
    share = cover_share(n, d)
    formula = f"{number(100 * share, 3)}%" if census.sampled else str(cover_count(n, d))
    texts = {
        name: "undecided" if count is None else phrase("# of #", count, tested)
        for name, count in counts.items()
    }
    # Each further count shows the same tiles again.
    tiles = tiles_panel if scene.quick else cached(tiles_panel)
    return View(
        "solved",
        [_plane(scene, census, dependent), share_panel(census), tiles(scene, census)],
        message=_remark(scene, census, dependent),
        summary=_summary(scene, census),
        hint=_SAMPLED_HINT if census.sampled else "",
        readouts=[
            ("points $n$, weights $d$", f"{n}, {d}"),
            ("separable", phrase("# of #", census.count, tested)),
            ("Cover's formula", formula),
            *((_count_name(name), texts.get(name, "…")) for name in MAPS),
        ],
        values={
            **{"separable": census.count, "tested": tested, "sampled": census.sampled},
            **{"dimension": d, "cover_count": cover_count(n, d), "cover_share": share},
            "general_position": None if dependent is None else len(dependent) == 0,
            "labels_separable": census.own_w is not None,
            "counts": dict(counts),
        },
        certificate=census.certificate,
        progress=len(counts) / len(MAPS) if len(counts) < len(MAPS) else None,
    )


def _count_name(map_name: str) -> str:
    return "separable, no lift" if map_name == "plane" else phrase("separable, * lift", map_name)


def _summary(scene: Scene, census: Census) -> str:
    tested = "Random labellings" if census.sampled else "All labellings"
    rule = "a linear classifier" if scene.settings["bias"] else "a linear classifier without a bias"
    return f"{tested} of the points, each tested for whether {rule} separates it."


def _plane(scene: Scene, census: Census, dependent: Integers | None) -> Panel:
    window = scene.window() if scene.settings["bias"] else scene.window(ORIGIN)
    marks: list[Mark] = []
    if census.own_w is not None:
        (curves,) = separators(census, window, census.own_w[None], 120)
        marks += [Path(replace(SEPARATOR, pinnable=True), curve) for curve in curves]
    if dependent is not None and len(dependent):
        marks.append(Points(DEPENDENT, scene.points[dependent]))
    if not scene.settings["bias"]:
        marks += [Points(roles.GUIDE, ORIGIN), Label(roles.GUIDE, ORIGIN[0], "origin")]
    if scene.settings["map"] == "bump":
        marks.append(Handle(CENTRE, bump_centre(scene), "centre"))
    title = f"These labels are {'not ' if census.own_w is None else ''}separable"
    return drawing.plane(scene, marks, title=title, window=window, angles_matter=not scene.stretch)


def _remark(scene: Scene, census: Census, dependent: Integers | None) -> str:
    n, d = len(scene.points), census.features.dimension
    if dependent is not None and len(dependent):
        return (
            f"These points are not in general position: {_coincidence(scene, len(dependent))}, to "
            "within rounding. Cover's formula is then only an upper bound."
        )
    if census.sampled:
        unchecked = ", which is not checked for so many" if dependent is None else ""
        return (
            f"Of $2^{{{n}}}$ labellings, {len(census.labellings)} were drawn at random and tested. "
            f"Cover's formula expects {number(100 * cover_share(n, d), 3)}% to be separable, "
            f"for points in general position{unchecked}."
        )
    if census.count != cover_count(n, d):
        return (
            "These points are so nearly out of general position that some margins are lost in "
            f"rounding. Cover's formula gives {cover_count(n, d)}."
        )
    where = ""
    if n <= d:
        where = " With $n ≤ d$ that is all of them."
    elif n == 2 * d:
        where = " With $n = 2d$ that is exactly half."
    return (
        f"Each picture was tested by a linear programme. {census.count} can be separated, and "
        f"Cover's formula says $C({n}, {d}) = {cover_count(n, d)}$.{where}"
    )


def _coincidence(scene: Scene, size: int) -> str:
    """What it means for `size` feature vectors to be dependent."""
    lifted = "" if scene.settings["map"] == "plane" else "after the lift, "
    if size == 1:
        return f"{lifted}the ringed point is at the origin"
    flats = ("in one place", "on one line", "in one plane")
    if scene.settings["bias"]:
        return f"{lifted}the ringed points lie {flats[size - 2]}"
    return f"{lifted}the ringed points lie {flats[size - 1]} through the origin"
