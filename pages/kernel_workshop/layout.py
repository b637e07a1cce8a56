"""Which pictures stand beside the plane."""

from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene

# Column by column, each from the top.
_COLUMNS = {
    "eigenvalues": [["spectrum"]],
    "matrix": [["matrix"]],
    "features": [["matrix", "features"]],
    "profile": [["profile"]],
    "all": [["matrix", "spectrum"], ["features", "profile"]],
}


def columns(scene: Scene[Settings]) -> list[list[str]]:
    """The panels' keys."""
    return _COLUMNS[scene.settings.beside]


def shows(scene: Scene[Settings], key: str) -> bool:
    return any(key in column for column in columns(scene))


def plane_weight(scene: Scene[Settings]) -> float:
    return 1.75 if len(columns(scene)) > 1 else 1.25
