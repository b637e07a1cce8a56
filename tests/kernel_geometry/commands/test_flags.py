"""A flag of `solve` and `figure` is obeyed or refused."""

import argparse
import json

import pytest

from kernel_geometry.commands.inputs import add_input_arguments
from kernel_geometry.commands.loading import load_scene
from scenes.errors import InputError

POINTS = {"points": [[0, 0], [4, 2]], "labels": [-1, 1]}
WITH_NU = {"lesson": "soft-margin", "settings": {"nu": 0.5, "query": [8, 1]}, **POINTS}
TUBE = {"lesson": "svr", "points": POINTS["points"], "settings": {"query": 8}}


@pytest.fixture
def load(tmp_path):
    def load(document, flags):
        parser = argparse.ArgumentParser()
        add_input_arguments(parser)
        (tmp_path / "a.json").write_text(json.dumps(document))
        return load_scene(tmp_path / "a.json", parser.parse_args(flags.split()))[1]

    return load


def test_a_new_penalty_replaces_the_scenes_nu(load):
    settings = load(WITH_NU, "--set C=7").settings
    assert (settings["C"], settings["nu"]) == (7, None)


def test_the_order_of_settings_does_not_matter(load):
    assert load(TUBE, "--set C=7 --set method=soft").settings["C"] == 7
    scene = load({"lesson": "kernel-svm", **POINTS}, "--set kernel.gamma=7 --set kernel=rbf")
    assert scene.settings["kernel"]["gamma"] == 7


@pytest.mark.parametrize(
    ("lesson", "name"), [("gaussian-process", "seed"), ("algorithms", "working_set")]
)
def test_a_setting_that_counts_without_a_control_is_obeyed(load, lesson, name):
    assert load({"lesson": lesson}, f"--set {name}=8").settings[name] == 8


@pytest.mark.parametrize(("document", "query"), [(WITH_NU, [3, 0]), (TUBE, 3)])
def test_a_scene_is_standardised_with_its_new_point(load, document, query):
    scene = load(document, "--standardise")
    assert (scene.points.tolist(), scene.settings["query"]) == ([[-1, -1], [1, 1]], query)


def test_a_json_file_of_records_is_a_table(load):
    scene = load([{"x": 1, "t": 2}, {"t": 4, "x": 3}], "--lesson svr")
    assert scene.points.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("document", "flags", "cause"),
    [
        (WITH_NU, "--set C=7 --set nu=0.25", "--set C has no effect with nu=0.25"),
        (WITH_NU, "--set norm=plain", "--set norm has no effect with nu=0.5"),
        (TUBE, "--set C=7", "--set C has no effect with method=flattest"),
        (TUBE, "--columns 1,2", "--columns is for tables"),
        (TUBE, "--header none", "--header is for tables"),
        (TUBE, "--code-page cp1250", "--code-page is for tables"),
        ({"lesson": "authorship"}, "--standardise", "no points for --standardise"),
        ([[1, 2], [3, 4]], "--lesson svr --classes a,b", "--classes needs a column of labels"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(load, document, flags, cause):
    with pytest.raises(InputError, match=cause):
        load(document, flags)
