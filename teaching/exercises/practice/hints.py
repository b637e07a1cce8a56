"""A hint for each question. It names the way, and leaves the work to the student."""

from solvers.exact.answers import ExactMargin, ExactShift, ExactTube
from teaching.exercises.practice.lines import holders
from teaching.exercises.practice.records import Practice
from teaching.exercises.records import Subject
from teaching.worked.notation import in_words, point, points_that


def hint(practice: Practice, subject: Subject) -> str:
    match subject:
        case "kernel":
            return (
                "First find the dot product $x · z = x_1 z_1 + x_2 z_2$ of the two points. "
                "Then put that number into the kernel."
            )
        case "support":
            count = len(practice.proved.support)
            where = " on the number line" if practice.scene.on_a_line else ""
            return f"{_where_to_look(practice)} Choose {count} points{where}."
        case "pair":
            return (
                "One of $c$ and $d$ is a corner of its hull. From there, drop a perpendicular to "
                "the nearest edge of the other hull. Its foot is the other point."
            )
        case "line":
            return _of_line(practice)
        case "function":
            return _of_function(practice)
        case "width":
            return _of_width(practice)
        case "multipliers":
            return _of_multipliers(practice)
        case "new-point":
            return _of_new_point(practice)
        case "removal":
            return (
                "The solution depends on the support vectors alone. "
                f"Is ${point(practice.removed_row)}$ one of them?"
            )


def _where_to_look(practice: Practice) -> str:
    if hulls := practice.hulls:
        if hulls.mu < 1:
            return (
                "The reduced hulls are now drawn. Each corner is the middle of two points. Find "
                "the corner and the edge that face each other, and the points that make them."
            )
        return "The hulls are now drawn. Find the corner and the edge that face each other."
    if isinstance(practice.exact, ExactTube):
        return (
            "Think of a horizontal tube, and tilt it only until it holds every point. The support "
            "vectors then lie on its edges."
        )
    if practice.scene.on_a_line:
        return (
            "Below, each point is lifted to $φ(x)$. Find the widest empty band between the classes "
            "there. The support vectors lie on its edges."
        )
    if strays := [row for row, slack in enumerate(practice.slack) if slack]:
        return (
            f"{points_that(strays, 'lies', 'lie')} on the wrong side of the boundary, and so has "
            "slack. The other support vectors lie on the margin lines: two on one, and one on the "
            "other."
        )
    return "Find the widest empty band between the classes. The support vectors lie on its edges."


def _of_line(practice: Practice) -> str:
    if isinstance(practice.exact, ExactTube):
        return (
            "One support vector lies on the upper edge of the tube, and one on the lower. The fit "
            "passes $ε$ below the first, and $ε$ above the second."
        )
    corner, first, second = (each.name for each in holders(practice))
    return (
        f"The line is parallel to the segment from ${first}$ to ${second}$. It runs halfway "
        f"between that segment and ${corner}$."
    )


def _of_function(practice: Practice) -> str:
    if isinstance(practice.exact, ExactTube | ExactShift):
        return (
            "Take two places on the fit. The slope $a$ is the step up divided by the step across. "
            "Then put one place into $t = a x + b$."
        )
    names = in_words(sorted(each.name for each in holders(practice)))
    image = "φ(x)" if practice.scene.on_a_line else "x"
    return (
        f"{names} each have $w · {image} + b = y$. That gives three equations, for $w_1$, $w_2$ "
        "and $b$."
    )


def _of_width(practice: Practice) -> str:
    if practice.hulls:
        return "Find the vector $c − d$. Square its two entries, add them, and take the root."
    if practice.proved.is_by_kernel:
        return "You do not need $w$ itself. For a hard margin, $‖w‖^2 = ∑ α_i$."
    return r"First find $‖w‖ = \sqrt{w_1^2 + w_2^2}$. Then divide 2 by it."


def _of_multipliers(practice: Practice) -> str:
    exact = practice.exact
    if hulls := practice.hulls:
        cap = ", and none is above $μ$" if hulls.mu < 1 else ""
        return (
            "Write $c$ and $d$ as weighted means of the support vectors. In each class the weights "
            f"add up to 1{cap}. Every other point has the weight 0."
        )
    if not isinstance(exact, ExactMargin):
        return (
            "Only the two support vectors have $β ≠ 0$, and their $β$ are opposite. Put them into "
            "$a = ∑ β_i x_i$."
        )
    lead = "Only the support vectors have $α > 0$."
    if practice.proved.is_by_kernel:
        return (
            f"{lead} Each of them has $f(x) = y$. Together with $∑ α_i y_i = 0$, that gives four "
            "equations."
        )
    slack = " A point with slack has $α = C$." if any(practice.slack) else ""
    return f"{lead}{slack} Solve $w = ∑ α_i y_i P_i$ together with $∑ α_i y_i = 0$."


def _of_new_point(practice: Practice) -> str:
    if "slope" in practice.proved.fields:
        return "Put the new $x$ into $f(x) = a x + b$."
    if practice.hulls:
        return "The boundary has $c$ on one side and $d$ on the other. Which is on the side of $z$?"
    return "Work out $f(z)$. Its sign is the class."
