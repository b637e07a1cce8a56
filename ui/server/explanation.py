"""What stands under the board, as Markdown with LaTeX."""

import re
import textwrap
from copy import copy
from dataclasses import replace
from functools import lru_cache

from scenes.scene import Scene
from teaching.answer import answer
from teaching.glossary.marking import glossary_of
from teaching.lesson import Lesson
from teaching.session import Session
from ui.server.markdown import as_markdown, with_terms


def explanation(lesson: Lesson, scene: Scene, session: Session) -> str:
    return "\n\n".join(derivation(lesson, scene, session) + ending(lesson))


def derivation(lesson: Lesson, scene: Scene, session: Session) -> list[str]:
    if not scene.paper.solution and lesson.has_plane:
        return ["The explanation uses the solution's numbers, so it is hidden too."]
    view = answer(lesson, replace(scene, pinned=None), quick=True, session=copy(session))
    passages = []
    for heading, markdown in lesson.explain(scene, view):
        # On a narrow screen a formula should break between its clauses.
        text = re.sub(r"\\q?quad\b", r"\g<0>\\allowbreak", textwrap.dedent(markdown))
        passages.append(f"## {heading}\n{with_terms(text, glossary_of(lesson.name))}")
    return passages


@lru_cache(maxsize=64)
def ending(lesson: Lesson) -> list[str]:
    remember = "\n".join(f"- {as_markdown(sentence)}" for sentence in lesson.remember)
    reading = "\n".join(
        f"- [{as_markdown(title)}](<{url}>){'. ' * bool(remark)}{as_markdown(remark)}"
        for title, url, remark in lesson.reading
    )
    parts = {"What to remember": with_terms(remember, glossary_of(lesson.name)), "Read on": reading}
    return [f"## {heading}\n{text}" for heading, text in parts.items() if text]
