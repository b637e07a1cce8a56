"""The settings of the one-class SVM."""

from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import LessonSettings
from scenes.settings import Number, Switch
from teaching.query import QUERY


class Settings(LessonSettings):
    nu = Number("nu", "Outlier limit $ν$", 0.1, slider=(0, 1), bounds=(0, 1), playable=True)
    kernel = KernelSetting(
        "kernel",
        "Kernel",
        {"name": "linear"},
        folded=True,
        in_sight=("menu", "gamma", "degree"),
        with_sigma=False,
    )
    feature_space = Switch(
        "feature_space", "Show feature space", False, display_only=True, folded=True
    )
    query = QUERY
