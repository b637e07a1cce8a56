"""A seed gives the exercises that it gave before, so that a sheet's key can be made again."""

from pathlib import Path

from figures.text import plain
from pages import all_lessons
from teaching.exercises.kinds import KINDS
from teaching.exercises.variants import variants_of_kind
from teaching.slow_work import finished

ACCEPTED = Path(__file__).parent / "seeds.txt"


def lines_of(exercise):
    yield f"{exercise.title}: {exercise.scene.points.tolist()} {exercise.scene.labels.tolist()}"
    for question in exercise.questions:
        yield f"  {plain(question.text)} | {plain(question.key)}"


def test_the_first_variants_of_each_kind_are_as_they_were(request):
    found = [finished(variants_of_kind(kind, all_lessons(), 2, seed=1)) for kind in KINDS.values()]
    present = [line for variants in found for exercise in variants for line in lines_of(exercise)]
    if request.config.getoption("accept"):
        ACCEPTED.write_text("\n".join([*present, ""]), "utf-8", newline="\n")
    assert present == ACCEPTED.read_text("utf-8").splitlines()
