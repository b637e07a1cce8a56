"""One module a lesson. Any module or package here that defines LESSON is found."""

import importlib
import pkgutil
from functools import cache

from teaching.lesson import Chapter, Lesson


@cache
def all_lessons() -> dict[str, Lesson]:
    """By name, in teaching order."""
    names = [module.name for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    modules = map(importlib.import_module, names)
    lessons: list[Lesson] = [module.LESSON for module in modules if hasattr(module, "LESSON")]
    lessons.sort(key=lambda lesson: (list(Chapter).index(lesson.chapter), lesson.order))
    return {lesson.name: lesson for lesson in lessons}
