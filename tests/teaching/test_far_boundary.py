"""What the lessons with a picture of feature space say when it does not hold the boundary."""

import json
from dataclasses import replace

import numpy as np
import pytest

from figures.view import Panel
from pages import all_lessons
from teaching.answer import final_answer
from tools.harness.driving import ROOT

LESSONS = all_lessons()
SEEN = ("seen edge-on", "seen along its hyperplane", "keeps each point’s distance")
RBF = {"name": "rbf", "gamma": 1}


def view_of(name, **settings):
    """Of the opening scene, with unequal classes: a small C then gives up the smaller."""
    scene = LESSONS[name].scene(**settings)
    if name != "many-features":
        kept = (scene.labels > 0) | (np.cumsum(scene.labels < 0) % 2 == 0)
        scene = replace(scene, points=scene.points[kept], labels=scene.labels[kept])
    view = final_answer(LESSONS[name], scene)
    assert view.status == "solved"
    return view, next(panel for panel in view.panels if "Feature space" in panel.title)


def holds_boundary(panel):
    low, high = panel.window[2:] if isinstance(panel, Panel) else panel.box[:, 2]
    return low <= 0 <= high


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("many-features", {"kernel": RBF}),
        ("many-features", {"kernel": RBF, "beside": "confusion"}),
        ("kernel-svm", {"kernel": RBF}),
        ("kernel-svm", {"kernel": RBF, "feature_space": "3d"}),
        ("lift", {"map": "formula", "formula": "x1/20, x2/20, x1^2/50, x2^2/50"}),
    ],
)
def test_the_words_follow_the_boundary_out_of_sight_and_raising_C_brings_it_back(name, settings):
    views = [view_of(name, C=C, **settings) for C in (0.01, 0.1, 0.3, 100)]
    for view, panel in views:
        said = f"{view.message} {panel.summary}"
        if holds_boundary(panel):
            assert "one side" not in said
        else:
            assert len(np.unique(np.sign(view.values["decision"]))) == 1
            assert "far on one side" in panel.summary and panel.summary in view.message
            assert view.message.count("Raise $C$") == 1
            assert not any(words in said for words in SEEN)
    assert "out of sight" in views[0][0].message
    assert holds_boundary(views[-1][1])


def test_even_the_largest_nu_keeps_the_boundary_in_sight():
    """So nobody is told to raise a C that is not there."""
    assert holds_boundary(view_of("kernel-svm", kernel=RBF, nu=2 / 3)[1])


@pytest.mark.parametrize("language", ["sk", "sl"])
def test_the_caption_is_translated(language):
    words = json.loads((ROOT / f"figures/languages/{language}.json").read_text("utf-8"))
    summaries = {view_of("kernel-svm", kernel=RBF, C=C)[1].summary for C in (0.01, 0.06, 0.08, 0.1)}
    assert len(summaries - {""}) == 2 and summaries - {""} <= words["texts"].keys()


def test_a_search_among_small_C_is_to_be_switched_off():
    view, _ = view_of("many-features", search=True, grid_C="0.001, 0.01", grid_gamma="1", folds=3)
    assert "out of sight" in view.message and "Untick “Train the search’s winner”" in view.message
