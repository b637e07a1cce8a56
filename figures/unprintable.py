"""What of a user's own words cannot be set, in sentences for whoever typed them."""

from collections.abc import Iterable

from figures.text import verbatim
from figures.typed_maths import typed, unreadable_formulas
from figures.wording import symbol_formula
from scenes.lecture import Slide
from scenes.scene import Scene


def faults_of(text: str, with_maths: bool = True) -> list[str]:
    from figures.printing.lettering import missing_letters  # Matplotlib is slow to load.

    faults = unreadable_formulas(text) if with_maths else []
    if missing := missing_letters(typed(text) if with_maths else verbatim(text)):
        faults.append(f"PDF, SVG and PNG cannot print {' '.join(missing)}, which their fonts lack.")
    return faults


def faults_in_scene(scene: Scene) -> list[str]:
    names = [*(scene.axis_names or ()), *scene.class_names.values()]
    symbols = map(symbol_formula, scene.words.get("symbols", {}).values())
    texts = [*(note.text for note in scene.notes), *scene.words.get("texts", {}).values(), *symbols]
    return _faults_in(names, texts)


def faults_in_slide(slide: Slide) -> list[str]:
    staging, question = slide.staging, slide.staging.question
    texts = [staging.text or "", *([*question.choices, question.because] if question else [])]
    return _faults_in([staging.caption], texts) + faults_in_scene(slide.scene)


def _faults_in(plain_texts: Iterable[str], texts_with_maths: Iterable[str]) -> list[str]:
    faults = [fault for text in plain_texts for fault in faults_of(text, with_maths=False)]
    faults += [fault for text in texts_with_maths for fault in faults_of(text)]
    return list(dict.fromkeys(faults))
