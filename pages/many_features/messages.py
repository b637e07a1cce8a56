"""What is said about the picture: above it, under it and in its caption."""

import numpy as np

from figures.text import number, verbatim
from figures.view import AnyPanel
from geometry.kernels import RBF
from pages.many_features.machines import Machine
from pages.many_features.model import Solution
from pages.many_features.outcome import Outcome
from pages.many_features.picture import shows_plane
from pages.many_features.scoring import class_name, percent, share_text
from pages.many_features.search import TableSearch
from pages.many_features.settings import Settings, contest_name
from scenes.example_tables import example_of
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.large_svm import INDEFINITE
from solvers.multiclass import Contest
from solvers.results import Unsolved
from solvers.selection.scores import interval
from teaching.search.results import tested_so_far
from teaching.words.far_boundary import far_boundary_remark

NO_CLASSES = "A table needs rows of two classes or more. Load one with Your data."
# Fewer test rows could all get one class by chance.
_ENOUGH_TEST_ROWS = 20


def hint(scene: Scene[Settings], solution: Solution) -> str:
    example = example_of(scene.table)
    pull = "Pull $C$ and $γ$" if isinstance(solution.kernel, RBF) else "Pull $C$"
    advice = f"{pull}, or point at a mark to see its row."
    if scene.settings.search:
        advice = "Point at a mark to see its row."
    return f"{example.story} {advice}" if example else advice


def summary(scene: Scene[Settings], solution: Solution, machine: Machine) -> str:
    kind = (
        "An SVM on # standardised features"
        if scene.settings.standardise
        else "An SVM on # features"
    )
    subject = phrase(f"{kind}: *.", scene.dimension, verbatim(contest_name(scene, machine.contest)))
    sentences = [subject]
    if (count := len(solution.contests)) > 1:
        key = "It is one of # machines, and the errors are those of all together."
        sentences.append(phrase(key, count))
    if example := example_of(scene.table):
        sentences.append(phrase("Data: *.", verbatim(example.source)))
    return joined(sentences, " ")


def remark(
    scene: Scene[Settings],
    solution: Solution,
    machine: Machine,
    outcome: Outcome | None,
    panel: AnyPanel,
) -> str:
    if machine.status == "repaired":
        return (
            "This is no true kernel here: centred, its Gram matrix has negative eigenvalues. As a "
            "repair they were set to 0, and the SVM uses the repaired kernel."
        )
    if not machine.norm:
        return (
            "There is no boundary: $w = 0$, and $f$ is the same for every row. Other $α$ may give "
            "the same, so another solver may count other support vectors."
        )
    sentences = []
    if far := far_boundary(scene, panel):
        sentences.append(far)
    elif panel.distorted and not shows_plane(scene):
        sentences.append(
            "The margin is so thin that heights are stretched. Read a mark’s distance from the "
            "boundary on the vertical axis."
        )
    elif not shows_plane(scene):
        sentences.append(
            "The boundary is seen edge-on, so the height of a mark is its true distance from it."
        )
    if len(solution.contests) > 1:
        rule = "vote on a row’s class"
        if scene.settings.multiclass == "one-vs-rest":
            rule = "compete, and the highest $f$ wins"
        sentences.append(f"This is one of {len(solution.contests)} machines, which {rule}.")
    if solution.training.all():
        sentences.append("No rows are kept for a test, so nothing here tells how good it is.")
    elif outcome and _only_remembers(outcome):
        name = class_name(scene, int(outcome.predicted[~solution.training][0]))
        sentences.append(
            f"Every training row is right, but every hollow test row is called “{name}”. "
            "This is overfitting."
        )
    else:
        sentences.append("The hollow test rows took no part in training.")
    return " ".join(sentences)


def far_boundary(scene: Scene[Settings], panel: AnyPanel) -> str:
    """Empty if the picture holds the boundary."""
    by_hand = "Untick “Train the search’s winner” and raise $C$"
    return far_boundary_remark([panel], by_hand if scene.settings.search else "Raise $C$")


def _only_remembers(outcome: Outcome) -> bool:
    """Whether all training rows are right, while test rows of several classes all get one."""
    training = outcome.solution.training
    true, predicted = outcome.solution.labels[~training], outcome.predicted[~training]
    if outcome.threshold or outcome.wrong[training].any() or len(true) < _ENOUGH_TEST_ROWS:
        return False
    return len(np.unique(predicted)) == 1 < len(np.unique(true))


def search_under_way(search: TableSearch) -> str:
    if search.scores is None:
        return "The search tests each setting by cross-validation, on the training rows alone."
    return f"{tested_so_far(search.scores)} settings by cross-validation."


def training_under_way(solution: Solution) -> str:
    faint = " The faint picture is of the last settings." if solution.earlier_picture else ""
    if solution.search and solution.awaits_search:
        return f"{search_under_way(solution.search)} Its winner is then trained.{faint}"
    return f"Training on {int(solution.training.sum()):,} rows takes a while.{faint}"


def why_unsolved(
    scene: Scene[Settings], solution: Solution, contest: Contest, why: Unsolved
) -> str:
    name = verbatim(contest_name(scene, contest))
    which = f"For {name}, no" if len(solution.contests) > 1 else "No"
    if why.status == "overlap":
        other = "" if contest == solution.shown else "The picture is of another machine. "
        return (
            f"{which} hyperplane separates the training rows in this feature space. {other}"
            "Untick the hard margin to allow mistakes."
        )
    if why == INDEFINITE:
        return f"{why.reason} Choose another kernel."
    remedies = ["use a soft margin" if scene.settings.C is None else "lower $C$"]
    if not scene.settings.standardise:
        remedies.insert(0, "standardise the features")
    return f"{which} answer passed its check. {why.reason} Try to {' or '.join(remedies)}."


def readouts(
    solution: Solution, machine: Machine, outcome: Outcome | None
) -> list[tuple[str, str]]:
    """The errors are those of all the machines together, and the rest is the shown one's."""
    training, errors, more = solution.training, [], []
    for name, rows in (("training error", training), ("test error", ~training)):
        if outcome and rows.any():
            wrong = outcome.wrong[rows]
            errors.append((name, share_text(int(wrong.sum()), len(wrong))))
    if outcome and outcome.has_test:
        wrong = outcome.wrong[~training]
        ends = map(percent, interval(int(wrong.sum()), len(wrong)))
        more.append(("test error: 95% interval", phrase("* to *", *ends)))
    support = phrase("# of #", np.count_nonzero(machine.alpha), machine.trained_on.sum())
    whose = "support vectors" if len(solution.contests) == 1 else "this machine’s support vectors"
    return [*errors, (whose, support), *more, ("width", number(machine.width))]
