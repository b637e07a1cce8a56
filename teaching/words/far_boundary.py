"""A hyperplane so far from the points that a picture of feature space does not hold it."""

from collections.abc import Sequence

from figures.view import AnyPanel, Panel

_FAR = "In feature space all points lie far on one side of the boundary."
_OUT_OF_SIGHT = (
    "In feature space the boundary is out of sight: all points lie far on one side of it."
)
# At equal scales a renderer widens the window to its panel, whose width is at least this share of
# its height.
_NARROWEST = 0.5


def far_boundary_summary(panel: AnyPanel) -> str:
    """Empty if the panel holds the hyperplane, which is level and at height 0."""
    if isinstance(panel, Panel):
        widest = panel.window.widened(_NARROWEST) if panel.equal else panel.window
        framed, drawn = ((window.bottom, window.top) for window in (panel.window, widest))
    else:
        framed = drawn = (panel.box[0, 2], panel.box[1, 2])
    if framed[0] <= 0 <= framed[1]:
        return ""
    return _FAR if drawn[0] <= 0 <= drawn[1] else _OUT_OF_SIGHT


def far_boundary_remark(panels: Sequence[AnyPanel], remedy: str = "Raise $C$") -> str:
    """Empty, unless one of the panels has such a summary.

    The remedy holds for any points with w ≠ 0: at a large enough C, each class reaches its margin.
    """
    for panel in panels:
        if panel.summary in (_FAR, _OUT_OF_SIGHT):
            return (
                f"{panel.summary} Mistakes cost so little that the SVM gives up one class. "
                f"{remedy} to bring the boundary back."
            )
    return ""
