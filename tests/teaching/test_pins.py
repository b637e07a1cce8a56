"""A pinned solution: that it can be seen, and what is said of it."""

import io
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet, Stroke
from figures.printing.style import PrintStyle
from figures.text import plain
from pages import all_lessons
from scenes.lesson_settings import Setting
from scenes.widgets import TextBox
from teaching.answer import answer, final_answer
from teaching.export.caption import caption
from teaching.export.files import export, printed_sheet

LESSONS = all_lessons()
SVM = LESSONS["kernel-svm"]
RBF, LINEAR = {"name": "rbf", "gamma": 2}, {"name": "linear"}
PINS = {
    "kernel-svm": ({}, {"kernel": LINEAR}),
    "lift": ({}, {"map": "product", "C": 1}),
    "model-selection": ({"grid": 3, "splits": 1}, {"grid": 3, "splits": 1, "kernel": "linear"}),
    "kernel-pca": ({}, {"kernel": LINEAR}),
}
STYLE = PrintStyle(10, legend=False, panel="plane", dpi=200)


def pinned_scene(name):
    now, then = PINS[name]
    return replace(LESSONS[name].scene(**now), pinned=LESSONS[name].scene(**then))


def grey(png):
    return np.array(Image.open(io.BytesIO(png)).convert("L"), float)


def rendered(scene, kind, folder):
    content = export(LESSONS[scene.lesson], scene, kind, STYLE)
    if kind == "png":
        return grey(content)
    (folder / f"a.{kind}").write_bytes(content)
    if kind == "tex":
        (folder / "a.tex").write_bytes(
            rb"\documentclass{article}\usepackage{tikz}\newsavebox\figurebox"
            rb"\hoffset-1in\voffset-1in\begin{document}\setbox\figurebox\hbox{%"
            + b"\n"
            + content
            + rb"}\pdfpagewidth\wd\figurebox\pdfpageheight\ht\figurebox"
            rb"\shipout\box\figurebox\end{document}"
        )
        subprocess.run(["pdflatex", "-interaction=batchmode", "a"], cwd=folder, check=True)
    command = ["pdftoppm", "-png", "-r", str(STYLE.dpi), "a.pdf"]
    return grey(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)


@pytest.mark.parametrize(
    ("name", "kind"), [*((name, "png") for name in PINS), ("lift", "pdf"), ("lift", "tex")]
)
@pytest.mark.slow
def test_the_pinned_curve_shows_over_the_shading(name, kind, tmp_path):
    scene = pinned_scene(name)
    sheet = printed_sheet(LESSONS[name], scene, STYLE)
    faint = [s for s in sheet.shapes if isinstance(s, Stroke) and s.opacity == 0.4 and not s.dash]
    alone = Sheet(sheet.width, sheet.height, [replace(s, opacity=1) for s in faint])
    rows, columns = np.nonzero(grey(matplotlib_file(alone, "png", STYLE.dpi)) < 100)
    with_pin, without = (rendered(s, kind, tmp_path) for s in (scene, replace(scene, pinned=None)))
    assert len(rows) > 300
    assert np.mean((without - with_pin)[rows, columns] > 30) > 0.6, (
        "points and lines cover the rest"
    )


def described(lesson, then, now):
    return plain(
        answer(lesson, replace(now, pinned=then), quick=True).layers()["pinned"].role.title
    )


def summed(left, right):
    return {"name": "sum", "left": left, "right": right}


@pytest.mark.parametrize(
    ("then", "now", "words"),
    [
        ({}, {}, "pinned"),
        ({"kernel": LINEAR}, {"kernel": RBF}, "pinned, kernel: linear"),
        ({"kernel": LINEAR}, {"kernel": {"name": "polynomial", "c": 2}}, "pinned, kernel: linear"),
        ({"kernel": RBF, "C": 7}, {}, "pinned, γ = 2, C = 7"),
        ({"C": None}, {}, "pinned, C: hard margin"),
        ({"held_out": True}, {}, "pinned, hold out every third point"),
        ({}, {"held_out": True}, "pinned, hold out every third point: off"),
        ({"feature_space": "3d"}, {}, "pinned"),
        (
            {"kernel": summed(LINEAR, RBF)},
            {"kernel": summed(LINEAR, RBF | {"gamma": 1})},
            "pinned, γ of k_2: 2",
        ),
        ({"kernel": summed(LINEAR, RBF)}, {"kernel": summed(RBF, RBF)}, "pinned, another kernel"),
    ],
)
def test_the_settings_that_differ_are_named(then, now, words):
    assert described(SVM, SVM.scene(**then), SVM.scene(**now)) == words


def test_the_points_that_differ_are_named():
    scene = SVM.scene()
    fewer = replace(scene, points=scene.points[1:], labels=scene.labels[1:])
    flipped = replace(scene, labels=np.append(-scene.labels[:2], scene.labels[2:]))
    assert described(SVM, scene, scene.with_point(3, (0, 0))) == "pinned, 1 point elsewhere"
    assert described(SVM, scene, fewer) == "pinned, 60 points"
    assert described(SVM, scene, flipped) == "pinned, 2 points in another class"


def test_a_legend_counts_the_differences_that_only_the_caption_has_room_for():
    then, now = SVM.scene(kernel=RBF, C=7, held_out=True), SVM.scene().with_point(3, (0, 0))
    assert described(SVM, then, now).endswith("third point and 1 more")
    scene = replace(now, pinned=then)
    assert "third point; 1 point elsewhere)." in caption(SVM, scene, answer(SVM, scene))


def test_a_users_text_is_not_read_as_maths():
    class Words(Setting):
        def parse(self, value):
            return value

        def widgets(self, scene):
            return [TextBox((self.name,), self.label, scene.settings[self.name])]

    class Settings(SVM.settings):
        word = Words("word", "Word", "")

    lesson = replace(SVM, settings=Settings)
    assert described(lesson, lesson.scene(word="$a$, b"), lesson.scene()) == "pinned, word: $a$, b"


def test_a_moved_grip_is_named():
    lift = LESSONS["lift"]
    then, now = (lift.scene(map="bump", C=1, centre=[x, 0]) for x in (0, 0.1))
    assert described(lift, then, now) == "pinned, a grip elsewhere"


def test_a_caption_gives_the_value_that_was_best():
    lesson = LESSONS["model-selection"]
    best = lesson.scene(show="search", C=None, gamma=None, grid=3, splits=1)
    view = final_answer(lesson, best)
    stated = f"$C = {view.values['best_C']:.4g}$ (best)"
    assert stated in caption(lesson, best, view)
    scene = replace(best.with_settings(C=1), pinned=best)
    assert final_answer(lesson, scene).pin_differences == [stated]
