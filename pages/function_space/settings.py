"""The settings of function space."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, Number, Numbers, OptionalPlace, Switch
from teaching.marks.curves import KERNEL
from teaching.query import QUERY_X

LossName: TypeAlias = Literal["squared", "hinge", "logistic"]
_LOSSES: Mapping[LossName, str] = {"squared": "squared", "hinge": "hinge", "logistic": "logistic"}
_WEIGHTS: Mapping[Literal["pulled", "solved"], str] = {
    "pulled": "pulled by hand",
    "solved": "from the solver",
}


class Settings(LessonSettings):
    kernel = KERNEL
    weights = Choice("weights", "Weights", "pulled", options=_WEIGHTS)
    loss = Choice("loss", "Loss", "squared", options=_LOSSES, folded=True)
    lambda_ = Number("lambda", "Cost of norm $λ$", 0.1, slider=(1e-3, 100), log=True, playable=True)
    orthogonal = Switch(
        "orthogonal", "Add an orthogonal part $h$", False, folded=True, captioned=False
    )
    amount = Number(
        "amount",
        "Amount of $h$",
        1.5,
        slider=(-3, 3),
        bounds=(-1e30, 1e30),
        playable=True,
        when=lambda settings: settings.orthogonal,
    )
    heights = Numbers("heights", "", None)
    """Of each point's bump at its own centre, as the grips have set them."""
    x = OptionalPlace("x", "", None, display_only=True)
    """The grip at which f is read until the "?" is placed."""
    z = OptionalPlace("z", "", None)
    """The centre of the bump that h is made from."""
    query = QUERY_X

    @property
    def pulled(self) -> bool:
        """Whether the weights come from the grips, and not from the solver."""
        return self.weights == "pulled"
