"""The commands, given a ready lecture's name."""

import json
import re
import subprocess

import pytest

from kernel_geometry import cli
from teaching.lectures import READY_LECTURES

pytestmark = pytest.mark.slow


def written(source, path):
    assert cli.main(["lecture", str(source), "-o", str(path)]) == 0
    return path


def letters(text):
    return re.sub("[^a-z]", "", text.lower())


@pytest.mark.parametrize("name", READY_LECTURES)
def test_a_handout_has_each_slide_and_no_reason_for_an_answer(name, tmp_path, capsys):
    pdf = written(name, tmp_path / "talk.pdf")
    pages = subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True).split("\f")[:-1]
    slides = json.loads(READY_LECTURES[name].path.read_bytes())["slides"]
    for slide, page in zip(slides, pages, strict=True):
        assert letters(slide["text"].split("$")[0])[:20] in letters(page)
        if "question" in slide:
            reason = max(slide["question"]["because"].split("$")[::2], key=len)
            assert letters(reason) not in letters(page)
    assert capsys.readouterr().err == ""


def test_a_misspelt_name_and_a_lecture_in_place_of_a_scene_are_explained(tmp_path, capsys):
    output = ["-o", str(tmp_path / "a.pdf")]
    assert cli.main(["lecture", "margins", *output]) == 2
    assert "There are: margins-and-hulls," in capsys.readouterr().err
    assert cli.main(["exercise", str(READY_LECTURES["margins-and-hulls"].path), *output]) == 2
    assert "This is a lecture." in capsys.readouterr().err


def test_a_copy_can_be_edited_and_made_a_web_page(tmp_path):
    copy = written("margins-and-hulls", tmp_path / "talk.json")
    copy.write_text(copy.read_text("utf-8").replace("rubber band", "length of string"), "utf-8")
    page = written(copy, tmp_path / "talk.html").read_text("utf-8")
    data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert "length of string" in data["slides"][6]["text"]
    assert [a["slider"] is not None for a in data["answers"] if a].count(True) == 1
