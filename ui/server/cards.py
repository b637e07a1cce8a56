"""What a board is told before it asks anything.

The *facts* hold for the whole app: its colours, its limits, and a few properties of every lesson.
A *card* describes one lesson in full: its opening scene, guide, glossary, presets and dialog.
"""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from itertools import pairwise

from figures.printing.style import FONT_SIZES, HEIGHTS_CM, RESOLUTIONS, WIDTHS_CM, PrintStyle
from figures.rich_text import rich
from figures.wire import Json, theme
from figures.wording import LANGUAGES
from scenes import limits
from scenes.example_tables import ExampleTable
from scenes.kernel_setting import KernelSetting
from scenes.presets import Preset
from scenes.settings import Numbers
from teaching.exercises.kinds import KINDS
from teaching.glossary.marking import glossary_of
from teaching.lectures import READY_LECTURES
from teaching.lesson import Lesson
from ui.server import uploads
from ui.server.worker_settings import DEADLINE_SECONDS

# What a board allows, beyond the deadline, for the queue and the network.
_SPARE_SECONDS = 30

_LIMITS = {
    "fileBytes": limits.MAX_FILE_BYTES,
    "uploadBytes": uploads.MOST_BYTES,
    "pieceBytes": uploads.PIECE_BYTES,
    "slides": limits.MAX_SLIDES,
    "caption": limits.MAX_CAPTION_LENGTH,
    "slideText": limits.MAX_SLIDE_TEXT_LENGTH,
    "name": limits.MAX_NAME_LENGTH,
    "coordinate": (-limits.MAX_COORDINATE, limits.MAX_COORDINATE),
    **{"text": limits.MAX_TEXT_LENGTH, "notes": limits.MAX_NOTES, "choices": limits.MAX_CHOICES},
    **{"frames": (2, limits.MAX_FRAMES), "wording": limits.MAX_WORDING_ENTRIES},
    "languages": LANGUAGES,
    "zoom": limits.MAX_ZOOM,
    "variants": (1, limits.MAX_VARIANTS),
    "seed": (0, limits.MAX_SEED),
    "style": {
        "standard": asdict(PrintStyle()),
        "width_cm": WIDTHS_CM,
        "height_cm": HEIGHTS_CM,
        "font_size": FONT_SIZES,
        "dpi": RESOLUTIONS,
    },
}


def app_facts(lessons: Mapping[str, Lesson], deadline: int = DEADLINE_SECONDS) -> Json:
    facts = {name: _lesson_facts(lesson) for name, lesson in lessons.items()}
    wait = {"waitSeconds": deadline + _SPARE_SECONDS}
    ready = {
        name: {"title": each.title, "practice": each.practice}
        for name, each in READY_LECTURES.items()
    }
    return {"theme": theme(), "lessons": facts, "readyLectures": ready, "limits": _LIMITS | wait}


def _lesson_facts(lesson: Lesson) -> Json:
    return {
        "name": lesson.name,
        "title": lesson.title,
        "data": lesson.data,
        "classes": lesson.classes,
        "dimensions": lesson.dimensions,
        "hidesClasses": lesson.hides_classes,
        "maxPoints": lesson.max_points,
        "perPoint": [s.name for s in lesson.settings.declared if isinstance(s, Numbers)],
        "perTable": [
            {"name": s.name, "standard": s.default, "lasting": lesson.settings.per_table[s.name]}
            for s in lesson.settings.declared
            if s.name in lesson.settings.per_table
        ],
        "hasProblem": lesson.problem is not None,
        "extras": lesson.hidden,
        "lends": _lent_settings(lesson),
        "examples": {
            preset.example.name: _example_facts(preset.example)
            for preset in lesson.offered_presets()
            if preset.example
        },
    }


def _example_facts(example: ExampleTable) -> Json:
    rows, features = example.shape
    labels = [label for label, _ in example.classes.values()]
    return {"title": example.title, "rows": rows, "features": features, "labels": labels}


def _lent_settings(lesson: Lesson) -> Json:
    """The opening values of the settings that other lessons' menus may borrow."""
    names = [
        s.name for s in lesson.settings.declared if isinstance(s, KernelSetting) and s.workshop
    ]
    return {name: lesson.scene().settings[name] for name in names}


def _preset_entry(preset: Preset) -> Json:
    entry = {key: getattr(preset, key) for key in ("title", "size", "noise", "seed", "adjustable")}
    if not (example := preset.example):
        return entry
    size = f"{preset.size:,} rows, {preset.dimension} features, {preset.classes} classes"
    return entry | {"example": {"size": size, "story": example.story, "source": example.source}}


@lru_cache(maxsize=64)
def lesson_card(lesson: Lesson, course: tuple[Lesson, ...] = ()) -> Json:
    """What the board needs in order to open a lesson and to guide through it."""
    glossary, following = glossary_of(lesson.name), dict(pairwise(course)).get(lesson)
    steps = [
        {
            "text": glossary.rich(step.text),
            "uses": step.uses,
            "keeps": step.keeps,
            "scene": lesson.step_scene(step).document(),
            "task": step.task and type(step.task).__name__.lower(),
            "choices": [rich(c) for c in getattr(step.task, "choices", ())],
        }
        for step in lesson.steps
    ]
    presets = [_preset_entry(preset) for preset in lesson.offered_presets()]
    dialog = lesson.dialog
    return _lesson_facts(lesson) | {
        "question": glossary.rich(lesson.question),
        "hint": glossary.rich(lesson.hint),
        "remember": [glossary.rich(sentence) for sentence in lesson.remember],
        "next": following and {"name": following.name, "title": following.title},
        "glossary": {
            name: {"name": rich(name), "says": rich(term.says), "layers": term.layers}
            for name, term in glossary.terms.items()
        },
        "opening": lesson.scene().document(),
        "steps": steps,
        "presets": presets,
        "hasReports": lesson.reports is not None,
        "hasScript": lesson.script is not None,
        "exerciseKinds": [
            {"name": kind.name, "title": kind.title}
            for kind in KINDS.values()
            if kind.lesson == lesson.name
        ],
        "dialog": dialog and {"label": dialog.label, "options": dialog.options},
    }
