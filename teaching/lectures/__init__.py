"""The lectures that come with the app. Each is an ordinary lecture file in this folder."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class ReadyLecture:
    name: str
    title: str
    summary: str
    lesson: str
    """Of its first picture, on whose page it opens."""
    practice: str
    """The kind of the exercise that it ends on."""

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(f"{self.name}.json")


_ALL = (
    ReadyLecture(
        "margins-and-hulls",
        "Margins and hulls",
        "The widest band is the shortest gap.",
        lesson="max-margin",
        practice="max-margin",
    ),
    ReadyLecture(
        "slack-and-reduced-hulls",
        "The soft margin and reduced hulls",
        "What to do when the classes overlap.",
        lesson="max-margin",
        practice="reduced-hulls",
    ),
    ReadyLecture(
        "regression-and-shift",
        "Regression and the ε-shift",
        "Fitting a line is separating two classes.",
        lesson="svr",
        practice="epsilon-shift",
    ),
    ReadyLecture(
        "lifts-and-kernels",
        "Lifts and kernels",
        "How a straight cut makes a curved boundary.",
        lesson="lift",
        practice="lift",
    ),
)
READY_LECTURES = {lecture.name: lecture for lecture in _ALL}
