"""Exercises as one LaTeX document, which pdflatex compiles and a person can edit."""

from collections.abc import Iterable, Sequence
from functools import partial

from figures.printing.flow import WIDTH
from figures.printing.sheet import Sheet
from figures.printing.tikz import tikz_picture
from teaching.exercises.records import Choice, Exercise, Numbers, Question, Rows
from teaching.export.exercise_figures import fitted_figure, solved_figure
from teaching.export.exercise_pdf import room_for_figure
from teaching.export.exercise_sheets import Variant, blank_labels, cut_to_fit, numbered
from teaching.lesson import Lesson
from teaching.slow_work import Job, mapped, portion
from teaching.worked.writing import as_latex, in_latex, part_as_latex

_PREAMBLE = r"""% Made by Kernel Geometry. Compile it with pdflatex. It needs no other file.
\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}
\usepackage[a4paper, margin=2cm, headsep=11pt]{geometry}
\usepackage{tikz}
\pagestyle{myheadings}
\renewcommand{\thepage}{}
\raggedright
\setlength{\parskip}{3pt}
\setlength{\topsep}{0pt}
\setlength{\partopsep}{0pt}
\setlength{\leftmargini}{1.6em}

% \heading{title}{in the corner} starts a page. The pages after it repeat the corner.
\newcommand{\heading}[2]{\clearpage\thispagestyle{empty}\markright{\hfill\upshape #2}%
  \parbox[t]{0.72\linewidth}{\raggedright\Large #1}\hfill
  \parbox[t]{0.26\linewidth}{\raggedleft\large #2}\par\smallskip\hrule\medskip}
% \blank[length]{label} is a line to write on, and \choice{text} a box to tick.
\newcommand{\blank}[2][1.2cm]{\mbox{\rule{0pt}{18pt}#2\rule[-2pt]{#1}{0.4pt}}\hspace{0.8em}}
\newcommand{\choice}[1]{\rule{0pt}{13pt}\tikz\draw (0,0) rectangle (7pt,7pt);~#1\hspace{2.5em}}
% \key{variant}{answers} is an entry of the key, and \answer{number}{text} one of its answers.
\newcommand{\key}[2]{\parbox[t]{0.15\linewidth}{\raggedright #1}%
  \parbox[t]{0.84\linewidth}{\raggedright\small\lineskiplimit=3pt \lineskip=3pt #2}%
  \par\medskip\hrule\smallskip}
\newcommand{\answer}[2]{\leavevmode\sbox0{\textbf{(#1)}~#2}%
  \ifdim\wd0<\linewidth\usebox0\else\unhbox0\fi\hspace{1em}}

\begin{document}"""
_SIZE = 11
# In points: how much taller TeX may set a page's texts than the PDF does.
_TALLER = 25
_LONG_BLANK = "8cm"


def exercises_tex(lesson: Lesson, exercises: Sequence[Exercise], solutions: bool) -> Job[bytes]:
    variants, share = numbered(exercises), 0.3 if solutions else 1
    parts = yield from portion(mapped(_variant_page, variants), 0, share)
    if solutions:
        worked = yield from portion(mapped(partial(_solution, lesson), variants), share, 1)
        parts += [_key(variants), *worked]
    return "\n\n".join([_PREAMBLE, *parts, "\\end{document}\n"]).encode()


def _heading(title: str, beside: str) -> str:
    return f"% {'-' * 70}\n\\heading{{{in_latex(title)}}}{{{in_latex(beside)}}}"


def _variant_page(variant: Variant) -> str:
    exercise = variant.exercise
    parts = [
        _heading(exercise.title, variant.name),
        rf"{in_latex(variant.name_label)}: \blank[{_LONG_BLANK}]{{}}\medskip",
        in_latex(exercise.statement),
        *map(part_as_latex, cut_to_fit(exercise.points, _SIZE, WIDTH)),
        _figure(fitted_figure(variant.given, room_for_figure(variant) - _TALLER)),
        _environment("enumerate", [r"\setlength{\itemsep}{1pt}", *map(_item, exercise.questions)]),
    ]
    return "\n\n".join(parts)


def _environment(name: str, lines: Iterable[str]) -> str:
    return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])


def _figure(sheet: Sheet) -> str:
    return _environment("center", [tikz_picture(sheet)])


def _item(question: Question) -> str:
    match question.answer:
        case Numbers():
            room = [rf"\blank{{{in_latex(label)} = }}" for label in blank_labels(question.answer)]
        case Rows():
            room = [rf"\blank[{_LONG_BLANK}]{{}}"]
        case Choice(options, _):
            room = [rf"\choice{{{in_latex(option)}}}" for option in options]
        case _:
            room = []
    item = rf"  \item {in_latex(question.text)}"
    return "\n    ".join([rf"{item} \\*", *room]) if room else item


def _key(variants: Sequence[Variant]) -> str:
    entries = [_heading(variants[0].exercise.title, variants[0].key_title)]
    for variant in variants:
        answers = [
            rf"  \answer{{{number}}}{{{in_latex(question.key)}}}"
            for number, question in enumerate(variant.exercise.questions, 1)
        ]
        entries.append("\n".join([rf"\key{{{in_latex(variant.name)}}}{{%", *answers]) + "}")
    return "\n\n".join(entries)


def _solution(lesson: Lesson, variant: Variant) -> str:
    parts = [
        _heading(variant.worked_title, variant.name),
        _figure(solved_figure(lesson, variant.given)),
        as_latex(variant.worked(_SIZE, WIDTH)),
    ]
    return "\n\n".join(parts)
