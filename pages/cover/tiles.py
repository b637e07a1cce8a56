"""Every labelling as a small picture, with its separator if it has one."""

from dataclasses import replace
from itertools import product

import numpy as np

from figures import roles
from figures.contours import level_curves
from figures.marks import Mark, Path, Points, Polygon, Role, Segments
from figures.theme import crowding
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.cover.model import Census
from pages.cover.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from teaching.optional import optional_panel

SEPARABLE = Role("separable", "separable", "accent-band")
NOT_SEPARABLE = Role("not-separable", "not separable", "faint-hull")
SEPARATOR = replace(roles.BOUNDARY, title="a separator", pinnable=False)
OWN = Role("own-labels", "the labels in the plane", "second")
DOTS = Role("labellings", "", "points")
TILE = Window(0.04, 0.96, 0.04, 0.96)
MOST_DOTS = 24


def separators(census: Census, window: Window, w: Array, nodes: int) -> list[list[Array]]:
    """For each row of w, the curves on which f = 0."""
    nodes = nodes if census.features.lift else 2
    fields = w @ census.features(window.grid(nodes)).T
    return [level_curves(window, field.reshape(nodes, nodes), 0) for field in fields]


@optional_panel("the labellings", "tiles")
def tiles_panel(scene: Scene[Settings], census: Census) -> Panel:
    count = len(census.labellings)
    columns = 10 if census.sampled else 2 ** int(np.ceil(np.log2(count) / 2))
    corners = np.column_stack([np.arange(count) % columns, -1.0 - np.arange(count) // columns])
    source = _source_window(scene)

    def within_tile(places: Array) -> Array:
        return np.round(TILE.centre + (places - source.centre) / source.size * TILE.size, 3)

    marks: list[Mark] = [
        Polygon(SEPARABLE if passed else NOT_SEPARABLE, corner + TILE.corners)
        for corner, passed in zip(corners, census.separable, strict=True)
    ]
    nodes = max(12, (160 if scene.quick else 320) // columns)
    curves = separators(census, source, census.w[census.separable], min(nodes, 60))
    strokes = [
        corner + within_tile(np.stack([curve[:-1], curve[1:]], axis=1))
        for corner, pieces in zip(corners[census.separable], curves, strict=True)
        for curve in pieces
    ]
    if strokes:
        marks.append(Segments(replace(SEPARATOR, look="thin"), np.concatenate(strokes)))
    marks += _dot_marks(census, corners[:, None] + within_tile(scene.points[:MOST_DOTS]), columns)
    own_corners = corners[(census.labellings == scene.labels).all(axis=1)]
    if len(own_corners):
        marks.append(Path(OWN, own_corners[0] + TILE.corners[[0, 1, 2, 3, 0]]))
    window = Window(-0.05, columns + 0.05, corners[-1, 1] - 0.05, 0.05)
    return Panel("tiles", _title(scene, census), marks, window=window, axes=False, weight=1.45)


def _dot_marks(census: Census, dots: Array, columns: int) -> list[Mark]:
    """`dots` is (tiles, points, 2). They are faint in the tiles that are not separable."""
    size = min(1.0, (4 / columns) ** 0.7 * (6 / dots.shape[1]) ** 0.25)
    marks: list[Mark] = []
    for label, separable in product((1, -1), (True, False)):
        tiles = census.separable == separable
        places = dots[tiles][census.labellings[tiles, :MOST_DOTS] == label]
        if len(places):
            # Renderers shrink a crowded mark. Undone here, or the rarer kind would be drawn larger.
            sizes = np.full(len(places), size / crowding(len(places)))
            marks.append(Points(DOTS, places, sizes=sizes, of=label, faint=not separable))
    return marks


def _source_window(scene: Scene[Settings]) -> Window:
    """The part of the plane that every tile shows."""
    shown = scene.points if scene.settings.bias else np.vstack([scene.points, [0, 0]])
    window = Window.around(shown, padding=0.17, equal=not scene.stretch)
    return window if scene.stretch else window.widened(1)


def _title(scene: Scene[Settings], census: Census) -> str:
    kind = "random labellings" if census.sampled else "labellings"
    verb = "is" if census.count == 1 else "are"
    key = f"# of # {kind} {verb} separable"
    counts = census.count, len(census.labellings)
    if len(scene.points) > MOST_DOTS:
        return phrase(f"{key} (# points drawn)", *counts, MOST_DOTS)
    return phrase(key, *counts)
