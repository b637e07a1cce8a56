"""Print figures, read back with Poppler and compiled with pdflatex."""

import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from figures.printing.lettering import text_width
from figures.printing.sheet import Discs, Stroke, Words
from figures.printing.style import PrintStyle
from figures.theme import LIGHT
from pages import all_lessons
from scenes.validation import read_scene
from teaching.answer import final_answer
from teaching.caption import caption, figure_environment
from teaching.export import export, printed_sheet
from tests.samples import THREE_POINTS

LESSONS = all_lessons()
NAMES = {
    "class_names": {"1": "50% a_b & $c$", "-1": r"\input{x} #~^</script>"},
    "axis_names": ["Dĺžka, šírka, ľaď", "Čas"],
}
MARGIN, NAMED = LESSONS["max-margin"], read_scene(THREE_POINTS | NAMES, LESSONS)


def output_of(*command, cwd=None):
    assert shutil.which(command[0]), f"This test needs {command[0]}: the README names its package."
    run = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=cwd)
    assert run.returncode == 0, run.stdout[-2000:]
    return run.stdout


@pytest.mark.parametrize("lesson", ["max-margin", "lift"])
def test_a_pdf_is_vector_at_its_width_with_embedded_fonts(lesson, tmp_path):
    scene, path = read_scene(THREE_POINTS | NAMES | {"lesson": lesson}, LESSONS), tmp_path / "a.pdf"
    path.write_bytes(export(LESSONS[lesson], scene, "pdf", PrintStyle(12.7, font_size=10)))
    assert re.search(r"Page size: +360 x", output_of("pdfinfo", path))
    assert output_of("pdfimages", "-list", path).splitlines()[2:] == []
    fonts = output_of("pdffonts", path).splitlines()[2:]
    assert fonts
    assert all(re.search(r"TrueType +\S+ +yes", font) for font in fonts)
    text = " ".join(output_of("pdftotext", path, "-").split())
    assert all(name in text for name in [*NAMES["class_names"].values(), *NAMES["axis_names"]])
    assert 'size="10"' in output_of("pdftohtml", "-xml", "-stdout", "-zoom", "1", path)


def test_tikz_and_captions_compile_for_every_lesson(tmp_path):
    figures = []
    for number, scene in enumerate([NAMED, *(lesson.scene() for lesson in LESSONS.values())]):
        lesson = LESSONS[scene.lesson]
        (tmp_path / f"f{number}.tex").write_bytes(export(lesson, scene, "tex", PrintStyle()))
        text = caption(lesson, scene, final_answer(lesson, scene))
        figures.append(figure_environment(text, f"f{number}", as_tikz=True) + r"\clearpage")
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern,tikz}"
    document = "\n".join([preamble, r"\begin{document}", *figures, r"\end{document}"])
    (tmp_path / "thesis.tex").write_text(document, "utf-8")
    output_of("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "thesis", cwd=tmp_path)
    text = output_of("pdftotext", tmp_path / "thesis.pdf", "-")
    assert "50% a_b & $c$" in text
    assert r"\input{x} #~^</script>" in text


def test_the_printed_boundary_is_where_the_solution_puts_it():
    shapes = printed_sheet(MARGIN, NAMED, PrintStyle(legend=False)).shapes
    [(right, top)] = [s.centres for s in shapes if isinstance(s, Discs) and s.colour == LIGHT["1"]]
    origin = np.array([top[0], right[1]])
    unit = (right - origin)[0] / 2
    assert (top - origin)[1] == pytest.approx(2 * unit), "equal scales"
    ink = [s for s in shapes if isinstance(s, Stroke) and s.colour == LIGHT["ink"]]
    [line] = max(ink, key=lambda stroke: stroke.width).lines
    assert ((line - origin) / unit).sum(axis=1) == pytest.approx(1)


def box_of(words):
    length, height = text_width(words.text, words.size), 0.8 * words.size
    along = np.array([-words.align, 1 - words.align]) * length
    sides = [along, [-height / 2, height / 2]]
    return np.array(words.at) + np.transpose(sides[::-1] if words.upwards else sides)


@pytest.mark.parametrize("name", LESSONS)
def test_no_text_collides_or_leaves_the_sheet(name):
    sheet = printed_sheet(LESSONS[name], LESSONS[name].scene(), PrintStyle())
    boxes = [(s.text, box_of(s)) for s in sheet.shapes if isinstance(s, Words) and s.text.strip()]
    for text, (low, high) in boxes:
        assert (low >= 0).all() and (high <= [sheet.width, sheet.height]).all(), text
    for (one, a), (other, b) in combinations(boxes, 2):
        assert not ((a[0] < b[1]) & (b[0] < a[1])).all(), (one, other)


def test_the_style_and_the_hidden_layers_are_obeyed():
    def texts(scene=NAMED, **style):
        shapes = printed_sheet(MARGIN, scene, PrintStyle(**style)).shapes
        return {shape.text for shape in shapes if isinstance(shape, Words)}

    assert {"Čas", "margins"} <= texts()
    assert "Čas" not in texts(axes=False)
    assert "margins" not in texts(legend=False) | texts(replace(NAMED, hidden=("margin",)))
    grey = printed_sheet(LESSONS["lift"], LESSONS["lift"].scene(), PrintStyle(grey=True))
    assert all(len(set(bytes.fromhex(shape.colour[1:]))) == 1 for shape in grey.shapes)


def test_the_caption_states_settings_and_results():
    lesson = LESSONS["soft-margin"]
    scene = read_scene(THREE_POINTS | {"lesson": lesson.name, "settings": {"C": 25}}, LESSONS)
    text = caption(lesson, scene, final_answer(lesson, scene))
    assert "$C$ = 25" in text
    assert "width = 1.414" in text
