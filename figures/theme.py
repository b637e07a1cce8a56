"""The one theme: how each look is drawn, in light, dark and greyscale."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Palette: TypeAlias = Mapping[str, str]
Marker: TypeAlias = Literal[
    "circle",
    "square",
    "triangle",
    "diamond",
    "cross",
    "ring",
    "star",
    "open-diamond",
    "triangle-down",
    "plus",
    "hourglass",
    "triangle-right",
    "bowtie",
]

# Class colours have the class labels as keys. The first five are from Okabe and Ito's
# colour-blind-safe set. The others lie as far from those and from each other as they can, under
# each kind of colour blindness, and so differ much in lightness.
LIGHT: Palette = {
    **{"1": "#0072b2", "-1": "#d55e00", "2": "#009e73", "3": "#cc79a7", "4": "#a07800"},
    **{"5": "#3322aa", "6": "#445500", "7": "#55aaff", "8": "#660055", "9": "#885566"},
    **{"paper": "#ffffff", "ink": "#1c2430", "muted": "#5d6875", "grid": "#e9ecf0"},
    **{"accent": "#7b3fb5", "second": "#00785a", "third": "#9a6a00", "alert": "#c2185b"},
}
DARK: Palette = {
    **{"1": "#56b4e9", "-1": "#f59a4a", "2": "#3ecf9f", "3": "#e79fc8", "4": "#f0e442"},
    **{"5": "#4477ff", "6": "#557700", "7": "#66ffff", "8": "#aa44bb", "9": "#dd4466"},
    **{"paper": "#0e1117", "ink": "#eef1f5", "muted": "#9da8b5", "grid": "#232935"},
    **{"accent": "#c9a0f5", "second": "#4fd8ae", "third": "#e8c45a", "alert": "#ff7fab"},
}
GREY: Palette = {
    **{"1": "#1a1a1a", "-1": "#8c8c8c", "2": "#555555", "3": "#707070", "4": "#3a3a3a"},
    **{"5": "#0d0d0d", "6": "#474747", "7": "#7e7e7e", "8": "#999999", "9": "#2a2a2a"},
    **{"paper": "#ffffff", "ink": "#000000", "muted": "#666666", "grid": "#e6e6e6"},
    **{"accent": "#000000", "second": "#222222", "third": "#444444", "alert": "#000000"},
}
CLASS_MARKERS: Mapping[int, Marker] = {
    1: "circle",
    -1: "square",
    2: "triangle",
    3: "diamond",
    4: "star",
    5: "triangle-down",
    6: "plus",
    7: "hourglass",
    8: "triangle-right",
    9: "bowtie",
}
# How much of its strength a pinned copy keeps.
FAINT = 0.4
# Of the lines of squared paper, which are "muted". The usual grid would vanish in a photocopy.
SQUARES_OPACITY = 0.35


@dataclass(frozen=True)
class Style:
    """Sizes are in screen pixels. A mark that belongs to a class takes that class's colour."""

    colour: str
    depth: int
    """Higher is drawn later."""
    width: float = 0
    dash: tuple[float, ...] = ()
    fill: float = 0
    """The opacity of an area, or of a field at its strongest."""
    opacity: float = 1
    marker: Marker = "circle"
    radius: float = 5
    hollow: bool = False
    """Whether a marker is an outline of `width` around paper."""
    negative: str = "-1"
    """The colour of a field's negative values."""

    def marker_of(self, label: int | None) -> Marker:
        return CLASS_MARKERS[label] if label and self.marker == "circle" else self.marker


Look: TypeAlias = Literal[
    "field",
    "heat",
    "accent-heat",
    "surface",
    "band",
    "accent-band",
    "faint-hull",
    "hull",
    "guide",
    "thin",
    "margin",
    "slack",
    "line",
    "accent",
    "accent-dashed",
    "second",
    "second-dashed",
    "third",
    "third-dotted",
    "bar",
    "ring",
    "alert-ring",
    "second-ring",
    "accent-diamond",
    "faint-points",
    "small-points",
    "points",
    "hollow-points",
    "line-rim",
    "margin-rim",
    "top-line",
    "top-margin",
    "cross",
    "vector",
    "handle",
    "query",
    "link",
    "glow",
    "glow-line",
    "halo",
    "note",
]

STYLES: Mapping[Look, Style] = {
    "field": Style("1", 0, fill=0.32),
    "heat": Style("1", 0, fill=0.9),
    "accent-heat": Style("accent", 0, fill=0.95),
    "surface": Style("muted", 0, fill=0.16),
    "band": Style("muted", 1, fill=0.11),
    "accent-band": Style("accent", 1, fill=0.15),
    "faint-hull": Style("muted", 1, width=1, dash=(3, 3), fill=0.05, opacity=0.7),
    "hull": Style("muted", 2, width=1.5, fill=0.17),
    "guide": Style("muted", 3, width=1, dash=(2, 3), opacity=0.85, radius=2.5),
    "thin": Style("muted", 3, width=1.1, opacity=0.8, radius=3),
    "margin": Style("muted", 4, width=1.5, dash=(7, 5)),
    "slack": Style("alert", 5, width=1.8, fill=0.6),
    "line": Style("ink", 6, width=2.5, fill=0.25),
    "accent": Style("accent", 9, width=2.4, fill=0.2, marker="diamond", radius=6),
    "accent-dashed": Style("accent", 6, width=1.8, dash=(10, 4, 2, 4), marker="diamond"),
    "second": Style("second", 6, width=2.2, fill=0.2, marker="triangle"),
    "second-dashed": Style("second", 6, width=1.8, dash=(5, 4), fill=0.1, marker="triangle"),
    "third": Style("third", 6, width=2.2, fill=0.2, marker="star", radius=6),
    "third-dotted": Style("third", 6, width=2, dash=(2, 4), marker="star"),
    "bar": Style("accent", 2, fill=0.75),
    "ring": Style("ink", 7, width=1.6, marker="ring", radius=9),
    "alert-ring": Style("alert", 7, width=1.8, marker="ring", radius=10),
    "second-ring": Style("second", 7, width=1.8, marker="ring", radius=9),
    "accent-diamond": Style("accent", 7, width=1.6, marker="open-diamond", radius=15),
    "faint-points": Style("muted", 7, opacity=0.45, radius=4),
    "small-points": Style("muted", 7, radius=4),
    "points": Style("ink", 8),
    "hollow-points": Style("ink", 9, width=2, radius=5.2, hollow=True),
    "line-rim": Style("paper", 9, width=6),
    "margin-rim": Style("paper", 9, width=3.5),
    "top-line": Style("ink", 9, width=2.5),
    "top-margin": Style("muted", 9, width=1.5, dash=(7, 5)),
    "cross": Style("alert", 9, width=1.8, marker="cross", radius=7),
    "vector": Style("ink", 9, width=1.8, radius=3),
    "handle": Style("second", 10, width=2, marker="diamond", radius=8),
    "query": Style("accent", 10, width=2.4, marker="ring", radius=11),
    "link": Style("accent", 4, width=7, opacity=0.6),
    "glow": Style("accent", 10, opacity=0.3, radius=14),
    "glow-line": Style("accent", 3, width=11, opacity=0.22),
    "halo": Style("accent", 4, opacity=0.45, radius=12),
    "note": Style("ink", 10),
}

# Without colour, looks that differ only by it need a weight, a dash or a shape of their own.
GREY_STYLES: Mapping[Look, Style] = {
    **STYLES,
    "accent-band": replace(STYLES["accent-band"], fill=0.17),
    "slack": replace(STYLES["slack"], width=1.2),
    "accent": replace(STYLES["accent"], colour="muted", width=3.6),
    "second": replace(STYLES["second"], dash=(16, 5)),
    "second-dashed": replace(STYLES["second-dashed"], width=2.6, dash=(4, 3)),
    "third": replace(STYLES["third"], dash=(12, 3, 2, 3, 2, 3)),
    "alert-ring": replace(STYLES["alert-ring"], width=1.5, marker="open-diamond"),
    "accent-heat": replace(STYLES["accent-heat"], fill=0.75),
    "vector": replace(STYLES["vector"], width=1.5),
}


def crowding(count: int) -> float:
    """How much of their size so many markers keep. The board's markers.js does the same."""
    return min(1.0, max(0.45, (80 / max(count, 1)) ** 0.25))
