"""Principal components in a kernel's feature space."""

from pages.kernel_pca.guide import CLOUD, CLUSTERS, CORE_AND_RING, STEPS
from pages.kernel_pca.model import MOST_COMPONENTS, solve
from pages.kernel_pca.problem import state_problem
from pages.kernel_pca.script import write_script
from pages.kernel_pca.signs import Signs
from pages.kernel_pca.text import READING, REMEMBER, explain
from pages.kernel_pca.view import draw
from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import untyped
from scenes.limits import MAX_KERNEL_POINTS
from scenes.settings import Choice, WholeNumber
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY

_COUNTS = (1, MOST_COMPONENTS)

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
    settings=untyped(
        KernelSetting(
            "kernel",
            "Kernel",
            {"name": "rbf", "gamma": 1},
            folded=True,
            in_sight=("menu", "gamma", "degree"),
            with_sigma=False,
        ),
        WholeNumber(
            "components",
            "Components kept",
            2,
            slider=(1, 12),
            bounds=_COUNTS,
            folded=True,
        ),
        WholeNumber("shown", "Component shown", 1, slider=(1, 12), bounds=_COUNTS),
        Choice(
            "beside",
            "Beside it",
            "projection",
            options={
                "coordinates": "new coordinates",
                "eigenvalues": "eigenvalues",
                "projection": "both, and plain PCA",
                "components": "each component",
            },
            display_only=True,
            folded=True,
        ),
        Signs("signs", "", None, display_only=True),
        Signs("plain_signs", "", None, display_only=True),
        QUERY,
    ),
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
