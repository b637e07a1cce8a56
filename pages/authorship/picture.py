"""Two features on a plane or three in space: the texts, their hulls and the margin."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Points, Role
from figures.text import number
from figures.view import AnyPanel, Panel, Space
from geometry.arrays import Array
from geometry.window import Window
from pages.authorship.corpus import IN_QUESTION, Corpus, feature_title
from pages.authorship.plane import Plane
from pages.authorship.settings import Settings
from scenes.phrases import phrase
from scenes.scene import CLASS_LABELS
from teaching.marks import drawing, space_drawing
from teaching.optional import optional_panel

QUESTIONED = Role("questioned", "in question", "accent")
# Beyond this many points they are drawn smaller, and support vectors are not ringed.
CROWD = 150


def author_role(corpus: Corpus, author: int) -> Role:
    return Role(f"author-{author}", corpus.author(author), "points")


def side_names(settings: Settings) -> tuple[str, str]:
    """The names of the authors on the sides f > 0 and f < 0."""
    corpus, first = settings.corpus, settings.authors[0]
    others = settings.authors[1:]
    if not others:
        others = [author for author in range(len(corpus.authors)) if author != first]
    second = corpus.author(others[0]) if len(others) == 1 else "the rest"
    return corpus.author(first), second


@optional_panel("the picture", "picture")
def picture(settings: Settings, plane: Plane) -> AnyPanel:
    points, classifier = plane.rows.features, plane.boundary
    known = points[plane.rows.known]
    low, high = points.min(axis=0), points.max(axis=0)
    room = 0.07 * np.where(high > low, high - low, np.maximum(high, 1))
    box = np.array([low - room, high + room])
    window = Window(*box.T[:2].ravel().tolist())
    in_space = points.shape[1] == 3
    if in_space:
        marks = space_drawing.hulls(known, plane.labels)
        if classifier:
            marks += space_drawing.slab(box, classifier.w, classifier.b)
    else:
        marks = drawing.hulls(known, plane.labels)
        if classifier:
            marks += drawing.band(window, classifier.w, classifier.b)
    marks = _in_authors_colours(marks, plane) + _texts(settings, plane)
    if classifier and len(points) <= CROWD:
        marks += drawing.support_rings(known, classifier.alpha)

    title = _title(settings, plane)
    x, y, *z = map(feature_title, settings.axes)
    if not in_space:
        marks += _names(settings, plane, box, np.array([1.0, 0]))
        return Panel(
            "picture", title, marks, window=window, axis_names=(x, y), equal=False, weight=2
        )
    eye = _edge_on(classifier.w * (box[1] - box[0]) / [1, 1, 0.8]) if classifier else Space.camera
    marks += _names(settings, plane, box, np.array([-eye[1], eye[0], 0]) / np.hypot(*eye[:2]))
    return Space(
        "picture",
        title,
        marks,
        box=box,
        axis_names=(x, y, z[0]),
        equal=False,
        camera=eye,
        weight=2,
    )


def _title(settings: Settings, plane: Plane) -> str:
    sides = side_names(settings)
    if plane.boundary is None:
        return phrase("* against *", *sides)
    if plane.C is None:
        return phrase("* against *: hard margin", *sides)
    return phrase("* against *: soft margin, $C$ = #", *sides, number(plane.C, 3))


def _in_authors_colours(marks: list[Mark], plane: Plane) -> list[Mark]:
    """A side that several authors share takes no one's colour."""
    colours: dict[int | None, int] = {}
    for side in (1, -1):
        authors = np.unique(plane.rows.authors[plane.rows.known][plane.labels == side])
        if len(authors) == 1:
            colours[side] = CLASS_LABELS[authors[0]]
    return [replace(mark, of=colours.get(mark.of)) for mark in marks]


def _texts(settings: Settings, plane: Plane) -> list[Mark]:
    corpus, rows = settings.corpus, plane.rows
    size = 1.0 if len(rows.authors) <= CROWD else 0.55
    marks: list[Mark] = []
    for author in dict.fromkeys(rows.authors.tolist()):
        ids = np.flatnonzero(rows.authors == author)
        points = rows.features[ids]
        if author == IN_QUESTION:
            # A few texts in question keep their full size in a crowd.
            sizes = np.full(len(ids), 1.0 if len(ids) <= 30 else size)
            marks.append(Points(QUESTIONED, points, ids, sizes))
        else:
            role, sizes = author_role(corpus, author), np.full(len(ids), size)
            marks.append(Points(role, points, ids, sizes, of=CLASS_LABELS[author]))
    return marks


def _names(settings: Settings, plane: Plane, box: Array, across: Array) -> list[Mark]:
    """Each author's name, beside their outermost text along `across` or against it."""
    corpus, rows, size = settings.corpus, plane.rows, box[1] - box[0]
    reach = rows.features / size @ across
    marks: list[Mark] = []
    for author in np.unique(rows.authors[rows.known]).tolist():
        by_author = rows.authors == author
        side = 1 if reach[by_author].mean() >= reach[rows.known].mean() else -1
        place = rows.features[by_author][np.argmax(side * reach[by_author])]
        if len(size) == 3:
            # In space nothing moves a label clear of the points.
            place = place + 0.17 * side * across * size
        place = np.clip(place, *box)
        marks.append(Label(roles.NOTE, place, corpus.author(author), of=CLASS_LABELS[author]))
    return marks


def _edge_on(normal: Array) -> tuple[float, float, float]:
    """An eye from which the plane is seen almost as a line, so that the gap shows."""
    normal = normal / np.linalg.norm(normal)
    turns = np.radians(np.arange(-88, 272, 2))
    eyes = np.column_stack([np.cos(turns), np.sin(turns), np.full(len(turns), 0.2)])
    # Along an axis, that axis would vanish.
    along_an_axis = 1 - np.abs(np.sin(2 * turns))
    x, y, z = 2.2 * eyes[np.argmin(np.abs(eyes @ normal) + 0.15 * along_an_axis**2 + 1e-4 * turns)]
    return round(float(x), 3), round(float(y), 3), round(float(z), 3)


def blank() -> Panel:
    return Panel(
        "picture",
        "",
        [Points(roles.GUIDE, np.empty((0, 2)))],
        window=Window(0, 1, 0, 1),
        axes=False,
    )
