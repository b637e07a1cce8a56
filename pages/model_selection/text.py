"""Model selection in words."""

from figures.view import View
from scenes.scene import Scene
from teaching.kernel_words import kernel_tex
from teaching.lesson import Passage
from teaching.prose import tex_number

_PROBLEM = Passage(
    "The problem",
    r"""
    The soft margin finds the best $f$ for a given $C$ and kernel, and cannot choose those itself:
    on its own points, a larger $C$ and a narrower kernel nearly always look better. What matters
    is the accuracy on new points. Cross-validation estimates it by hiding some of the old ones:
    $$
    \operatorname{CV}(C, \gamma) = \frac{\sum_s \#\{\, i \in H_s : f_s \text{ gets } x_i
    \text{ right} \,\}}{\sum_s |H_s|},
    $$
    where split $s$ holds out the points $H_s$, and $f_s$ is trained on the others. The points are
    dealt into five folds, each class evenly, and a split holds out one fold. After five splits
    they are dealt again. Every setting meets the same splits.
    """,
)
_TEST = Passage(
    "Why there are test points",
    r"""
    Each score is the true accuracy plus some luck, and taking the highest also takes the most
    luck. So a quarter of the points is set aside first. They neither train nor choose, and only
    the winner is scored on them. If you try seeds or kernels until that score pleases you, they
    have chosen after all.
    """,
)
_CLASSES = Passage(
    "More than two classes",
    r"""
    Class $k$ gets its own $f_k$, trained with that class as $+1$ and all the others as $-1$. A
    point goes to the class with the highest $f_k$, so a boundary is where the two highest tie.
    """,
)
_SOLVERS = Passage(
    "Who solves what",
    r"""
    The search is thousands of fits, so LIBSVM makes them, through scikit-learn. A fit that crawls
    under a large $C$ is cut short; its setting gets a grey dot, and ranks last. The setting
    on show is solved by cvxpy and checked by its duality gap, and so is the winner for its test.
    """,
)


def explain(scene: Scene, view: View) -> list[Passage]:
    numbers = [_with_numbers(scene, view)] if "C" in view.values else []
    return [_PROBLEM, *numbers, _TEST, _CLASSES, _SOLVERS]


def _with_numbers(scene: Scene, view: View) -> Passage:
    grid, (train, test), values = view.solution.grid, view.solution.split, view.values
    settings, count = len(grid.C) * len(grid.gamma), scene.settings["splits"]
    kernel = grid.kernel(view.solution.cell)
    return Passage(
        "With these points",
        f"Of the {len(train) + len(test)} points, {len(test)} are kept for the test. The other "
        f"{len(train)} try {settings} settings on {count} split{'s' * (count > 1)}. The boundary "
        f"on show is trained on all {len(train)}, with $C = {tex_number(values['C'], 3)}$ and "
        f"$k(x, z) = {kernel_tex(kernel)}$. Of equally good settings, the one with the "
        "smallest $C$ wins.",
    )
