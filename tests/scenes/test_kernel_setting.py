"""A kernel's JSON and its controls."""

import copy

import numpy as np
import pytest

from scenes.errors import InputError
from scenes.kernel_setting import MAX_KERNEL_DEPTH, KernelSetting
from scenes.scene import Scene
from scenes.widgets import Menu, Slider, TextBox

RBF = {"name": "rbf", "gamma": 2.0}
SETTING = KernelSetting("kernel", "kernel", RBF)
WORKSHOP = KernelSetting("kernel", "kernel", RBF, workshop=True)


def scene(kernel, scale=1.0, labels=(1, -1)):
    points = np.array([[-1.0, -100 * (not labels) - 1], [1, 1]]) * scale
    return Scene("any", points, np.array(labels), {"kernel": kernel})


def nested(levels):
    kernel = RBF
    for _ in range(levels - 1):
        kernel = {"name": "exp", "of": kernel}
    return kernel


def tree(levels):
    return {"name": "sum", "left": tree(levels - 1), "right": tree(levels - 1)} if levels else RBF


def test_missing_parameters_are_written_out():
    assert SETTING.parse({"name": "polynomial"}) == {"name": "polynomial", "degree": 2, "c": 1}
    assert SETTING.parse(nested(MAX_KERNEL_DEPTH)) == nested(MAX_KERNEL_DEPTH)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("rbf", "a kernel with a name"),
        ({"name": ["rbf"]}, "no kernel a list"),
        ({"name": "x * z"}, "no kernel “x . z”"),
        ({"name": "rbf", "sigma": 1}, "has no “sigma”. It has: gamma"),
        ({"name": "rbf", "gamma": 0}, "gamma of rbf must be a number"),
        ({"name": "rbf", "gamma": "1 + 1"}, "gamma of rbf must be a number"),
        ({"name": "polynomial", "degree": 2.5}, "whole number from 1 to 20"),
        ({"name": "multiple", "a": -1, "of": RBF}, "from 0"),
        ({"name": "one-feature", "f": "sin(x)"}, "one of bump"),
        ({"name": "sum", "left": RBF}, "“right”"),
        (nested(MAX_KERNEL_DEPTH + 1), "deeper than 5"),
        (nested(5000), "deeper than 5"),
        (tree(3), "15 parts, and the limit is 9"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(value, message):
    with pytest.raises(InputError, match=message):
        SETTING.parse(value)


def test_a_restricted_setting_offers_and_takes_only_its_kernels():
    setting = KernelSetting("kernel", "kernel", RBF, kernels=("linear", "rbf"), composed=False)
    menu = setting.widgets(scene(RBF))[0]
    assert [option.label for option in menu.options] == ["linear", "rbf, σ = 0.5"]
    with pytest.raises(InputError, match="There are: linear, rbf"):
        setting.parse({"name": "laplace"})


def test_sliders_follow_the_data_and_in_regression_x_alone():
    near, far = (SETTING.widgets(scene(RBF, scale))[1] for scale in (1, 1000))
    assert near.log and near.playable
    assert far.scale.high == pytest.approx(near.scale.high / 1e6)
    assert SETTING.widgets(scene(RBF, labels=()))[1].scale == near.scale


def test_other_lessons_borrow_the_workshops_kernel():
    menu, slider = SETTING.widgets(scene(nested(2)))
    assert menu.options[menu.chosen].value == nested(2)
    assert menu.options[-1].borrowed == ("kernel-workshop", "kernel")
    assert slider.path == ("kernel", "of", "gamma")


def test_a_nested_rule_names_its_parts_as_their_own_menus_do():
    menus = [w for w in WORKSHOP.widgets(scene(tree(2))) if isinstance(w, Menu)]
    assert [menu.label for menu in menus[4:]] == ["$k_{2}$", "$k_{21}$", "$k_{22}$"]
    assert menus[4].options[menus[4].chosen].label == "sum k₂₁ + k₂₂"


@pytest.mark.parametrize("scale", [1e-9, 1, 1e12])
def test_no_walk_through_the_workshops_controls_leaves_the_limits(scale):
    rng, settings, longest = np.random.default_rng(0), {"kernel": RBF}, 0
    for _ in range(150):
        widgets = WORKSHOP.widgets(scene(settings["kernel"], scale))
        longest = max(longest, sum(isinstance(widget, Menu) for widget in widgets))
        widget = widgets[rng.integers(len(widgets))]
        settings = holder = copy.deepcopy(settings)
        for key in widget.path[:-1]:
            holder = holder[key]
        if isinstance(widget, Slider):
            holder[widget.path[-1]] = rng.choice([widget.scale.low, widget.scale.high]).item()
        elif isinstance(widget, TextBox):
            holder[widget.path[-1]] = f"2({widget.value})"
        else:
            growing = [o for o in widget.options if "left" in o.value or "of" in o.value]
            holder[widget.path[-1]] = rng.choice(growing or widget.options).value
        assert WORKSHOP.parse(settings["kernel"]) == settings["kernel"]
    assert longest >= 5


def test_a_borrowed_kernel_shows_its_formula_and_all_its_sliders():
    parts = {"left": {"name": "multiple", "a": 3, "of": RBF}, "right": {"name": "polynomial"}}
    menu, *sliders = SETTING.widgets(scene(SETTING.parse({"name": "sum", **parts})))
    assert menu.options[menu.chosen].label == "composed: 3 exp(−2 ‖x − z‖²) + (x·z + 1)²"
    assert [slider.path[-1] for slider in sliders] == ["a", "gamma", "degree", "c"]


def test_no_rule_loses_a_part_without_saying_so():
    linear = {"name": "linear", "c": 7.0}
    whole = {"name": "sum", "left": RBF, "right": linear}
    offered = {option.label: option.value for option in WORKSHOP.widgets(scene(whole))[0].options}
    assert offered.pop("– drop this rule, keep k₁") == RBF
    assert offered.pop("– drop this rule, keep k₂") == linear
    assert offered["exp(k₁)"] == {"name": "exp", "of": whole}
    for value in offered.values():
        assert value.get("of", whole) == whole and value.get("right", linear) == linear
