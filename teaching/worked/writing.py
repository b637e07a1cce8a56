"""A worked solution as plain text, as LaTeX that needs no package, and as HTML."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from math_core import LatexToMathML

from figures.formula import with_plain_brackets
from figures.tex import Dialect, formula, latex
from figures.text import Run, plain, runs
from teaching.worked.steps import Equation, Matrix, Part, Table, WorkedSolution, WorkedStep

_SCRIPT = re.compile(r"_\(([ij]+)\)|_(\d+|[ij]+)|\^(\d+)")
_LOWERED = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NESTING = re.compile(r"(\{|\\left)|(\}|\\right)| (?=[=+−⇒≈] )|(?<=\u2003)")
# In letters of plain text. A longer formula is set so that TeX can break it.
_LONGEST_DISPLAY = 60


def as_text(solution: WorkedSolution) -> str:
    blocks = []
    for count, step in enumerate(solution.steps, 1):
        lines = [line for part in step.parts for line in _text_lines(part)]
        blocks.append("\n".join([f"{count}. {_text(step.heading)}", *(f"   {x}" for x in lines)]))
    return "\n\n".join(blocks) or _text(solution.reason)


def _text(text: str) -> str:
    def small(script: re.Match[str]) -> str:
        lowered = script[1] or script[2]
        return lowered.translate(_LOWERED) if lowered else script[3].translate(_RAISED)

    return _SCRIPT.sub(small, plain(text)).replace("\u2003", "  ")


def _text_of_maths(maths: str) -> str:
    return re.sub(" {3,}", "   ", " ".join(_text(f"${term}$") for term in _terms(maths)))


def _text_lines(part: Part) -> list[str]:
    match part:
        case Equation(maths, lead, tag):
            line = f"{_text(lead)} {_text_of_maths(maths)}".strip()
            return [f"    {line}   ({tag})" if tag else f"    {line}"]
        case Table(header, rows):
            return [f"    {row}" for row in _aligned([header, *rows])]
        case Matrix(name, rows):
            lines = _aligned([[f"${entry}$" for entry in row] for row in rows])
            return [f"    {name} =", *(f"      [ {line} ]" for line in lines)]
        case _:
            return [_text(part)]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    cells = [list(map(_text, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["   ".join(map(str.rjust, row, widths)) for row in cells]


def as_latex(solution: WorkedSolution) -> str:
    """To stand in the body of a document."""
    blocks = []
    for count, step in enumerate(solution.steps, 1):
        heading = rf"\subsubsection*{{{count}. {in_latex(step.heading)}}}"
        blocks.append("\n".join([heading, *map(part_as_latex, step.parts)]).rstrip())
    return ("\n\n".join(blocks) or in_latex(solution.reason)) + "\n"


def _spaced(tex: str) -> str:
    """With room around products, and without braces that a person would not type."""
    tex = tex.replace(r"{\cdot}", r"\cdot ").replace(r"{\times}", r"\times ")
    tex = re.sub(r"(?<![_^}])\{(\\frac\{\d+\}\{\d+\})\}", r"\1", tex.replace(r"\Vert ", r"\|"))
    return re.sub(" +", " ", tex.replace(" _", "_"))


def in_latex(text: str) -> str:
    """It may follow a command that takes an option in brackets, or a star."""
    tex = _spaced(latex(text))
    formulas = (own for is_text, own in groupby(runs(text), _is_text) if not is_text)
    if any(sum(len(run.text) for run in own) > _LONGEST_DISPLAY for own in formulas):
        tex = _with_breaks(tex)
    return "{}" + tex if tex.startswith(("[", "*")) else tex


def _is_text(run: Run) -> bool:
    return run.font == "text"


def _with_breaks(tex: str) -> str:
    """TeX breaks no line after a comma, or between brackets that grow."""
    return with_plain_brackets(tex).replace(", ", r", \allowbreak ")


def _tex(maths: str, dialect: Dialect = "latex") -> str:
    return _spaced(formula(runs(f"${maths}$"), dialect))


def _matrix_tex(matrix: Matrix, dialect: Dialect = "latex") -> str:
    rows = " \\\\\n".join(" & ".join(_tex(each, dialect) for each in row) for row in matrix.rows)
    name, columns = _tex(matrix.name, dialect), "r" * len(matrix.rows)
    return f"{name} = \\left(\\begin{{array}}{{{columns}}}\n{rows}\n\\end{{array}}\\right)"


def part_as_latex(part: Part) -> str:
    match part:
        case Equation(maths, lead, tag):
            number = rf" \qquad ({tag})" if tag else ""
            if len(_text(f"{lead} ${maths}$")) <= _LONGEST_DISPLAY:
                words = rf"\mbox{{{in_latex(lead)}}}\quad " if lead else ""
                # After words, a leading minus would be spaced as a subtraction.
                body = re.sub("^-", "{-}", _tex(maths)) if lead else _tex(maths)
                return rf"\[ {words}{body}{number} \]"
            body = _tex(maths).replace(r"\quad", r"\quad\allowbreak")
            if max(len(_text(f"${term}$")) for term in _terms(maths)) > _LONGEST_DISPLAY:
                body = _with_breaks(body)
            line = rf"{in_latex(lead)} $\displaystyle {body}${number}"
            return rf"\begin{{center}}\lineskiplimit=4pt \lineskip=4pt {line.strip()}\end{{center}}"
        case Table(header, rows):
            first, *others = (" & ".join(map(in_latex, row)) + r" \\" for row in (header, *rows))
            opening = r"\begin{center}\renewcommand{\arraystretch}{1.3}"
            opening += rf"\begin{{tabular}}{{{'c' * len(header)}}}"
            return "\n".join([opening, rf"{first} \hline", *others, r"\end{tabular}\end{center}"])
        case Matrix():
            return rf"\[ {_matrix_tex(part)} \]"
        case _:
            return f"{in_latex(part)}\n"


@lru_cache(maxsize=4096)
def _mathml(tex: str) -> str:
    return LatexToMathML().convert_with_local_state(tex, displaystyle=False)


@dataclass(frozen=True)
class Markup:
    """What differs between the pages that show the HTML. As it stands, maths is MathML."""

    prose: Callable[[str], str] = html.escape
    maths: Callable[[str], str] = _mathml
    """It is given TeX of the dialect."""
    dialect: Dialect = "latex"
    heading: str = "<h3>{}</h3>"
    table: str = "<table>{}</table>"
    tag: str = '<span class="kg-tag">({})</span>'


_WITH_MATHML = Markup()


def as_html(solution: WorkedSolution, markup: Markup = _WITH_MATHML) -> str:
    steps = "".join(f"<li>{step_as_html(step, markup)}</li>" for step in solution.steps)
    return f"<ol>{steps}</ol>" if steps else part_as_html(solution.reason, markup)


def step_as_html(step: WorkedStep, markup: Markup = _WITH_MATHML) -> str:
    """Its classes are `kg-equation`, `kg-lead` and `kg-tag`. It reads well without them too."""
    heading = markup.heading.format(in_html(step.heading, markup))
    return heading + "".join(part_as_html(part, markup) for part in step.parts)


def in_html(text: str, markup: Markup = _WITH_MATHML, *, large: bool = False) -> str:
    """Whatever is not maths is escaped. `large` sets fractions at full size."""
    size = _large if large else str
    return "".join(
        markup.prose("".join(run.text for run in group))
        if is_text
        else markup.maths(size(_spaced(formula(list(group), markup.dialect))))
        for is_text, group in groupby(runs(text), _is_text)
    )


def _large(tex: str) -> str:
    # At full size a sum's sign would tower over its line.
    return r"\displaystyle " + tex.replace(r"\sum", r"{\textstyle\sum}\,")


def part_as_html(part: Part, markup: Markup = _WITH_MATHML) -> str:
    match part:
        case Equation(maths, lead, tag):
            # A browser breaks no formula, so each term is one of its own.
            terms = ("{}" * bool(i) + _tex(t, markup.dialect) for i, t in enumerate(_terms(maths)))
            body = "<wbr>".join(markup.maths(_large(term)) for term in terms)
            words = f'<span class="kg-lead">{in_html(lead, markup)}</span> ' if lead else ""
            number = f" {markup.tag.format(tag)}" if tag else ""
            return f'<p class="kg-equation">{words}<span>{body}</span>{number}</p>'
        case Table(header, rows):
            lines = [[f"<th>{in_html(cell, markup)}</th>" for cell in header]]
            lines += [[f"<td>{in_html(c, markup, large=True)}</td>" for c in row] for row in rows]
            return markup.table.format("".join(f"<tr>{''.join(line)}</tr>" for line in lines))
        case Matrix():
            return f'<p class="kg-equation">{markup.maths(_matrix_tex(part, markup.dialect))}</p>'
        case _:
            return f"<p>{in_html(part, markup)}</p>"


def _terms(maths: str) -> Iterator[str]:
    """The pieces between the places where a line may break."""
    depth = start = 0
    for found in _NESTING.finditer(maths):
        depth += bool(found[1]) - bool(found[2])
        if not (depth or found[1] or found[2]):
            yield maths[start : found.start()]
            start = found.end()
    yield maths[start:]
