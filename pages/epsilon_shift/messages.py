"""What is said of the ε-shift at each stage. A stage speaks only of what it draws."""

from figures.text import number
from geometry.arrays import round_up
from pages.epsilon_shift import lines
from pages.epsilon_shift.settings import CLOSEST, COPIES, HULLS, LINE, POINTS, TUBE, ShiftSettings
from scenes.scene import Scene
from solvers.shift import Bisector
from solvers.tubes import Tube
from teaching.marks import tubes

HINT = "Change $ε$ to move the copies, and $μ$ to shrink their hulls. Or go through the stages."
# {hulls} is "convex hulls" or "reduced hulls".
_SUMMARIES = {
    POINTS: "Points to be fitted by a line.",
    COPIES: "Each point is copied $ε$ up and $ε$ down, which gives two classes, Up and Down.",
    HULLS: "The {hulls} of the points shifted up and down by $ε$.",
    CLOSEST: "The closest points $c$ and $d$ of the {hulls} of the points shifted by $±ε$.",
    LINE: "The fitted line bisects the shortest segment between the {hulls} of the points shifted "
    "by $±ε$.",
}
_MESSAGES = {
    POINTS: "We want a line that passes close to these points.",
    COPIES: "Each point has one copy $ε$ above it, and one $ε$ below.",
    HULLS: "The {hulls} of Up and Down are apart, so a line can pass between them.",
    CLOSEST: "Of all segments between the {hulls}, the one from $c$ to $d$ is the shortest.",
    LINE: "The line cuts the segment from $c$ to $d$ in half at a right angle. No line keeps "
    "farther from both {hulls}.",
}


def summary(scene: Scene[ShiftSettings]) -> str:
    return _SUMMARIES[min(scene.settings.stage_shown, LINE)].format(hulls=_hulls(scene))


def _hulls(scene: Scene[ShiftSettings]) -> str:
    return "reduced hulls" if scene.settings.mu < 1 else "convex hulls"


def solved_message(scene: Scene[ShiftSettings], bisector: Bisector, thinnest: Tube) -> str:
    if scene.settings.stage_shown < TUBE:
        return _MESSAGES[scene.settings.stage_shown].format(hulls=_hulls(scene))
    match = bisector.match
    if match.epsilon < 0:
        return (
            "No SVR matches this line. With so small a cap $μ$, its tube would need a "
            "negative $ε′$."
        )
    height = tubes.height(lines.matching_epsilon(bisector, thinnest), scene.points)
    if match.C is not None:
        return (
            f"SVR finds the same slope with $ε′$ = {height} and $C$ = {number(match.C)}. Its green "
            "line runs midway between the edges of its tube. The ringed points, whose copies make "
            "$c$ and $d$, lie on or outside those edges."
        )
    is_thinnest = height == lines.least_epsilon(thinnest)
    thinnest_too = ", which here is the thinnest of all" if is_thinnest else ""
    return (
        "The line has room between the hulls, so a thinner tube holds every point: "
        f"$ε′$ = {height}{thinnest_too}. The ringed points, whose copies make $c$ and $d$, lie on "
        "its edge."
    )


def before_the_hulls(scene: Scene[ShiftSettings], thinnest: Tube) -> str:
    """Where there will be no line, but the hulls that show why are not drawn yet."""
    message = _MESSAGES[scene.settings.stage_shown]
    if scene.settings.epsilon < thinnest.epsilon and scene.settings.stage_shown == COPIES:
        return f"{message} With this $ε$, no line passes between the two kinds of copy."
    return message


def why_empty(scene: Scene[ShiftSettings]) -> str:
    count, mu = len(scene.points), number(scene.settings.mu, 3)
    least = number(round_up(1 / count, 3), 3)
    return (
        f"The reduced hulls are empty: the weights must add up to 1, but $n$ = {count:,} and each "
        f"is at most $μ$ = {mu}. Raise $μ$ to {least} or more."
    )


def why_touching(scene: Scene[ShiftSettings]) -> str:
    if scene.settings.stage_shown < LINE:
        return "At $ε_{min}$ the hulls touch. Raise $ε$ to open a gap."
    return (
        "At $ε_{min}$ the hulls touch, so there is no gap to cut in half. The line of the "
        "thinnest tube passes where they touch. Raise $ε$ to open a gap."
    )


def why_overlapping(scene: Scene[ShiftSettings], thinnest: Tube) -> str:
    if scene.settings.epsilon == 0:
        return "With $ε = 0$, Up and Down are the same points. Raise $ε$ to move them apart."
    if scene.settings.mu < 1:
        return "The reduced hulls meet, so no line passes between them. Raise $ε$ or lower $μ$."
    return (
        "The hulls meet, so no line separates Up from Down. Raise $ε$ above "
        f"$ε_{{min}}$ = {lines.least_epsilon(thinnest)}, or lower $μ$ to shrink the hulls."
    )
