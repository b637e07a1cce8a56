"""The settings of the Gaussian process."""

from scenes.lesson_settings import LessonSettings
from scenes.settings import Number, Switch, WholeNumber
from teaching.marks.curves import KERNEL
from teaching.own_answer import settings as mine
from teaching.query import QUERY_X

SEEDS = 10_000


class Settings(LessonSettings):
    kernel = KERNEL
    noise_variance = Number(
        "noise_variance", "Noise $s^2$", 0.04, slider=(1e-5, 10), log=True, playable=True
    )
    signal_variance = Number(
        "signal_variance", "Signal $a$", 1.0, slider=(1e-3, 1e2), log=True, folded=True
    )
    prior = Switch("prior", "Show the prior", True, display_only=True, folded=True)
    likelihood_map = Switch(
        "likelihood_map", "Show the likelihood map", True, display_only=True, folded=True
    )
    compare = Switch(
        "compare", "Compare with kernel ridge and SVR", False, folded=True, captioned=False
    )
    seed = WholeNumber(
        "seed",
        "Seed",
        1,
        slider=(1, 20),
        bounds=(0, SEEDS),
        when=lambda _: False,
        display_only=True,
    )
    my_answer = mine.MY_ANSWER
    my_alpha = mine.MY_MEAN_ALPHA
    query = QUERY_X
