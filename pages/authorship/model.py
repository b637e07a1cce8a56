"""What is known of a scene's texts so far: the drawn plane at once, and the trials in slices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pages.authorship.corpus import Unavailable, compared, load
from pages.authorship.distance import far_documents
from pages.authorship.plane import LeftOut, Plane, leave_out, plane_of
from pages.authorship.settings import shows_picture, shows_verdict
from pages.authorship.trial import Design, Trial, contrast, tested, tried
from scenes.lesson_settings import SettingValues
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
    """Only tested, and by their titles."""
    far: tuple[int, ...] = ()
    """The documents in question that are far from every author."""
    lack: str = ""
    """What the settings ask for and the table cannot give."""

    @property
    def progress(self) -> float | None:
        """None when all is done."""
        parts = [(0.3 / len(self.contrast), t.testing.progress) for t in self.contrast.values()]
        parts += [(0.02, self.left_out.progress)] if self.left_out else []
        parts += [(0.68, self.trial.progress)] if self.trial else []
        left = sum(weight * (1 - done) for weight, done in parts)
        return 1 - left / sum(weight for weight, _ in parts) if left else None


def solve(scene: Scene, previous: Solution | None) -> Solution:
    """Whatever of the previous slow work still applies is kept."""
    settings, previous = scene.settings, previous or Solution()
    try:
        solution = _with_plane(settings, previous)
    except Unavailable as reason:
        if shows_picture(settings):
            return Solution(lack=str(reason))
        solution = Solution()
    try:
        far = _far(load(settings["texts"]).texts, tuple(compared(settings)))
        solution = replace(solution, far=far)
        return _with_trials(solution, settings, previous) if shows_verdict(settings) else solution
    except Unavailable as reason:
        return replace(solution, lack=str(reason))


def solve_further(scene: Scene, solution: Solution) -> Iterator[Solution]:
    if solution.plane and solution.left_out:
        for left_out in in_slices(leave_out, solution.plane, solution.left_out):
            yield (solution := replace(solution, left_out=left_out))
    for trial in tried(solution.trial) if solution.trial else ():
        yield (solution := replace(solution, trial=trial))
    for title, other in solution.contrast.items():
        for trial in tested(other):
            yield (solution := replace(solution, contrast={**solution.contrast, title: trial}))


@cached
def _far(texts: str | None, authors: tuple[int, ...]) -> tuple[int, ...]:
    return far_documents(load(texts), authors)


def _with_plane(settings: SettingValues, previous: Solution) -> Solution:
    plane = plane_of(settings)
    if not (shows_picture(settings) and settings["unit"] == "documents" and plane.can_leave_out):
        return Solution(plane)
    same = previous.left_out and key_of(previous.plane) == key_of(plane)
    return Solution(plane, previous.left_out if same else LeftOut())


def _with_trials(solution: Solution, settings: SettingValues, previous: Solution) -> Solution:
    begun = {t.design: t for t in (*previous.contrast.values(), previous.trial) if t}
    design = Design.of(settings)
    return replace(
        solution,
        trial=None if design.short_of_text() else begun.get(design, Trial(design)),
        contrast={title: begun.get(d, Trial(d)) for title, d in contrast(settings).items()},
    )
