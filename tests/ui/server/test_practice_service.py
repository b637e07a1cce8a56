"""What the Practise page asks of the server."""

import json

import pytest

from figures.wire import encode
from pages import all_lessons
from teaching.slow_work import finished
from ui.server import services

PLACE = {"kind": "max-margin", "problem": 3}


def ask(**request):
    body = json.dumps(PLACE | request).encode()
    return json.loads(encode(finished(services.call("practice", body, all_lessons()))))


def test_a_question_comes_without_its_answer():
    page = ask(question=2)
    assert not {"key", "hint", "working", "verdict"} & set(page)
    assert len(page["answered"]) == 2
    assert [[name for _, name in line] for line in page["question"]["blanks"]] == [
        ["w_1", "w_2"],
        ["b"],
    ]
    assert "key" not in ask(question=2, help="hint")
    assert {"key", "working"} <= set(ask(question=2, help="working"))
    assert "question" not in ask(question=page["count"])


def test_what_is_typed_stays_text():
    page = ask(question=2, attempt={"numbers": ["<img src=x>", "1", "$1"]})
    assert page["verdict"] == "unfinished"
    assert "<img" not in page["reason"]


@pytest.mark.parametrize(
    ("question", "attempt"),
    [
        (0, {"rows": [-1, 99]}),
        (1, {"grips": [[1, 1], [1, 1]]}),
        (1, {"equation": "x1^2 = x2"}),
        (1, {"equation": "10^14 x1 = x2"}),
        (2, {"numbers": ["1", "2"]}),
        (2, {"numbers": ["9^9^9^9", "sqrt(-1)", "1"]}),
        (5, {"choice": 2}),
    ],
)
def test_an_attempt_that_is_no_answer_is_no_miss(question, attempt):
    assert ask(question=question, attempt=attempt)["verdict"] == "unfinished"


@pytest.mark.parametrize(
    ("question", "attempt"),
    [
        (1, {"equation": "x2 = pi x1 + 2^(1/3)"}),
        (1, {"equation": "x1 = 999"}),
        (2, {"numbers": ["0", "0", "0"]}),
        (2, {"numbers": ["10^-20", "pi", "999"]}),
        (3, {"numbers": ["999"]}),
    ],
)
def test_a_far_fetched_answer_is_only_wrong(question, attempt):
    assert ask(question=question, attempt=attempt)["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ({"kind": "cover"}, "no kind of problem"),
        ({"problem": 0}, "problem"),
        ({"problem": 10**30}, "problem"),
        ({"question": 8}, "only 7 questions"),
        ({"help": "all"}, "help"),
        ({"attempt": {"grips": [[0.1, 0], [1, 1]]}}, "grips"),
        ({"attempt": {"numbers": ["1"] * 99}}, "numbers"),
    ],
)
def test_a_bad_request_is_refused_in_words(request_, words):
    assert words in ask(**request_)["error"]
