"""Typed maths: how it is read, and that each renderer sets the same formula."""

import itertools
import json
import re
import subprocess

import numpy as np
import pytest
from matplotlib.mathtext import MathTextParser

import kernel_geometry as kg
from figures.formula import ACCENTS, DEEPEST
from figures.printing.lettering import font, pieces, text_height, text_width
from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from figures.rich_text import rich
from figures.tex import COMMANDS, latex
from figures.text import as_html, plain
from figures.typed_maths import typed
from figures.unprintable import faults_of
from figures.wording import Wording
from kernel_geometry import cli
from pages import all_lessons
from scenes.validation import read_scene
from teaching.export.files import export, printed_sheet, with_own_words
from teaching.export.pictures import Pictures
from teaching.slow_work import finished
from tests.pdflatex import words_set_by_pdflatex
from tools.harness.samples import THREE_POINTS
from tools.harness.scenes import with_all_panels

LESSONS = all_lessons()
MARGIN = LESSONS["max-margin"]


def glyphs(source):
    """Each printed letter with its size and its height over the baseline."""
    (piece,) = pieces(typed(source))
    found = MathTextParser("path").parse(piece.text, 72, font(10)).glyphs
    return {chr(glyph[2]): (glyph[1], glyph[-1]) for glyph in found}


@pytest.mark.parametrize(
    ("source", "on_one_line", "in_tex"),
    [
        (r"$e^{-\gamma\|x-z\|^2}$", "e^(−γ‖x−z‖^2)", r"$e^{-\gamma\Vertx-z\Vert^{2}}$"),
        (r"$\frac{\|w\|^{2}}{2}$", "(‖w‖^2)/2", r"${\frac{\Vertw\Vert^{2}}{2}}$"),
        (r"$\frac{w}{2}x$", "(w/2)x", r"${\frac{w}{2}}x$"),
        (r"$\frac12 + \frac{a-b}{2c}$", "1/2 + (a−b)/(2c)", r"${\frac{1}{2}}+{\frac{a-b}{2c}}$"),
        (r"$\sqrt{x_{1}}$", "√(x_1)", r"$\sqrt{x_{1}}$"),
        (r"$\hat w_i$", "w\u0302_i", r"${\hat{w}}_{i}$"),
        (r"$\mathcal{H}$", "𝓗", r"${\mathcal{H}}$"),
        (r"$x\log y$", "x log y", r"$x\,\mathrm{log}\,y$"),
        (r"$\{0{,}5\}$", "{0,5}", r"$\{0{,}5\}$"),
        (r"$2\frac12$", "2(1/2)", r"$2{\frac{1}{2}}$"),
        (r"$\lambda_\max$", "λ_max", r"$\lambda_{\mathrm{max}}$"),
        (r"$\operatorname{sign} f$", "sign\u202ff", r"${\mathrm{sign}}\,f$"),
        (r"$\left< w \right>$", "⟨ w ⟩", r"${\langlew\rangle}$"),
        ("$5 and $6", "$5 and $6", r"\$5and\$6"),
        (r"\$x\$ and $y", "$x$ and $y", r"\$x\$and\$y"),
        (r"$\input{x}$", r"$\input{x}$", r"\$\textbackslash{}input\{x\}\$"),
    ],
)
def test_typed_maths(source, on_one_line, in_tex):
    assert plain(typed(source)) == on_one_line
    assert latex(typed(source)).replace(" ", "") == in_tex


def test_in_print_a_power_within_a_power_is_smaller_and_higher():
    found = glyphs(r"$e^{-\gamma\|x-z\|^2}$")
    assert found["e"][0] > found["x"][0] > found["2"][0]
    assert found["e"][1] < found["x"][1] < found["2"][1]


def test_in_print_a_fraction_is_stacked_and_the_factor_after_it_is_not():
    found = glyphs(r"$\frac{w}{2}x$")
    assert found["2"][1] < found["x"][1] < found["w"][1]


@pytest.mark.parametrize("command", [*ACCENTS, "boldsymbol", "bm", "mathbf"])
def test_an_accent_or_bold_changes_a_greek_letter(command):
    (run,), (thin,) = rich(typed(rf"$\{command}{{\xi}}$")), rich(typed(r"${\xi}$"))
    assert run[4]["path"] != thin[4]["path"]
    assert faults_of(rf"$\{command}{{\xi}}$") == []


def test_the_board_gets_a_formula_in_the_size_that_is_printed():
    text = typed(r"$\frac{\|w\|^{2}}{2}$")
    ((_, _, _, _, outline),) = rich(text)
    printed = text_width(text, outline["em"]), text_height(text, outline["em"])
    assert outline["box"][2:] == pytest.approx(printed, abs=1)


def test_plotly_gets_nested_scripts_and_bold():
    html = as_html(typed(r"$e^{x^2} \boldsymbol\xi <$"))
    assert html == "<i>e</i><sup><i>x</i><sup>2</sup></sup> <b><i>ξ</i></b> &lt;"


def test_a_wording_changes_symbols_inside_a_formula_and_may_bring_an_accent():
    say = Wording({"symbols": {"w": r"\hat{a}", "n": "m"}})
    assert plain(say(typed(r"$\frac{1}{w}\text{ in }n$"))) == "(1/(a\u0302))\u2002in\u2002m"
    assert latex(say("$w_i$")) == r"${\hat{a}}_{i}$"


def random_formulas(count):
    """Tokens in any order, so that about half cannot be read."""
    tokens = [
        *(r"\frac", r"\sqrt", r"\hat ", r"\vec ", r"\mathbf ", r"\bm ", r"\overline ", r"\mathrm "),
        *(r"\left(\frac ab\right\|", r"\left.x\right\}", r"\sqrt[n]", r"\text{a č}", r"\{", r"\_"),
        *(r"\mathcal A", r"\mathbb B", r"\mathsf ", r"\max ", r"\,", r"\quad ", "{a^2}", "{x_i'}"),
        *"^_^_{}xyz12,'² ᵢ%&#~½ℝ°]",
        *(rf"\{name} " for name in ("alpha", "sum", "top", "le", "|")),
    ]
    random = np.random.default_rng(0)
    return [f"${''.join(random.choice(tokens, random.integers(1, 7)))} $" for _ in range(count)]


@pytest.mark.slow
def test_mathtext_and_pdflatex_set_whatever_is_typed(tmp_path):
    deepest = "$" + r"\frac{1}{" * DEEPEST + "x" + "}" * DEEPEST + "$"
    signs = [f"$a{sign}b$" for sign in [*COMMANDS, *map(chr, range(32, 127))]]
    texts = [
        typed(source)
        for source in [
            deepest,
            "${}$",
            r"$\bm{\hat w \cdot \|\xi\|}\mathbb{1}$",
            *signs,
            *random_formulas(500),
        ]
    ]
    assert sum(any(run[1] == "formula" for run in rich(text)) for text in texts) > 150
    assert all(text_width(text, 10) >= 0 for text in texts)
    drawn = [piece.text for text in texts for piece in pieces(text) if piece.is_maths]
    glyphs_of = MathTextParser("path").parse
    lacking = [t for t in drawn if ord("¤") in [g[2] for g in glyphs_of(t, 72, font(10)).glyphs]]
    assert lacking == []
    words_set_by_pdflatex(tmp_path, "\n\n".join(map(latex, texts)))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"$\unknown{x}$", r"\unknown is not known"),
        (r"$\frac{a}{b$", "a } is missing"),
        (r"$x^$", "something must follow ^"),
        (r"$\mathcal{h}$", "the capitals"),
        ("$" + "x^{" * 9 + "x" + "}" * 9 + "$", "more than 6 levels"),
        ("间隔", "cannot print 间 隔"),
        ("$x_中$", "cannot print 中"),
    ],
)
def test_what_cannot_be_set_is_named(source, cause):
    (fault,) = faults_of(source)
    assert cause in fault


def test_what_can_be_set_is_not():
    assert faults_of(r"šírka, Ширина, 10⁻⁶ ᵢ $\frac{\|w\|^2}{2} \quad \mathbb{R}^n ξᵢ$ $5") == []


def test_the_command_line_and_python_name_it_too(tmp_path, capsys):
    scene = THREE_POINTS | {
        "notes": [{"at": [1, 1], "text": r"$\oops$"}],
        "axis_names": ["龄", "$"],
    }
    (tmp_path / "a.json").write_text(json.dumps(scene))
    (tmp_path / "talk.json").write_text(json.dumps({"slides": [{"text": "$x_$", "scene": scene}]}))
    assert cli.main(["figure", str(tmp_path / "a.json"), "-o", str(tmp_path / "a.pdf")]) == 0
    assert re.search(r"cannot print 龄.*\n.*\\oops is not known", capsys.readouterr().err)
    assert cli.main(["lecture", str(tmp_path / "talk.json"), "-o", str(tmp_path / "b.pdf")]) == 0
    assert "Slide 1: $x_$ is shown as typed" in capsys.readouterr().err
    with pytest.warns(UserWarning) as warned:
        kg.solve(scene).save(tmp_path / "c.pdf")
    assert [str(each.message)[:9] for each in warned] == ["PDF, SVG ", r"$\oops$ i"]


@pytest.mark.parametrize("seed", range(6))
def test_printed_notes_cover_no_other_note_and_no_point(seed):
    random = np.random.default_rng(seed)
    texts = ["the nearest point", r"$\frac{\|w\|^2}{2}$ is least", "a third remark", "4th"]
    notes = [{"at": random.normal(0, 0.6, 2).tolist(), "text": text} for text in texts]
    scene = read_scene(MARGIN.scene().document() | {"notes": notes}, LESSONS)
    pictures = Pictures(MARGIN, scene, PrintStyle(width_cm=12))
    finished(pictures.solving())
    shapes = pictures.sheet().shapes
    boxes = [
        (np.array(each.at), np.array([text_width(each.text, 4.5), text_height(each.text, 4.5)]))
        for each in shapes
        if isinstance(each, Words) and each.text in map(typed, texts)
    ]
    assert len(boxes) == len(texts)
    for (one, half), (other, others_half) in itertools.combinations(boxes, 2):
        assert (np.abs(one - other) >= half + others_half).any()
    dots = np.vstack([each.centres for each in shapes if hasattr(each, "centres")])
    assert len(dots) >= 12
    for centre, half in boxes:
        assert (np.abs(dots - centre) >= half).any(axis=1).all()


def test_a_formula_too_long_for_the_figure_shrinks_into_it(tmp_path):
    notes = [{"at": [1, 1], "text": "$" + r"\frac{a}{b} + " * 20 + "Z$"}]
    scene = read_scene(THREE_POINTS | {"notes": notes}, LESSONS)
    (tmp_path / "a.pdf").write_bytes(export(MARGIN, scene, "pdf", PrintStyle(width_cm=7)))
    # Letters off the page are not extracted.
    found = subprocess.check_output(["pdftotext", tmp_path / "a.pdf", "-"], text=True)
    assert found.count("+") >= 20 and "Z" in found


def test_a_symbol_that_cannot_be_read_is_said_to_be_unused():
    assert "is not used" in faults_of(r"\mathfrak{a}", "symbol")[0]
    assert Wording({"symbols": {"w": r"\mathfrak{a}"}})("$w$") == "$w$"


def test_a_long_note_is_wrapped_into_the_figure():
    scene = read_scene(THREE_POINTS | {"notes": [{"at": [1, 1], "text": "remark " * 30}]}, LESSONS)
    sheet = printed_sheet(MARGIN, scene, PrintStyle(width_cm=8))
    lines = [s.text for s in sheet.shapes if isinstance(s, Words) and "remark" in s.text]
    assert " ".join(lines).count("remark") == 30
    assert max(text_width(line, 9) for line in lines) < sheet.width


@pytest.mark.parametrize("name", ["closest-points", "kernel-svm", "kernel-workshop"])
@pytest.mark.slow
def test_slovak_titles_keep_apart_in_tikz_at_12_cm(name, tmp_path):
    lesson, style = LESSONS[name], PrintStyle(width_cm=12, axes=False, legend=False)
    scene = with_own_words(lesson, with_all_panels(lesson, lesson.scene()), "sk", [])
    found = words_set_by_pdflatex(tmp_path, export(lesson, scene, "tex", style).decode())
    pattern = r'xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">([^\W\d]{3,})'
    words = [(*map(float, box), word) for *box, word in re.findall(pattern, found)]
    assert len(words) > 4
    for one, other in itertools.combinations(words, 2):
        if abs(one[3] - other[3]) < 2:
            assert max(one[0] - other[2], other[0] - one[2]) > 1.5, (one, other)


def test_the_html_figure_has_no_caption():
    assert b"Results: margin" not in export(MARGIN, MARGIN.scene(), "html", PrintStyle())
