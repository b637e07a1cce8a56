"""Printed multipliers give f, or are withheld with a remedy that works."""

import re
from fractions import Fraction

import numpy as np
import pytest

from figures.text import plain
from geometry.lifts import Lift
from pages import all_lessons
from scenes.presets import OVERLAPPING, fixed
from scenes.transforms import standardised
from teaching.answer import answer, report
from teaching.remedies import remedies

LESSONS = all_lessons()
SALARIES = [[43, 40000], [31, 20000], [56, 60000], [46, 70000], [55, 80000]]
CLASSES = fixed("", SALARIES, [1, -1, -1, -1, 1])
CUBIC = {"name": "polynomial", "degree": 3, "c": 1}
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
CASES = {
    "kernel-svm": (CLASSES, {"kernel": CUBIC, "C": 1, "query": [45, 50000]}, "alpha"),
    "kernel-svr": (fixed("", np.fliplr(SALARIES)), {"kernel": CUBIC, "query": 50000}, "beta"),
    "lift": (CLASSES, {"C": 1}, "alpha"),
}


def exact_f(scene, values):
    """Σgᵢk(xᵢ, x) + b from the printed numbers, with no rounding of its own."""
    exact = np.vectorize(Fraction, otypes=[object])
    g = values["beta"] if "beta" in values else values["alpha"] * scene.labels
    if scene.lesson == "lift":
        features = exact(Lift("paraboloid")(scene.points))
        gram = features @ features.T
    else:
        x = exact(scene.points[:, :1] if "beta" in values else scene.points)
        gram = (x @ x.T + 1) ** scene.settings["kernel"]["degree"]
    return (gram @ exact(g) + Fraction(values["b"])).astype(float)


def advised(scene, sentence):
    """The scene after all that the sentence advises."""
    if "Standardise" in sentence:
        scene = standardised(scene)
    if found := re.search(r"C to (\S+) or less", sentence):
        power = re.fullmatch("10([⁻⁰¹²³⁴-⁹]+)", found[1])
        C = 10.0 ** int(power[1].translate(RAISED)) if power else float(found[1])
        scene = scene.with_settings(C=C)
    return scene


@pytest.mark.parametrize("name", CASES)
def test_raw_salaries_get_f_and_a_remedy_in_place_of_multipliers(name):
    lesson, (preset, settings, field) = LESSONS[name], CASES[name]
    view = answer(lesson, scene := lesson.scene(preset, **settings))
    printed = report(view)
    assert (printed["status"], printed[field]) == ("solved", None)
    assert (printed["b"] is None) == (name != "lift")
    assert printed["withheld"] == plain(view.message)
    assert "Standardise the points." in view.message
    assert not {"$α$", "$β$"} & view.table.keys()
    assert "votes" not in [panel.key for panel in view.panels]
    headings = [passage.heading for passage in lesson.explain(scene, view)]
    assert "With these points" not in headings and headings[-1].endswith("is not given")
    assert "standardise" in remedies(lesson, scene, view)
    assert "withheld" not in answer(lesson, standardised(scene)).values


@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_what_is_printed_gives_f_and_what_is_advised_works(name):
    lesson, random, given = LESSONS[name], np.random.default_rng(4), []
    for _ in range(24):
        points = random.uniform(1, 3, (7, 2)) * 10 ** random.uniform(0, 3.5, 2)
        labels = None if lesson.data == "regression" else [1, -1, 1, -1, 1, -1, -1]
        settings = {"C": 10 ** random.uniform(-1, 3)}
        if name != "lift":
            settings["kernel"] = CUBIC | {"degree": int(random.integers(2, 5))}
        scene = lesson.scene(fixed("", points, *[labels] if labels else []), **settings)
        values = answer(lesson, scene, quick=True).values
        if "withheld" in values:
            scene = advised(scene, values["withheld"])
            given.append(False)
            values = answer(lesson, scene, quick=True).values
        elif values:
            given.append(True)
        else:
            continue
        f, unit = (
            (values["fitted"], np.ptp(scene.points[:, 1]))
            if labels is None
            else (values["decision"], 1)
        )
        np.testing.assert_allclose(exact_f(scene, values), f, rtol=3e-4, atol=3e-4 * unit)
    assert set(given) == {True, False}


def test_in_ordinary_units_the_remedy_is_a_smaller_penalty():
    lesson = LESSONS["kernel-svm"]
    scene = lesson.scene(OVERLAPPING, kernel={"name": "rbf", "gamma": 0.01}, C=None)
    view = answer(lesson, scene)
    assert "Standardise" not in view.message and remedies(lesson, scene, view) == {}
    assert answer(lesson, advised(scene, view.values["withheld"])).values["alpha"].any()
