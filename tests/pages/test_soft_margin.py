"""What the soft margin's lesson says, against its own numbers."""

import re
from dataclasses import replace

import numpy as np
import pytest

from figures.marks import Label
from figures.text import number, plain
from pages.soft_margin import LESSON
from scenes.presets import OUTLIER, SEPARABLE
from teaching.answer import answer, hint_of
from teaching.problem import COLOURED
from tests.guides import end_of, reason_of, start_of


def claims(scene, panel):
    """Each label about α or u, as a Python condition, with the index of its point."""
    for mark in panel.marks:
        if isinstance(mark, Label) and re.search("[αu] [=<]", mark.text):
            text = mark.text.strip(" $").replace("=", "==").replace("_+", "p").replace("_−", "n")
            (index,) = np.flatnonzero((scene.points == mark.at).all(axis=1))
            yield re.sub(r"(?<=[\dC])(?=[Cξ])", "*", text), index


@pytest.mark.parametrize("slack", ["linear", "squared"])
@pytest.mark.parametrize("weight", [1, 3])
@pytest.mark.parametrize(("preset", "C"), [(None, 0.3), (OUTLIER, 1), (SEPARABLE, 100)])
def test_each_label_is_true_of_its_point(preset, C, weight, slack):
    scene = LESSON.scene(preset, C=C, positive_weight=weight, slack=slack, dual=True)
    view = answer(LESSON, scene)
    values, found = view.values, [c for panel in view.panels for c in claims(scene, panel)]
    assert len(found) >= 2
    for claim, index in found:
        alpha, mu = values["alpha"][index], values["mu"]
        names = {
            "C": C,
            "ξ": values["slack"][index],
            "μ": mu,
            "μn": mu,
            "μp": values["mu_positive"],
        }
        names |= {"α": alpha, "u": 2 * alpha / values["alpha"].sum()}
        if "==" in claim:
            left, right = (eval(side, names) for side in claim.split("=="))
            assert left == pytest.approx(right), claim
        else:
            assert eval(claim, names), claim


def test_the_opening_shows_all_three_cases_and_unlabelled_rings_are_in_the_legend():
    view = answer(LESSON, scene := LESSON.scene())
    assert {claim for claim, _ in claims(scene, view.panels[0])} == {
        "α == 0",
        "0 < α < C",
        "α == C",
    }
    rings = {"on-margin", "inside"}
    assert not rings & view.layers().keys()
    assert rings <= answer(LESSON, LESSON.scene(cases=False)).layers().keys()


def test_a_higher_penalty_plainly_narrows_the_margin_and_leaves_fewer_points_in_it():
    before, after = start_of(LESSON.name, 1).view.values, end_of(LESSON.name, 1).view.values
    assert after["width"] < 0.6 * before["width"]
    assert np.count_nonzero(after["slack"]) < np.count_nonzero(before["slack"])


def test_the_push_that_stays_is_printed():
    assert "2.11 → 2.928. Push $α$ of the deepest point: still 1." in reason_of(LESSON.name, 2)


def test_the_cap_is_the_penalty_over_the_push_of_a_class():
    scene, view = start_of(LESSON.name, 4)
    total = view.values["alpha"][scene.labels > 0].sum()
    assert f"0.3/{number(total, 3)} = {number(view.values['mu'], 3)}." in view.message


def test_the_centroids_set_the_direction_of_the_boundary_and_not_its_position():
    scene, view = end_of(LESSON.name, 4)
    w, b = view.values["w"], view.values["b"]
    c, d = (scene.points[scene.labels == label].mean(axis=0) for label in (1, -1))
    assert view.values["alpha"] == pytest.approx(np.full(22, scene.settings["C"]))
    assert w / np.linalg.norm(w) == pytest.approx((c - d) / np.linalg.norm(c - d))
    # The same centroids, with one class drawn together.
    points = np.where(scene.labels[:, None] > 0, (scene.points + c) / 2, scene.points)
    other = answer(LESSON, replace(scene, points=points)).values
    assert other["w"] == pytest.approx(w)
    assert abs(other["b"] - b) / np.linalg.norm(w) > 0.1


def test_missing_no_ill_person_costs_false_alarms():
    before, after = (
        np.sum(view.values["decision"][scene.labels < 0] > 0)
        for scene, view in (start_of(LESSON.name, 5), end_of(LESSON.name, 5))
    )
    assert after > 3 * before
    assert f"{after} of the 11 healthy" in reason_of(LESSON.name, 5)


@pytest.mark.parametrize(("slack", "power"), [("linear", ""), ("squared", "^2")])
def test_under_a_class_weight_each_point_has_its_own_penalty_everywhere(slack, power):
    scene = LESSON.scene(positive_weight=3, slack=slack)
    view = answer(LESSON, scene)
    paid = np.where(scene.labels > 0, 0.9, 0.3) @ view.values["slack"] ** (2 if power else 1)
    assert dict(view.readouts)[f"$ΣC_iξ_i{power}$"] == number(paid)
    problem = " ".join(formula for _, formula in LESSON.problem(scene, view))
    assert "C_i = 0.9 (y_i = +1),  0.3 (y_i = −1)" in problem
    texts = [view.message, problem, *dict(view.readouts)]
    texts += [passage.markdown for passage in LESSON.explain(scene, view)]
    assert not re.search(r"C ?(Σ|ξ|\\sum|\\xi)|\\le C\$", " ".join(texts))


@pytest.mark.parametrize("C", np.geomspace(0.0123, 123, 12))
def test_the_printed_objective_adds_up(C):
    scene = LESSON.scene(C=C)
    _, numbers = LESSON.problem(scene, answer(LESSON, scene))[1]
    length, factor, slack, total = re.findall(r"[\d.]+", COLOURED.sub(r"\2", numbers))
    assert number(float(length) + float(factor) * float(slack), 3) == total


def test_the_hint_names_a_slider_that_is_there():
    assert plain(hint_of(LESSON, answer(LESSON, LESSON.scene(nu=0.5)))).startswith("Change ν.")


@pytest.mark.parametrize("slack", ["linear", "squared"])
@pytest.mark.parametrize("weight", [1, 3])
def test_the_penalty_that_the_plain_norm_asks_for_gives_a_line(weight, slack):
    scene = LESSON.scene(C=0.001, norm="plain", slack=slack, positive_weight=weight)
    least = float(re.search(r"passes ([\d.]*\d)", answer(LESSON, scene).message)[1])
    statuses = [answer(LESSON, scene.with_settings(C=k * least)).status for k in (0.98, 1.001)]
    assert statuses == ["flat", "solved"]
