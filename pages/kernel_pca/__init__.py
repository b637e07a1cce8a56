"""Principal components in a kernel's feature space."""

from pages.kernel_pca.explanation import READING, REMEMBER, explain
from pages.kernel_pca.guide import CLOUD, CLUSTERS, CORE_AND_RING, STEPS
from pages.kernel_pca.model import solve
from pages.kernel_pca.problem import state_problem
from pages.kernel_pca.script import write_script
from pages.kernel_pca.settings import Settings
from pages.kernel_pca.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Chapter, Lesson

LESSON = Lesson(
    name="kernel-pca",
    title="Kernel PCA",
    chapter=Chapter.BEYOND,
    order=6,
    question="Without any labels, which few features describe the points best?",
    summary="The directions in which points spread most in feature space, as curved contours over "
    "the plane and as new coordinates for the points.",
    hint="Each point is in both pictures: in the plane, and at its new coordinates. "
    "Drag a point, or change the kernel.",
    remember=REMEMBER,
    reading=READING,
    settings=Settings,
    needs_labels=False,
    max_points=MAX_KERNEL_POINTS,
    opening=CORE_AND_RING,
    opening_settings={
        "kernel": {"name": "rbf", "gamma": 0.6},
        "components": 6,
        "beside": "coordinates",
    },
    presets=(CLUSTERS, CLOUD),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
