"""Whether an attempt answers a question and, if not, why."""

from teaching.exercises.practice.lines import miss_of_line
from teaching.exercises.practice.numbers import miss_of_numbers
from teaching.exercises.practice.picture import new_point, without_the_point
from teaching.exercises.practice.records import Attempt, Miss, Practice, Unfinished
from teaching.exercises.practice.support import miss_of_support
from teaching.exercises.records import Choice, Line, Numbers, Question, Rows
from teaching.worked.notation import point


def miss_of(practice: Practice, question: Question, attempt: Attempt) -> Miss | None:
    """None if the attempt is right. Raises Unfinished."""
    match right := question.answer:
        case Rows():
            return miss_of_support(practice, attempt.rows)
        case Line():
            return miss_of_line(practice, right, attempt)
        case Numbers():
            return miss_of_numbers(practice, question.subject, right, attempt.numbers)
        case Choice():
            if attempt.choice not in range(len(right.options)):
                raise Unfinished("Choose one of the answers.")
            if attempt.choice == right.right:
                return None
            if question.subject == "removal":
                return _of_removal(practice)
            return _of_class(practice, 1 if attempt.choice == 0 else -1)


def _of_class(practice: Practice, label: int) -> Miss:
    name, end, sign = ("+1", "c", ">") if label > 0 else ("−1", "d", "<")
    side = f"on the side of ${end}$" if practice.hulls else f"where $f {sign} 0$"
    reason = f"Class {name} is {side}. But $z$ lies on the other side of the boundary."
    return Miss(reason, new_point(practice, label))


def _of_removal(practice: Practice) -> Miss:
    row = practice.removed_row
    if row in practice.proved.support:
        reason = "is a support vector. Without it, the solution moves to the one in green."
    else:
        reason = "is not a support vector. The solution without it, in green, lies on the old one."
    return Miss(f"${point(row)}$ {reason}", without_the_point(practice))
