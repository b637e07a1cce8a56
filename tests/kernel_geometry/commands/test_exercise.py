"""`kernel-geometry exercise`."""

import json
import re
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

from kernel_geometry.cli import main
from teaching.exercises.kinds import KINDS
from tools.harness.samples import THREE_POINTS

# Under its parabola it can only be mirrored, and the two points reordered.
TWO_ON_A_LINE = {
    "lesson": "lift",
    "dimension": 1,
    "points": [[0], [1]],
    "labels": [-1, 1],
    "settings": {"map": "paraboloid", "C": None},
}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("three.json").write_text(json.dumps(THREE_POINTS))
    Path("three.csv").write_text("x;y;kind\n0;0;a\n2;0;b\n0;2;b\n")
    Path("crowd.csv").write_text("".join(f"{k},{k * k},{'ab'[k % 2]}\n" for k in range(13)))

    def run(line):
        return main(line.split()), *capsys.readouterr()

    return run


@pytest.fixture
def exercises(run):
    def exercises(arguments):
        assert run(f"exercise {arguments} -o out.json")[:2] == (0, "")
        return json.loads(Path("out.json").read_bytes())

    return exercises


def answer_to(item, subject):
    (question,) = (each for each in item["questions"] if each["subject"] == subject)
    return question["answer"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_answer_is_what_solve_prints_for_its_scene(run, exercises, kind):
    first, second = exercises(f"{kind} --variants 2")
    assert first["answers"] != second["answers"]
    for item in (first, second):
        Path("scene.json").write_text(json.dumps(item["scene"]))
        code, printed, _ = run("solve scene.json")
        assert code == 0
        assert item["answers"].items() <= json.loads(printed)["exact"].items()
        asked = {name: value for q in item["questions"] for name, value in q["answer"].items()}
        assert item["answers"].items() <= asked.items()


def test_the_first_variant_of_a_scene_has_the_answers_found_on_paper(exercises):
    (item,) = exercises("three.json")
    assert item["scene"]["points"] == THREE_POINTS["points"]
    assert item["answers"] == {
        **{"w": ["1", "1"], "b": "-1"},
        **{"width": "sqrt(2)", "alpha": ["1", "1/2", "1/2"]},
    }
    assert answer_to(item, "support") == {"rows": [0, 1, 2]}
    assert answer_to(item, "line") == {"normal": ["1", "1"], "offset": "-1"}
    assert answer_to(item, "removal")["choice"] == "It changes."


def test_a_prediction_is_one_number_on_the_fit(exercises):
    (item,) = exercises("svr")
    (text,) = (each["text"] for each in item["questions"] if each["subject"] == "new-point")
    x = int(text.removeprefix("What does the fit predict at x = ").rstrip("?"))
    slope, intercept = (Fraction(item["answers"][name]) for name in ("slope", "intercept"))
    assert Fraction(answer_to(item, "new-point")["prediction"]) == slope * x + intercept


def test_a_table_is_read_as_by_solve(exercises):
    (item,) = exercises("three.csv --lesson soft-margin --set C=1/2 --classes b,a")
    assert item["answers"]["alpha"] == ["1/2", "1/4", "1/4"]
    assert "Class +1 is “b”, and class −1 is “a”." in item["statement"]


def test_one_variant_and_seed_1_are_the_default(exercises):
    assert exercises("lift") == exercises("Lift --variants 2 --seed 1 --solutions")[:1]
    assert exercises("lift") != exercises("lift --seed 2")


@pytest.mark.parametrize("ending", ["pdf", "tex", "xml", "json"])
def test_the_same_seed_gives_the_same_bytes(run, ending):
    for name in ("one", "two"):
        assert run(f"exercise svr --seed 7 --solutions -o {name}.{ending}") == (0, "", "")
    assert Path(f"one.{ending}").read_bytes() == Path(f"two.{ending}").read_bytes()


def test_a_sheet_has_a_page_for_each_variant_and_no_solution_unless_asked(run):
    assert run("exercise max-margin --variants 3 --seed 1 -o sheet.pdf") == (0, "", "")
    assert len(re.findall(rb"/Type /Page\b", Path("sheet.pdf").read_bytes())) == 3
    for flag, count in (("", 0), ("--solutions", 2)):
        assert run(f"exercise three.json --variants 2 {flag} -o exam.tex") == (0, "", "")
        assert Path("exam.tex").read_text("utf-8").count("Worked solution") == count


def test_a_letter_that_cannot_be_printed_is_named(run):
    Path("own.json").write_text(json.dumps(THREE_POINTS | {"class_names": {"1": "猫"}}))
    code, _, said = run("exercise own.json -o sheet.pdf")
    assert (code, "cannot print 猫" in said) == (0, True)


def test_questions_follow_the_words_and_answers_keep_their_names(exercises):
    own = {"words": {"symbols": {"w": "a"}}}
    Path("own.json").write_text(json.dumps(THREE_POINTS | own))
    Path("words.json").write_text(json.dumps({"texts": {"Draw the boundary.": "Sketch $H$."}}))
    (item,) = exercises("own.json --words words.json")
    assert {"Sketch H.", "Find a and b."} <= {each["text"] for each in item["questions"]}
    assert item["answers"]["w"] == ["1", "1"]
    (item,) = exercises("max-margin --words words.json")
    assert "Sketch H." in [each["text"] for each in item["questions"]]


def test_too_few_variants_are_written_and_counted(run):
    Path("two.json").write_text(json.dumps(TWO_ON_A_LINE))
    code, _, said = run("exercise two.json --variants 30 -o quiz.xml")
    count = len(ElementTree.parse("quiz.xml").findall("question[@type='cloze']"))
    assert (code, 1 < count < 30) == (0, True)
    assert said.startswith(f"Only {count} of 30 variants")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("svr -o out.docx", "must end in one of"),
        ("svr -o out", "must end in one of"),
        ("svr -o nowhere/out.json", "cannot be written"),
        ("svr --variants 0", "from 1 to 200"),
        ("svr --variants 201", "from 1 to 200"),
        ("svr --variants 2.5", "--variants: “2.5” is not a whole number"),
        ("svr --seed x", "--seed: “x” is not a number"),
        ("svr --seed -1", "seed must be from 0"),
        ("svr --words de", "de: A wording is a file, or one of the languages"),
        ("max-marign", "no kind of exercise, and no file. The kinds are: max-margin, closest"),
        ("losses", "losses has no exercises. The kinds are: max-margin, closest"),
        ("none.json", "none.json: It cannot be read"),
        ("soft-margin --set C=3", "--set is for a file"),
        ("svr --lesson svr", "--lesson is for a file"),
        ("svr --header none", "--header is for a file"),
        ("closest-points --set mu=0.5", "Use the kind reduced-hulls"),
        ("three.json --set query=[1,1]", "--set query has no effect on an exercise"),
        ("three.json --lesson losses", "three.json: The lesson losses has no exercises"),
        ("three.json -o ./three.json", "written over a file of yours"),
        ("three.csv", "three.csv: A table needs --lesson"),
        ("crowd.csv --lesson kernel-svm", "crowd.csv: An exercise has up to 12 points"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, arguments, cause):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, printed, said = run(f"exercise -o out.json {arguments}")
    assert (code, printed) == (2, "")
    assert cause in said.splitlines()[-1]
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
