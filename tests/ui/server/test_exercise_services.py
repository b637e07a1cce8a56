"""What the Exercises dialog asks of the server."""

import json
from base64 import b64decode

import pytest

from kernel_geometry.cli import main
from pages import all_lessons
from teaching.slow_work import finished
from tools.harness.samples import THREE_POINTS
from ui.server import services
from ui.server.cards import lesson_card


def call(service, body, report=lambda share: None):
    return finished(services.call(service, json.dumps(body).encode(), all_lessons()), report)


def letters(runs):
    return "".join(text for text, *_ in runs)


def test_the_file_is_the_commands_and_its_progress_covers_finding_and_writing(tmp_path):
    path, shares = tmp_path / "exam.tex", []
    flags = "exercise reduced-hulls --variants 3 --seed 5 --solutions --words sk -o"
    assert main([*flags.split(), str(path)]) == 0
    request = {"kind": "reduced-hulls", "count": 3, "seed": 5, "solutions": True, "ending": "tex"}
    made = call("exercise-file", request | {"words": {"language": "sk"}}, shares.append)
    assert (b64decode(made["file"]), made["remark"]) == (path.read_bytes(), "")
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, pytest.approx(1))
    assert len(set(shares)) >= 3 + 3


def test_the_preview_is_the_files_first_variant():
    request = {"kind": "max-margin", "seed": 4, "words": {"symbols": {"w": "a"}}}
    shown = call("exercise-preview", request)
    made = call("exercise-file", request | {"count": 2, "ending": "json"})
    first, _ = json.loads(b64decode(made["file"]))
    _, across, up, labels = (
        [int(letters(cell).replace("−", "-")) for cell in row[1:] if "P" not in letters(cell)]
        for row in shown["points"]
    )
    assert list(map(list, zip(across, up, strict=True))) == first["scene"]["points"]
    assert labels == first["scene"]["labels"]
    assert "Find a and b." in map(letters, shown["questions"])
    assert b64decode(shown["file"]).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"kind": "losses"}, "no kind of exercise"),
        ({"kind": "svr", "count": 201}, "from 1 to 200"),
        ({"kind": "svr", "seed": -1}, "seed must be from 0"),
        ({"kind": "svr", "ending": "docx"}, "must end in"),
        ({"kind": "svr", "words": {"language": "de"}}, "language"),
        ({"scene": THREE_POINTS | {"labels": [1, 1, 1]}}, "Add more points"),
        ({}, "is a JSON object"),
    ],
)
def test_a_refusal_names_its_cause(body, cause):
    assert cause in call("exercise-file", body)["error"]


def test_seven_lessons_offer_exercises():
    offered = {
        name: [kind["name"] for kind in kinds]
        for name, lesson in all_lessons().items()
        if (kinds := lesson_card(lesson)["exerciseKinds"])
    }
    assert offered.pop("closest-points") == ["closest-points", "reduced-hulls"]
    others = ("max-margin", "soft-margin", "lift", "kernel-svm", "svr", "epsilon-shift")
    assert offered == {name: [name] for name in others}
