"""The four linear tubes against paper and pencil, brute force and LIBSVM."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVR

from figures.text import plain
from pages.svr import LESSON
from pages.svr.model import matching_settings
from solvers.closest_points import closest_points
from teaching.answer import answer
from teaching.lesson import Impossible
from tests.guides import end_of, start_of

ROOF = [[0, 0], [1, 2], [2, 2]]
SEEDS = pytest.mark.parametrize("seed", range(12))


def scene_of(points, **settings):
    settings = {"method": "shift", "epsilon": 1.6, **settings}
    return replace(LESSON.scene(**settings), points=np.array(points, dtype=float))


def solve(points, **settings):
    return answer(LESSON, scene_of(points, **settings))


def cloud(seed, size=None):
    """Every third lies on a grid, with its ties and repeats."""
    random = np.random.default_rng(seed)
    x = random.uniform(-3, 3, size or random.integers(8, 25))
    points = np.column_stack([x, random.choice([-1, 0.7, 2]) * x + random.normal(size=len(x))])
    return np.round(points, 0 if seed % 3 == 0 else 3)


def pairs(points):
    """The run and the rise from each point to each one on its right."""
    run, rise = (points[:, None] - points).reshape(-1, 2).T
    return run[run > 0], rise[run > 0]


def thinnest(points):
    run, rise = pairs(points)
    return np.ptp(points[:, 1] - np.outer(rise / run, points[:, 0]), axis=1).min() / 2


def test_three_points_on_paper():
    flattest = solve(ROOF, method="flattest", epsilon=0.75).values
    assert flattest["epsilon_min"] == pytest.approx(0.5)
    assert (flattest["slope"], flattest["intercept"]) == pytest.approx((0.5, 0.75))
    # d = (1, 1) faces the edge of Up on t = x + 1.
    shift = solve(ROOF, method="shift", epsilon=1).values
    assert (shift["slope"], shift["intercept"]) == pytest.approx((1, 0.5))
    assert shift["distance"] == pytest.approx(0.5**0.5)


@pytest.mark.parametrize(("seed", "size"), [*((seed, None) for seed in range(9)), (1, 150)])
def test_the_hard_tubes_agree_with_brute_force(seed, size):
    points = cloud(seed, size)
    least, (run, rise) = thinnest(points), pairs(points)
    epsilon = 1.2 * least
    view = solve(points, method="flattest", epsilon=epsilon)
    slopes = ((rise - 2 * epsilon) / run).max(), ((rise + 2 * epsilon) / run).min()
    assert view.values["epsilon_min"] == pytest.approx(least)
    assert view.values["slope"] == pytest.approx(np.clip(0, *slopes), abs=1e-7)
    for method in ("flattest", "shift"):
        too_thin = solve(points, method=method, epsilon=0.999 * least)
        assert too_thin.status == "overlap"
        assert too_thin.values["epsilon_min"] == pytest.approx(least)


@SEEDS
def test_the_soft_tube_agrees_with_libsvm(seed):
    points, C = cloud(seed), 10.0 ** (seed % 4 - 2)
    model = SVR(kernel="linear", C=C, epsilon=0.3, tol=1e-9).fit(points[:, :1], points[:, 1])
    fitted = solve(points, method="soft", epsilon=0.3, C=C).values["fitted"]
    np.testing.assert_allclose(fitted, model.predict(points[:, :1]), atol=1e-4)


@SEEDS
@pytest.mark.parametrize("mu", [1, 0.3])
def test_the_shift_is_the_bisector_of_two_classes(seed, mu):
    points = cloud(seed, 80 if seed == 1 else None)
    epsilon = 1.5 * thinnest(points)
    both = np.vstack([points + [0, epsilon], points - [0, epsilon]])
    hulls = closest_points(both, np.repeat([1, -1], len(points)), mu)
    p, delta = hulls.c - hulls.d
    values = solve(points, method="shift", epsilon=epsilon, mu=mu).values
    assert values["slope"] == pytest.approx(-p / delta, abs=1e-4)
    assert values["intercept"] == pytest.approx((hulls.c + hulls.d) / 2 @ [p / delta, 1], abs=1e-4)


@SEEDS
@pytest.mark.parametrize("mu", [1, 0.5, 0.3])
def test_the_matching_settings_give_the_same_slope_both_ways(seed, mu):
    points = cloud(seed, 20)
    shift = scene_of(points, method="shift", epsilon=1.5 * thinnest(points), mu=mu)
    values = answer(LESSON, shift).values
    svr = shift.with_settings(**matching_settings(shift))
    back = svr.with_settings(**matching_settings(svr))
    assert (svr.settings["method"], back.settings["method"]) == (
        "flattest" if mu == 1 else "soft",
        "shift",
    )
    for scene in (svr, back):
        assert answer(LESSON, scene).values["slope"] == pytest.approx(values["slope"], abs=1e-4)


@pytest.mark.parametrize("method", ["flattest", "shift", "soft"])
@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1e7, 0), (1, 1e7)])
def test_units_and_origin_do_not_matter(method, scale, offset):
    points = cloud(1)
    epsilon = 1.3 * thinnest(points)
    plain = solve(points, method=method, epsilon=epsilon, C=0.2).values
    moved = solve(points * scale + offset, method=method, epsilon=epsilon * scale, C=0.2 / scale)
    np.testing.assert_allclose(
        (moved.values["fitted"] - offset) / scale, plain["fitted"], atol=1e-5
    )


def test_at_the_least_epsilon_one_tube_is_left_and_no_band():
    assert solve(ROOF, method="flattest", epsilon=0.5).values["slope"] == pytest.approx(1)
    assert solve(ROOF, method="shift", epsilon=0.5).status == "overlap"


@pytest.mark.parametrize("method", ["flattest", "soft"])
def test_a_level_tube_that_just_fits(method):
    values = solve([[0, 100.1], [1, 100.3], [2, 100.7]], method=method, epsilon=0.3).values
    assert (values["slope"], values["intercept"]) == pytest.approx((0, 100.4), abs=1e-8)


def test_the_cap_runs_out_at_the_centroids():
    nearly_a_line = np.array([[0, 0], [1, 0.002], [2, 0.004 + 1e-9], [3, 0.006]]) * 1e-6
    assert solve(nearly_a_line, epsilon=1e-14, mu=0.25).values["slope"] == 0
    assert solve(ROOF, mu=0.3).status == "empty"


def test_only_the_shift_insists_on_equal_scales_for_tall_data():
    tall = cloud(1) * [1, 100]
    assert not solve(tall, method="soft").panels[0].equal
    assert solve(tall, method="shift").panels[0].equal


def test_rounding_is_not_reported_as_the_height_of_a_tube():
    scene = scene_of([[-1, -0.5], [1, 0.6]])
    assert "$ε′$ = 0, which here is the thinnest" in answer(LESSON, scene).message


@SEEDS
@pytest.mark.parametrize("method", ["flattest", "shift"])
def test_the_mark_gives_the_one_thinnest_tube(seed, method):
    points = cloud(seed)
    ((mark, _),) = solve(points).scales["epsilon"].marks
    view = solve(points, method=method, epsilon=mark)
    assert view.status == {"flattest": "solved", "shift": "overlap"}[method]
    errors = points[:, 1] - view.values["slope"] * points[:, 0] - view.values["intercept"]
    assert np.abs(errors).max() == pytest.approx(thinnest(points))
    assert {"fit", "tube"} <= {mark.role.name for mark in view.panels[0].marks}


@SEEDS
def test_every_least_epsilon_that_is_shown_can_be_typed(seed):
    scene = scene_of(cloud(seed), method="flattest", epsilon=0.01)
    view = answer(LESSON, scene)
    derivation = " ".join(passage.markdown for passage in LESSON.explain(scene, view))
    shown = [
        dict(view.readouts)["$ε_{min}$"],
        re.search(r"ε_min = ([\d.]*\d)", plain(view.message))[1],
        re.search(r"\\min} = ([\d.]+)", derivation)[1],
    ]
    for text in shown:
        assert float(text) == pytest.approx(thinnest(scene.points), rel=1e-3)
        assert answer(LESSON, scene.with_settings(epsilon=float(text))).status == "solved"


def test_a_matching_tube_that_is_the_thinnest_is_shown_as_such_and_can_be_typed():
    # The middle point is 2/3 above the level line through the others, so ε_min is 1/3.
    scene = scene_of([[0, 0], [1, 2 / 3], [3, 0]], epsilon=1, decimals=True)
    view = answer(LESSON, scene)
    derivation = " ".join(passage.markdown for passage in LESSON.explain(scene, view))
    readouts = dict(view.readouts)
    assert view.values["matching_epsilon"] == pytest.approx(1 / 3)
    assert readouts["matching $ε′$"] == readouts["$ε_{min}$"] == "0.3334"
    assert "0.3334, which here is the thinnest of all" in view.message
    assert re.search(r"\\delta}\s+= 0\.3334", derivation)
    assert solve(scene.points, method="flattest", epsilon=0.3334).status == "solved"


@pytest.mark.parametrize("size", [3, 7, 9, 12, 30, 97])
def test_the_least_cap_that_is_shown_can_be_typed(size):
    points = cloud(1, size)
    advice = re.search(r"to ([\d.]+) or more", solve(points, mu=0.001).message)
    assert solve(points, mu=float(advice[1])).status == "solved"


@pytest.mark.parametrize(
    ("points", "settings", "cause"),
    [
        (ROOF, {"method": "flattest", "epsilon": 0.1}, "no line"),
        (ROOF, {"method": "soft", "epsilon": 3}, "no support vectors"),
        (ROOF, {"method": "shift", "epsilon": 0.1}, "no line"),
        (cloud(1, 20), {"method": "shift", "mu": 0.06}, "negative"),
    ],
)
def test_a_match_that_does_not_exist_says_why(points, settings, cause):
    with pytest.raises(Impossible, match=cause):
        matching_settings(scene_of(points, **settings))


def test_the_menu_lists_the_shift_only_while_it_is_chosen():
    def listed(method):
        (menu,) = LESSON.settings.declared[0].widgets(LESSON.scene(method=method))
        assert menu.options[menu.chosen].value == method
        return [option.value for option in menu.options]

    assert (listed("soft"), listed("shift")) == (
        ["soft", "flattest"],
        ["soft", "flattest", "shift"],
    )


def test_the_guides_flatter_line_passes_on_less_of_an_error_in_x():
    for view in (start_of("svr", 2).view, end_of("svr", 2).view):
        assert not view.values["slack"].any()
        texts = [m.text for m in view.panels[0].marks if "off by" in getattr(m, "text", "")]
        run, rise = (float(text.split()[-1]) for text in texts)
        assert rise == pytest.approx(run * view.values["slope"], rel=0.05)
    assert view.values["slope"] < start_of("svr", 2).view.values["slope"] / 3


def test_the_guides_outlier_moves_only_least_squares():
    before, after = start_of("svr", 4).view.values, end_of("svr", 4).view.values
    np.testing.assert_allclose(after["fitted"], before["fitted"], atol=1e-6)
    assert abs(after["least_squares"][0] / before["least_squares"][0] - 1) > 0.2


def test_the_guides_last_line_passes_between_the_copies():
    scene, view = start_of("svr", 5)
    assert (np.abs(scene.points[:, 1] - view.values["fitted"]) <= 1 + 1e-9).all()
