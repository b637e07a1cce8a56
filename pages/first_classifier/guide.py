"""The guided steps, from a line drawn by hand to the support vector machine."""

from collections.abc import Sequence

import numpy as np

from figures.text import verbatim
from geometry.lines import foot
from pages.first_classifier.contest import ROUNDS
from pages.first_classifier.messages import who_beat_the_middle
from pages.first_classifier.settings import Settings
from pages.first_classifier.view import own_line_of
from scenes.scene import Scene
from teaching import query
from teaching.steps import Answered, Do, Predict, Step

# Both grips are set, so that a line with only one of them moved is carried on whole.
_UPRIGHT = {"own_from": [5.75, 2.4], "own_to": [5.75, 3.4]}
# It makes no mistake, and passes close to a flower of each species. A link to a step opens on it.
_A_LINE = {"own_from": [4.9, 2.1], "own_to": [5.9, 4.0]}
_OWN_LINE = tuple(_A_LINE)
_NEWCOMER = [6.5, 3.5]
_SHAKE = 0.25
_EXTRAS = ("query",)


def _along_the_middle(start: Answered[Settings]) -> Scene[Settings]:
    grips, values = np.array([*_A_LINE.values()]), start.view.values
    first, second = foot(grips, values["w"], values["b"]).tolist()
    return start.scene.with_settings(own_from=first, own_to=second)


def _at_the_newcomer(start: Answered[Settings], now: Answered[Settings]) -> bool:
    new_point = query.place(now.scene)
    return new_point is not None and bool(np.linalg.norm(new_point - _NEWCOMER) < 0.2)


def _answer_of_own_line(now: Answered[Settings]) -> str:
    own, new_point = own_line_of(now.scene), query.place(now.scene)
    side = 0 if new_point is None else int(np.sign(own.w @ new_point + own.b))
    verdict = f"says {verbatim(now.scene.class_name(side))}" if side else "cannot decide there"
    return f"Your line {verdict}. A rule that gives a class to a new point is called a classifier."


def _between_the_classes(start: Answered[Settings]) -> Scene[Settings]:
    middle = foot(start.scene.points.mean(axis=0), start.view.values["w"], start.view.values["b"])
    return start.scene.with_settings(query=middle.tolist())


def _all_landed(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return "fresh_mistakes" in now.view.values and now.scene.settings.rain == 100


def _result_of_the_test(now: Answered[Settings]) -> str:
    values = now.view.values
    others, middle = values["other_fresh_mistakes"], values["fresh_mistakes"]
    least, most = min(*others, middle), max(*others, middle)
    if least == most:
        result = f"A to D and the middle line tie in this test, each with {least} wrong."
    else:
        result = (
            f"A to D and the middle line were all perfect in training, but get from {least} to "
            f"{most} fresh flowers wrong."
        )
    if winners := who_beat_the_middle(values["own_fresh_mistakes"], others, middle):
        return f"{result} The middle line lost to {winners}! Was that bad luck?"
    return f"{result} No line beat the middle line. Was that good luck?"


def _result_of_the_contest(now: Answered[Settings]) -> str:
    wins, losses = (now.view.values[name] for name in ("wins", "losses"))
    return f"A random line can be lucky: it won {losses} rounds. But the middle line won {wins}."


def _safe(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.view.values.get("own_crossings") == 0 and now.scene.settings.shake >= _SHAKE


def _how_often_it_loses(before: Answered[Settings], after: Answered[Settings]) -> int:
    wins, losses = (after.view.values[name] for name in ("wins", "losses"))
    if losses == 0:
        return 0
    return 1 if losses < wins else 2


def _line_moved(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if "w" not in now.view.values:
        return False
    return not np.allclose(start.view.values["w"], now.view.values["w"], rtol=0.02)


def _pull_a_support_vector(start: Answered[Settings]) -> Scene[Settings]:
    index = int(np.argmax(start.view.solution.best.alpha))
    point, values = start.scene.points[index], start.view.values
    return start.scene.with_point(index, np.round(foot(point, values["w"], values["b"]), 2))


STEPS: Sequence[Step[Settings]] = (
    Step(
        "Each point is a real iris flower, placed by the length and width of its sepal, an outer "
        "petal. There are two kinds, or classes. Drag the green grips until the line has one "
        "class on each side.",
        settings=_UPRIGHT,
        keeps=_OWN_LINE,
        hide=_EXTRAS,
        task=Do(
            lambda start, now: now.view.values.get("own_mistakes") == 0,
            lambda start: start.scene.with_settings(**_A_LINE),
            "You have used these flowers to make a rule. They are its training points.",
        ),
    ),
    Step(
        "You find a flower with no name, whose sepal is 6.5 cm long and 3.5 cm wide. "
        "Drag the “?” there. Which kind does your line say it is?",
        settings=_A_LINE,
        keeps=_OWN_LINE,
        task=Do(
            _at_the_newcomer,
            lambda start: start.scene.with_settings(query=_NEWCOMER),
            _answer_of_own_line,
        ),
    ),
    Step(
        "Many lines can do the job. All of these get every training point right. "
        "Drag the “?” to a place where they disagree.",
        settings={"stage": "many", **_A_LINE},
        keeps=_OWN_LINE,
        task=Do(
            lambda start, now: min(now.view.values.get("query_votes", [0])) > 0,
            _between_the_classes,
            "The training points cannot tell us which line to trust. We need a test.",
        ),
    ),
    Step(
        "Press ▶ to let fresh flowers rain in. No line has seen them. A to D are random lines that "
        "fit. The black middle line keeps as far from the training points as it can.",
        settings={"stage": "rain", **_A_LINE},
        keeps=_OWN_LINE,
        hide=_EXTRAS,
        uses=("rain",),
        task=Do(
            _all_landed,
            lambda start: start.scene.with_settings(rain=100.0),
            _result_of_the_test,
        ),
    ),
    Step(
        f"One test can be luck. So we play {ROUNDS} rounds, each with other training flowers: "
        "the middle line against a random line that fits. How often will the random line "
        "make fewer mistakes?",
        settings={"stage": "rain", "rain": 100, **_A_LINE},
        keeps=_OWN_LINE,
        hide=_EXTRAS,
        task=Predict(
            ("Never", "Sometimes", "Most of the time"),
            lambda start: start.scene.with_settings(stage="contest"),
            _how_often_it_loses,
            _result_of_the_contest,
        ),
    ),
    Step(
        "Why does the middle line usually win? Fresh flowers are like the old ones, moved a "
        f"little. So shake each point inside a disc, by up to {_SHAKE} cm. "
        "Drag your line until no point can cross it.",
        settings={"stage": "shake", "shake": _SHAKE, **_A_LINE},
        keeps=_OWN_LINE,
        hide=(*_EXTRAS, "boundary"),
        task=Do(
            _safe,
            _along_the_middle,
            "The distance from a line to its nearest point is its margin. "
            "A larger margin survives a larger shake.",
        ),
    ),
    Step(
        "The middle line has the largest margin of all. The method that finds it is the "
        "support vector machine, or SVM. Drag one of the ringed points, and watch it choose again.",
        settings={"stage": "svm", **_A_LINE},
        keeps=_OWN_LINE,
        task=Do(
            _line_moved,
            _pull_a_support_vector,
            "The ringed points hold up, or support, the line. They are its support vectors.",
            points="moved",
        ),
    ),
)
