"""The machine in feature space, true to scale."""

from dataclasses import replace

from figures import roles
from figures.view import AnyPanel, Prediction
from pages.kernel_svm.marks import point_marks
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.solution import Solution
from scenes.scene import Scene
from teaching import query
from teaching.marks.outdated import outdated
from teaching.marks.true_scale_panel import Projected, true_scale_panel
from teaching.optional import optional_panel

KEY = "feature-space"


def share_shown(scene: Scene[Settings], solution: Solution, dimensions: int) -> float:
    """Of the training points' variance. In a brief frame the board still has the last picture."""
    kept = solution.last_kept if scene.brief else None
    return (kept or solution.places.kept)[dimensions - 2]


def is_exact(share: float) -> bool:
    """Whether axes with this share show every direction in which the training points differ."""
    return share > 1 - 1e-9


@optional_panel("feature space", KEY)
def feature_panel(
    scene: Scene[Settings], solution: Solution, dimensions: int, prediction: Prediction | None
) -> AnyPanel:
    if solution.earlier:
        # Hulls and rings would slow down each report of progress.
        bare = replace(solution.earlier, weights=None)
        panel = _drawn(scene, bare, dimensions, None, with_hulls=False)
        return replace(panel, marks=outdated([m for m in panel.marks if m.role != roles.SUPPORT]))
    return _drawn(scene, solution, dimensions, prediction)


def _drawn(
    scene: Scene[Settings],
    solution: Solution,
    dimensions: int,
    prediction: Prediction | None,
    with_hulls: bool = True,
) -> AnyPanel:
    projected = Projected(
        solution.coordinates,
        solution.labels,
        solution.training,
        is_exact(share_shown(scene, solution, dimensions)),
        solution.width,
        solution.mu if with_hulls else None,
        solution.closest,
        "$c = d$" if solution.machine else "in both hulls",
    )
    images = projected.arranged(solution.coordinates, dimensions)
    marks = point_marks(images, solution, quiet=True) if len(images) else []
    if prediction and (image := solution.places.image) and (z := query.place(scene)) is not None:
        place = image(z[None])[0]
        if solution.width:
            place[0] = prediction.value * solution.width / 2
        marks += query.image(projected.arranged(place, dimensions), prediction)
    return true_scale_panel(KEY, projected, dimensions, marks, scene.quick)
