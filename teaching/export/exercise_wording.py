"""An exercise's texts under the wording of its scene, which its figures apply by themselves."""

from collections.abc import Callable
from dataclasses import replace

from figures.wording import Wording, wording_of
from teaching.exercises.records import Answer, Blank, Choice, Exercise, Numbers, Question
from teaching.worked.solution import worked_solution
from teaching.worked.steps import Equation, Matrix, Part, Table, WorkedSolution


def in_its_words(exercise: Exercise) -> Exercise:
    """Call it once: a second time, symbols that were swapped would be swapped back."""
    wording = wording_of(exercise.scene.words)

    def say(text: str) -> str:
        """A figure can do without a text that a wording removes, but a question cannot."""
        return wording(text) or wording.notation(text)

    def worded(question: Question) -> Question:
        return replace(
            question,
            text=say(question.text),
            answer=_answer(question.answer, say),
            key=say(question.key),
            working=wording.notation(question.working),
        )

    return replace(
        exercise,
        title=say(exercise.title),
        statement=say(exercise.statement),
        points=_table(exercise.points, say),
        questions=list(map(worded, exercise.questions)),
    )


def worked_in_its_symbols(exercise: Exercise) -> WorkedSolution:
    """Its sentences stay English. Its symbols and decimal mark are those of the questions."""
    wording = wording_of(exercise.scene.words)
    solution = worked_solution(exercise.scene, exercise.view)
    steps = [
        replace(
            step,
            heading=wording.notation(step.heading),
            parts=[_part(part, wording) for part in step.parts],
        )
        for step in solution.steps
    ]
    return replace(solution, steps=steps)


def _answer(answer: Answer, say: Callable[[str], str]) -> Answer:
    match answer:
        case Numbers(blanks):
            return Numbers(
                {
                    name: [Blank(say(label), value) for label, value in line]
                    for name, line in blanks.items()
                }
            )
        case Choice(options, right):
            return Choice(list(map(say, options)), right)
        case _:
            return answer


def _table(table: Table, say: Callable[[str], str]) -> Table:
    return Table(list(map(say, table.header)), [list(map(say, row)) for row in table.rows])


def _part(part: Part, wording: Wording) -> Part:
    def renamed(maths: str) -> str:
        return wording.notation(f"${maths}$")[1:-1]

    match part:
        case Equation(maths, lead, tag):
            return Equation(renamed(maths), wording.notation(lead), tag)
        case Table():
            return _table(part, wording.notation)
        case Matrix(name, rows):
            return Matrix(renamed(name), [list(map(renamed, row)) for row in rows])
        case _:
            return wording.notation(part)
