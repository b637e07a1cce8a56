"""Exercises on paper: their figures, their wording, and the PDF and LaTeX as they are printed."""

import io
import json
import re
import subprocess
import unicodedata
from functools import cache
from itertools import cycle

import numpy as np
import pytest
from PIL import Image
from sympy import Rational

from figures.printing import flow
from figures.printing.lettering import text_width
from figures.printing.matplotlib_files import PagedPdf, matplotlib_file
from figures.printing.sheet import Words
from figures.text import plain, runs
from pages import all_lessons
from scenes.phrases import Phrase
from teaching.exercises.kinds import KINDS
from teaching.exercises.records import Choice
from teaching.exercises.variants import LESSON_NAMES, variants_of_kind
from teaching.export.exercise_figures import solved_figure, unsolved_figure
from teaching.export.exercise_pdf import exercises_pdf
from teaching.export.exercise_sheets import Variant
from teaching.export.exercise_tex import exercises_tex
from teaching.export.exercise_wording import in_its_words, worked_in_its_symbols
from teaching.slow_work import finished
from teaching.worked.notation import vector
from teaching.worked.steps import Equation, Table, WorkedSolution, WorkedStep
from teaching.worked.writing import as_latex, as_text
from tests.pdflatex import words_set_by_pdflatex
from tests.teaching.exercises.test_own_scenes import SCENES, variants
from tools.harness.driving import ROOT

LESSONS = all_lessons()
HOSTILE = r"[1] 50% & $x_1$ \input{a} #~^"
LONG = "patients with a confirmed diagnosis at the first visit to the regional hospital"
AWKWARD = {
    "twelve": {
        "lesson": "soft-margin",
        "points": [[k / 4 + 100.125, (k * 5 % 7) / 2 + 3 * (k % 2) - 200] for k in range(12)],
        "labels": [1, -1] * 6,
        "class_names": {"1": HOSTILE, "-1": LONG},
        "axis_names": [LONG, HOSTILE],
    },
    "typed map": {
        "lesson": "lift",
        "points": [[0, 0], [1, 1], [-1, 0]],
        "labels": [1, -1, -1],
        "settings": {
            "map": "formula",
            "formula": ", ".join(
                f"x1^{k}/2 + x1^2*x2^{k}/2 + x1*x2^{k + 1} - x1^3*x2 + x2^{k + 2}"
                for k in range(1, 5)
            ),
            "C": None,
        },
    },
}
FORMATS = ("pdf", "tex")


@cache
def of_kind(name, count=1):
    return finished(variants_of_kind(KINDS[name], LESSONS, count, 1))


def texts(sheet):
    return {shape.text: shape for shape in sheet.shapes if isinstance(shape, Words)}


def printed(folder, ending, exercises, solutions):
    """The text of each page. Only a running head reaches into the margins."""
    write = {"pdf": exercises_pdf, "tex": exercises_tex}[ending]
    content = finished(write(LESSONS[exercises[0].scene.lesson], exercises, solutions))
    (folder / f"a.{ending}").write_bytes(content)
    if ending == "tex":
        command = ["pdflatex", "-halt-on-error", "a"]
        log = subprocess.run(command, cwd=folder, capture_output=True, input=b"")
        assert log.returncode == 0, log.stdout[-800:]
        assert not re.findall(rb"Overfull.*", log.stdout)
    subprocess.check_call(["pdftoppm", "-gray", "-r", "36", "a.pdf", "page"], cwd=folder)
    for page in folder.glob("page*"):
        paper = np.array(Image.open(page))
        assert paper.shape == (421, 298), "A4"
        paper[17:-25, 25:-25] = 255
        assert paper.min() == 255
    text = subprocess.check_output(["pdftotext", "-layout", "a.pdf", "-"], cwd=folder, text=True)
    return [" ".join(page.split()) for page in unicodedata.normalize("NFKC", text).split("\f")[:-1]]


def prose(text):
    return re.findall(r"[^\W\d_]{3,}", " ".join(r.text for r in runs(text) if r.font == "text"))


@pytest.mark.parametrize("name", KINDS)
def test_the_figure_has_the_points_on_equal_scales_and_only_the_solved_one_has_more(name):
    (exercise,) = of_kind(name)
    shown = texts(unsolved_figure(exercise))
    names = {f"$P_{{{k + 1}}}$" for k in range(len(exercise.scene.points))}
    classes = {"class +1", "class −1"} if len(exercise.scene.labels) else set()
    words = {text for text in shown if not re.fullmatch(r"−?\d+|\$(x|t|x_\d)\$", text)}
    assert words == names | classes
    solved = texts(solved_figure(LESSONS[exercise.scene.lesson], exercise))
    assert names <= solved.keys()
    assert {"boundary", "bisector", "fit"} & solved.keys()
    if not exercise.scene.on_a_line:
        ticks = [
            s for s in unsolved_figure(exercise).shapes if getattr(s, "text", "") in ("0", "1")
        ]
        (x0, _), (x1, _), (_, y0), (_, y1) = (tick.at for tick in ticks)
        assert x1 - x0 == pytest.approx(y1 - y0)


def test_a_steep_tube_is_not_squeezed_into_a_sliver():
    steep = {"lesson": "svr", "points": [[0, 0], [1, 20], [2, 45], [3, 60]]}
    sheet = unsolved_figure(variants(steep | {"settings": {"epsilon": 5}})[0])
    assert texts(sheet)["$P_{4}$"].at[0] - texts(sheet)["$P_{1}$"].at[0] > sheet.width / 3


def test_the_paper_has_room_for_the_shifted_copies():
    (exercise,) = of_kind("epsilon-shift")
    ticks = [s for s in unsolved_figure(exercise).shapes if getattr(s, "align", 0) == 1]
    heights, t = [int(s.text.replace("−", "-")) for s in ticks], exercise.scene.points[:, 1]
    assert min(heights) < t.min() - 2
    assert max(heights) > t.max() + 2


@pytest.mark.parametrize(
    ("name", "language", "ending"),
    [
        *zip(KINDS, cycle(["sk", "sl", "en"]), cycle(["tex"])),
        *zip(["reduced-hulls", "kernel-svm", "epsilon-shift"], ["en", "sk", "sl"], cycle(["pdf"])),
    ],
)
@pytest.mark.slow
def test_a_variant_has_a_page_and_the_solutions_follow(name, language, ending, tmp_path):
    given = of_kind(name)[0].worded({"language": language})
    variant = Variant(1, given)
    sheet, key, *worked = printed(tmp_path, ending, [given], True)
    exercise = variant.exercise
    for text in (exercise.title, exercise.statement, *(q.text for q in exercise.questions)):
        assert all(word in sheet for word in prose(text))
    assert variant.name in sheet
    assert variant.key_title in key
    assert f"({len(exercise.questions)})" in key
    assert variant.worked_title in worked[0]
    assert all(variant.name in page for page in worked)
    for text in (as_text(worked_in_its_symbols(given)), *(q.working for q in exercise.questions)):
        assert all(word in " ".join(worked) for word in re.findall(r"\b[a-z]{5,}\b", plain(text)))


@pytest.mark.parametrize("ending", FORMATS)
def test_without_solutions_there_are_only_the_variants_with_their_own_points(ending, tmp_path):
    exercises = of_kind("max-margin", 3)
    pages = printed(tmp_path, ending, exercises, False)
    for number, (page, exercise) in enumerate(zip(pages, exercises, strict=True), 1):
        assert f"Variant {number} Your name:" in page
        for column in exercise.scene.points.T:
            assert " ".join(f"{value:g}" for value in column) in page


@pytest.mark.parametrize("ending", FORMATS)
def test_the_key_has_the_answers_that_were_worked_by_hand(ending, tmp_path):
    points = {"points": [[0, 0], [1, 1], [-1, 0], [3, 2]], "labels": [-1, 1, -1, 1]}
    _, key, *_ = printed(tmp_path, ending, variants({"lesson": "max-margin", **points}), True)
    for answer in ("(1)P1,P2", "(2)x1+x2=1", "(3)w=(1,1),b=−1", "(5)α=(1,1,0,0)"):
        assert answer in key.replace(" ", "")


@pytest.mark.parametrize("ending", FORMATS)
@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.slow
def test_a_page_holds_an_awkward_scene_and_names_stay_text(name, ending, tmp_path):
    sheet, key, *_ = printed(tmp_path, ending, variants(AWKWARD[name]), True)
    assert "Answer key" in key
    if name == "twelve":
        assert sheet.count(HOSTILE[:-2]) >= 2
        assert LONG in sheet


def test_the_same_exercises_give_the_same_bytes():
    for write in (exercises_pdf, exercises_tex):
        one, other = (finished(write(LESSONS["svr"], of_kind("svr"), True)) for _ in range(2))
        assert one == other


def test_a_paged_pdf_sets_a_repeated_text_as_a_single_figure_does(tmp_path):
    sheet, paged = solved_figure(LESSONS["max-margin"], of_kind("max-margin")[0]), PagedPdf()
    paged.add(sheet)
    paged.add(sheet)

    def pixels(content, page):
        command = ["pdftoppm", "-gray", "-r", "100", "-f", page, "-"]
        return np.array(
            Image.open(io.BytesIO(subprocess.check_output(command, input=content))), int
        )

    difference = pixels(paged.finished(), "2") - pixels(matplotlib_file(sheet, "pdf", 100), "1")
    assert (np.abs(difference) > 100).sum() < 20


def test_a_long_formula_is_broken_and_loses_nothing():
    terms = [rf"\left(−\frac{{{k}}}{{7}}\right)α_{{{k}}}" for k in range(1, 30)]
    text = f"So $W = {' + '.join(terms)}$ and {'W' * 80}."
    lines = flow.lines_of(text, 10, 200)
    assert max(text_width(line, 10) for line in lines) <= 200
    assert "".join(plain(" ".join(lines)).split()) == "".join(plain(text).split())


def keys_of(text):
    """Those with words in them, of the text and of what fills its gaps."""
    if isinstance(text, Phrase):
        return keys_of(text.key).union(*map(keys_of, text.parts))
    return {text} if prose(text) else set()


@pytest.mark.slow
def test_every_text_of_an_exercise_is_translated():
    named = {"class_names": {"1": "A", "-1": "B"}, "axis_names": ["u", "v"]}
    special = [
        SCENES["margin"] | named,
        SCENES["margin"] | {"settings": {"through_origin": True}, "points": [[-1, 0], [2, 3]] * 2},
    ]
    exercises = [of_kind(name)[0] for name in KINDS]
    exercises += [variants(scene)[0] for scene in [*SCENES.values(), *special]]
    first = Variant(1, exercises[0])
    found = [first.name_label, first.key_title, first.worked_title, "Variant #"]
    found += [LESSONS[name].title for name in LESSON_NAMES]
    for exercise in exercises:
        found += [exercise.title, exercise.statement]
        for question in exercise.questions:
            options = question.answer.options if isinstance(question.answer, Choice) else []
            found += [question.text, question.key, *options]
    keys = set().union(*map(keys_of, found))
    for language in ("sk", "sl"):
        known = json.loads((ROOT / f"figures/languages/{language}.json").read_bytes())["texts"]
        assert not keys - known.keys(), f"Translate these in {language}.json."
    for exercise in exercises:
        slovak = in_its_words(exercise.worded({"language": "sk"}))
        said = [slovak.statement, *(q.text for q in slovak.questions)]
        assert not {"the", "The", "class", "and"} & set(prose(" ".join(said)))


def test_a_renamed_symbol_is_the_same_in_the_questions_the_key_and_the_worked_solution():
    given = of_kind("max-margin")[0].worded(
        {"symbols": {"w": "v", "α": r"\lambda"}, "decimal": ","}
    )
    exercise, worked = in_its_words(given), as_text(worked_in_its_symbols(given))
    (function,) = (q for q in exercise.questions if q.subject == "function")
    assert function.text == "Find $v$ and $b$."
    assert [plain(blank.label) for blank in function.answer.blanks["w"]] == ["v_1", "v_2"]
    said = [plain(text) for q in exercise.questions for text in (q.text, q.key, q.working)]
    for text in (" ".join([plain(exercise.statement), *said]), worked):
        assert not re.search(r"(?<![A-Za-z])w(?![a-z])|α|\d\.\d", text)
        assert all(re.search(sign, text) for sign in ("‖v‖", "λ", r"≈ \d,\d"))


def test_a_choice_that_a_wording_removes_from_figures_stays_in_a_question():
    exercise = in_its_words(
        of_kind("lift")[0].worded({"texts": {"class +1": "", "class −1": "ill"}})
    )
    (question,) = (q for q in exercise.questions if q.subject == "new-point")
    assert question.answer.options == ["class +1", "ill"]


def test_latex_breaks_a_long_vector_and_takes_no_text_for_an_option(tmp_path):
    long = vector([Rational(100_000 + k, 999_983) for k in range(12)])
    parts = [f"So $α = {long}$.", Equation(f"w = {long}"), Table(["a"], [["[cm]"], ["*"]])]
    found = words_set_by_pdflatex(tmp_path, as_latex(WorkedSolution([WorkedStep("A", parts)])))
    assert "Overfull" not in (tmp_path / "a.log").read_text("latin-1")
    assert ">[cm]<" in found
    assert ">*<" in found
