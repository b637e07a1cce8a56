"""A kernel as a setting: its JSON, checked, and its menus and sliders."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from geometry.arrays import spread
from geometry.formula_checks import lacks_values
from geometry.formula_kernel import Formula
from geometry.kernel_base import OVERFLOWS, Kernel, Parameter
from geometry.kernel_rules import KINDS, RULES, Multiple, kernel_from
from geometry.kernels import BASE_KERNELS, RBF, Linear
from scenes.errors import InputError, quoted
from scenes.kernel_text import KernelText, as_formula, kernel_inputs
from scenes.lesson_settings import Setting, SettingValues
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.settings import Choice, Number, WholeNumber
from scenes.widgets import Menu, Option, Scale, SettingPath, Slider, TextBox, Widget

MAX_KERNEL_DEPTH = 5
MAX_KERNEL_PARTS = 9
# What a base kernel's parameter does, in a word that goes before its symbol.
_PLAIN_NAMES = {"gamma": "Narrowness", "sigma": "Reach", "c": "Constant", "a": "Steepness"}
_FORMULA = KernelText("formula", "Formula", Formula.text)
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def kernel_of(scene: Scene) -> Kernel:
    """For code that serves any lesson with a kernel. A lesson reads `scene.settings.kernel`."""
    return kernel_from(scene.settings["kernel"])


def input_spread(scene: Scene) -> float:
    return spread(kernel_inputs(scene))


@dataclass(frozen=True, kw_only=True)
class KernelSetting(Setting[Kernel]):
    """For instance `KernelSetting("kernel", "Kernel", {"name": "rbf", "gamma": 2})`."""

    kernels: Sequence[str] = (*BASE_KERNELS, Formula.name)
    """Those in the menu."""
    composed: bool = True
    """Whether the workshop's kernel is offered, and so any kernel accepted."""
    workshop: bool = False
    """Whether the menus offer the rules."""
    data_spread: Callable[[Scene[Any]], float] = input_spread
    in_sight: Sequence[str] = ()
    """What `folded` leaves out of the fold: "menu", and parameters such as "gamma"."""
    with_sigma: bool = True
    """Whether the menu gives the rbf's σ."""
    repairs: bool = True
    """Whether the lesson can work with a formula that is not positive semidefinite."""

    def value_in(self, settings: SettingValues) -> Kernel:
        return kernel_from(settings[self.name])

    def folds(self, path: SettingPath) -> bool:
        return self.folded and (".".join(path[1:]) or "menu") not in self.in_sight

    def parse(self, value: Any) -> dict[str, Any]:
        kernel = self._read(value, depth=1)
        if (count := len(list(kernel.walk()))) > MAX_KERNEL_PARTS:
            raise InputError(
                f"The kernel has {count} parts, and the limit is {MAX_KERNEL_PARTS}. "
                "Each rule and each base kernel is a part."
            )
        return kernel.document()

    def _read(self, value: Any, depth: int) -> Kernel:
        if depth > MAX_KERNEL_DEPTH:
            raise InputError(f"The kernel is nested deeper than {MAX_KERNEL_DEPTH} levels.")
        if not isinstance(value, dict) or "name" not in value:
            raise self.refuse(value, 'a kernel with a name, such as {"name": "rbf", "gamma": 2}')
        names = list(KINDS if self.composed else self.kernels)
        if value["name"] not in names:
            raise InputError(
                f"There is no kernel {quoted(value['name'])} here. There are: {', '.join(names)}."
            )
        kind = KINDS[value["name"]]
        parameters, part_names = kind.parameters(), kind.part_names()
        keys = ["formula"] if kind is Formula else [*parameters, *part_names]
        for key in value:
            if key != "name" and key not in keys:
                raise InputError(
                    f"The kernel {kind.name} has no {quoted(key)}. It has: {', '.join(keys)}."
                )
        if kind is Formula:
            return Formula(_FORMULA.parse(value.get("formula", _FORMULA.default)))
        if missing := [name for name in part_names if name not in value]:
            raise InputError(f"The kernel {kind.name} needs a kernel as its “{missing[0]}”.")
        given: dict[str, Any] = {name: self._read(value[name], depth + 1) for name in part_names}
        for name in parameters.keys() & value.keys():
            given[name] = _as_setting(f"{name} of {kind.name}", parameters[name]).parse(value[name])
        return kind(**given)

    def fault(self, scene: Scene) -> str:
        kernel = self.value_in(scene.settings)
        faults = [box.fault for box in self._boxes(kernel, (self.name,), scene)]
        is_typed_rule = faults and kernel.parts() and len(scene.points)
        if is_typed_rule and not any(faults) and lacks_values(kernel, kernel_inputs(scene)):
            faults.append(OVERFLOWS)
        return next(filter(None, faults), "")

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        kernel, size = self.value_in(scene.settings), self.data_spread(scene)
        path = (self.name,)
        if self.workshop:
            spare = MAX_KERNEL_PARTS - len(list(kernel.walk()))
            return list(self._bench(kernel, path, scene, spare))
        options = [self._option(kernel, _fresh(KINDS[n], kernel, size), path) for n in self.kernels]
        if kernel.name not in self.kernels:
            options.append(Option(f"composed: {_written_out(kernel)}", kernel.document()))
        chosen = (
            self.kernels.index(kernel.name) if kernel.name in self.kernels else len(options) - 1
        )
        if self.composed:
            options.append(Option("from the workshop", borrowed=("kernel-workshop", "kernel")))
        menu = Menu(path, self.label, tuple(options), chosen)
        return [menu, *self._boxes(kernel, path, scene), *_all_sliders(kernel, path, size)]

    def sliders(self, scene: Scene) -> list[Slider]:
        """Those among its widgets, without the work of its menus."""
        widgets = _all_sliders(self.value_in(scene.settings), (self.name,), self.data_spread(scene))
        return [widget for widget in widgets if isinstance(widget, Slider)]

    def _boxes(self, kernel: Kernel, path: SettingPath, scene: Scene) -> Iterator[TextBox]:
        """One for each formula in the kernel."""
        if isinstance(kernel, Formula):
            text = replace(_FORMULA, repairs=self.repairs)
            if len(path) > 1:
                label = phrase("Formula of *", _part_name(path))
                text = replace(text, label=label, symbol=_part_name(path).strip("$"))
            yield text.box_at((*path, "formula"), kernel.text, scene)
        for name, part in kernel.parts().items():
            yield from self._boxes(part, (*path, name), scene)

    def _option(self, present: Kernel, other: Kernel, path: SettingPath) -> Option:
        title = re.sub("k(?=[₁₂])", "k" + _index(path, "₁₂"), other.title)
        if rule := re.fullmatch(r"(.*?) (\S*k[₁₂].*)", title):
            title = phrase(f"{rule[1]} *", rule[2])
        # A slider's name must hold still while it is pulled, so σ stands in the menu above it.
        if self.with_sigma and other is present and isinstance(other, RBF):
            title += f", σ = {other.sigma:.3g}"
        return Option(title, other.document())

    def _bench(
        self, kernel: Kernel, path: SettingPath, scene: Scene, spare: int
    ) -> Iterator[Widget]:
        """A menu for each part, which offers only what keeps the whole within the limits."""
        room, size = spare + len(list(kernel.walk())), self.data_spread(scene)

        def fits(other: Kernel) -> bool:
            return len(path) + other.depth - 1 <= MAX_KERNEL_DEPTH and len([*other.walk()]) <= room

        others = [_fresh(KINDS[name], kernel, size) for name in (*self.kernels, *RULES)]
        others = [other for other in others if fits(other)]
        options = [self._option(kernel, other, path) for other in others]
        for name, part in kernel.parts().items():
            kept = "" if name == "of" else f", keep k{_index((*path, name), '₁₂')}"
            options.append(Option(f"– drop this rule{kept}", part.document()))
        if kernel.parts() and fits(Multiple(kernel)):
            options.append(Option("+ put inside a new rule", Multiple(kernel).document()))
        label = self.label if len(path) == 1 else _part_name(path)
        yield Menu(path, label, tuple(options), others.index(kernel))
        yield from _own_widgets(kernel, path, size)
        if isinstance(kernel, Formula):
            yield from self._boxes(kernel, path, scene)
        for name, part in kernel.parts().items():
            yield from self._bench(part, (*path, name), scene, spare)


def _as_setting(name: str, parameter: Parameter) -> Setting:
    if parameter.options:
        return Choice(name, "", None, options=parameter.options)
    kind = WholeNumber if parameter.whole else Number
    return kind(name, "", None, slider=parameter.slider, bounds=parameter.bounds)


def _index(path: SettingPath, digits: str = "12") -> str:
    """k₁ and k₂ are the parts of k, and k₂₁ is the first part of k₂."""
    return "".join(digits[step == "right"] for step in path[1:])


def _part_name(path: SettingPath) -> str:
    return f"$k_{{{_index(path)}}}$"


def _written_out(kernel: Kernel) -> str:
    """Its formula for a menu, which cannot set maths."""
    powers = re.sub(
        r"\^\{?(\d+)\}?", lambda power: power[1].translate(_SUPERSCRIPTS), kernel.formula()
    )
    roots = re.sub(r"(\\sqrt|\^)\{([^{}]*)\}", r"\1(\2)", powers).replace("\\sqrt", "√")
    return re.sub("[{}]", "", roots.replace("_1", "₁").replace("_2", "₂"))


def _fresh(kind: type[Kernel], present: Kernel, size: float) -> Kernel:
    """What a menu's entry gives: a rule takes over the present parts, or else the kernel itself.

    It takes the kernel itself where it has no room for all the parts, so that none is lost.
    """
    if isinstance(present, kind):
        return present
    if kind is Formula:
        return as_formula(present)
    own = list(present.parts().values())
    operands = [*(own if 0 < len(own) <= len(kind.part_names()) else [present]), Linear()]
    parts: dict[str, Any] = dict(zip(kind.part_names(), operands, strict=False))
    kernel = kind(**parts)
    scaled: dict[str, Any] = {
        name: _rescaled(getattr(kernel, name), parameter, size)
        for name, parameter in kind.parameters().items()
        if parameter.dimension
    }
    return replace(kernel, **scaled)


def _rescaled(value: float, parameter: Parameter, size: float) -> float:
    # Whole decades, so that a slider's ends do not creep while a point is dragged.
    decades = max(-24, min(24, round(parameter.dimension * math.log10(size / 1.5))))
    return float(f"{value * 10.0**decades:.12g}")


def _own_widgets(kernel: Kernel, path: SettingPath, size: float) -> Iterator[Widget]:
    for name, parameter in kernel.parameters().items():
        value = getattr(kernel, name)
        label = "Degree" if name == "degree" else f"${parameter.symbol}$"
        if len(path) > 1:
            label = phrase(f"{label} of *", _part_name(path))
        elif kernel.name in BASE_KERNELS and name in _PLAIN_NAMES:
            label = f"{_PLAIN_NAMES[name]} {label}"
        if parameter.options:
            options = tuple(Option(title, key) for key, title in parameter.options.items())
            yield Menu((*path, name), label, options, list(parameter.options).index(value))
            continue
        low, high = (_rescaled(end, parameter, size) for end in parameter.slider)
        yield Slider(
            (*path, name),
            label,
            value,
            Scale(low, high),
            parameter.bounds,
            log=parameter.log,
            whole=parameter.whole,
            playable=parameter.playable,
        )


def _all_sliders(kernel: Kernel, path: SettingPath, size: float) -> Iterator[Widget]:
    yield from _own_widgets(kernel, path, size)
    for name, part in kernel.parts().items():
        yield from _all_sliders(part, (*path, name), size)
