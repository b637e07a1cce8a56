"""The common parts of the standalone programmes behind "Show the code"."""

import textwrap

from geometry.arrays import Array, Integers
from scenes.scene import Scene


def literal(name: str, values: Array | Integers) -> str:
    """`name = np.array(...)`, wrapped, with every digit kept."""
    # Spaces inside a row are protected, so that lines break only between rows.
    rows = [repr(row).replace(" ", "\0") for row in values.tolist()]
    body = textwrap.fill(", ".join(rows), 96, initial_indent="    ", subsequent_indent="    ")
    return f"{name} = np.array([\n{body}\n])".replace("\0", " ")


def script(scene: Scene, what: str, body: str, imports: str = "import cvxpy as cp") -> str:
    """A programme that defines X and y (for regression, x and t) and then runs `body`."""
    if len(scene.labels):
        data = [literal("X", scene.points), literal("y", scene.labels)]
    else:
        data = [literal("x", scene.points[:, 0]), literal("t", scene.points[:, 1])]
    header = "\n".join(filter(None, [imports, "import numpy as np"]))
    parts = [f'"""{what}"""', header, "\n".join(data), textwrap.dedent(body).strip()]
    return "\n\n".join(parts) + "\n"
