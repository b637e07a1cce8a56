"""What `figure` and `save` say beside the file, and when they write none."""

import json
import os
import subprocess

import pytest

import kernel_geometry as kg
from figures.printing.style import PrintStyle
from kernel_geometry.cli import main
from tools.harness.driving import COMMAND
from tools.harness.samples import THREE_POINTS

SOFT = THREE_POINTS | {"lesson": "soft-margin"}
FAILED = {
    "lesson": "kernel-svm",
    "points": [[1e7, 0], [0, 1e7]],
    "labels": [1, -1],
    "settings": {"kernel": {"name": "polynomial", "degree": 20}},
}
EMPTY = THREE_POINTS | {"lesson": "closest-points", "settings": {"mu": 0.1}}


@pytest.fixture
def figure(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def figure(scene, line):
        """The exit status, the files written, standard output and standard error."""
        (tmp_path / "in.json").write_text(json.dumps(scene))
        code = main(["figure", "in.json", "-o", *line.split()])
        return code, [path.name for path in tmp_path.glob("a.*")], *capsys.readouterr()

    return figure


@pytest.mark.parametrize("ending", ["pdf", "png", "tex", "html"])
def test_a_failed_scene_writes_nothing_and_exits_1(figure, ending):
    code, written, out, err = figure(FAILED, f"a.{ending} --caption")
    assert (code, written, out, err.count("\n")) == (1, [], "", 1)
    assert "The status is “failed”" in err and "overflows" in err


def test_a_failed_scene_can_still_be_saved_as_a_scene(figure):
    assert figure(FAILED, "a.json") == (0, ["a.json"], "", "")


def test_a_sweep_is_judged_by_its_own_pictures(figure):
    code, written, _, err = figure(FAILED, "a.svg --grid --sweep degree=1,20")
    assert (code, written) == (1, [])
    assert "= 20, the status is “failed”" in err
    code, written, _, err = figure(EMPTY, "a.svg --grid --sweep mu=0.2,1")
    assert (code, written, err.count("\n")) == (0, ["a.svg"], 1)
    assert err.startswith("in.json: At μ = 0.2, the status is “empty”.")


def test_any_other_status_is_reported_and_drawn(figure):
    assert figure(THREE_POINTS, "a.pdf") == (0, ["a.pdf"], "", "")
    code, written, _, err = figure(EMPTY, "a.pdf")
    assert (code, written) == (0, ["a.pdf"])
    assert err.startswith("in.json: The status is “empty”. ")


def test_python_saves_as_the_command_does(tmp_path):
    with pytest.raises(kg.InputError, match="status is “failed”"):
        kg.solve(FAILED).save(tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="status is “empty”"):
        kg.solve(EMPTY).save(tmp_path / "a.pdf")
    with pytest.warns(UserWarning, match="dpi has no effect"):
        kg.solve(SOFT).save(tmp_path / "b.pdf", dpi=600)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("a.json --panel plane", "--panel"),
        ("a.py --corner width", "--corner"),
        ("a.pdf --sweep C=1,2 --frames 5", "--frames"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(figure, line, flag):
    code, written, _, err = figure(SOFT, line)
    assert (code, written) == (2, [])
    assert err.startswith(f"{flag} has no effect, since ")


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("a.pdf --dpi 300 --width 12", "--dpi"),
        ("a.html --width 14 --font-size 9", "--width"),
        ("a.json --font-size 9 --words sk", "--font-size"),
        ("a.py --no-axes", "--no-axes"),
        ("a.py --words sk", "--words"),
    ],
)
def test_a_style_that_the_format_cannot_have_is_reported(figure, line, flag):
    code, written, _, err = figure(SOFT, line)
    assert (code, written, err.count("\n")) == (0, line.split()[:1], 1)
    assert err.startswith(f"in.json: {flag} has no effect, since ")


@pytest.mark.parametrize(
    ("line", "included"),
    [
        ("a.pdf", [r"\includegraphics{a.pdf}"]),
        ("a.PNG --dpi 50", [r"\includegraphics{a.PNG}"]),
        ("a.svg", [r"\includesvg{a.svg}"]),
        ("a.tex", [r"\input{a.tex}"]),
        ("a.html", []),
        (
            "a.pdf --sweep C=1,2",
            [r"width=\textwidth, height=0.85\textheight, keepaspectratio]{a.pdf}}"],
        ),
    ],
)
def test_the_caption_names_the_file_that_was_written(figure, line, included):
    code, _, out, _ = figure(SOFT, f"{line} --caption")
    assert (code, out.count(r"\caption{")) == (0, 1)
    assert [each.strip() for each in out.splitlines() if "{a." in each] == included


@pytest.mark.slow
def test_a_windows_code_page_loses_no_letter_and_gives_no_traceback(tmp_path):
    (tmp_path / "č.json").write_text(json.dumps(EMPTY))
    command = [*COMMAND, "figure", "č.json", "-o", "č.pdf", "--caption"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert r"\includegraphics{č.pdf}" in done.stdout.decode("utf-8")
    assert done.stderr.decode("cp1252").startswith(r"\u010d.json: The status is “empty”.")


@pytest.mark.parametrize(("sweep", "needed"), [("C=0.1,1", False), ("C=0.1:1", True)])
def test_the_dialogs_command_has_frames_only_where_they_are_taken(sweep, needed):
    assert ("--frames 4" in PrintStyle(sweep=sweep, frames=4).flags()) is needed
