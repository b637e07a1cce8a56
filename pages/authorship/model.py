"""What is known of a scene's texts so far: the drawn plane at once, and the trials in slices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pages.authorship.corpus import Unavailable, load
from pages.authorship.distance import far_documents
from pages.authorship.plane import LeftOut, Plane, leave_out, plane_of
from pages.authorship.settings import Settings
from pages.authorship.trial import Design, Trial, contrast, tested, tried
from scenes.scene import Scene
from teaching.cache import cached, key_of
from teaching.slow_work import in_slices


@dataclass(frozen=True, eq=False)
class Solution:
    plane: Plane | None = None
    """Even when it is not drawn, if the table has its axes."""
    left_out: LeftOut | None = None
    trial: Trial | None = None
    contrast: Mapping[str, Trial] = field(default_factory=dict)
    """Trials of the kinds of feature, by their titles. They are tested, but name no author."""
    far: tuple[int, ...] = ()
    """The documents in question that are far from every author."""
    unavailable: str = ""
    """What the settings ask for and the table cannot give."""

    @property
    def progress(self) -> float | None:
        """None when all is done. Each part of the work is weighted by the time that it takes."""
        parts = [
            (0.3 / len(self.contrast), trial.testing.progress) for trial in self.contrast.values()
        ]
        if self.left_out:
            parts.append((0.02, self.left_out.progress))
        if self.trial:
            parts.append((0.68, self.trial.progress))
        left = sum(weight * (1 - done) for weight, done in parts)
        return 1 - left / sum(weight for weight, _ in parts) if left else None


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    """Whatever of the previous slow work still applies is kept."""
    settings = scene.settings
    previous = previous or Solution()
    try:
        solution = _with_plane(settings, previous)
    except Unavailable as reason:
        if settings.shows_picture:
            return Solution(unavailable=str(reason))
        solution = Solution()
    try:
        far = _far(settings.corpus.texts, tuple(settings.compared_authors()))
        solution = replace(solution, far=far)
        if settings.shows_verdict:
            solution = _with_trials(solution, settings, previous)
    except Unavailable as reason:
        return replace(solution, unavailable=str(reason))
    return solution


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if solution.plane and solution.left_out:
        for left_out in in_slices(leave_out, solution.plane, solution.left_out):
            solution = replace(solution, left_out=left_out)
            yield solution
    if solution.trial:
        for trial in tried(solution.trial):
            solution = replace(solution, trial=trial)
            yield solution
    for title, other in solution.contrast.items():
        for trial in tested(other):
            solution = replace(solution, contrast={**solution.contrast, title: trial})
            yield solution


@cached
def _far(texts: str | None, authors: tuple[int, ...]) -> tuple[int, ...]:
    return far_documents(load(texts), authors)


def _with_plane(settings: Settings, previous: Solution) -> Solution:
    plane = plane_of(settings)
    if not (settings.shows_picture and settings.unit == "documents" and plane.can_leave_out):
        return Solution(plane)
    same = previous.left_out and key_of(previous.plane) == key_of(plane)
    return Solution(plane, previous.left_out if same else LeftOut())


def _with_trials(solution: Solution, settings: Settings, previous: Solution) -> Solution:
    begun = {
        trial.design: trial for trial in (*previous.contrast.values(), previous.trial) if trial
    }

    def trial_of(design: Design) -> Trial:
        return begun.get(design, Trial(design))

    design = Design.of(settings)
    return replace(
        solution,
        trial=None if design.short_of_text() else trial_of(design),
        contrast={title: trial_of(other) for title, other in contrast(settings).items()},
    )
