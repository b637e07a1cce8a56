"""A lesson in which the points have no classes to tell apart."""

from teaching.lesson import Lesson


def hides_classes(lesson: Lesson) -> bool:
    """It opens on points of one class. The user's labels stay in the scene, for other lessons."""
    return lesson.opening is not None and lesson.opening.classes == 1
