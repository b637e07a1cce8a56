"""A worked solution, for a terminal, a notebook or a document."""

from collections.abc import Sequence

from teaching.worked import writing
from teaching.worked.steps import WorkedSolution, WorkedStep


class Worked:
    """The solution as on paper. It prints as text, and a notebook typesets it.

    If the problem has none, it has no steps, and prints as the reason.
    """

    def __init__(self, solution: WorkedSolution) -> None:
        self._solution = solution

    @property
    def steps(self) -> Sequence[WorkedStep]:
        return self._solution.steps

    @property
    def latex(self) -> str:
        """For the body of a document. It needs no package."""
        return writing.as_latex(self._solution)

    def __repr__(self) -> str:
        return writing.as_text(self._solution)

    def _repr_html_(self) -> str:
        return writing.as_html(self._solution)
