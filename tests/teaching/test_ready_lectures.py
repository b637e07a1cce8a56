"""The ready lectures. Each claim is quoted, and held against the solution of its slide."""

import re
from functools import cache
from math import sqrt

import numpy as np
import pytest
from pytest import approx

from figures.marks import Label
from figures.text import plain
from figures.unprintable import faults_in_slide
from pages import all_lessons
from scenes.validation import read_scene
from teaching.answer import final_answer
from teaching.controls import shown_controls
from teaching.exercises.kinds import KINDS
from teaching.exercises.variants import variants_of_scene
from teaching.export.slides import absent_parts, staged, staged_scene
from teaching.lectures import READY_LECTURES
from teaching.slow_work import finished
from ui.server.class_lecture import class_lecture

LESSONS = all_lessons()
each_lecture = pytest.mark.parametrize("name", READY_LECTURES)


@cache
def slides_of(name):
    return class_lecture(LESSONS, name)


def view_of(slide, points=None, labels=None, **settings):
    document = staged_scene(*slide).document()
    document["settings"] |= settings
    if points is not None:
        document |= {"points": points.tolist(), "labels": labels.tolist()}
    return final_answer(LESSONS[slide.scene.lesson], read_scene(document, LESSONS))


def saying(*quotes):
    """The one slide that says all of these."""
    slides = [slide for name in READY_LECTURES for slide in slides_of(name)]
    (found,) = (s for s in slides if all(q in "\n".join(s.typed_texts) for q in quotes))
    return found


def solved(slide, **changes):
    view = view_of(slide, **changes)
    assert view.status == "solved"
    return view.values


def right_choice(slide):
    question = slide.staging.question
    return question.choices[question.right - 1]


def asked_number(slide):
    return solved(slide)[slide.staging.question.field]


def along_slider(slide):
    (slider,) = shown_controls(
        LESSONS[slide.scene.lesson], slide.scene, view_of(slide), slide.staging.show.controls
    )
    return (np.geomspace if slider.log else np.linspace)(slider.scale.low, slider.scale.high, 13)


def marks(view, layer):
    return [mark for panel in view.panels for mark in panel.marks if mark.role.name == layer]


def line(values):
    return [*values["w"], values["b"]]


def holding(slide, field="alpha"):
    return slide.scene.points[np.abs(solved(slide)[field]) > 1e-6].tolist()


def pair(values):
    return [*values["positive_point"], *values["negative_point"]]


def drawn_pair(view):
    labels = [mark for mark in marks(view, "closest") if isinstance(mark, Label)]
    places = {plain(label.text): label.at for label in labels}
    return [*places["c"], *places["d"]]


@each_lecture
def test_it_has_a_title_reveals_and_questions_and_ends_on_an_exercise(name):
    lecture, slides = READY_LECTURES[name], slides_of(name)
    *talk, (scene, staging) = slides
    assert name not in LESSONS
    assert 9 <= len(slides) <= 12
    assert talk[0].staging.text.splitlines()[0] == lecture.title
    assert next(s.scene.lesson for s in talk if s.scene) == lecture.lesson
    assert sum(bool(s.staging.reveal) for s in talk) >= 3
    assert sum(bool(s.staging.question) for s in talk) in (2, 3)
    assert staging.text.startswith("Exercise.") and staging.question and scene.paper.squared
    assert list(staging.show.layers) == (["hull"] if scene.lesson == "epsilon-shift" else [])
    assert KINDS[lecture.practice].lesson == scene.lesson
    (exercise,) = finished(variants_of_scene(LESSONS[scene.lesson], scene, 1, 1))
    assert staging.question.field in exercise.answers


@each_lecture
def test_each_slide_is_solved_and_has_the_parts_that_it_names(name):
    for slide in slides_of(name):
        assert absent_parts(slide, LESSONS) + faults_in_slide(slide) == []
        if slide.scene:
            view, staging = view_of(slide), slide.staging
            overlaps = "no line separates the classes" in staging.text
            assert view.status == ("overlap" if overlaps else "solved")
            drawn = {m.role.name for panel in view.panels for m in panel.marks}
            assert {*staging.show.layers, *staging.reveal} <= drawn


@each_lecture
def test_a_question_has_no_number_in_its_picture(name):
    for slide in slides_of(name):
        if slide.scene and slide.staging.question:
            view = staged(view_of(slide), slide.staging)
            texts = [m.text for p in view.panels for m in p.marks if isinstance(m, Label)]
            texts += [panel.title for panel in view.panels]
            assert not re.search(r"\d", " ".join(texts)), slide.staging.text
            assert not slide.staging.show.message
            # They may say what the slider does, once it is pulled.
            assert not view.readouts or slide.staging.show.controls


@each_lecture
def test_no_slide_is_stretched_or_zoomed(name):
    for slide in slides_of(name):
        if slide.scene:
            assert not slide.scene.zooms
            assert not any(p.distorted for p in staged(view_of(slide), slide.staging).panels)


def test_margins():
    first = solved(saying("but only just"))
    assert (first["own_margin"], first["margin"]) == approx((1 / 2, sqrt(2)))
    assert holding(saying("are its support vectors", "widest")) == [[1, 3], [3, 1], [4, 4]]

    removal = saying("we remove the point at (6, 4)")
    points, labels = removal.scene.points, removal.scene.labels
    kept = (points != [6, 4]).any(axis=1)
    assert kept.sum() == len(points) - 1
    without = solved(removal, points=points[kept], labels=labels[kept])
    assert line(without) == approx(line(solved(removal)))
    assert right_choice(removal) == "It stays"

    new = saying("$w = (1/2, 1/2)$ and $b = -3$", "new point, (2, 5)", "$2/2 + 5/2 - 3$")
    assert line(solved(new)) == approx([1 / 2, 1 / 2, -3])
    assert new.scene.document()["settings"]["query"] == [2, 5]
    assert asked_number(new) == approx(1 / 2)
    saying(r"has length $1/\sqrt{2}$, so our width is $2\sqrt{2}$")
    assert (first["norm"], first["width"]) == approx((1 / sqrt(2), 2 * sqrt(2)))


def test_hulls():
    nearest = saying("Which point of the left hull", "weights 1/2 and 1/2")
    assert pair(solved(nearest)) == approx([4, 4, 2, 2])
    assert solved(nearest)["weights"][:4] == approx([1 / 2, 1 / 2, 0, 0], abs=1e-6)
    assert right_choice(nearest) == "(2, 2)"
    saying("$c - d = (4, 4) - (2, 2) = (2, 2)$, so $w = (4, 4)/8 = (1/2, 1/2)$")

    strip = saying(r"never wider than their distance, $2\sqrt{2} ≈ 2.83$")
    widths = {angle: solved(strip, strip=angle)["strip_width"] for angle in along_slider(strip)}
    assert max(widths.values()) == approx(2 * sqrt(2)) == widths[135]
    assert 0 < solved(strip)["strip_width"] < 2

    both = solved(saying("Two problems have one answer"))
    assert line(both) == approx(np.array([1, 1, -6]) / sqrt(2))
    assert both["width"] == approx(both["distance"]) == 2 * sqrt(2)


def test_slack():
    stray = saying("One stray circle, at (1, 2), lies inside the convex hull of the squares")
    points, labels = stray.scene.points, stray.scene.labels
    assert (points[4].tolist(), labels[4]) == ([1, 2], 1)
    assert view_of(stray, points[:5], labels[:5]).status == "overlap"
    solved(stray, points=np.delete(points, 4, axis=0), labels=np.delete(labels, 4))

    slack = saying("$f(x) = x_1/2 - 2$", "stray point (1, 2)", "$y f(x) = -3/2$", "half the band")
    values = solved(slack)
    assert line(values) == approx([1 / 2, 0, -2], abs=1e-6)
    assert values["slack"] == approx([0, 0, 1 / 2, 0, 5 / 2, 0, 0, 0], abs=1e-6)
    assert right_choice(slack) == "5/2"
    saying("$C = 1/4$. It has $w = (1/2, 0)$, and slacks 1/2 and 5/2", "$1/8 + 3/4 = 7/8$")
    assert (values["C"], values["objective"]) == approx((1 / 4, 7 / 8))

    penalty = saying("from 0.25 to 0.05", "the band takes more of it")
    before, after = solved(penalty), solved(penalty, C=0.05)
    assert before["C"] == 0.25
    assert after["width"] > before["width"] + 1 and after["slack"].sum() > before["slack"].sum()
    assert right_choice(penalty) == "It widens"
    saying("A smaller $C$ never gives a narrower band")
    widths = [solved(penalty, C=C)["width"] for C in along_slider(penalty)]
    assert max(np.diff(widths)) < 1e-6


def test_reduced_hulls():
    apart = saying("no weight above 1/2", "are apart")
    assert apart.scene.settings.mu == 1 / 2
    assert pair(solved(apart)) == approx([7 / 2, 3, 5 / 2, 3])

    cap = saying(
        r"Each class has four points. What is left of its hull when the cap is $\mu = 1/4$?"
    )
    assert along_slider(cap)[0] == approx(1 / 4)
    means = cap.scene.points.reshape(2, 4, 2).mean(axis=1)
    hulls = marks(view_of(cap, mu=1 / 4), "reduced-hull")
    assert {hull.of for hull in hulls} == {-1, 1}
    for hull in hulls:
        assert np.allclose(hull.at, means[int(hull.of > 0)])
    assert right_choice(cap) == "One point"

    both = solved(
        saying(r"$C = 1/4$ has $\mu = 1/2$", "parallel to the boundary, but it is another")
    )
    assert (both["C"], both["mu"]) == approx((1 / 4, 1 / 2))
    # The bisector is x₁ = 3, and the boundary x₁ = 4.
    assert pair(both) + line(both) == approx([7 / 2, 3, 5 / 2, 3, 1 / 2, 0, -2], abs=1e-6)


def test_tubes():
    tube = saying("No line passes through all six points", "holds them all")
    errors = tube.scene.points[:, 1] - solved(tube)["fitted"]
    assert len(errors) == 6 and max(abs(errors)) == approx(tube.scene.settings.epsilon)

    flattest = saying("from 5/2 up the line is level, and below 3/4 no tube holds them")
    stops = along_slider(flattest)
    assert stops[0] < 3 / 4 and stops[-1] > 5 / 2
    for epsilon in [*stops, 0.74, 0.76, 2.49, 2.5]:
        if epsilon < 3 / 4:
            assert view_of(flattest, epsilon=epsilon).status == "overlap"
        else:
            slope = solved(flattest, epsilon=epsilon)["slope"]
            assert (abs(slope) < 1e-6) == (epsilon >= 5 / 2)

    slope = saying(r"Now $\varepsilon = 1$", "(4, 3) and (6, 6)", "(4, 3 + 1) and (6, 6 − 1)")
    assert slope.scene.settings.epsilon == 1
    assert holding(slope, "beta") == [[4, 3], [6, 6]]
    saying("the answer is $f(x) = x/2 + 2$")
    assert (asked_number(slope), solved(slope)["intercept"]) == approx((1 / 2, 2))


def test_the_shift():
    touching = saying(r"The thinnest tube that holds the points has $\varepsilon = 3/4$")
    assert solved(touching)["epsilon_min"] == approx(3 / 4)
    assert view_of(touching, epsilon=3 / 4).status == "overlap"
    assert solved(touching, epsilon=0.751)["distance"] < 0.002
    assert right_choice(touching) == "They just touch"

    shift = saying(r"Shift by $\varepsilon = 7/2$")
    assert drawn_pair(view_of(shift)) == approx([4, 3 + 7 / 2, 6, 6 - 7 / 2])
    again = saying("$f(x) = x/2 + 2$ again, with the same two", "by 7/2", r"$\varepsilon′ = 1$")
    values = solved(again)
    assert again.scene.settings.epsilon == 7 / 2
    assert [values[n] for n in ("slope", "intercept", "matching_epsilon")] == approx([1 / 2, 2, 1])
    rings = np.vstack([mark.at for mark in marks(view_of(again), "support")])
    assert rings.tolist() == [[4, 3], [6, 6]]
    saying(r"$c - d = (-2, 4)$, so $a = 1/2$ and $\varepsilon′ = 7/2 - 20/8 = 1$")


def test_lifts():
    for uncut in (saying("Wherever you cut this line in two"), saying("No line separates a ring")):
        scene = uncut.scene.document()
        flat = {"lesson": "max-margin", "points": scene["points"], "labels": scene["labels"]}
        assert final_answer(LESSONS["max-margin"], read_scene(flat, LESSONS)).status == "overlap"

    cuts = saying(r"at $\pm\sqrt{5}$, where $f(x) = (x^2 - 5)/4$ is 0")
    assert line(solved(cuts)) == approx([0, 1 / 4, -5 / 4], abs=1e-6)
    new = saying("$x = 2$, is halfway", "(2, 4), and the line is at height 5")
    assert new.scene.points[-2:].tolist() == [[1], [3]]
    assert solved(new)["query_decision"] == approx(-1 / 4)
    assert right_choice(new) == "Class −1, a square"

    # A level plane, between the heights 1 and 5.
    bowl = solved(saying("It cuts the bowl in a circle"))
    assert line(bowl) == approx([0, 0, 1 / 2, -3 / 2], abs=1e-6)


def test_kernels():
    asking = saying("$x = (1, 1)$ and $z = (2, 3)$", "$4 + 12 + 9$")
    assert right_choice(asking) == str(4 + 12 + 9)
    trick = saying(r"is always $(x \cdot z)^2$")
    for changes, expected in (({}, "25"), ({"pair_x": [-3, 2]}, "0"), ({"pair_z": [4, 3]}, "49")):
        assert [plain(text) for _, text in view_of(trick, **changes).readouts[:2]] == [expected] * 2

    rbf = saying(r"Raise $\gamma$", "each point reaches less far")
    for gamma in along_slider(rbf)[::4]:
        values = solved(rbf, kernel={"name": "rbf", "gamma": gamma})
        points, votes = rbf.scene.points, values["alpha"] * rbf.scene.labels
        alike = np.exp(-gamma * ((points[:, None] - points) ** 2).sum(axis=2))
        assert alike @ votes + values["b"] == approx(values["decision"], abs=1e-6)
        assert min(rbf.scene.labels * values["decision"]) == approx(1, abs=1e-4)


def test_the_exercises():
    margin = saying("Points 2, 3 and 5 hold the line, with $w = (1, 1/2)$ and $b = -7/2$")
    assert holding(margin) == margin.scene.points[[1, 2, 4]].tolist()
    assert [*solved(margin)["w"], asked_number(margin)] == approx([1, 1 / 2, -7 / 2])

    hulls = saying(
        r"hulls for $\mu = 1/2$", "$c = (15/4, 11/4)$ and $d = (5/2, 3/2)$", r"$5\sqrt{2}/4$"
    )
    assert hulls.scene.settings.mu == 1 / 2
    assert pair(solved(hulls)) == approx([15 / 4, 11 / 4, 5 / 2, 3 / 2])
    assert asked_number(hulls) == approx(5 * sqrt(2) / 4)

    shift = saying(r"by $\varepsilon = 2$", "$c = (2, 5)$ and $d = (3, 3)$, so $f(x) = x/2 + 11/4$")
    assert shift.scene.settings.epsilon == 2
    assert drawn_pair(view_of(shift)) == approx([2, 5, 3, 3])
    assert (solved(shift)["slope"], asked_number(shift)) == approx((1 / 2, 11 / 4))

    lift = saying("Points 1, 2 and 3 hold the line, and $f(x) = x/2 - x^2/2 + 2$")
    assert holding(lift) == lift.scene.points[:3].tolist()
    assert [*solved(lift)["w"], asked_number(lift)] == approx([1 / 2, -1 / 2, 2])
