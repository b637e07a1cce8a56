"""A lesson's guided steps, taken as a student would."""

from pages import all_lessons
from teaching.answer import final_answer
from teaching.judging import reason
from teaching.steps import Answered, Predict


def start_of(name, index):
    lesson = all_lessons()[name]
    scene = lesson.step_scene(lesson.steps[index])
    return Answered(scene, final_answer(lesson, scene))


def end_of(name, index):
    """After the step's change, or after "Show me"."""
    lesson = all_lessons()[name]
    task = lesson.steps[index].task
    scene = (task.change if isinstance(task, Predict) else task.solution)(start_of(name, index))
    return Answered(scene, final_answer(lesson, scene))


def reason_of(name, index):
    task = all_lessons()[name].steps[index].task
    return reason(task, start_of(name, index), end_of(name, index))


def outcomes(name):
    """The choice that the solver picks in each prediction, which its reason must explain."""
    lesson, found = all_lessons()[name], []
    for index, step in enumerate(lesson.steps):
        if isinstance(task := step.task, Predict):
            found.append(task.choices[task.judge(start_of(name, index), end_of(name, index))])
    return found


def guided_scenes(lesson):
    """The opening, and each step before and after its task."""
    yield lesson.scene()
    for index, step in enumerate(lesson.steps):
        yield lesson.step_scene(step)
        if step.task:
            act = step.task.change if isinstance(step.task, Predict) else step.task.solution
            yield act(start_of(lesson.name, index))
