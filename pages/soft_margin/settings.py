"""The soft margin's settings, and the range of C that suits a scene."""

from dataclasses import replace

from geometry.arrays import spread
from scenes.scene import Scene
from scenes.settings import Choice, Number, Switch
from scenes.widgets import Scale

PRICE = Number(
    "C", "Price of slack $C$", 1, slider=(1e-3, 1e3), dimension=-2, log=True, playable=True
)
SETTINGS = (
    PRICE,
    Choice("norm", "Norm", "squared", options={"squared": "squared, ½‖w‖²", "plain": "plain, ‖w‖"}),
    Choice("slack", "Slack", "linear", options={"linear": "linear, Σξ", "squared": "squared, Σξ²"}),
    Switch("dual", "Show the hulls", True, arranges=True),
    Switch("chart", "Show the chart against $C$", True, arranges=True),
)


def price_scale(scene: Scene) -> Scale:
    """C has the unit of the norm's term: length⁻², or length⁻¹ for the plain norm."""
    price = PRICE if scene.settings["norm"] == "squared" else replace(PRICE, dimension=-1)
    whole = spread(scene.points)
    scale = price.slider_at(("C",), None, whole).scale
    # An axis far shorter than the other has a say only at a far higher price.
    short = min(scene.points.std(axis=0)) if scene.stretch and len(scene.points) else 0
    if short > 1e-6 * whole:
        return replace(scale, high=price.slider_at(("C",), None, short).scale.high)
    return scale
