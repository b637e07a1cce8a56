"""The soft margin's settings, and the range of C that suits a scene."""

from dataclasses import replace

from geometry.arrays import spread
from scenes.scene import Scene
from scenes.settings import Choice, Number, Switch
from scenes.widgets import Scale
from solvers.problems import Norm, Slack
from teaching.penalty import NU, POSITIVE_WEIGHT, sets_C
from teaching.query import QUERY

PENALTY = Number(
    "C", "Penalty $C$", 1, slider=(1e-3, 1e3), dimension=-2, log=True, playable=True, when=sets_C
)
_NORMS = {"squared": "squared, ½‖w‖²", "plain": "plain, ‖w‖"}
_SLACKS = {"linear": "linear, Σξ", "squared": "squared, Σξ²"}
SETTINGS = (
    PENALTY,
    Switch("dual", "Show the hulls", True, display_only=True, folded=True),
    Switch("chart", "Show the chart against $C$", True, display_only=True, folded=True),
    Switch("cases", "Label the cases of $α$", False, display_only=True, folded=True),
    POSITIVE_WEIGHT,
    NU,
    Choice("norm", "Norm", "squared", options=_NORMS, folded=True, when=sets_C),
    Choice("slack", "Slack", "linear", options=_SLACKS, folded=True, when=sets_C),
    QUERY,
)


def form(scene: Scene) -> tuple[Norm, Slack]:
    """ν belongs to the standard problem."""
    settings = scene.settings
    return (settings["norm"], settings["slack"]) if sets_C(settings) else ("squared", "linear")


def penalty_scale(scene: Scene) -> Scale:
    """C has the unit of the norm's term: length⁻², or length⁻¹ for the plain norm."""
    penalty = PENALTY if form(scene)[0] == "squared" else replace(PENALTY, dimension=-1)
    whole = spread(scene.points)
    scale = penalty.slider_at(("C",), None, whole).scale
    # An axis far shorter than the other has a say only at a far higher penalty.
    short = min(scene.points.std(axis=0)) if scene.stretch and len(scene.points) else 0
    if short > 1e-6 * whole:
        return replace(scale, high=penalty.slider_at(("C",), None, short).scale.high)
    return scale
