"""One picture for each stage of the lesson. `view.draw` adds what they all print."""

from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number, verbatim
from figures.view import Panel, Prediction, View
from geometry.arrays import Array, Integers, Mask, round_up, spread
from geometry.lines import foot
from geometry.window import Window
from pages.first_classifier import marks, messages
from pages.first_classifier.contest import ROUNDS, unit_line, wrong
from pages.first_classifier.marks import LETTERS, MIDDLE, MISTAKES, OTHERS, Bar
from pages.first_classifier.model import Trained
from pages.first_classifier.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.classifier import LinearClassifier
from teaching import query
from teaching.marks import drawing
from teaching.marks.own_line import OWN_LINE, OWN_MARGIN, OwnLine

FRESH = Role("fresh", "fresh points", "faint-points")
DROPS = Role("fresh", "", "thin")
REACH = Role("reach", "where a point can go", "faint-hull")
SHAKEN = Role("reach", "", "faint-points")
_DROPS_IN_THE_AIR = 10
_MOST_DISCS = 40
_COPIES_IN_A_DISC = 5
_ROUNDS_DRAWN = 40


@dataclass(frozen=True)
class Setup:
    """What every stage draws from."""

    scene: Scene[Settings]
    trained: Trained
    own: OwnLine
    window: Window

    @property
    def own_row(self) -> Array:
        return np.append(self.own.w, self.own.b)

    def plane(self, drawn: list[Mark], title: str = "") -> Panel:
        return drawing.plane(self.scene, drawn, window=self.window, title=title)

    def answer(self, w: Array, b: float) -> Prediction | None:
        """The class that a line gives to the new point, in words alone."""
        prediction = query.by_value(self.scene, lambda places: places @ w + b)
        if prediction is None:
            return None
        name = (
            verbatim(self.scene.class_name(prediction.label)) if prediction.label else "on the line"
        )
        return prediction._replace(text=name)


def own_line(setup: Setup) -> View:
    scene, own, window = setup.scene, setup.own, setup.window
    missed = own.distances <= 0
    drawn = marks.sides(window, own.w, own.b) + own.marks(window) + marks.class_names(scene)
    return View(
        "solved",
        [setup.plane(drawn + marks.rings(scene.points[missed]))],
        message=messages.own_line_remark(own),
        summary=messages.SUMMARIES["draw"],
        readouts=[("mistakes", _out_of(missed))],
        prediction=setup.answer(own.w, own.b),
    )


def many_lines(setup: Setup, best: LinearClassifier) -> View:
    scene, lines = setup.scene, setup.trained.others
    drawn = marks.bundle(setup.window, lines, OTHERS) + marks.class_names(scene)
    perfect = (scene.labels * (lines[:, :2] @ scene.points.T + lines[:, 2:])).min(axis=1) > 0
    values = {}
    prediction = setup.answer(best.w, best.b)
    new_point = query.place(scene)
    if prediction and new_point is not None:
        positive = int(np.sum(lines[:, :2] @ new_point + lines[:, 2] > 0))
        votes = {y: n for y, n in ((1, positive), (-1, len(lines) - positive)) if n}
        text = ", ".join(f"{n} for {verbatim(scene.class_name(y))}" for y, n in votes.items())
        unanimous_label = next(iter(votes)) if len(votes) == 1 else None
        prediction = prediction._replace(text=text, label=unanimous_label)
        values["query_votes"] = [positive, len(lines) - positive]
    return View(
        "solved",
        [setup.plane(drawn)],
        message=messages.MANY_LINES_REMARK,
        hint=messages.HINTS["many"],
        summary=messages.SUMMARIES["many"],
        readouts=[("lines with no mistake", _out_of(perfect))],
        values=values,
        prediction=prediction,
    )


def rain(setup: Setup) -> View:
    scene, own, window = setup.scene, setup.own, setup.window
    best, others = setup.trained.best, setup.trained.others[: len(LETTERS)]
    points, labels = setup.trained.fresh
    landed = setup.trained.landed(scene.settings.rain)
    lines = [setup.own_row, *others]
    named = [("yours", OWN_LINE)]
    drawn = marks.sides(window, own.w, own.b) + own.marks(window)
    if best:
        lines.append(unit_line(best))
        named += [(letter, replace(OTHERS, look="hull")) for letter in LETTERS]
        named.append(("middle", MIDDLE))
        drawn += drawing.line(window, best.w, best.b, MIDDLE) + _lettered(window, others)
    missed = wrong(np.array(lines), setup.trained.fresh)
    counts = missed[:, :landed].sum(axis=1)
    bars = [Bar(name, int(n), role) for (name, role), n in zip(named, counts, strict=True)]
    drawn += _raindrops(window, points, labels, landed)
    drawn += marks.rings(
        points[:landed][missed[0, :landed]], replace(MISTAKES, title="your mistakes")
    )
    most = max(5, int(missed.sum(axis=1).max()))
    readouts = [("fresh points", str(landed)), ("hand-drawn line’s mistakes", str(counts[0]))]
    values = {"fresh_points": points[:landed], "fresh_labels": labels[:landed]}
    values["own_fresh_mistakes"] = counts[0]
    winners = ""
    if best:
        readouts.append(("middle line’s mistakes", str(counts[-1])))
        winners = messages.who_beat_the_middle(counts[0], counts[1:-1], counts[-1])
        values |= {"fresh_mistakes": counts[-1], "other_fresh_mistakes": counts[1:-1]}
    return View(
        "solved",
        [setup.plane(drawn), marks.bar_chart("mistakes", "Mistakes on fresh points", bars, most)],
        message=messages.rain_remark(setup.trained, winners),
        hint=messages.HINTS["rain"],
        summary=messages.SUMMARIES["rain"],
        readouts=readouts,
        values=values,
        prediction=setup.answer(own.w, own.b),
    )


def _lettered(window: Window, lines: Array) -> list[Mark]:
    drawn = marks.bundle(window, lines, OTHERS)
    for letter, line in zip(LETTERS, lines, strict=True):
        place = drawing.place_on_line(window.enlarged(0.9), line[:2], line[2], 1)
        if place is not None:
            drawn.append(Label(OTHERS, place, letter))
    return drawn


def _raindrops(window: Window, points: Array, labels: Integers, landed: int) -> list[Mark]:
    """The points that have landed, and a streak above each of the next few."""
    if not landed:
        return []
    drawn: list[Mark] = []
    wait = np.arange(len(points)) - landed + 1
    for y in (1, -1):
        falling = (labels == y) & (wait > 0) & (wait <= _DROPS_IN_THE_AIR)
        heights = window.size[1] * (wait[falling, None] / _DROPS_IN_THE_AIR * 0.6 + [0, 0.04])
        streaks = points[falling, None] + heights[:, :, None] * [0, 1]
        drawn.append(Points(FRESH, points[(labels == y) & (wait <= 0)], of=y))
        if falling.any():
            drawn.append(Segments(DROPS, streaks, of=y))
    return drawn


def shake(setup: Setup) -> View:
    scene, own, window, best = setup.scene, setup.own, setup.window, setup.trained.best
    reach = scene.settings.shake
    crossing = (own.distances < reach) | (own.distances <= 0)
    drawn = own.marks(window) + own.margin_marks(window)
    drawn += marks.rings(scene.points[crossing], replace(MISTAKES, title="can cross your line"))
    if reach:
        nearest = np.argsort(np.abs(own.distances))[:_MOST_DISCS]
        drawn += _shaken(scene, np.sort(nearest), reach)
    readouts = [
        ("can cross the hand-drawn line", _out_of(crossing)),
        (OWN_MARGIN, number(own.margin, 2) if own.margin > 0 else "none"),
    ]
    values = {"own_crossings": int(crossing.sum())}
    if best:
        drawn += drawing.line(window, best.w, best.b, MIDDLE)
        readouts.append(("middle line’s margin", number(best.width / 2, 2)))
        values["crossings"] = int(np.sum(np.abs(best.decision) * best.width / 2 < reach))
    readouts.append(("radius of the discs", number(reach)))
    return View(
        "solved",
        [setup.plane(drawn)],
        message=messages.shake_remark(own),
        hint=messages.HINTS["shake"],
        summary=messages.SUMMARIES["shake"],
        readouts=readouts,
        values=values,
        scales={"shake": Scale(0, round_up(best.width if best else spread(scene.points) / 2, 1))},
        prediction=setup.answer(own.w, own.b),
    )


def _shaken(scene: Scene[Settings], ids: Integers, reach: float) -> list[Mark]:
    """A disc around each of these points, with copies in it that swirl as the shake grows."""
    rim = reach * _directions(np.linspace(0, 2 * np.pi, 40, endpoint=False))
    golden_angle = np.pi * (3 - np.sqrt(5))
    turn = 40 * reach / spread(scene.points)
    copy = np.arange(_COPIES_IN_A_DISC)
    angles = golden_angle * (ids[:, None] + copy) + turn * (-1.0) ** copy
    radii = reach * np.sqrt((copy + 1) / _COPIES_IN_A_DISC)
    copies = scene.points[ids, None] + radii[:, None] * _directions(angles)
    drawn: list[Mark] = [
        Polygon(REACH, scene.points[i] + rim, of=int(scene.labels[i])) for i in ids
    ]
    for y in (1, -1):
        places = copies[scene.labels[ids] == y].reshape(-1, 2)
        drawn.append(Points(SHAKEN, places, sizes=np.full(len(places), 0.7), of=y))
    return drawn


def _directions(angles: Array) -> Array:
    return np.stack([np.cos(angles), np.sin(angles)], axis=-1)


def contest(setup: Setup, best: LinearClassifier) -> View:
    played, window = setup.trained.contest, setup.window
    lines = np.array([each.lines for each in played.rounds[:_ROUNDS_DRAWN]]).reshape(-1, 2, 3)
    drawn = marks.bundle(window, lines[:, 1], OTHERS, 0.7)
    drawn += marks.bundle(window, lines[:, 0], replace(MIDDLE, title="middle lines"), 0.35)
    wins, ties, losses = played.score
    bars = [Bar("middle", wins, MIDDLE), Bar("a tie", ties, replace(roles.NOTE, look="band"))]
    bars.append(Bar("random", losses, replace(OTHERS, look="hull")))
    readouts = [("rounds", str(len(played.rounds)))]
    values = {"round_mistakes": played.mistakes, "wins": wins, "ties": ties, "losses": losses}
    if played.rounds:
        shares = played.mistakes.mean(axis=0) / played.rounds[0].tested
        readouts += [
            (f"{name} line’s mistakes", f"{share:.1%}")
            for name, share in zip(("middle", "random"), shares, strict=True)
        ]
    return View(
        "solved",
        [setup.plane(drawn), marks.bar_chart("wins", "Which made fewer mistakes?", bars, ROUNDS)],
        message=messages.contest_remark(setup.trained),
        hint=messages.HINTS["contest"],
        summary=messages.SUMMARIES["contest"],
        readouts=readouts,
        values=values,
        progress=played.progress if played.progress < 1 else None,
        prediction=setup.answer(best.w, best.b),
    )


def svm(setup: Setup, best: LinearClassifier) -> View:
    scene, window = setup.scene, setup.window
    w, b = best.w, best.b
    support = scene.points[best.alpha > 0]
    drawn = marks.sides(window, w, b) + marks.class_names(scene) + drawing.band(window, w, b)
    drawn += marks.rings(support, roles.SUPPORT)
    ends = np.array([foot(support[0], w, b), support[0]])
    role = replace(roles.WIDTH, title="")
    drawn += [
        Path(role, ends, arrow=True, both_ends=True),
        Label(role, ends.mean(axis=0), "margin"),
    ]
    in_words, with_distance = setup.answer(w, b), query.by_line(scene, w, b)
    prediction = None
    if in_words and with_distance:
        prediction = in_words._replace(marks=with_distance.marks)
    return View(
        "solved",
        [setup.plane(drawn)],
        message=messages.SVM_REMARK,
        hint=messages.HINTS["svm"],
        summary=messages.SUMMARIES["svm"],
        readouts=[
            ("margin", number(best.width / 2, 2)),
            ("support vectors", _out_of(best.alpha > 0)),
        ],
        certificate=best.certificate,
        prediction=prediction,
    )


def _out_of(which: Mask) -> str:
    return phrase("# of #", f"{which.sum():,}", f"{len(which):,}")
