"""Moodle's file, read and marked by its importer's rules, with answers from another solver."""

import io
import math
import re
from dataclasses import replace
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from sympy import Rational, sqrt

from figures.printing.matplotlib_files import matplotlib_file
from pages import all_lessons
from scenes.validation import read_scene
from teaching.exercises.kinds import KINDS
from teaching.exercises.variants import variants_of_kind, variants_of_scene
from teaching.export.exercise_figures import FOR_PAPER, unsolved_figure
from teaching.export.moodle import moodle_xml
from teaching.export.moodle_cloze import decimal_places, number_boxes
from teaching.slow_work import finished
from teaching.worked.solution import worked_solution
from tests.exercise_oracle import solved
from tests.moodle_reader import Field, formulas, read, shown

each_kind = pytest.mark.parametrize("name", KINDS)
TRIANGLE = {"lesson": "max-margin", "points": [[1, 1], [2, 3], [0, 0]], "labels": [-1, 1, -1]}
FIELDS = {
    **{"w": "w", "b": "b", "alpha": "alpha", "beta": "beta", "a": "slope", "u": "weights"},
    **{"c": "positive_point", "d": "negative_point", "2/w": "width", "c-d": "distance"},
}


def written(exercises):
    return finished(moodle_xml(all_lessons()[exercises[0].scene.lesson], exercises))


@cache
def of_kind(name, count=3, seed=1):
    return finished(variants_of_kind(KINDS[name], all_lessons(), count, seed))


@cache
def questions(name):
    return list(zip(of_kind(name), read(written(of_kind(name)))[1], strict=True))


def of_scene(document):
    scene = read_scene(document, all_lessons())
    exercises = finished(variants_of_scene(all_lessons()[scene.lesson], scene))
    return read(written(exercises))


def numbers(text):
    return [int(found) for found in re.findall(r"-?\d+", text.replace("- ", "-"))]


def on_the_page(exercise, cloze):
    """The scene, with the points and classes that the question's table shows."""
    rows = np.array([numbers(shown(row).split("⟧", 1)[1]) for row in cloze.problem("tr")[1:]])
    points, labels = (rows[:-1], rows[-1]) if len(exercise.scene.labels) else (rows, rows[0, :0])
    return exercise.scene.with_data(1.0 * points.T, labels, None, {})


def right_number(scene, own, label):
    name = re.sub(r"\\Vert|[⟦⟧\\|{} ]", "", label)
    if name.startswith("k("):
        return own["kernel"](*(scene.points[[n - 1]] for n in numbers(name))).item()
    if name.startswith("f("):
        return own["f"](np.array([numbers(name)]))[0]
    symbol, _, index = name.partition("_")
    field = "intercept" if symbol == "b" and "slope" in own else FIELDS[symbol]
    return np.ravel(own[field])[int(index or 1) - 1]


def right_option(scene, own, text):
    if "new point" in text:
        return "class +1" if own["f"](np.array([numbers(text)], float))[0] > 0 else "class −1"
    kept = np.arange(len(scene.points)) != numbers(text)[0] - 1
    labels = scene.labels[kept] if len(scene.labels) else scene.labels
    after = solved(scene.with_data(scene.points[kept], labels, None, {}))
    names = {"distance", "width", "b", "slope", "intercept"} & own.keys()
    stays = all(after[name] == pytest.approx(own[name], abs=1e-4) for name in names)
    return "It stays the same." if stays else "It changes."


def check_box(box, places, value, scale=1):
    """It takes every rounding of the value, and of no other small fraction times `scale`."""

    def roundings(number):
        exact = Decimal(f"{float(number):.15g}")
        units = [Decimal(1).scaleb(-places - more) for more in (0, 1, 3)]
        ways = (ROUND_HALF_UP, ROUND_HALF_DOWN)
        return {f"{exact.quantize(unit, way):f}" for unit in units for way in ways}

    for typed in roundings(value):
        assert box.earned(typed) == box.earned(typed.replace(".", ",")) == box.marks > 0, typed
    near = value / scale
    rivals = {Fraction(math.floor(near * q) + step, q) for q in range(1, 13) for step in (-1, 0, 1)}
    for rival in {*rivals, -near}:
        if abs(rival - near) > 2e-5:
            assert not any(map(box.earned, roundings(rival * scale))), (value, rival)


@each_kind
def test_right_answers_earn_all_the_marks_and_wrong_ones_none(name):
    for exercise, cloze in questions(name):
        scene = on_the_page(exercise, cloze)
        own = solved(scene)
        for item in cloze.items:
            first = item.fields[0]
            if first.kind == "NUMERICAL":
                for box in item.fields:
                    check_box(box, item.places, right_number(scene, own, box.label))
            elif "support vectors" in item.text:
                rows = [numbers(option)[0] - 1 for option in first.options]
                assert first.earned([rows.index(row) for row in own["support"]]) == first.marks
            else:
                right = right_option(scene, own, item.text)
                earned = [first.earned(place) for place in range(2)]
                assert earned == [first.marks * (option == right) for option in first.options]
                assert sum(earned) == first.marks


@pytest.mark.parametrize("name", [name for name in KINDS if "support" in KINDS[name].asks])
def test_ticking_everything_earns_nothing_and_only_the_right_ticks_earn_all(name):
    (ticks,) = questions(name)[0][1].items[0].fields
    places = range(len(ticks.options))
    earned = [ticks.earned(some) for count in places for some in combinations(places, count + 1)]
    assert earned[-1] == 0
    assert earned.count(ticks.marks) == 1


@each_kind
def test_all_but_the_drawing_is_asked_and_weighs_the_same(name):
    for _, cloze in questions(name):
        marks = [sum(field.marks for field in item.fields) for item in cloze.items]
        assert marks == [100] * len(set(KINDS[name].asks) - {"line"})
        assert "Draw" not in shown(cloze.problem)


@pytest.mark.parametrize("name", ["max-margin", "closest-points", "svr"])
def test_zeros_earn_little_and_their_boxes_do_not_give_them_away(name):
    for _, cloze in questions(name):
        (item,) = [item for item in cloze.items if len(item.fields) > 4]
        assert 0 < sum(box.earned("0") for box in item.fields) <= 6
        assert len({box.width for box in item.fields}) == 1


@pytest.mark.parametrize("size", [Fraction(1, 100), 1, 30, 1000])
def test_tiny_and_large_numbers_are_marked_as_strictly(size):
    points = [[float(x * size) for x in point] for point in TRIANGLE["points"]]
    _, (cloze,) = of_scene(TRIANGLE | {"points": points})
    fifth = Fraction(1, 5)
    w, alpha = 2 * fifth / size, 2 * fifth / size**2
    on_paper = [[w, 2 * w, -11 * fifth], [math.sqrt(5) * size], [alpha, alpha, 0]]
    for item, values in zip(cloze.items[1:4], on_paper, strict=True):
        for box, value in zip(item.fields, values, strict=True):
            check_box(box, item.places, value)
            assert not value or box.earned(f"{float(value) * 1.02:.15f}") == 0


def test_every_small_fraction_and_root_is_told_from_its_neighbours():
    fractions = {Rational(p, q) for q in range(1, 13) for p in range(-13, 14)}
    assert decimal_places(fractions) == 3
    roots = [Rational(p, q) * sqrt(n) for n in (2, 5, 10, 13) for p in (1, 3, 7) for q in (1, 2, 5)]
    cases = [(value, 1) for value in (*fractions, *roots, Rational(1, 16), Rational(200, 1001))]
    cases += [(value / 10**5, Fraction(1, 10**5)) for value in fractions if 0 < value < 0.8]
    for value, scale in cases:
        places = decimal_places([value])
        (field,) = number_boxes([value], places, zeros_are_free=False)
        check_box(Field(1, "NUMERICAL", [(1, re.search("=(.*)~", field)[1])]), places, value, scale)


@each_kind
def test_the_feedback_has_the_key_the_solved_figure_and_every_step(name):
    exercise, cloze = questions(name)[0]
    keys, steps = cloze.feedback("ol")
    assert len(keys("li")) == len(cloze.items)
    assert re.search("is (a|no) support vector", shown(keys("li")[-1]))
    assert len(steps("li")) == len(worked_solution(exercise.scene, exercise.view).steps) > 2
    assert not cloze.feedback("math")
    assert all(tex.count("{") == tex.count("}") for tex in formulas(cloze.feedback))
    assert cloze.pictures[0].tobytes() != cloze.pictures[1].tobytes()
    assert "solution" in cloze.feedback.img["alt"]


def test_the_picture_is_the_unsolved_figure_and_keeps_its_squares():
    exercise, cloze = questions("max-margin")[0]
    sheet = unsolved_figure(exercise, replace(FOR_PAPER, grey=False))
    whole = Image.open(io.BytesIO(matplotlib_file(sheet, "png", 110)))
    kept, drawn = (np.array(each.convert("L"), int) for each in (cloze.pictures[0], whole))
    assert np.abs(kept - drawn).max() < 16
    assert cloze.problem.img["alt"] == "The points of the table, on squared paper."


def test_variants_have_their_own_names_and_category_and_the_same_bytes_each_time():
    file = written(of_kind("svr"))
    path, clozes = read(file)
    assert [cloze.name for cloze in clozes] == [f"The flattest tube {n}" for n in (1, 2, 3)]
    assert path[0] == "Kernel Geometry"
    assert path != read(written(of_kind("svr", 1, seed=2)))[0]
    assert file == written(of_kind.__wrapped__("svr"))
    assert len(file) < 3 * 50_000


@pytest.mark.parametrize(
    "text",
    [
        'a ]]> <span lang="sk" class="multilang">b</span> &amp; {mlang sk}',
        r"{1:NUMERICAL:=3} {#1} @@PLUGINFILE@@/ ~= %50% } {",
        r"\(x\) \[y\] \begin{a}z\end{a} `u` (y) :-)",
    ],
)
def test_a_users_text_stays_text(text):
    named = {"class_names": {"1": text, "-1": "$$x$$"}}
    own = {"It changes.": text, "The points of the table, on squared paper.": text}
    title = {all_lessons()["max-margin"].title: f"{text}/"}
    path, (cloze,) = of_scene(TRIANGLE | named | {"words": {"texts": own | title}})
    assert shown(cloze.problem.p).startswith(f"Class +1 is “{text}”, and class −1 is “$$x$$”.")
    assert cloze.items[-1].fields[0].options == ["It stays the same.", text]
    assert cloze.problem.img["alt"] == text
    assert [len(item.fields) for item in cloze.items] == [1, 3, 1, 3, 1, 1]
    assert not cloze.problem.select("[lang]")
    assert len(path) == 2
    assert not set("<{\\") & set(path[1] + cloze.name)


def test_signs_that_xml_forbids_do_not_break_the_file():
    text = "a\x01b\ufffec"
    words = {"texts": {"It changes.": text, "Find $w$ and $b$.": f"${text}$"}}
    _, (cloze,) = of_scene(TRIANGLE | {"class_names": {"1": text}, "words": words})
    assert cloze.items[-1].fields[0].options[1] == "a b c"


def test_a_wordings_symbols_are_tex_that_mathjax_knows():
    symbols = {"w": r"\boldsymbol{v}", "b": "č", "α": r"\mathbb{R}"}
    _, (cloze,) = of_scene(TRIANGLE | {"words": {"symbols": symbols}})
    assert [box.label for box in cloze.items[1].fields][2] == r"⟦\text{č}⟧"
    for page in (cloze.problem, cloze.feedback):
        tex = " ".join(formulas(page))
        assert r"\boldsymbol{v}" in tex
        assert not re.search(r"\\if|\\mbox", tex)


def test_a_matrix_too_is_tex_that_mathjax_knows():
    bold = of_kind("kernel-svm")[0].worded({"symbols": {"K": r"\boldsymbol{K}"}})
    _, (cloze,) = read(written([bold]))
    (matrix,) = (tex for tex in formulas(cloze.feedback) if "array" in tex)
    assert r"\boldsymbol{K}" in matrix
    assert r"\ifdefined" not in matrix


@pytest.mark.parametrize("language", ["sk", "sl"])
def test_a_language_leaves_no_english_but_the_working(language):
    def sentences(cloze):
        texts = [*cloze.problem("p"), *cloze.feedback("h4")]
        whole = ". ".join([*map(shown, texts), cloze.problem.img["alt"], cloze.feedback.img["alt"]])
        return set(re.findall(r"[A-Z][a-z]* [a-z ,]{3,}", whole))

    exercise, english = questions("max-margin")[0]
    _, (cloze,) = read(written([exercise.worded({"language": language})]))
    assert len(sentences(english)) > 12
    assert not sentences(english) & sentences(cloze)
    assert [box.answers for box in cloze.items[1].fields] == [
        box.answers for box in english.items[1].fields
    ]
