"""A suggested caption, and the LaTeX that puts a figure on a page."""

from figures.tex import latex
from figures.text import number, verbatim
from figures.view import View
from scenes.scene import Scene
from scenes.widgets import Menu, Slider, TextBox, TickBox, Widget
from teaching.answer import controls
from teaching.lesson import Lesson


def caption(lesson: Lesson, scene: Scene, view: View) -> str:
    """What is shown, under which settings, with which results."""
    stated = [f"$n = {len(scene.points)}$ points"] if lesson.data != "none" else []
    stated += filter(None, map(_setting, controls(lesson, scene, view)))
    results = [f"{name} = {text}" for name, text in view.readouts[:5]]
    sentences = [
        lesson.summary,
        f"Settings: {'; '.join(stated)}." * bool(stated),
        view.message * (view.status != "solved"),
        f"Results: {'; '.join(results)}." * bool(results),
    ]
    return " ".join(filter(None, sentences))


def _setting(widget: Widget) -> str:
    first, *rest = widget.label.split(" ")
    label = " ".join([first.lower() if first.isalpha() and len(first) > 1 else first, *rest])
    match widget:
        case Slider() if widget.value is not None:
            return f"{label} = {number(widget.value)}"
        case Slider():
            return widget.none_label or ""
        case Menu():
            return f"{label}: {verbatim(widget.options[widget.chosen].label)}"
        case TickBox(value=True):
            return label
        case TextBox() if widget.value:
            return f"{label}: {verbatim(widget.value)}"
    return ""


def figure_environment(text: str, name: str, as_tikz: bool = False) -> str:
    """No `width=`: scaling the figure would change the size of its text."""
    picture = rf"\input{{{name}.tex}}" if as_tikz else rf"\includegraphics{{{name}.pdf}}"
    lines = [r"\centering", picture, rf"\caption{{{latex(text)}}}", rf"\label{{fig:{name}}}"]
    return "\\begin{figure}\n" + "".join(f"  {line}\n" for line in lines) + "\\end{figure}"
