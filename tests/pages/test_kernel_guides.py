"""What the guides of the lift and the kernel lessons claim, and what their messages advise."""

import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn import svm

from figures.marks import Label, Path
from figures.text import plain
from pages import all_lessons
from pages.gaussian_process.model import deviation_at
from scenes.presets import CIRCLES, OVERLAPPING, SEPARABLE, XOR, fixed
from teaching.answer import answer, final_answer, hint_of
from teaching.export.caption import caption
from teaching.judging import is_done, reason
from teaching.lesson import Impossible
from teaching.steps import Answered
from tests.guides import end_of, reason_of, start_of

LIFT, SVM, SVR, PROCESS = (
    all_lessons()[name] for name in ("lift", "kernel-svm", "kernel-svr", "gaussian-process")
)
CROSSED = fixed("", [[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1])


def separable(features, labels):
    rows = -labels[:, None] * np.column_stack([features, np.ones(len(labels))])
    return linprog(0 * rows[0], rows, -np.ones(len(labels)), bounds=(None, None)).success


def attempt(lesson, index, **settings):
    """The step's scene with other settings, and whether that does its task."""
    start = start_of(lesson.name, index)
    scene = start.scene.with_settings(**settings)
    now = Answered(scene, final_answer(lesson, scene))
    return now, is_done(lesson.steps[index].task, start, now)


def paths(panel, layer):
    return [m.at for m in panel.marks if m.role.name == layer and isinstance(m, Path)]


def test_the_outer_ring_rises_farther():
    points, labels = CIRCLES.sample()
    heights = np.sum(points**2, axis=1)
    assert not separable(points, labels)
    assert heights[labels < 0].min() > heights[labels > 0].max()


def test_the_new_point_slides_through_the_plane():
    f = [each("lift", 3).view.values["query_decision"] for each in (start_of, end_of)]
    assert f[0] < -1 and f[1] > 1


def test_xor_is_separated_by_a_product_and_the_reason_names_the_map_that_was_used():
    points, labels = XOR.sample()
    assert abs(np.sum(np.sign(points.prod(axis=1)) * labels)) == len(labels)
    heights = [np.sum(points[labels == y] ** 2, axis=1).mean() for y in (1, -1)]
    assert heights[0] == pytest.approx(heights[1], rel=0.2)
    assert attempt(LIFT, 4, map="quadratic")[1]
    now, done = attempt(LIFT, 4, map="bump", centre=np.abs(points).mean(axis=0).tolist())
    assert done and "bump" in reason(LIFT.steps[4].task, start_of("lift", 4), now)


def test_the_bowl_and_the_cone_each_fail_once_and_five_features_do_not():
    def works(scene):
        x, y = scene.points.T
        bowl, cone = [x, y, x * x + y * y], [x * x, x * y, y * y]
        maps = (bowl, cone, [x, y, *cone])
        return [separable(np.column_stack(features), scene.labels) for features in maps]

    assert works(end_of("lift", 5).scene) == [True, False, True]
    assert works(start_of("lift", 4).scene) == [False, True, True]


def test_the_lifts_caption_claims_only_what_is_drawn():
    def said(preset, **settings):
        return caption(LIFT, scene := LIFT.scene(preset, **settings), answer(LIFT, scene))

    assert "no line" not in said(SEPARABLE)
    assert "separates the classes" in said(CIRCLES)
    assert "separates" not in said(OVERLAPPING, C=1) + said(CIRCLES, rise=0.5)
    assert "marked point" not in said(OVERLAPPING, rise=0.5)


def test_heights_lost_under_a_narrow_bump_are_no_proof_of_overlap():
    view = answer(LIFT, LIFT.scene(map="bump", gamma=30))
    assert view.status == "overlap" and "count as 0" in view.message


def test_the_worked_example_on_paper():
    assert [plain(mark.text) for mark in start_of("kernel-svm", 0).view.panels[2].marks] == [
        *("x = (1, 2)", "z = (2, 1)", "With the lift:"),
        *("φ(x) = (1, 2√2, 4)", "φ(z) = (4, 2√2, 1)", "φ(x) · φ(z) = 4 + 8 + 4 = 16"),
        *("Without it:", "x · z = 1 · 2 + 2 · 1 = 4", "(x · z)^2 = 4^2 = 16"),
    ]


def test_the_worked_example_is_right_wherever_its_grips_are():
    for x, z in np.random.default_rng(0).uniform(-4, 4, (12, 2, 2)):
        view = attempt(SVM, 0, pair_x=x.tolist(), pair_z=z.tolist())[0].view
        square = (x.round() @ z.round()) ** 2
        *_, terms, total = plain(view.panels[2].marks[5].text).replace("−", "-").split(" = ")
        assert sum(map(int, re.findall(r"-?\d+", terms.replace(" ", "")))) == int(total) == square
        assert [float(text) for _, text in view.readouts[:2]] == [square, square]
        tips = [m.at for m in view.panels[1].marks if isinstance(m, Label)]
        assert tips[0] @ tips[1] == pytest.approx(square)


def test_the_kernel_finds_the_lifts_curve():
    scene, view = start_of("kernel-svm", 1)
    lifted = answer(LIFT, LIFT.scene(map="quadratic", query=scene.settings["query"]))
    for field in ("decision", "query_decision"):
        assert view.values[field] == pytest.approx(lifted.values[field])
    assert len(view.panels[1].ticks[1]) == np.count_nonzero(view.values["alpha"]) + 2


def test_a_narrow_kernel_draws_islands_and_makes_far_more_mistakes():
    before, after = (each("kernel-svm", 5).view for each in (start_of, end_of))
    assert after.values["test_error"] >= 4 * before.values["test_error"] > 0
    curves = paths(after.panels[0], "boundary")
    assert len(curves) >= 5 and all(np.allclose(curve[0], curve[-1]) for curve in curves)
    assert reason_of("kernel-svm", 5).startswith("Test error: 2 of 30, 7% → 8 of 30, 27%.")


def test_a_flat_kernel_svm_is_not_sent_to_a_larger_penalty():
    scene = SVM.scene(CROSSED, kernel={"name": "linear"})
    assert "whatever $C$ is. A narrow enough rbf" in answer(SVM, scene).message
    assert answer(SVM, scene.with_settings(C=1e4)).status == "flat"
    assert (
        svm.SVC(gamma=1, C=3).fit(scene.points, scene.labels).score(scene.points, scene.labels) == 1
    )
    assert "rbf" not in answer(SVM, replace(scene, points=0 * scene.points)).message


@pytest.mark.parametrize("lesson", [SVM, SVR], ids=["kernel-svm", "kernel-svr"])
def test_a_hint_names_gamma_only_where_there_is_one(lesson):
    for kernel in ("rbf", "linear", "laplace"):
        view = answer(lesson, lesson.scene(kernel={"name": kernel}))
        assert ("γ" in hint_of(lesson, view)) == (kernel == "rbf")


def test_no_picture_or_curve_is_spoken_of_that_is_not_there():
    view = answer(SVM, SVM.scene(feature_space="none", C=0.01))
    assert not paths(view.panels[0], "margin")
    assert "Both" not in view.hint and "±1" not in view.message
    assert "±1" in answer(SVM, SVM.scene(feature_space="none")).message


@pytest.mark.parametrize("kernel", [{"name": "rbf"}, {"name": "polynomial", "degree": 3}])
@pytest.mark.parametrize("C", [0.01, 3, 1e4])
def test_the_widths_name_stands_on_its_arrow(kernel, C):
    panel = answer(SVM, SVM.scene(kernel=kernel, C=C), quick=True).panels[1]
    (low, high), name = (mark.at for mark in panel.marks if mark.role.name == "width")
    assert name[0] == low[0] and low[1] <= name[1] <= high[1]


def test_the_explanation_writes_the_features_in_tex():
    scene = SVM.scene(kernel={"name": "polynomial", "degree": 2, "c": 2})
    features = r"$x_1^{2}$, $\sqrt{2}\,x_1 x_2$, $x_2^{2}$, $2\,x_1$, $2\,x_2$, $2$."
    assert features in SVM.explain(scene, answer(SVM, scene))[-1].markdown


def test_a_bump_points_to_its_support_vectors_side():
    scene, view = start_of("kernel-svr", 0)
    beta, errors = view.values["beta"], scene.points[:, 1] - view.values["fitted"]
    assert np.array_equal(np.sign(beta[beta != 0]), np.sign(errors[beta != 0]))
    assert len(paths(view.panels[0], "terms")) == np.count_nonzero(beta)


def test_a_wide_tube_misses_the_peak():
    (x, t), said = end_of("kernel-svr", 3).scene.points.T, reason_of("kernel-svr", 3)
    fitted = svm.SVR(gamma=1, C=0.4, epsilon=0.4, tol=1e-9).fit(x[:, None], t).predict(x[:, None])
    assert said.endswith(f"{(t - fitted)[t.argmax()]:.2f} below the highest point.")


def test_every_curve_that_holds_all_points_in_the_thin_tube_is_worse():
    x = np.linspace(-3, 3, 200)

    def error(view):
        return np.sqrt(np.mean((view.solution.f(x[:, None]) - np.sinc(0.7 * x)) ** 2))

    tried = [attempt(SVR, 4, kernel={"name": "rbf", "gamma": g}, C=1e4) for g in (1, 2, 4, 16, 300)]
    errors = [error(now.view) for now, done in tried if done]
    assert min(errors) > 1.2 * error(answer(SVR, SVR.scene()))


def test_the_line_in_feature_space_gets_plainly_steeper():
    views = [each("kernel-svr", 5).view for each in (start_of, end_of)]
    before, after = (np.degrees(np.arctan(view.values["norm"])) for view in views)
    assert after > before + 25 and all(view.panels[1].equal for view in views)


def test_a_larger_penalty_is_advised_only_where_it_bends_the_curve():
    for kernel, helps in (("rbf", True), ("linear", False)):
        low, high = (answer(SVR, SVR.scene(kernel={"name": kernel}, C=C)) for C in (0.01, 1e4))
        assert ("Raise $C$" in low.message) == helps
        assert (high.values["slack"].sum() < 0.9 * low.values["slack"].sum()) == helps


def test_a_level_tube_says_down_to_which_epsilon_it_holds():
    least = float(re.search(r"(\d\.\d+)\.", answer(SVR, SVR.scene(epsilon=1)).message)[1])
    bent = [answer(SVR, SVR.scene(epsilon=least + by)).values["beta"].any() for by in (-0.01, 0.01)]
    assert bent == [True, False]


def test_a_moved_target_leaves_the_interval_alone():
    x = np.linspace(-4, 4, 30)
    before, after = (each("gaussian-process", 2).scene for each in (start_of, end_of))
    assert deviation_at(before, x) == pytest.approx(deviation_at(after, x))
    assert reason_of("gaussian-process", 2).startswith("Largest uncertainty: still")


def test_a_point_in_the_gap_halves_the_number_in_sight():
    before, after = (
        float(dict(each("gaussian-process", 3).view.readouts)["largest uncertainty"][1:])
        for each in (start_of, end_of)
    )
    assert after < before / 2


def test_the_mean_plainly_follows_the_outlier_and_svr_does_not():
    before, after = (each("gaussian-process", 4).view.values for each in (start_of, end_of))
    assert np.abs(after["fitted"] - before["fitted"]).max() > 0.5
    assert after["svr"] == pytest.approx(before["svr"])
    assert re.match(r"Mean .*0.61\. SVR .*: still", reason_of("gaussian-process", 4))


def test_the_inside_of_the_innermost_ring_does_the_task():
    ring = paths(start_of("gaussian-process", 5).view.panels[1], "contours")[0]
    for gamma, noise in 10 ** (0.9 * ring[::4] + 0.1 * ring.mean(axis=0)):
        assert attempt(PROCESS, 5, kernel={"name": "rbf", "gamma": gamma}, noise_variance=noise)[1]


def test_a_repaired_process_gives_no_uncertainty_that_differs_from_its_shading():
    view = answer(PROCESS, PROCESS.scene(kernel={"name": "sigmoid", "c": -1}))
    assert dict(view.readouts)["largest uncertainty"] == "unknown"


@pytest.mark.parametrize("noise", [1e-5, 0.02, 0.3, 10])
def test_the_likelihoods_terms_add_up_as_printed(noise):
    scene = PROCESS.scene(noise_variance=noise)
    text = PROCESS.explain(scene, answer(PROCESS, scene))[-1].markdown
    terms, total = re.search(r"p\(t\)=(.*)=(.*)\.", text.replace(" ", "")).groups()
    assert sum(map(float, re.findall(r"-?[\d.]+", terms))) == pytest.approx(float(total), 1e-12)


@pytest.mark.parametrize("lesson", [SVR, PROCESS], ids=["suit", "maximise"])
def test_a_button_that_can_do_nothing_says_so(lesson):
    with pytest.raises(Impossible):
        lesson.actions[0].run(replace(lesson.scene(), points=np.empty((0, 2))))
