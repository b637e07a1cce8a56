"""What a slide says beside its picture, for a handout. It tells no more than the board does."""

import numpy as np

from figures.annotation import stated
from figures.text import number, vector
from scenes.lecture import Staging
from scenes.widgets import Menu, Slider, TextBox
from teaching.controls import shown_controls
from teaching.export.caption import stated_setting
from teaching.export.pictures import Pictures
from teaching.export.slides import staged
from teaching.worked.settings import is_open, present_step
from teaching.worked.solution import MOST_POINTS, worked_solution
from teaching.worked.steps import WorkedSolution

_ALPHA = "$α$"
# A kernel has no w to show, and there b stands for the solution.
_SOLUTION = {"$w$", "$b$"}


def stated_texts(pictures: Pictures, staging: Staging) -> list[str]:
    """Paragraphs: its settings and read-outs, α, the message, and the verdict on My answer."""
    view, say = staged(pictures.view, staging), pictures.wording
    numbers = [
        say.notation(stated_setting(widget, view, say.translated))
        for widget in shown_controls(pictures.lesson, pictures.scene, view, staging.show.controls)
        if isinstance(widget, Slider | Menu | TextBox)
    ]
    numbers += [stated(say(name), say(text)) for name, text in view.readouts]
    texts = ["; ".join(filter(None, numbers))]
    if _SOLUTION.intersection(dict(view.readouts)) and not staging.question:
        texts.append(_multipliers(pictures))
    if staging.show.message:
        texts.append(say.notation(view.message))
        if view.feedback:
            texts.append(say.notation(f"{view.feedback.headline} {view.feedback.text}"))
    return texts


def _multipliers(pictures: Pictures) -> str:
    """The board gives a point's α when it is pointed at, which paper cannot be."""
    view, say, points = pictures.view, pictures.wording, pictures.scene.points
    alpha = np.asarray(view.table.get(_ALPHA, ()))
    support = np.flatnonzero(alpha).tolist()
    if not 0 < len(support) <= MOST_POINTS:
        return ""
    texts = view.fractions.get(_ALPHA) or list(map(number, alpha))
    places = [f"{say(texts[row])} at {say(vector(points[row]))}" for row in support]
    if len(support) < len(points):
        places.append("0 at every other point")
    return stated(say(_ALPHA), "; ".join(places))


def by_point(pictures: Pictures, staging: Staging) -> list[list[str]]:
    """The rows of My answer's table, if the slide has one."""
    feedback, say = pictures.view.feedback, pictures.wording
    if not (feedback and feedback.table and staging.show.message):
        return []
    rows = [[say(name) or name, *texts] for name, texts in feedback.table.items()]
    return [["", *(f"$P_{{{k}}}$" for k in range(1, len(rows[0])))], *rows]


def shown_steps(pictures: Pictures, staging: Staging) -> WorkedSolution:
    """One that opens at its first step unfolds whole, unless that would answer a question."""
    scene = pictures.scene
    if not (is_open(scene) and scene.paper.solution):
        return WorkedSolution()
    steps = worked_solution(scene, pictures.answers[0]).steps
    present = present_step(scene, len(steps))
    return WorkedSolution(steps if present == 1 and not staging.question else steps[:present])
