"""The roles that several lessons share. A lesson declares its own beside its view."""

from figures.marks import Mark, Role

PINNED = "pinned"
"""The layer of a pinned solution's copy, whose marks keep their own looks."""

POINTS = Role("points", "", "points")
POINT_NAME = Role("note", "", "note", given=True)
NOTE = Role("note", "", "note")
GUIDE = Role("guide", "", "guide")

BOUNDARY = Role("boundary", "boundary", "line", pinnable=True)
MARGIN = Role("margin", "margin lines", "margin", pinnable=True)
BAND = Role("margin", "margin lines", "band")
SUPPORT = Role("support", "support vectors", "ring")
NORMAL = Role("normal", "direction of $w$", "vector")
WIDTH = Role("width", "width", "accent")
SLACK = Role("slack", "slacks $ξ_i$", "slack")
FIELD = Role("field", "$f(x)$", "field")

HULL = Role("hull", "convex hulls", "hull", pinnable=True)
FULL_HULL = Role("hull", "convex hulls", "faint-hull")
REDUCED_HULL = Role("reduced-hull", "reduced hulls", "hull", pinnable=True)
CLOSEST = Role("closest", "closest points", "accent", pinnable=True)
BISECTOR = Role("bisector", "bisector", "accent-dashed", pinnable=True)
WEIGHTS = Role("weights", "weights $u_i$", "guide")

FIT = Role("fit", "fit", "line", pinnable=True)
TUBE = Role("tube", "$ε$-tube", "margin", pinnable=True)
TUBE_AREA = Role("tube", "$ε$-tube", "band")


def layer_of(mark: Mark) -> str:
    """What one entry of an interactive figure's legend switches. Each class's points have one."""
    return f"points {mark.of}" if mark.role == POINTS else mark.role.name
