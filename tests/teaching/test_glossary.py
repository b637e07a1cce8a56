"""The glossary's entries, and how they are found in a lesson's words."""

from collections import Counter

import pytest

from figures.rich_text import rich
from pages import all_lessons
from teaching.answer import final_answer
from teaching.glossary import all_terms
from teaching.glossary.marking import glossary_of
from tests.guides import guided_scenes
from ui.server.markdown import with_terms

LESSONS = all_lessons()


def marked(text, lesson="soft-margin"):
    return [(run[0], run[3]) for run in glossary_of(lesson).rich(text) if len(run) > 3]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Support vectors hold it.", [("Support vectors", "support vector")]),
        ("a support vector machine", [("support vector machine", "support vector machine")]),
        ("Two classes, one class", [("classes", "class")]),
        ("a marginal classic", []),
        ("$ξ_i$ is the slack", [("ξ", "slack")]),
        ("$C$, and C or $c_b$", [("C", "$C$")]),
    ],
)
def test_the_first_use_of_the_longest_term_is_marked(text, expected):
    assert marked(text) == expected


def test_marking_changes_no_letter():
    text = r"The margin $1/‖w‖$ of \$5, and $α_i^2$ for <b>a class</b>"

    def letters(runs):
        return [(letter, run[1], run[2]) for run in runs for letter in run[0]]

    assert letters(glossary_of("max-margin").rich(text)) == letters(rich(text))


def test_a_passage_links_its_words_and_symbols_and_leaves_formulas_alone():
    passage = r"The margin, and $\alpha_i$. $$\text{margin} + b$$ [a hull](x) `hull` margin $2b$"
    assert with_terms(passage, glossary_of("max-margin")) == (
        r"The [margin](#term-margin), and [$\alpha_i$](#term-Lagrange%20multiplier). "
        r"$$\text{margin} + b$$ [a hull](x) `hull` margin $2b$"
    )


def test_no_spelling_has_two_meanings_in_one_lesson():
    uses = Counter(
        (lesson, spelling)
        for term in all_terms()
        for lesson in term.lessons or [None]
        for spelling in term.spellings
    )
    assert [use for use, count in uses.items() if count > 1] == []
    assert {lesson for lesson, _ in uses} - {None} <= set(LESSONS)


@pytest.mark.slow
def test_each_term_lights_only_layers_that_some_step_draws():
    drawn = {
        mark.role.name
        for lesson in LESSONS.values()
        for scene in guided_scenes(lesson)
        for panel in final_answer(lesson, scene).panels
        for mark in panel.marks
    }
    assert {
        (t.name, layer) for t in all_terms() for layer in t.layers if layer not in drawn
    } == set()
