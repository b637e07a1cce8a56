"""Print figures, read back with Poppler and compiled with pdflatex."""

import io
import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from figures.marks import Field, Label, Path, Role
from figures.printing.flat import Frame, draw_flat
from figures.printing.layout import lay_out
from figures.printing.legend import legend_entries, swatch
from figures.printing.lettering import text_width
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Discs, Sheet, Stroke, Words
from figures.printing.space_axes import footprint, touching
from figures.printing.style import PrintStyle
from figures.printing.tikz import tikz
from figures.tex import latex
from figures.theme import LIGHT
from figures.view import Panel
from geometry.window import Window
from pages import all_lessons
from scenes.validation import read_scene
from teaching.answer import answer, final_answer
from teaching.export.caption import caption, figure_environment
from teaching.export.files import export, printed_sheet
from teaching.marks.drawing import class_points
from tools.harness.samples import THREE_POINTS

LESSONS = all_lessons()
BARE, MIDDLE = PrintStyle(axes=False), np.array([1, 1, -1])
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


@pytest.mark.slow
def test_tikz_and_captions_compile_for_every_lesson(tmp_path):
    figures = []
    for number, scene in enumerate([NAMED, *(lesson.scene() for lesson in LESSONS.values())]):
        lesson = LESSONS[scene.lesson]
        (tmp_path / f"f{number}.tex").write_bytes(export(lesson, scene, "tex", PrintStyle()))
        text = caption(lesson, scene, final_answer(lesson, scene))
        figures.append(figure_environment(text, f"f{number}", ".tex") + r"\clearpage")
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


def centred(words):
    shift = (0.5 - words.align) * text_width(words.text, words.size)
    return replace(words, at=tuple(words.offset(shift, 0)), align=0.5)


def words_of(sheet):
    return [centred(s) for s in sheet.shapes if isinstance(s, Words) and s.text.strip()]


def assert_legible(sheet):
    words = words_of(sheet)
    for each in words:
        centres, half = footprint(each)
        assert (centres - half > -0.5).all(), each.text
        assert (centres + half < [sheet.width + 0.5, sheet.height + 0.5]).all(), each.text
    for one, other in combinations(words, 2):
        assert not touching(one, other, (0, -0.25 * one.size)), (one.text, other.text)


@pytest.mark.parametrize("size", [9, 11])
@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.slow
def test_no_text_collides_or_leaves_the_sheet(name, size):
    assert_legible(printed_sheet(LESSONS[name], LESSONS[name].scene(), PrintStyle(font_size=size)))


@pytest.mark.parametrize("name", ["kernel-pca", "kernel-workshop"])
@pytest.mark.slow
def test_long_formulas_and_the_numbers_of_curves_stay_legible_in_every_step(name):
    for scene, style in product(scenes_of(LESSONS[name]), [{}, {"width_cm": 12, "font_size": 11}]):
        assert_legible(printed_sheet(LESSONS[name], scene, PrintStyle(**style)))


@pytest.mark.parametrize("name", ["Zákazníci, ktorí si výrobok kúpili " * 2, "širina_lista_" * 6])
def test_long_names_are_wrapped_and_lose_no_letter(name):
    scene = replace(NAMED, axis_names=(name, name), class_names={"1": name})
    sheet = printed_sheet(MARGIN, scene, PrintStyle(8))
    assert_legible(sheet)
    letters = "".join(words.text for words in words_of(sheet)).replace(" ", "")
    assert letters.count("š") + letters.count("Z") == 3 * (name.count("š") + name.count("Z"))


@pytest.mark.parametrize(("factor", "power"), [(1e-6, "10⁻⁶"), (1e7, "10⁷")])
def test_a_power_of_ten_is_said_once_an_axis(factor, power):
    scene = replace(NAMED, points=NAMED.points * factor, hidden=("width", "distance"))
    texts = [words.text for words in words_of(printed_sheet(MARGIN, scene, PrintStyle()))]
    assert [text for text in texts if "10" in text] == [f"{n} (×{power})" for n in scene.axis_names]
    assert texts.count("2") == 2


@pytest.mark.parametrize("name", ["max-margin", "lift", "kernel-svm", "closest-points"])
def test_a_plane_is_about_the_shape_of_its_data(name):
    panels = final_answer(LESSONS[name], LESSONS[name].scene()).panels
    [plane] = [panel for panel in panels if panel.key == "plane"]
    shown = Frame.of(plane, lay_out(panels, [], PrintStyle()).boxes["plane"]).window
    assert (shown.size < 1.15 * plane.window.size).all()


def test_a_curve_has_a_gap_for_its_number():
    role, window = Role("levels", "", "thin"), Window(0, 100, 0, 100)
    line = Path(role, np.array([[0.0, 50], [100, 50]]))
    label = Label(role, np.array([50.0, 50]), "0.5", centred=True)
    panel = Panel("", "", [line, label], window=window, axes=False)
    stroke, words = draw_flat(panel, Frame(window, window), PrintStyle())
    left, right = stroke.lines
    assert (left[0, 0], right[-1, 0]) == pytest.approx((0, 100))
    assert right[0, 0] - left[-1, 0] > text_width(words.text, words.size)


def test_in_a_crowd_neither_class_buries_the_other():
    labels = np.tile([1, -1], 1000)
    marks = class_points(np.random.default_rng(0).uniform(0, 20, (2000, 2)), labels)
    window = Window(0, 20, 0, 20)
    shapes = draw_flat(Panel("", "", marks, window=window), Frame(window, window), BARE)
    red, _, blue = pixels(Sheet(20, 20, shapes)).reshape(-1, 3).T
    assert 0.3 < (blue > red).mean() < 0.7


@pytest.mark.slow
def test_a_large_heat_map_fits_into_the_memory_of_tex():
    values = np.random.default_rng(0).uniform(0, 1, (120, 120))
    window = Window(0, 200, 0, 200)
    panel = Panel("", "", [Field(Role("", "", "heat"), window, values, False)], window=window)
    assert len(tikz(Sheet(200, 200, draw_flat(panel, Frame(window, window), BARE)))) < 1_000_000


def pixels(sheet):
    return np.array(Image.open(io.BytesIO(matplotlib_file(sheet, "png", 300))), float)[..., :3]


def scenes_of(lesson):
    return [lesson.scene(), *map(lesson.step_scene, lesson.steps)]


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.slow
def test_in_grey_no_two_looks_in_a_legend_are_alike(name):
    lesson, style, box = LESSONS[name], PrintStyle(grey=True), Window(1, 19, 2, 8)
    for scene in scenes_of(lesson):
        panels = answer(lesson, scene).without(scene.hidden).panels
        inks = [
            (entry, 255 - pixels(Sheet(20, 10, swatch(entry.marks, box, style))))
            for entry in legend_entries(panels, scene.class_name)
        ]
        for (one, a), (other, b) in combinations(inks, 2):
            if one.marks[0].role.look != other.marks[0].role.look:
                assert np.abs(a - b).sum() > 0.3 * np.maximum(a, b).sum(), (one.title, other.title)


def test_a_pinned_copy_is_named_once():
    lesson = LESSONS["soft-margin"]
    scene = replace(lesson.scene(C=1), pinned=lesson.scene(C=10))
    for legend in (True, False):
        sheet = printed_sheet(lesson, scene, PrintStyle(legend=legend, panel="plane"))
        assert sum(words.text.startswith("pinned") for words in words_of(sheet)) == 1
    assert "earlier solution ($C = 10$)." in captioned(scene)


def test_the_html_page_obeys_the_style():
    def page(**style):
        text = export(LESSONS["lift"], LESSONS["lift"].scene(), "html", PrintStyle(**style))
        return text.decode().rsplit("Plotly.newPlot", 1)[1]

    assert "support vectors</button>" in page()
    assert "</button>" not in page(legend=False)
    assert '"title":{"text":"","x":0.5}' in page(titles=False)


def test_the_style_and_the_hidden_layers_are_obeyed():
    def texts(scene=NAMED, **style):
        shapes = printed_sheet(MARGIN, scene, PrintStyle(**style)).shapes
        return {shape.text for shape in shapes if isinstance(shape, Words)}

    assert {"Čas", "margin lines"} <= texts()
    assert "Čas" not in texts(axes=False)
    assert "margin lines" not in texts(legend=False) | texts(replace(NAMED, hidden=("margin",)))
    grey = printed_sheet(LESSONS["lift"], LESSONS["lift"].scene(), PrintStyle(grey=True))
    assert all(len(set(bytes.fromhex(shape.colour[1:]))) == 1 for shape in grey.shapes)


def captioned(scene, **style):
    lesson = LESSONS[scene.lesson]
    return caption(lesson, scene, final_answer(lesson, scene), PrintStyle(**style))


def test_the_caption_states_settings_and_results():
    document = THREE_POINTS | {"lesson": "soft-margin", "settings": {"C": 25}}
    text = captioned(read_scene(document, LESSONS))
    assert "$C = 25$" in text
    assert "width = √2 ≈ 1.414" in text
    assert "show the" not in text


def test_a_caption_gives_each_number_its_own_name():
    text = captioned(LESSONS["function-space"].scene())
    assert re.search(r"value at \$x\$: −?[\d.]+; bound = [\d.]+;", text)
    assert "test error" in captioned(LESSONS["kernel-svm"].scene(held_out=True))


def test_a_caption_claims_no_solution_where_there_is_none():
    text = captioned(replace(NAMED, points=np.array([[0.0, 0], [2, 0], [1, 0]]), labels=MIDDLE))
    assert text.startswith("No line separates the classes. Settings")


def test_a_view_can_say_what_it_shows_instead_of_its_lesson():
    view = replace(answer(MARGIN, NAMED), summary="Some separator.")
    assert caption(MARGIN, NAMED, view).startswith("Some separator. Settings")


def test_a_caption_names_the_panels_that_the_figure_does_not():
    scene = LESSONS["lift"].scene()
    assert "Only the panel “The points” is shown." in captioned(scene, panel="plane")
    assert "from the left, “The points” and “Feature space" in captioned(scene, titles=False)


def test_the_caption_of_every_guided_step_compiles(tmp_path):
    texts = [
        latex(caption(lesson, scene, answer(lesson, scene), PrintStyle(titles=False)))
        for lesson in LESSONS.values()
        for scene in scenes_of(lesson)
    ]
    preamble = r"\documentclass{article}\usepackage[T1]{fontenc}\usepackage{lmodern}"
    document = "\n\n".join([preamble, r"\begin{document}", *texts, r"\end{document}"])
    (tmp_path / "captions.tex").write_text(document, "utf-8")
    output_of("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "captions", cwd=tmp_path)
