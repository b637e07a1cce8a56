"""The common parts of the standalone programmes behind "Show the code"."""

import textwrap

from geometry.arrays import Array, Integers
from scenes.scene import Scene

NO_POINTS = "There are no points. Add some to the board, and show the code again."
_BOTH_CLASSES = """if len(set(y)) < 2:
    raise SystemExit("Both classes need a point.")"""


def stop(reason: str) -> str:
    """The programme for a scene with nothing to solve."""
    return f"raise SystemExit({reason!r})\n"


def literal(name: str, values: Array | Integers) -> str:
    """`name = np.array(...)`, wrapped, with every digit kept."""
    # Spaces inside a row are protected, so that lines break only between rows.
    rows = [repr(row).replace(" ", "\0") for row in values.tolist()]
    body = textwrap.fill(", ".join(rows), 96, initial_indent="    ", subsequent_indent="    ")
    return f"{name} = np.array([\n{body}\n])".replace("\0", " ")


def script(
    scene: Scene,
    what: str,
    body: str,
    imports: str = "import cvxpy as cp",
    classifies: bool = False,
) -> str:
    """A programme that defines X and y (for regression, x and t) and then runs `body`."""
    if len(scene.points) == 0:
        return stop(NO_POINTS)
    if len(scene.labels):
        data = [literal("X", scene.points), literal("y", scene.labels)]
        if classifies:
            data.append(_BOTH_CLASSES)
    else:
        data = [literal("x", scene.points[:, 0]), literal("t", scene.points[:, 1])]
    header = "\n".join(filter(None, [imports, "import numpy as np"]))
    parts = [f'"""{what}"""', header, "\n".join(data), textwrap.dedent(body).strip()]
    return "\n\n".join(parts) + "\n"
