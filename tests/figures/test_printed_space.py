"""Printed 3D panels, judged by the pixels that they come to."""

import io
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from figures.marks import Mesh, Path, Points, Polygon, Role
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet, Words
from figures.printing.space import draw_space
from figures.printing.space_axes import Camera, footprint, touching
from figures.printing.style import PrintStyle
from figures.surfaces import surface_opacity
from figures.theme import LIGHT
from figures.view import Space
from geometry.solids import solid_hull
from geometry.window import Window
from pages.lift import LESSON
from teaching.answer import answer
from teaching.export.files import export

pytestmark = pytest.mark.slow

SIDE, PIXELS_A_POINT = 200, 4
BOX, BARE = Window(0, SIDE, 0, SIDE), PrintStyle(axes=False)
DOT, LINE, PANE = (Role(look, "", look) for look in ("points", "line", "bar"))
WALL = np.array([[-1.0, 0, -1], [1, 0, -1], [1, 0, 1], [-1, 0, 1]])
BLUE, ORANGE, WHITE = (np.array(list(bytes.fromhex(LIGHT[k][1:]))) for k in ("1", "-1", "paper"))
# The eye is on the y axis, so that x and z say where a thing is on the sheet.
from_both_sides = pytest.mark.parametrize("eye", [1, -1])


def colours(marks, eye, *places):
    panel = Space("", "", marks, box=np.array([[-1.0] * 3, [1.0] * 3]), camera=(0, eye, 0))
    sheet = Sheet(SIDE, SIDE, draw_space(panel, BOX, BARE))
    image = Image.open(io.BytesIO(matplotlib_file(sheet, "png", 72 * PIXELS_A_POINT)))
    at = Camera.fitted(panel, BOX, BARE).project(np.array([(x, 0, z) for x, z in places]))
    pixels = [(int(x * PIXELS_A_POINT), int((SIDE - y) * PIXELS_A_POINT)) for x, y, _ in at]
    return np.array([image.getpixel(pixel)[:3] for pixel in pixels])


def like(*expected):
    return pytest.approx(np.array(expected), abs=4)


def over(top, under, opacity=0.75):
    return opacity * top + (1 - opacity) * under


@from_both_sides
@pytest.mark.parametrize("kinds", ["PP", "PL", "LP", "LL"])
def test_the_nearer_of_two_points_or_lines_covers_the_other(eye, kinds):
    def mark(kind, y, along):
        if kind == "P":
            return Points(DOT, np.array([[0.0, y, 0]]), of=int(np.sign(y)))
        return Path(LINE, np.array([0, y, 0]) + np.outer([-1, 1], along), of=int(np.sign(y)))

    marks = [mark(kinds[0], 0.5, [1, 0, 0]), mark(kinds[1], -0.5, [0, 0, 1])]
    assert colours(marks, eye, (0, 0)) == like(BLUE if eye == 1 else ORANGE)


@from_both_sides
def test_a_line_can_pass_over_another_and_then_under_it(eye):
    straight = Path(LINE, np.array([[-1.0, 0, 0], [1, 0, 0]]), of=1)
    hook = [[-0.5, 0.5, -1], [-0.5, 0.5, 1], [0.5, -0.5, 1], [0.5, -0.5, -1]]
    found = colours([straight, Path(LINE, np.array(hook), of=-1)], eye, (-0.5, 0), (0.5, 0))
    assert found[::eye] == like(ORANGE, BLUE)


@from_both_sides
def test_a_line_through_a_plane_is_tinted_only_behind_it(eye):
    marks = [Polygon(PANE, WALL, of=-1), Path(LINE, np.array([[-1.0, -1, 0], [1, 1, 0]]), of=1)]
    assert colours(marks, eye, (0.2, 0), (-0.2, 0))[::eye] == like(BLUE, over(ORANGE, BLUE))


@from_both_sides
def test_crossing_planes_each_cover_half_of_the_other(eye):
    slanted = WALL + np.outer(WALL[:, 0], [0, 1, 0])
    marks = [Polygon(PANE, WALL, of=-1), Polygon(PANE, slanted, of=1)]
    expected = over(BLUE, over(ORANGE, WHITE)), over(ORANGE, over(BLUE, WHITE))
    assert colours(marks, eye, (0.5, 0.1), (-0.5, 0.1))[::eye] == like(*expected)


def test_a_hull_tints_what_is_inside_it_once_and_what_is_behind_it_twice():
    body = solid_hull(0.6 * np.array(list(product((-1.0, 1.0), repeat=3))))
    hull = Mesh(PANE, body.vertices, body.triangles, of=-1)
    dots = Points(DOT, np.array([[-0.3, 1, 0], [0, 0, 0], [0.3, -1, 0]]), of=1)

    def tinted(colour):
        return over(ORANGE, colour, surface_opacity(hull))

    found = colours([hull, dots], 1, (-0.3, 0), (0, 0), (0.3, 0), (0.3, 0.3))
    assert found == like(BLUE, tinted(BLUE), tinted(tinted(BLUE)), tinted(tinted(WHITE)))


@pytest.mark.parametrize("eye", [(1, -2, 0.5), (0, 0, 1), (1, 0, 0), (-1, 1, -1), (1e-300, 0, 3)])
def test_words_stay_in_the_panel_and_apart_from_any_side(eye):
    space = answer(LESSON, LESSON.scene(map="quadratic")).panels[1]
    shapes = draw_space(replace(space, camera=eye), BOX, PrintStyle())
    words = [shape for shape in shapes if isinstance(shape, Words)]
    assert {"$c$", "$d$"} < {each.text for each in words}
    for centres, half in map(footprint, words):
        assert all(map(BOX.contains, [*(centres - 0.9 * half), *(centres + 0.9 * half)]))
    assert not any(touching(a, b, (-0.5, -1)) for a, b in combinations(words, 2))


def test_long_axis_names_run_along_their_axes_and_leave_the_picture_large():
    space = answer(LESSON, LESSON.scene()).panels[1]
    names = "Priemerná dĺžka okvetného lístka v centimetroch", "Povprečna širina čašnega lista", "z"
    named, style = replace(space, axis_names=names), PrintStyle()
    words = [shape for shape in draw_space(named, BOX, style) if isinstance(shape, Words)]
    assert set(" ".join(names).split()) <= set(" ".join(each.text for each in words).split())
    assert not any(touching(a, b, (-0.5, -1)) for a, b in combinations(words, 2))
    assert Camera.fitted(named, BOX, style).scale > 0.7 * Camera.fitted(space, BOX, style).scale


def test_the_lift_is_a_small_vector_file_from_the_scenes_camera():
    scene, style = LESSON.scene(), PrintStyle(panel="space")
    pdf = export(LESSON, scene, "pdf", style)
    assert len(pdf) < 100_000
    assert b"/Subtype /Image" not in pdf
    assert pdf == export(LESSON, scene, "pdf", style)
    assert pdf != export(LESSON, replace(scene, camera=(0, -1, 2)), "pdf", style)
