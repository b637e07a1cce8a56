"""Draw docs/gallery from its scenes, the home page's thumbnails and the README's pictures.

With names of lessons as arguments, it draws only their pictures.
"""

import argparse
import json
from collections.abc import Collection
from pathlib import Path

from figures.printing.style import PrintStyle
from kernel_geometry import cli
from pages import all_lessons
from scenes.validation import read_scene
from teaching.answer import answer, final_answer
from teaching.export.files import export
from ui.site.home import THUMBNAILS

GALLERY = Path(__file__).parent.parent / "docs" / "gallery"
# Scenes of the gallery, each with the panel to show.
CONSTRUCTIONS = {
    "margin": "plane",
    "reduced-hulls": "plane",
    "epsilon-shift": "plane",
    "lift": "space",
}
ANIMATED = "kernel-svm"
INTRODUCTION = """# Gallery

Each figure is drawn from the scene file that its heading links to. To start from one, open that
file under **Share › Save and share**. `tools/python requirements.txt -m tools.gallery`
draws them all again, with this page and the home page's thumbnails.
"""


def draw_gallery(chosen: Collection[str]) -> None:
    """The page lists every scene, whichever lessons are chosen."""
    lessons = all_lessons()
    lesson_of = {p: json.loads(p.read_bytes())["lesson"] for p in sorted(GALLERY.glob("*.json"))}
    sections = [INTRODUCTION]
    for path in sorted(lesson_of, key=lambda path: list(lessons).index(lesson_of[path])):
        picture = path.with_suffix(".png")
        if lesson_of[path] in chosen:
            draw_figure(path, picture)
        title = lessons[lesson_of[path]].title
        sections.append(f"## {title}: [{path.name}]({path.name})\n\n![{title}]({picture.name})\n")
    (GALLERY / "README.md").write_text("\n".join(sections), "utf-8")


def draw_figure(path: Path, picture: Path) -> None:
    lessons = all_lessons()
    scene = read_scene(json.loads(path.read_bytes()), lessons)
    width = "16" if len(answer(lessons[scene.lesson], scene).panels) > 1 else "12"
    if cli.main(["figure", str(path), "-o", str(picture), "--width", width, "--dpi", "170"]):
        raise SystemExit(1)


def draw_thumbnails(chosen: Collection[str]) -> None:
    for name in chosen:
        lesson = all_lessons()[name]
        scene = lesson.scene()
        panels = final_answer(lesson, scene).panels
        key = lesson.thumbnail or panels[0].key
        style = PrintStyle(7, 4.6, axes=False, legend=False, titles=False, panel=key, dpi=170)
        (THUMBNAILS / f"{lesson.name}.png").write_bytes(export(lesson, scene, "png", style))


def draw_constructions(chosen: Collection[str]) -> None:
    """The four main ones, for the top of the README."""
    lessons, folder = all_lessons(), GALLERY.parent / "readme"
    folder.mkdir(exist_ok=True)
    for name, panel in CONSTRUCTIONS.items():
        scene = read_scene(json.loads((GALLERY / f"{name}.json").read_bytes()), lessons)
        if scene.lesson not in chosen:
            continue
        style = PrintStyle(7, 5.6, axes=False, legend=False, titles=False, panel=panel, dpi=190)
        (folder / f"{name}.png").write_bytes(export(lessons[scene.lesson], scene, "png", style))


def draw_animation() -> None:
    lesson = all_lessons()[ANIMATED]
    style = PrintStyle(17, 7.5, legend=False, dpi=120, sweep="gamma=0.05:8", frames=20)
    (GALLERY.parent / "sweep.gif").write_bytes(export(lesson, lesson.scene(), "gif", style))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", metavar="lesson", help="all, if none is named")
    chosen = parser.parse_args().lessons or list(all_lessons())
    for name in chosen:
        if name not in all_lessons():
            parser.error(f"There is no lesson {name}. The lessons are: {', '.join(all_lessons())}.")
    draw_gallery(chosen)
    draw_thumbnails(chosen)
    draw_constructions(chosen)
    if ANIMATED in chosen:
        draw_animation()


if __name__ == "__main__":
    main()
