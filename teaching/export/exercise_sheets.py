"""What the PDF and the LaTeX of a set of exercises have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from figures.printing.flow import column_widths, in_rows
from figures.wording import wording_of
from scenes.phrases import phrase
from teaching.exercises.records import Exercise, Numbers
from teaching.export.exercise_wording import in_its_words, worked_in_its_symbols
from teaching.worked.steps import Part, Table, WorkedSolution, WorkedStep


@dataclass(frozen=True)
class Variant:
    """An exercise with its number. All its texts are under its wording."""

    number: int
    given: Exercise

    @cached_property
    def exercise(self) -> Exercise:
        return in_its_words(self.given)

    @property
    def name(self) -> str:
        return self._say(phrase("Variant #", self.number))

    @property
    def name_label(self) -> str:
        return self._say("Your name")

    @property
    def key_title(self) -> str:
        return self._say("Answer key")

    @property
    def worked_title(self) -> str:
        return self._say("Worked solution")

    def _say(self, text: str) -> str:
        return wording_of(self.given.scene.words)(text) or text

    def worked(self, size: float, room: float) -> WorkedSolution:
        """Its last step answers the questions that the others do not. Its tables fit the room."""
        steps = list(worked_in_its_symbols(self.given).steps)
        others = [
            f"Question {number}. {question.working}"
            for number, question in enumerate(self.exercise.questions, 1)
            if question.working
        ]
        if others:
            steps.append(WorkedStep("The other questions", others))

        def fitted(part: Part) -> list[Part]:
            return [*cut_to_fit(part, size, room)] if isinstance(part, Table) else [part]

        return WorkedSolution(
            [WorkedStep(s.heading, [p for part in s.parts for p in fitted(part)]) for s in steps]
        )


def numbered(exercises: Sequence[Exercise]) -> list[Variant]:
    return [Variant(number, exercise) for number, exercise in enumerate(exercises, 1)]


def blank_labels(numbers: Numbers) -> list[str]:
    return [blank.label for line in numbers.blanks.values() for blank in line]


def cut_to_fit(table: Table, size: float, room: float) -> list[Table]:
    """A table that is too wide goes on in another, which has its first column again."""
    first, *others = column_widths([table.header, *table.rows], size)
    return [
        Table(
            [table.header[0], *table.header[1:][columns]],
            [[row[0], *row[1:][columns]] for row in table.rows],
        )
        for columns in in_rows(others, room - first)
    ]
