"""Animations and grids, read back with Pillow and Poppler."""

import json
import re
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import kernel_geometry as kg
from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from kernel_geometry import cli
from pages import all_lessons
from teaching.answer import answer
from teaching.export.caption import caption
from teaching.export.files import export, exporting, printed_sheet
from teaching.export.pictures import Pictures
from teaching.export.sweep import sweep_of
from teaching.slow_work import finished
from tools.harness.samples import THREE_POINTS

LESSONS = all_lessons()
SOFT = LESSONS["soft-margin"]


def swept(name, sweep, **style):
    lesson = LESSONS[name]
    scene = lesson.scene()
    return sweep_of(lesson, scene, answer(lesson, scene), PrintStyle(sweep=sweep, **style))


def solved(name, **style):
    pictures = Pictures(LESSONS[name], LESSONS[name].scene(), PrintStyle(**style))
    finished(pictures.solving())
    return pictures


@pytest.mark.parametrize(
    ("name", "sweep", "frames", "texts"),
    [
        ("soft-margin", "C=0.01:100", 5, "0.01 0.1 1 10 100"),
        ("soft-margin", " c = 0,5 ; 1/4 ; 1e1 ", None, "0.5 0.25 10"),
        ("soft-margin", "C", 3, "0.001 1 1000"),
        ("svr", "epsilon=1:0", 3, "1 0.5 0"),
        ("kernel-svm", "gamma=0.1,1", None, "0.1 1"),
        ("algorithms", "step=0:3", 30, "0 1 2 3"),
        ("lift", "camera", 4, "0° 90° 180° 270°"),
    ],
)
def test_values_lie_on_the_sliders_own_scale(name, sweep, frames, texts):
    assert swept(name, sweep, frames=frames).texts == texts.split()


@pytest.mark.parametrize(
    ("name", "sweep"),
    [("kernel-svm", "gamma=0.1:5"), ("svr", "epsilon=0.1:3"), ("lift", "rise"), ("lift", "camera")],
)
def test_the_axes_hold_still(name, sweep):
    pictures = solved(name, sweep=sweep, frames=3)
    frames = [pictures.panels(index) for index in range(3)]
    for panels in zip(*frames, strict=True):
        ranges = {np.ravel(p.window if hasattr(p, "window") else p.box).tobytes() for p in panels}
        assert len(ranges) == 1
    sheets = [pictures.sheet(index) for index in range(3)]
    assert len({(sheet.width, sheet.height) for sheet in sheets}) == 1


def test_each_frame_is_the_solution_at_its_value():
    pictures = solved("soft-margin", sweep="C=0.1,10")
    for index, C in enumerate((0.1, 10)):
        result, [plane] = kg.solve("soft-margin", C=C), pictures.panels(index)
        [line] = [mark.at for mark in plane.marks if mark.role.name == "boundary"]
        assert line @ result.w + result.b == pytest.approx([0, 0], abs=1e-6)
        assert plane.corner.lines == [f"$C$ = {C}"]


def test_a_frame_without_a_solution_says_so():
    scene = LESSONS["svr"].scene(method="flattest")
    sheet = printed_sheet(LESSONS["svr"], scene, PrintStyle(sweep="epsilon=0.1,1", grid=True))
    titles = {s.text for s in sheet.shapes if isinstance(s, Words) and s.text.startswith("$ε$ =")}
    assert titles == {"$ε$ = 0.1 (no solution)", "$ε$ = 1"}


def test_a_grid_has_a_panel_for_each_value_and_one_legend():
    style = PrintStyle(sweep="C=0.01,0.1,1,10,100", grid=True)
    words = [s for s in printed_sheet(SOFT, SOFT.scene(), style).shapes if isinstance(s, Words)]
    titles = sorted(
        (w for w in words if w.text.startswith("$C$")), key=lambda w: (-w.at[1], w.at[0])
    )
    assert [title.text[6:] for title in titles] == ["0.01", "0.1", "1", "10", "100"]
    assert [w.text for w in words].count("boundary") == 1
    text = caption(SOFT, SOFT.scene(), answer(SOFT, SOFT.scene()), style)
    assert "$C$ = 0.01, 0.1, 1, 10, 100" in text
    assert "0.3" not in text, "the scene's own C is in no panel"


def test_a_gif_from_python(tmp_path):
    kg.solve("soft-margin").save(tmp_path / "a.gif", sweep="C=0.1:10", frames=4, dpi=60)
    gif = Image.open(tmp_path / "a.gif")
    assert (gif.n_frames, gif.info["loop"], gif.width) == (4, 0, 330)
    assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_the_printed_beamer_lines_show_each_page(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(json.dumps(SOFT.scene().document()))
    assert (
        cli.main(["figure", "a.json", "-o", "sweep.pdf", "--sweep", "C=0.01:100", "--frames", "3"])
        == 0
    )
    talk = rf"\documentclass{{beamer}}\begin{{document}}{capsys.readouterr().out}\end{{document}}"
    (tmp_path / "talk.tex").write_text(talk)
    subprocess.run(["pdflatex", "-halt-on-error", "-interaction=batchmode", "talk"], check=True)
    pages = subprocess.check_output(["pdftotext", "talk.pdf", "-"], text=True).split("\f")[:-1]
    assert [re.search(r"C\s*=\s*([\d.]+)", page)[1] for page in pages] == ["0.01", "1", "100"]


def test_progress_rises_and_the_same_sweep_gives_the_same_bytes():
    shares, style = [], PrintStyle(sweep="C", frames=3)
    content = finished(exporting(SOFT, SOFT.scene(), "pdf", style), shares.append)
    assert len(shares) >= 6
    assert shares == sorted(shares)
    assert content == export(SOFT, SOFT.scene(), "pdf", style)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("a.gif", "A .gif is an animation. It needs a sweep"),
        ("a.svg --sweep C", "An animation is one of .gif, .pdf, .html."),
        ("a.gif --sweep D=1:2", "“D” cannot be swept. This scene has: C, positive_weight, nu."),
        ("a.gif --sweep camera", "“camera” cannot be swept"),
        ("a.gif --sweep C=0:1", "The setting C must be a number from"),
        ("a.gif --sweep C=1", "a list of 2 to 120 values"),
        ("a.gif --sweep C=1:1", "two ends must differ"),
        ("a.gif --sweep C=1:x", "“x” is not a number"),
        ("a.gif --sweep C --frames 121", "from 2 to 120"),
        ("a.pdf --sweep C --frames 13 --grid", "from 2 to 12."),
        ("a.py --sweep C --grid", "holds one scene"),
        ("a.pdf --grid", "need a sweep"),
    ],
)
def test_refusals(flags, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(json.dumps(THREE_POINTS | {"lesson": "soft-margin"}))
    assert cli.main(["figure", "a.json", "-o", *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


@pytest.mark.parametrize(
    ("name", "sweep", "words", "stated", "unstated"),
    [
        ("gaussian-process", "gamma", {}, "noise", "σ"),
        ("soft-margin", "nu=0.3:0.9", {}, "$n = 22$", "$C = "),
        ("soft-margin", "C=0.1,1,10", {"language": "sk"}, "0,1; 1; 10", "1, 10"),
        ("soft-margin", "C", {"symbols": {"w": "a"}, "texts": {"slack": ""}}, "‖a‖", "‖w‖|; :"),
    ],
)
def test_a_caption_states_only_what_holds_in_every_panel(name, sweep, words, stated, unstated):
    lesson = LESSONS[name]
    scene = replace(lesson.scene(), words=words)
    text = caption(lesson, scene, answer(lesson, scene), PrintStyle(sweep=sweep, grid=True))
    assert stated in text
    assert not any(part in text for part in unstated.split("|"))
