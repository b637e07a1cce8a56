"""A printed sum adds up, as printed."""

import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

from figures.marks import Label, Points, Segments
from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from figures.text import plain
from pages import all_lessons
from scenes.kernel_setting import kernel_of
from teaching.answer import answer
from teaching.export.files import printed_sheet
from teaching.marks.votes import REPAIR
from teaching.words.sums import printed_sum

LESSONS = all_lessons()
SVM = LESSONS["kernel-svm"]
RAISED = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")


def read(text):
    sign, digits, power = re.fullmatch(r"([+−]?)([\d.]*?)(?:×?10([⁻⁰¹²³⁴-⁹]+))?", text).groups()
    return Decimal(f"{sign}{digits or 1}e{power or 0}".translate(RAISED))


def rows_of(view):
    """The printed length of each bar by its name, or nothing if there are no bars."""
    panels = [panel for panel in view.panels if panel.key == "votes" and panel.ticks[1]]
    return [
        (name, read(label.text))
        for panel in panels
        for (_, name), label in zip(
            panel.ticks[1], [m for m in panel.marks if isinstance(m, Label)], strict=True
        )
    ]


def random_scene(name, random):
    lesson, size = LESSONS[name], float(10 ** random.uniform(-1.5, 1))
    kernel = random.choice(
        [
            {"name": "rbf", "gamma": size},
            {"name": "polynomial", "degree": int(random.integers(1, 5)), "c": 1},
            {"name": "laplace", "sigma": size},
            {"name": "sigmoid", "a": size},
        ]
    )
    C = float(10 ** random.uniform(-2, 4))
    settings = {
        "gaussian-process": {"kernel": kernel, "noise_variance": 0.1 / C},
        "one-class": {"kernel": kernel},
        "model-selection": {"C": C, "gamma": size},
    }.get(name, {"kernel": kernel, "C": C})
    scene = lesson.scene(**settings)
    place = scene.points.mean(axis=0) + scene.points.std(axis=0) * random.normal(size=2)
    return scene.with_settings(query=place[0] if lesson.data == "regression" else place.tolist())


@pytest.mark.parametrize(
    "name", ["kernel-svm", "kernel-svr", "gaussian-process", "one-class", "model-selection"]
)
def test_the_bars_add_up_to_the_printed_f(name):
    random, summed = np.random.default_rng(20), 0
    for _ in range(25):
        view = answer(LESSONS[name], scene := random_scene(name, random), quick=True)
        if rows := rows_of(view):
            *terms, total = (length for _, length in rows)
            assert sum(terms) == total, scene.settings
            assert float(total) == pytest.approx(view.values["query_decision"], 5e-3, 1e-4)
            summed += 1
    assert summed >= 15


def test_any_terms_add_up_and_stay_within_their_last_digit():
    random = np.random.default_rng(1)
    for _ in range(500):
        unit, total = (
            10.0 ** random.integers(-20, 20),
            random.choice([-1, 1]) * random.uniform(1, 10),
        )
        terms = random.normal(size=random.integers(1, 10)) * 10 ** random.uniform(-3, 5)
        terms = np.append(terms, total - terms.sum()) * unit
        printed = printed_sum(terms.tolist(), total * unit, 3)
        assert sum(map(read, printed.terms)) == read(printed.total)
        assert float(read(printed.total)) / unit == pytest.approx(total, abs=0.005)
        assert np.abs([float(read(text)) for text in printed.terms] - terms).max() < 0.01 * unit


def test_terms_that_do_not_make_their_total_are_not_made_to():
    assert printed_sum([1, 2], 3.1, 3) is None
    assert printed_sum([1e12, 1.5 - 1e12], 1.5, 3) is None


def test_large_votes_keep_the_digits_of_their_small_sum():
    view = answer(SVM, SVM.scene(kernel={"name": "polynomial"}, C=1e4, query=[0.3, 0.4]))
    lengths = [length for _, length in rows_of(view)]
    assert max(lengths) > 1e4
    assert sum(lengths[:-1]) == lengths[-1] == Decimal("1.53")
    assert plain(dict(view.readouts)["new point"]).endswith("f = 1.53")


@pytest.mark.parametrize("C", [0.01, 3, 1e4])
@pytest.mark.parametrize("shown", ["none", "2d"])
def test_a_printed_figure_has_every_number_of_the_sum(C, shown):
    scene = SVM.scene(kernel={"name": "polynomial"}, C=C, query=[0.3, 0.4], feature_space=shown)
    numbers = {m.text for m in answer(SVM, scene).panels[-1].marks if isinstance(m, Label)}
    shapes = printed_sheet(SVM, scene, PrintStyle()).shapes
    assert numbers <= {shape.text for shape in shapes if isinstance(shape, Words)}


def test_votes_too_long_to_print_give_way_to_a_note():
    scene = SVM.scene(kernel={"name": "linear"}, query=[30_000.3, 30_000.4])
    view = answer(SVM, replace(scene, points=scene.points + 30_000))
    assert [mark.text for mark in view.panels[-1].marks] == ["too many digits to add up here"]


@pytest.mark.parametrize(
    ("name", "field", "place"), [("kernel-svm", "alpha", [0.3, 0.4]), ("kernel-svr", "beta", 0.3)]
)
def test_under_a_repair_only_support_vectors_vote(name, field, place):
    alone = "none" if name == "kernel-svm" else False
    scene = LESSONS[name].scene(kernel={"name": "sigmoid"}, query=place, feature_space=alone)
    view = answer(LESSONS[name], scene)
    g = view.values[field] * (scene.labels if len(scene.labels) else 1)
    z = np.atleast_2d(place)
    votes = g * kernel_of(scene)(z, scene.points[:, : z.shape[1]])[0]
    named = [m.ids[0] for m in view.panels[-1].marks if isinstance(m, Points)]
    links = [m.at[:, 0] for m in view.prediction.marks if isinstance(m, Segments)]
    assert view.status == "repaired" and not g.all()
    assert set(map(tuple, np.vstack(links))) <= set(map(tuple, scene.points[g != 0]))
    rows = dict(rows_of(view))
    assert [float(rows[f"point {i + 1}"]) for i in named] == pytest.approx(votes[named], abs=0.01)
    rest = view.values["query_decision"] - votes.sum() - view.values["b"]
    assert float(rows[REPAIR]) == pytest.approx(rest, abs=0.01)
