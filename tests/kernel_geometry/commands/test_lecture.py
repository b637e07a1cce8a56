"""A lecture's file, and what the command makes of it."""

import base64
import gzip
import json
import re
import subprocess

import pytest

import kernel_geometry as kg
from kernel_geometry import cli
from pages import all_lessons
from scenes.lecture import lecture_document, read_lecture
from tools.harness.driving import ROOT
from tools.harness.samples import THREE_POINTS

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "docs/lecture.json"


def written(folder, source, ending):
    if isinstance(source, list):
        (folder / "talk.json").write_text(json.dumps({"slides": source}))
        source = folder / "talk.json"
    assert cli.main(["lecture", str(source), "-o", str(folder / f"talk.{ending}")]) == 0
    return folder / f"talk.{ending}"


def pages_of(pdf):
    return subprocess.check_output(["pdftotext", pdf, "-"], text=True).split("\f")[:-1]


def test_all_that_a_slide_chooses_is_kept():
    given = json.loads(EXAMPLE.read_bytes())
    kept = lecture_document(read_lecture(given, all_lessons()))
    for before, after in zip(given["slides"], kept["slides"], strict=True):
        assert (before | {"scene": 0}).items() <= (after | {"scene": 0}).items()


def test_ten_slides_fit_and_each_position_is_the_solvers_answer(tmp_path):
    page = written(tmp_path, EXAMPLE, "html").read_text("utf-8")
    assert len(page.encode()) < 10**7
    data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    assert [len(a["stops"]) >= 40 for a in data["answers"] if a["slider"]] == [True] * 8
    answers, scene = data["answers"][3], data["slides"][3]["scene"]
    packed = json.loads(gzip.decompress(base64.b64decode(answers["frames"])))
    for C, frame in list(zip(answers["stops"], packed["frames"], strict=True))[::8]:
        assert packed["pool"][frame["status"]] == "solved"
        assert packed["pool"][frame["fields"]]["width"] == pytest.approx(
            kg.solve(scene, C=C).width, rel=1e-5
        )


def test_a_handout_has_a_page_to_a_slide_and_keeps_an_answer_to_itself(tmp_path):
    asking = {
        "text": r"Find $\xi$",
        "reveal": ["boundary", "width"],
        "question": {"field": "width"},
    }
    scene = THREE_POINTS | {"settings": {"decimals": True}}
    slides = [
        {"caption": "$5 and $6, $x$", "scene": scene | {"problem": True}},
        asking
        | {"scene": scene | {"corner": ["width"]}, "show": {"readouts": [], "message": False}},
    ]
    first, second = pages_of(written(tmp_path, slides, "pdf"))
    assert all(
        text in first for text in ("1. $5 and $6, $x$", "boundary", "width: 1.414", "minimise")
    )
    assert "2. Find ξ" in second
    assert not re.search("boundary|1.41", second)


# w = (1/2, 1/2), b = −2, and α = 1/4 at the first two points.
BY_HAND = {"lesson": "max-margin", "points": [[1, 1], [3, 3], [0, 1]], "labels": [-1, 1, -1]}
WITH_W = {"show": {"readouts": ["w", "b"]}}
LINEAR = BY_HAND | {"lesson": "kernel-svm", "settings": {"kernel": {"name": "linear"}, "C": None}}
WORKED = BY_HAND | {"settings": {"worked_solution": True}}
ASKING = {"question": {"choices": ["wider", "narrower"], "right": 1}}
SOLUTION = ("w=(1/2,1/2)", "b=−2", "α=1/4at(1,1);1/4at(3,3);0ateveryotherpoint")


def printed(folder, slide):
    """Without spaces, which a formula does not keep."""
    return re.sub(r"\s", "", "".join(pages_of(written(folder, [slide], "pdf"))))


@pytest.mark.parametrize(
    ("slide", "given", "left_out"),
    [
        (WITH_W | {"scene": BY_HAND}, [*SOLUTION, "Theringedpoints"], ["width:"]),
        ({"scene": BY_HAND, "show": {"message": False}}, ["width:"], [*SOLUTION, "ringed"]),
        (WITH_W | ASKING | {"scene": BY_HAND}, SOLUTION[:2], ["α"]),
        ({"scene": LINEAR, "show": {"readouts": ["b"]}}, SOLUTION[1:], ["width:"]),
        ({"scene": WORKED}, ["1.Theproblem", "7.Theanswer", "b=−2"], []),
        (ASKING | {"scene": WORKED}, ["1.Theproblem"], ["Guess", "b=−2"]),
        (
            WITH_W | {"scene": WORKED | {"paper": {"solution": False}}},
            ["Thesolutionisleftout"],
            ["Theproblem", "w=", "b=", "α", "boundary", "ringed"],
        ),
        (
            {"scene": BY_HAND | {"settings": {"my_answer": True, "my_w": "1, 1", "my_b": "-4"}}},
            ["myw:1,1", "Therightline,atanotherscale", "geometricmargin"],
            SOLUTION,
        ),
    ],
)
def test_a_handout_gives_what_its_slide_does(slide, given, left_out, tmp_path):
    text = printed(tmp_path, slide)
    assert [each for each in given if each not in text] == []
    assert [each for each in left_out if each in text] == []


def test_a_handout_has_a_line_to_a_choice_and_a_long_text_runs_on(tmp_path, capsys):
    long = "\n".join(
        ["Long", *(f"- item {k}" for k in range(20)), "---", "$x_$", r"$\sqrt[n + 1]{2}$"]
    )
    slides = [ASKING | {"scene": BY_HAND}, ASKING | {"text": "Title"}, {"text": ""}, {"text": long}]
    pdf = written(tmp_path, slides, "pdf")
    pages = subprocess.check_output(["pdftotext", "-layout", pdf, "-"], text=True).split("\f")[:-1]
    for page in pages[:2]:
        assert re.search(r"^ *\(a\) +wider\n+ *\(b\) +narrower$", page, re.MULTILINE)
    assert [page.split()[0] for page in pages] == ["1.", "2.", "3.", "4.", "•"]
    assert "item 19" in pages[-1]
    assert "sqrt" not in pages[-1]
    assert "---" not in pages[-1]
    assert "Slide 4: $x_$ is shown as typed" in capsys.readouterr().err


def test_a_guide_as_a_handout(tmp_path):
    pages = pages_of(written(tmp_path, "soft-margin", "pdf"))
    assert len(pages) == len(all_lessons()["soft-margin"].steps)
    assert "(b)" in pages[1]


@pytest.mark.parametrize(
    ("slide", "output", "cause"),
    [
        ({}, "a.doc", "must end in .html for the board, or .pdf"),
        ({"question": {"choices": ["a", "b"], "right": 0}}, "a.html", "must be from 1 to 2"),
        ({"question": {}}, "a.html", "either choices, or a field"),
        ({"show": {"panel": []}}, "a.html", "“slides[0].show.panel”: there is no such key"),
        (None, "a.html", "talk.json: This is no lecture file."),
    ],
)
def test_refusals(slide, output, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    document = THREE_POINTS if slide is None else {"slides": [slide | {"scene": THREE_POINTS}]}
    (tmp_path / "talk.json").write_text(json.dumps(document))
    assert cli.main(["lecture", "talk.json", "-o", output]) == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / output).exists()


POLYNOMIAL = THREE_POINTS | {"lesson": "kernel-svm", "settings": {"kernel": {"name": "polynomial"}}}


@pytest.mark.parametrize("ending", ["html", "pdf"])
@pytest.mark.parametrize(
    ("slide", "warning"),
    [
        ({"show": {"panels": ["hull"]}}, "no panel “hull”. This scene has: plane."),
        ({"show": {"readouts": ["C"]}}, "no read-out “C”"),
        ({"question": {"field": "W"}}, "no field “W”. This scene has: w.1; w.2; b; width;"),
        (
            {"show": {"controls": ["kernel.gamma"]}, "scene": POLYNOMIAL},
            "no control “kernel.gamma”",
        ),
    ],
)
def test_a_part_that_the_scene_lacks_is_named_and_left_out(
    slide, warning, ending, tmp_path, capsys
):
    assert written(tmp_path, [{"scene": THREE_POINTS} | slide], ending).exists()
    assert f"talk.json: Slide 1: There is {warning}" in capsys.readouterr().err


def test_a_server_refuses_to_start_on_a_lecture_that_it_cannot_read(capsys):
    assert cli.main(["--lecture", "none.json"]) == 2
    assert "none.json: It cannot be read" in capsys.readouterr().err
