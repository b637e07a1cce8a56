"""Variants of an exercise, of one of the kinds or from a lecturer's own scene.

The same seed gives the same variants, and more of them begin with the same ones.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from sympy import Expr, S

from figures.text import plain
from scenes.errors import InputError
from scenes.limits import MAX_VARIANTS
from scenes.phrases import joined, phrase
from scenes.scene import Paper, Scene
from solvers.exact.answers import ExactHulls
from solvers.exact.gram import NotExact
from solvers.exact.quantities import listed, main_numbers
from teaching.answer import answer
from teaching.exercises import questions, what_if
from teaching.exercises.drafts import LARGEST_DENOMINATOR, Draft, drafts
from teaching.exercises.kinds import KINDS, Kind
from teaching.exercises.moves import moved, reordered
from teaching.exercises.questions import Proved
from teaching.exercises.records import Exercise, Numbers, Question, Subject
from teaching.exercises.statements import statement, table_of_points
from teaching.lesson import Lesson
from teaching.slow_work import Job
from teaching.worked.notation import TooLong
from teaching.worked.solution import MOST_POINTS, worked_solution

LESSON_NAMES = tuple(dict.fromkeys(kind.lesson for kind in KINDS.values()))
"""The lessons that have exercises."""
_PAPER = Paper(squared=True, numbered=True, solution=False)
_IN_ORDER: Sequence[Subject] = (
    *("support", "pair", "line", "function", "width", "multipliers", "new-point", "removal"),
)
_BY_KERNEL = KINDS["kernel-svm"].asks
_LARGEST_NUMERATOR = 99
_NARROWEST = S.One
_MOST_REORDERINGS = 3 * MAX_VARIANTS


def variants_of_kind(
    kind: Kind, lessons: Mapping[str, Lesson], count: int = 1, seed: int = 1
) -> Job[list[Exercise]]:
    """Fewer than `count`, if there are not so many."""
    check_count(count)
    lesson, random = lessons[kind.lesson], Random(f"{kind.name} {seed}")
    settings = lesson.settings.parse(kind.settings)

    def scene_of(draft: Draft) -> Scene:
        points, labels = draft
        labels = labels if lesson.data == "classification" else labels[:0]
        in_dimension = settings.in_dimension(points.shape[1])
        return Scene(lesson.name, points, labels, in_dimension, hidden=lesson.hidden, paper=_PAPER)

    def exercise_of(proved: Proved) -> Exercise | None:
        is_fit = _is_typical(proved) and all(map(_is_even, main_numbers(proved.exact)))
        exercise = _exercise(lesson, proved, kind.asks, random) if is_fit else None
        if exercise is None or not all(map(_has_even_answer, exercise.questions)):
            return None
        return replace(exercise, title=kind.title)

    scenes = (draft and scene_of(draft) for draft in drafts(kind.sites(), kind.pattern, random))
    return (yield from _different(lesson, scenes, exercise_of, count))


def variants_of_scene(
    lesson: Lesson, scene: Scene, count: int = 1, seed: int = 1
) -> Job[list[Exercise]]:
    """The first is the scene's own problem. Raises InputError if that makes no exercise."""
    check_count(count)
    own, random = _proved(lesson, _as_given(lesson, scene)), Random(seed)
    in_order = _BY_KERNEL if own.is_by_kernel else _IN_ORDER
    asks = [subject for subject in in_order if _question(lesson, own, subject, Random(seed))]

    def exercise_of(proved: Proved) -> Exercise | None:
        # A reflection may not suit a typed feature map or kernel.
        is_alike = _invariants(proved) == _invariants(own)
        return _exercise(lesson, proved, asks, random) if is_alike else None

    found = yield from _different(
        lesson, moved(own.scene, own.found.problem, random), exercise_of, count
    )
    if not found:
        raise InputError("This problem's numbers are too long for an exercise on paper.")
    if len(found) < count and any(each.subject == "multipliers" for each in found[0].questions):
        scenes = islice(reordered([each.scene for each in found], random), _MOST_REORDERINGS)
        found = yield from _different(lesson, scenes, exercise_of, count, found)
    return found


def shortfall(found: Sequence[Exercise], count: int) -> str:
    """What to tell someone who asked for `count`. Empty if there are so many."""
    if len(found) >= count:
        return ""
    return f"Only {len(found)} of {count} variants were found that differ in their answers."


def stated_settings(lesson: Lesson) -> list[str]:
    """The names of those that make its problem. An exercise takes no others from a scene."""
    declared = lesson.settings.declared
    return [each.name for each in declared if each.captioned and not each.display_only]


def check_count(count: int) -> None:
    if not 1 <= count <= MAX_VARIANTS:
        raise InputError(f"The number of variants must be from 1 to {MAX_VARIANTS}.")


def _different(
    lesson: Lesson,
    scenes: Iterable[Scene | None],
    exercise_of: Callable[[Proved], Exercise | None],
    count: int,
    earlier: Sequence[Exercise] = (),
) -> Job[list[Exercise]]:
    """No two have the same answers. Unless they follow `earlier` ones, nor the same solution."""
    found, solutions = list(earlier), set()
    answers = set(map(_asked_numbers, earlier))
    for scene in scenes:
        yield len(found) / count
        proved = scene and Proved.of(scene, answer(lesson, scene))
        if not proved or (solution := _solution(proved)) in solutions:
            continue
        if (exercise := exercise_of(proved)) and _asked_numbers(exercise) not in answers:
            found.append(exercise)
            answers.add(_asked_numbers(exercise))
            if not earlier:
                solutions.add(solution)
        if len(found) == count:
            break
    return found


def _exercise(
    lesson: Lesson, proved: Proved, asks: Sequence[Subject], random: Random
) -> Exercise | None:
    """None unless it has all these questions."""
    asked = []
    for subject in asks:
        question = _question(lesson, proved, subject, random)
        if question is None:
            return None
        asked.append(question)
    given = statement(proved.scene, proved.found.problem)
    if not proved.can_be_seen and proved.has_one_set_of_multipliers:
        support = phrase("The support vectors are *.", questions.named(proved.support))
        given = joined([given, support], " ")
    points = table_of_points(proved.scene)
    return Exercise(lesson.title, proved.scene, proved.view, given, points, asked)


def _question(lesson: Lesson, proved: Proved, subject: Subject, random: Random) -> Question | None:
    ask: Mapping[Subject, Callable[[Proved], Question | None]] = {
        "kernel": questions.kernel_values,
        "support": questions.support_vectors,
        "pair": questions.closest_pair,
        "line": questions.drawn_line,
        "function": questions.function,
        "width": questions.width,
        "multipliers": questions.multipliers,
        "new-point": lambda proved: what_if.new_point(proved, random),
        "removal": lambda proved: what_if.removal(lesson, proved, random),
    }
    try:
        return ask[subject](proved)
    except (TooLong, NotExact):
        return None


def _solution(proved: Proved) -> tuple[Expr, ...]:
    """Its numbers, as far as they do not depend on the order of the points."""
    *numbers, b = main_numbers(proved.exact)
    return (*sorted(map(abs, numbers)), b) if proved.is_by_kernel else (*numbers, b)


def _asked_numbers(exercise: Exercise) -> tuple[Expr, ...]:
    return tuple(listed(exercise.answers))


def _has_even_answer(question: Question) -> bool:
    if not isinstance(question.answer, Numbers):
        return True
    return all(_is_even(blank.value) for line in question.answer.blanks.values() for blank in line)


def _is_even(value: Expr) -> bool:
    """A short fraction, perhaps times one root."""
    factor, root = value.as_coeff_Mul()
    is_short = abs(factor.p) <= _LARGEST_NUMERATOR and factor.q <= LARGEST_DENOMINATOR
    return bool(is_short and root**2 <= _LARGEST_NUMERATOR)


def _is_typical(proved: Proved) -> bool:
    """An upright or level boundary would be much easier to find, and a narrow gap much harder."""
    gap = proved.fields.get("width" if "alpha" in proved.fields else "distance", _NARROWEST)
    if proved.can_be_seen and not proved.scene.on_a_line and gap < _NARROWEST:
        return False
    if isinstance(proved.exact, ExactHulls):
        return all(proved.exact.normal)
    return all(listed({name: proved.fields.get(name, ()) for name in ("w", "slope")}))


def _invariants(proved: Proved) -> list[object]:
    """What a shift, a reflection or another order must leave as it is."""
    return [proved.fields.get(name) for name in ("width", "distance", "objective")]


def _as_given(lesson: Lesson, scene: Scene) -> Scene:
    """Its problem and its words, without whatever else the picture had."""
    if scene.settings.get("held_out"):
        raise InputError(
            "An exercise uses all its points. Switch off “Hold out every third point”."
        )
    settings = {name: scene.settings[name] for name in stated_settings(lesson)}
    bare = Scene(
        lesson.name,
        scene.points,
        scene.labels,
        lesson.settings.parse(settings).in_dimension(scene.dimension),
        scene.axis_names,
        scene.class_names,
    )
    return replace(
        bare, stretch=scene.stretch, hidden=lesson.hidden, words=scene.words, paper=_PAPER
    )


def _proved(lesson: Lesson, scene: Scene) -> Proved:
    if lesson.name not in LESSON_NAMES:
        raise InputError(
            f"The lesson {lesson.name} has no exercises. These have: {', '.join(LESSON_NAMES)}."
        )
    if len(scene.points) > MOST_POINTS:
        raise InputError(
            f"An exercise has up to {MOST_POINTS} points, and this scene has "
            f"{len(scene.points):,}. Use a few points with whole numbers."
        )
    view = answer(lesson, scene)
    if reason := worked_solution(scene, view).reason:
        raise InputError(f"An exercise needs a worked solution. {plain(reason)}")
    if not (proved := Proved.of(scene, view)):
        raise InputError(f"This scene has no solution to ask about. {plain(view.message)}")
    if not proved.support:
        raise InputError("A level line fits in this tube, so there is nothing to find. Lower ε.")
    return proved
