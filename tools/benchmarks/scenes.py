"""Scenes that both versions read alike."""

from typing import Any

from pages import all_lessons
from tools.harness.scenes import large_scene

Document = dict[str, Any]


def shared_scene(lesson: str, size: int | None = None, **settings: Any) -> Document:
    """The opening points, or so many. It names no other setting, since the baseline knows fewer."""
    declared = all_lessons()[lesson]
    document = (large_scene(declared, size) if size else declared.scene()).document()
    kept = ("version", "lesson", "points", "labels")
    return {name: document[name] for name in kept if name in document} | {"settings": settings}
