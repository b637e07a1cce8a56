"""The guided steps of the algorithms."""

from collections.abc import Sequence
from dataclasses import replace

from pages.algorithms.race import entry_of
from pages.algorithms.settings import Settings
from pages.algorithms.view import SHORT_BY, STEPS_NEEDED
from scenes.presets import MOONS, OVERLAPPING
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

# Two algorithms start from the line between the centroids. Here that is far from the optimum.
_ASKEW = replace(OVERLAPPING, size=24, seed=9)


def _at_an_unclipped_step(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    is_smo = now.scene.settings.algorithm == "smo"
    return is_smo and values.get("step", 0) > 0 and not values["clipped"]


def _first_unclipped_step(start: Answered[Settings]) -> Scene[Settings]:
    iterates = start.view.solution.race.run(entry_of(start.scene, "smo")).iterates
    unclipped = (step for step, each in enumerate(iterates) if 0 < each.wanted == each.taken)
    return start.scene.with_settings(step=next(unclipped))


def _change_of_steps(before: Answered[Settings], after: Answered[Settings]) -> int:
    old, new = (each.view.values["steps_to_optimum"]["decomposition"] for each in (before, after))
    if new < old:
        return 0
    return 1 if new == old else 2


def _near_the_optimum(start: Answered[Settings], now: Answered[Settings]) -> bool:
    is_nearest = now.scene.settings.algorithm == "nearest"
    return is_nearest and now.view.values.get("distance", 1) < 0.01


def _first_near_step(start: Answered[Settings]) -> Scene[Settings]:
    run = start.view.solution.race.run(entry_of(start.scene, "nearest"))
    return start.scene.with_settings(step=int((run.distances < 0.01).argmax()))


STEPS: Sequence[Step[Settings]] = (
    Step(
        "The best Lagrange multipliers $α$ make one number, the dual $D$, as large as it can be. "
        "Projected gradient starts with every $α$ at 0, and moves them all a little uphill. "
        "Press ▶, and watch the line approach the dashed optimum.",
        preset=_ASKEW,
        settings={"algorithm": "gradient", "step": 1},
        uses=("step",),
    ),
    Step(
        "Decomposition solves for 4 of the $α$ at a time, its working set, and holds the rest. "
        "With 12 at a time, how many steps will it need?",
        preset=_ASKEW,
        settings={"algorithm": "decomposition", "working_set": 4, "step": 2},
        task=Predict(
            ("Fewer", "As many", "More"),
            lambda start: start.scene.with_settings(working_set=12),
            _change_of_steps,
            "Each step solves a larger part of the problem, and is more work. With every point "
            "in the working set, one step is the whole problem.",
            watch=(STEPS_NEEDED,),
        ),
    ),
    Step(
        "Sequential minimal optimisation, SMO, moves only two $α$. Each must stay between 0 and "
        "$C$: inside the box. This step was clipped at the wall. Find one that stops inside.",
        preset=_ASKEW,
        settings={"algorithm": "smo", "step": 1},
        uses=("step",),
        task=Do(
            _at_an_unclipped_step,
            _first_unclipped_step,
            "Along the segment, $D$ is a parabola. Here its top is inside the box.",
        ),
    ),
    Step(
        "The same problem as geometry: $c$ and $d$ walk towards an extreme point of "
        "their reduced hulls. Step on until $D$ is less than 1% short of the optimum.",
        preset=_ASKEW,
        settings={"algorithm": "nearest", "step": 0},
        uses=("step",),
        task=Do(
            _near_the_optimum,
            _first_near_step,
            "The first digits come fast. Then the walk zigzags, and its curve flattens.",
            watch=(SHORT_BY,),
        ),
    ),
    Step(
        "None of the four looks at a coordinate, only at inner products. So each works "
        "unchanged with the rbf kernel: press ▶.",
        uses=("kernel", "kernel.gamma", "step"),
        preset=MOONS,
        settings={"kernel": {"name": "rbf", "gamma": 1}, "C": 10, "step": 1},
    ),
)
