"""What of a user's own words cannot be set, in sentences for whoever typed them."""

from collections.abc import Iterable

from figures.text import verbatim
from figures.typed_maths import typed, unreadable_formulas
from figures.wording import symbol_formula
from scenes.lecture import Slide
from scenes.scene import Scene


def faults_of(text: str, kind: str = "text") -> list[str]:
    """A "text" may hold maths, a "name" is plain, and a wording's "symbol" is maths."""
    from figures.printing.lettering import missing_letters  # Matplotlib is slow to load.

    text = symbol_formula(text) if kind == "symbol" else text
    fate = "is not used" if kind == "symbol" else "is shown as typed"
    unreadable = {} if kind == "name" else unreadable_formulas(text)
    faults = [f"${tex}$ {fate}, since {why}." for tex, why in unreadable.items()]
    if missing := missing_letters(verbatim(text) if kind == "name" else typed(text)):
        faults.append(f"PDF, SVG and PNG cannot print {' '.join(missing)}, which their fonts lack.")
    return faults


def faults_in_scene(scene: Scene) -> list[str]:
    return _faults_in(
        name=[
            *(scene.axis_names or ()),
            *scene.class_names.values(),
            " ".join(scene.feature_names),
        ],
        text=[*(note.text for note in scene.notes), *scene.words.get("texts", {}).values()],
        symbol=scene.words.get("symbols", {}).values(),
    )


def faults_in_slide(slide: Slide) -> list[str]:
    faults = _faults_in(name=[slide.caption], text=slide.typed_texts)
    return faults + (faults_in_scene(slide.scene) if slide.scene else [])


def faults_in_box(text: str, kind: str) -> list[str]:
    """No formula runs from one line into the next."""
    return _faults_in(**{kind: text.split("\n")})


def _faults_in(**by_kind: Iterable[str]) -> list[str]:
    faults = (f for kind, texts in by_kind.items() for text in texts for f in faults_of(text, kind))
    return list(dict.fromkeys(faults))
