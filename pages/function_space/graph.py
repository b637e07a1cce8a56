"""The function as a graph: its bumps, its grips and the bound that its norm sets."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Points, Role, Segments
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.function_space.function import Function, extent, probe, source
from solvers.losses import LOSSES
from teaching.marks import curves, drawing

F = Role("f", "$f$", "line", pinnable=True)
BUMPS = Role("bumps", "bumps $g_i k(x_i, ·)$", "thin")
BOUND = Role("bound", "bound", "margin")
OPTIMUM = Role("optimum", "optimum", "third-dotted")
WHOLE = Role("whole", "$f + h$", "accent", pinnable=True)
H = Role("h", "$h$", "accent-dashed")
PROBE = Role("probe", "", "second-dashed")
GRIP = Role("grips", "", "handle")
CLASSES = Role("classes", "class $y = ±1$", "faint-points")
# Beyond this many points, only the heaviest bumps are drawn, and none has a grip.
MOST_BUMPS = 60
GRAPH_WEIGHT = 2.3


def graph(function: Function, best: Function | None) -> Panel:
    """`best` is the optimum, where it is another function than the one shown."""
    scene, gram = function.scene, function.bumps.gram
    window = scene.ranges or _window(function)
    heaviest = np.argsort(-np.abs(function.g * gram.matrix.diagonal()))[:MOST_BUMPS]
    even = np.linspace(window.left, window.right, 160 if scene.quick else 500)
    # The centres are nodes too, so that no bump is too narrow to be drawn.
    across = np.union1d(even, [*gram.points[heaviest, 0], probe(scene), source(scene)])
    across = across[(across >= window.left) & (across <= window.right)]

    def curve(values: Array) -> Array:
        return curves.curve(window, across, values)

    def named(role: Role, values: Array, text: str, share: float) -> list[Mark]:
        """A curve, named at the visible place nearest to a share of the way across."""
        hidden = ~(np.abs(values - window.centre[1]) <= 0.46 * window.size[1])
        if hidden.all():
            return [Path(role, curve(values))]
        index = np.argmin(np.abs((across - window.left) / window.size[0] - share) + hidden)
        return [Path(role, curve(values)), Label(role, curve(values)[index], text)]

    def peak(values: Array) -> float:
        """The share of the way across at which the values are furthest from 0."""
        place = across[np.argmax(np.abs(np.nan_to_num(values)))]
        return float(np.clip((place - window.left) / window.size[0], 0.05, 0.95))

    f, h = function.f(across), function.h(across)
    marks = _levels(function, window)
    # Each column holds the weight of one bump alone.
    alone = (np.arange(len(function.g))[:, None] == heaviest) * function.g[heaviest]
    bumps = gram.score(across[:, None], alone)
    marks += [Path(BUMPS, curve(bump)) for bump in bumps.T if bump.any()]
    bound = function.whole_norm * function.bump_norm(across)
    name = "f + h" if function.orthogonal else "f"
    marks += named(BOUND, bound, f"$‖{name}‖ √k(x, x)$", 0.03) + [Path(BOUND, curve(-bound))]
    marks += named(F, f, "$f$", peak(f))
    if best:
        aim = best.f(across)
        marks += named(OPTIMUM, aim, "optimum", peak(aim - f))
    if function.orthogonal:
        flanks = h * (np.abs(h) < 0.6 * np.abs(np.nan_to_num(h)).max())
        marks += named(WHOLE, f + h, "$f + h$", peak(h)) + named(H, h, "$h$", peak(flanks))
        zeros = np.column_stack([gram.points[heaviest], function.h(gram.points[heaviest, 0])])
        marks.append(Points(H, zeros, sizes=np.full(len(zeros), 0.7)))
    if scene.settings.loss == "hinge" and not scene.settings.pulled:
        marks += drawing.support_rings(scene.points, function.g)
    marks += _grips(function) + _probes(function, window)
    return drawing.plane(
        scene, marks, window=window, regression=True, angles_matter=False, weight=GRAPH_WEIGHT
    )


def _window(function: Function) -> Window:
    scene = function.scene
    t = scene.points[:, 1]
    margin = 1.0 if LOSSES[scene.settings.loss].classifies else 0.0
    tallest = max(np.abs(t).max(), margin) or 1.0
    bound = function.whole_norm * function.bump_norm(scene.points[:, 0]).max()
    reach = max(1.22 * float(np.clip(bound, 1.2 * tallest, 3 * tallest)), 1e-90)
    places = [*extent(scene), probe(scene)]
    if scene.settings.orthogonal:
        places.append(source(scene))
    return Window(min(places), max(places), -reach, reach)


def _levels(function: Function, window: Window) -> list[Mark]:
    """The axis and, where the loss reads classes, the margins and each point's class."""
    loss, points = LOSSES[function.scene.settings.loss], function.scene.points

    def level(height: float) -> Array:
        return np.array([[window.left, height], [window.right, height]])

    marks: list[Mark] = [Path(replace(roles.GUIDE, look="thin"), level(0))]
    if not loss.classifies:
        return marks
    for y in (1, -1):
        marks.append(Path(roles.GUIDE, level(y), of=y))
        x = points[loss.targets(points[:, 1]) == y, 0]
        places = np.column_stack([x, np.full(len(x), y)])
        marks.append(Points(CLASSES, places, sizes=np.full(len(x), 2.2), of=y))
    return marks


def _grips(function: Function) -> list[Mark]:
    scene = function.scene
    if not scene.settings.pulled or len(scene.points) > MOST_BUMPS:
        return []
    heights = function.g * function.bumps.gram.matrix.diagonal()
    tips = np.column_stack([scene.points[:, 0], heights])
    return [
        Segments(roles.GUIDE, np.stack([tips * [1, 0], tips], axis=1)),
        *(Handle(GRIP, tip, "heights", (heights.tolist(), i)) for i, tip in enumerate(tips)),
    ]


def _probes(function: Function, window: Window) -> list[Mark]:
    """The grips x and z, along the foot of the picture, where no bump's grip can hide them."""
    scene, foot = function.scene, window.bottom + 0.045 * window.size[1]
    x = probe(scene)
    value = np.array([x, function.whole(np.array([x]))[0]])
    marks: list[Mark] = [
        Path(PROBE, np.array([[x, foot], value])),
        Label(PROBE, np.array([x, foot]), "$x$"),
    ]
    if scene.settings.query is None:
        if np.isfinite(value).all():
            name = "$(f + h)(x)$" if function.orthogonal else "$f(x)$"
            marks += [Points(PROBE, value[None]), Label(PROBE, value, name)]
        marks.append(Handle(GRIP, np.array([x, foot]), "x"))
    if scene.settings.orthogonal:
        z = np.array([source(scene), foot])
        marks += [Path(roles.GUIDE, np.array([z, z * [1, 0]]))]
        marks += [Handle(GRIP, z, "z"), Label(GRIP, z, "$z$")]
    return marks
