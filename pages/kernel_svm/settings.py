"""The settings of the kernel SVM."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from geometry.kernels import Polynomial
from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, OptionalNumber, Place, PlaneSwitch, Switch
from teaching import penalty
from teaching.fractions import DECIMALS
from teaching.leave_one_out import LEAVE_ONE_OUT, WITHOUT_POINT
from teaching.own_answer import settings as mine
from teaching.query import QUERY
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

# The kernel of the quadratic lift, for which there is a worked example.
QUADRATIC = Polynomial(degree=2, c=0)
FeatureSpace: TypeAlias = Literal["2d", "3d", "none"]
_FEATURE_SPACES: Mapping[FeatureSpace, str] = {"2d": "in 2D", "3d": "in 3D", "none": "hidden"}

_EXAMPLE = Example(
    [[1, 1], [-1, 1], [-1, -1], [1, -1]],
    [1, -1, 1, -1],
    {"kernel": {"name": "polynomial", "degree": 2, "c": 1}, "C": None},
)


class Settings(LessonSettings):
    kernel = KernelSetting(
        "kernel",
        "Kernel",
        {"name": "rbf", "gamma": 1},
        folded=True,
        in_sight=("menu", "gamma", "degree"),
        with_sigma=False,
    )
    C = OptionalNumber(
        "C",
        "Penalty $C$",
        1.0,
        slider=(0.01, 1e4),
        log=True,
        playable=True,
        none_label="hard margin",
        when=penalty.sets_C,
    )
    feature_space = Choice(
        "feature_space",
        "Feature space",
        "2d",
        options=_FEATURE_SPACES,
        when=lambda settings: not settings.shows_worked_example,
        display_only=True,
    )
    held_out = Switch("held_out", "Hold out every third point", False, folded=True, captioned=False)
    worked_example = PlaneSwitch(
        "worked_example",
        "Work out $k$ for two points",
        False,
        when=lambda settings: settings.offers_worked_example,
        display_only=True,
        folded=True,
    )
    pair_x = Place("pair_x", "", [1.0, 2.0], display_only=True)
    pair_z = Place("pair_z", "", [2.0, 1.0], display_only=True)
    positive_weight = penalty.POSITIVE_WEIGHT
    nu = penalty.NU
    leave_one_out = LEAVE_ONE_OUT
    without_point = WITHOUT_POINT
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_alpha = mine.MY_ALPHA
    my_w = mine.MY_W.only_if(mine.has_linear_kernel)
    my_b = mine.MY_B
    my_equation = mine.MY_EQUATION.only_if(mine.has_linear_kernel)
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY

    @property
    def sets_C(self) -> bool:
        """False if ν is set, and C follows from it."""
        return penalty.sets_C(self)

    @property
    def hard_margin(self) -> bool:
        return self.sets_C and self.C is None

    @property
    def polynomial(self) -> Polynomial | None:
        """The kernel, if it is a polynomial that has real features."""
        kernel = self.kernel
        return kernel if isinstance(kernel, Polynomial) and kernel.c >= 0 else None

    @property
    def dimensions(self) -> int:
        """Of the picture of feature space."""
        return 3 if self.feature_space == "3d" else 2

    @property
    def offers_worked_example(self) -> bool:
        return self.kernel == QUADRATIC

    @property
    def shows_worked_example(self) -> bool:
        return self.offers_worked_example and self.worked_example
