"""What is said around the picture of function space."""

from figures.text import number
from pages.function_space.function import Function
from pages.function_space.graph import MOST_BUMPS
from solvers.losses import LOSSES

# In seconds, at 2,000 points whose Gram matrix has full rank.
_SLOWEST = 15


def summary(function: Function) -> str:
    if function.orthogonal:
        return (
            "A sum $f$ of kernel bumps, and a function $h$ that is orthogonal to all of them, as "
            "graphs and as vectors."
        )
    if function.scene.settings.orthogonal:
        return (
            "A function as a sum of kernel bumps, as a graph and as a vector. There is no "
            "orthogonal part $h$ here."
        )
    return (
        "A function as a sum of kernel bumps, and the same function as a vector, whose length "
        "bounds its values."
    )


def hint(function: Function) -> str:
    """Empty where the lesson's own hint holds."""
    if function.orthogonal:
        return "Change the amount of $h$, or drag $z$. Does $f + h$ change at any training point?"
    if not function.scene.settings.pulled:
        return "The solver has chosen the weights. Change $λ$, and slide the “?” to read a value."
    if len(function.g) > MOST_BUMPS:
        return "Slide the “?” to read a value. Then let the solver choose the weights."
    return ""


def message(function: Function) -> str:
    settings = function.scene.settings
    if function.repaired:
        return (
            "This function is not positive semidefinite here, so it gives no norm. As a repair, "
            "only the span of the bumps is kept, with any negative eigenvalue of $K$ set to 0. "
            "That leaves no orthogonal part."
        )
    if function.orthogonal:
        extra = number(settings.lambda_ * function.amount**2, 3)
        return (
            "$h$ is 0 at every training point, so the loss stays as it is. The objective grows by "
            f"$λ‖h‖^2$ = {extra}. So no $h$ can improve on a sum of the points' own bumps."
        )
    if settings.orthogonal:
        if function.better_source is None:
            return (
                "There is no orthogonal part to add: up to rounding, the points' bumps already "
                f"span every $k(z, ·)$ here, in a space of dimension {function.bumps.dimension}."
            )
        return (
            "Up to rounding, the bump at $z$ is a sum of the points' bumps, so nothing orthogonal "
            f"is left of it. Drag $z$ to {number(function.better_source, 8)}."
        )
    classifies = LOSSES[settings.loss].classifies
    classes = " A point's class $y$ is the sign of its $t$." if classifies else ""
    if not settings.pulled:
        return f"Of all functions in the space, this has the least loss plus $λ‖f‖^2$.{classes}"
    if len(function.g) > MOST_BUMPS:
        return f"Bumps have grips for up to {MOST_BUMPS} points. Let the solver choose the weights."
    return (
        f"$f$ is the sum of the thin bumps. Its norm keeps it between the dashed bounds.{classes}"
    )


def waiting(count: int) -> str:
    """The message while the solver works on so many points."""
    solving = f"Solving for {count:,} weights…"
    seconds = round(_SLOWEST * (count / 2000) ** 3)
    if seconds > 1:
        return f"{solving} Under a rough kernel this may take {seconds} seconds."
    return solving
