"""What is said around the picture of Cover's theorem."""

from figures.text import number
from geometry.arrays import Integers
from geometry.cover import cover_count, cover_share
from pages.cover.model import Census
from pages.cover.settings import Settings
from scenes.scene import Scene

_SAMPLED_HINT = (
    "With so many points, only a sample of the labellings is tested. Delete some points, or choose "
    "a feature map."
)


def hint(census: Census) -> str:
    """Empty special_case the lesson's own hint holds."""
    return _SAMPLED_HINT if census.sampled else ""


def summary(scene: Scene[Settings], census: Census) -> str:
    tested = "Random labellings" if census.sampled else "All labellings"
    rule = "a linear classifier" if scene.settings.bias else "a linear classifier without a bias"
    return f"{tested} of the points, each tested for whether {rule} separates it."


def message(scene: Scene[Settings], census: Census, dependent: Integers | None) -> str:
    n, d = len(scene.points), census.features.dimension
    if dependent is not None and len(dependent):
        return (
            f"These points are not in general position: {_coincidence(scene, len(dependent))}, to "
            "within rounding. Cover's formula is then only an upper bound."
        )
    if census.sampled:
        unchecked = ", which is not checked for so many" if dependent is None else ""
        return (
            f"Of $2^{{{n}}}$ labellings, {len(census.labellings)} were drawn at random and tested. "
            f"Cover's formula expects {number(100 * cover_share(n, d), 3)}% to be separable, "
            f"for points in general position{unchecked}."
        )
    if census.count != cover_count(n, d):
        return (
            "These points are so nearly out of general position that some margins are lost in "
            f"rounding. Cover's formula gives {cover_count(n, d)}."
        )
    special_case = ""
    if n <= d:
        special_case = " With $n ≤ d$ that is all of them."
    elif n == 2 * d:
        special_case = " With $n = 2d$ that is exactly half."
    return (
        f"Each picture was tested by a linear programme. {census.count} can be separated, and "
        f"Cover's formula says $C({n}, {d}) = {cover_count(n, d)}$.{special_case}"
    )


def _coincidence(scene: Scene[Settings], size: int) -> str:
    """What it means for `size` feature vectors to be dependent."""
    lifted = "" if scene.settings.map == "plane" else "after the lift, "
    if size == 1:
        return f"{lifted}the ringed point is at the origin"
    flats = ("in one place", "on one line", "in one plane")
    if scene.settings.bias:
        return f"{lifted}the ringed points lie {flats[size - 2]}"
    return f"{lifted}the ringed points lie {flats[size - 1]} through the origin"
