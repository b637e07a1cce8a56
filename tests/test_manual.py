"""The manual's links and examples."""

import json
import re

import pytest

from figures.wording import Wording
from pages import all_lessons
from scenes.lecture import read_lecture
from scenes.validation import read_scene, read_wording
from tools.harness.driving import ROOT
from ui.site.home import THUMBNAILS

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page, language):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_every_link_leads_to_a_file():
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_to_a_section_finds_its_heading():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\(([^)#]*)#([^)]+)\)", page.read_text("utf-8")):
            assert anchor in anchors(page.parent / (target or page.name)), (page.name, anchor)


@pytest.mark.parametrize("name", all_lessons())
def test_a_lessons_page_names_every_setting(name):
    page = (ROOT / "docs/lessons" / f"{name}.md").read_text("utf-8")
    missing = [s.name for s in all_lessons()[name].settings.declared if f"`{s.name}`" not in page]
    assert not missing, f"Name {missing} in docs/lessons/{name}.md, between backticks."


@pytest.mark.parametrize("name", all_lessons())
def test_the_readme_links_to_every_lesson(name):
    readme = (ROOT / "README.md").read_text("utf-8")
    link = f"[{name}](docs/lessons/{name}.md)"
    assert readme.count(link), f"Add {link} to the README's table of lessons."


@pytest.mark.parametrize("name", all_lessons())
def test_every_lesson_has_its_thumbnail_and_its_pictures_in_the_gallery(name):
    scenes = (ROOT / "docs/gallery").glob("*.json")
    own = [path for path in scenes if json.loads(path.read_bytes())["lesson"] == name]
    pictures = [THUMBNAILS / f"{name}.png", *(path.with_suffix(".png") for path in own)]
    missing = [str(path) for path in pictures if not path.exists()]
    assert not missing, f"Run: tools/python requirements-dev.txt -m tools.gallery {name}"


def test_the_gallery_opens_and_has_every_lesson():
    files = (ROOT / "docs/gallery").glob("*.json")
    scenes = [read_scene(json.loads(file.read_bytes()), all_lessons()) for file in files]
    missing = set(all_lessons()) - {scene.lesson for scene in scenes}
    assert not missing, f"Save a scene of each of {missing} in docs/gallery."


def test_the_formats_examples_open():
    scene, lecture = map(json.loads, examples("scenes.md", "json"))
    assert read_scene(scene, all_lessons()).settings["C"] == 1
    assert read_lecture(lecture, all_lessons())[0].caption == "Two points"


def test_the_example_wording_works():
    [wording] = map(json.loads, examples("words.md", "json"))
    assert Wording(read_wording(wording))("width 1.5") == "$2/‖a‖$ = 1,5"


@pytest.mark.parametrize("page", ["architecture.md", "adding-a-lesson.md"])
def test_every_file_that_a_developers_page_names_is_there(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    named = set(re.findall(r"`([\w/]+\.(?:py|js|d\.ts|css|json))`", text))
    folders = ("kernel_geometry", "pages", "ui", "teaching", "figures", "scenes", "solvers")
    files = [
        path
        for top in (*folders, "geometry", "tests", "tools")
        for path in (ROOT / top).rglob("*.*")
    ]
    missing = {name for name in named if not any(path.match(name) for path in files)}
    assert len(named) > 10
    assert missing <= {"solvers/sparse_svm.py", "pages/sparse_svm.py"}
