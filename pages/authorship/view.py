"""Who wrote this? The picture comes at once, and the verdict as it is worked out."""

from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number, verbatim
from figures.view import View
from pages.authorship import charts, remarks
from pages.authorship.corpus import IN_QUESTION, axes, feature_title, load
from pages.authorship.model import Solution
from pages.authorship.picture import blank, picture, side_names
from pages.authorship.plane import LeftOut, Plane
from pages.authorship.settings import shows_picture, shows_verdict
from pages.authorship.trial import Design
from pages.authorship.verdict import far_warning, judge, too_little_text
from scenes.lesson_settings import SettingValues
from scenes.phrases import phrase
from scenes.scene import Scene
from teaching.marks import drawing

ACCURACY = "balanced accuracy, held out"


def draw(scene: Scene, solution: Solution) -> View:
    settings, plane, corpus = scene.settings, solution.plane, load(scene.settings["texts"])
    if plane and shows_picture(settings):
        shown = _picture_view(settings, plane, solution.left_out)
    else:
        shown = View("solved", [], values=plane.numbers() if plane else {})
    if solution.lack:
        panels = shown.panels or [blank()]
        shown = replace(shown, status="incomplete", panels=panels, message=solution.lack)
    elif shows_verdict(settings):
        shown = _with_verdict(shown, settings, solution)
    if shown.status == "solved":
        values = {**shown.values, "far": [corpus.names[document] for document in solution.far]}
        shown = replace(
            shown,
            values=values,
            message=far_warning(corpus, solution.far) + shown.message,
            summary=remarks.summary(settings),
            hint=remarks.hint(settings),
        )
    return replace(shown, progress=solution.progress)


def _picture_view(settings: SettingValues, plane: Plane, left_out: LeftOut | None) -> View:
    corpus, rows, found = load(settings["texts"]), plane.rows, plane.found
    panels = [picture(settings, plane)]
    table: dict[str, Any] = {
        "document": [corpus.names[document] for document in rows.documents],
        "author": ["in question" if a == IN_QUESTION else corpus.authors[a] for a in rows.authors],
        **{verbatim(feature_title(n)): rows.features[:, at] for at, n in enumerate(axes(settings))},
    }
    if isinstance(found, str):
        return drawing.unsolved(found, panels, table=table)
    if found.flat:
        message = "No plane does better than none in these features: $w = 0$. Choose others."
        return drawing.unsolved("flat", panels, message, table=table)

    f = rows.features @ found.w + found.b
    asked, wrong = f[rows.questioned], int(np.sum(plane.labels * found.decision <= 0))
    values = plane.numbers()
    shape, unit = "plane" if len(found.w) == 3 else "line", settings["unit"]
    if plane.C is None:
        message = f"A {shape} separates all {len(plane.labels)} known {unit}."
    else:
        message = (
            f"The {shape} has {wrong} of the {len(plane.labels)} known {unit} on the wrong side."
        )
        message = message if settings["C"] or not wrong else f"The hulls meet. {message}"
    if len(asked):
        first, second = side_names(settings)
        message += (
            f" In question: {np.sum(asked > 0)} on the side of {first}, and {np.sum(asked <= 0)} "
            f"on that of {second}. That is not yet a verdict."
        )
    readouts = []
    if left_out and left_out.progress == 1:
        right = sum(left_out.right)
        values["left_out_accuracy"] = share = right / len(plane.labels)
        readouts.append(
            (
                f"{shape}: leave-one-out",
                phrase("# of #, *", right, len(plane.labels), f"{share:.0%}"),
            )
        )
    penalty = (f"{shape}'s $C$", "hard margin" if plane.C is None else number(plane.C))
    return View(
        "solved",
        panels,
        message=message,
        readouts=[*readouts, penalty],
        prominent=len(readouts),
        values=values,
        certificate=found.certificate,
        table=table | {"$f(x)$": f},
    )


def _with_verdict(shown: View, settings: SettingValues, solution: Solution) -> View:
    corpus, design = load(settings["texts"]), Design.of(settings)
    trial, others = solution.trial, solution.contrast
    bars = [charts.contrast_chart(others, 1 / len(design.authors))] if others else []
    tested = {str(title): test.accuracy for title, t in others.items() if (test := t.held_out)}
    names = [corpus.authors[author] for author in design.authors]
    values = {**shown.values, "authors": names, "contrast": tested}
    shown = replace(shown, values=values)
    if trial is None:
        panels = [*shown.panels, *(replace(bar, below=False) for bar in bars)] or [blank()]
        return replace(shown, status="incomplete", panels=panels, message=too_little_text(design))

    test, found = trial.held_out, trial.attribution
    verdict = judge(design, test, found.scores) if test and found.scores is not None else None
    first = shown.panels or [
        charts.scores_chart(settings, trial, verdict),
        charts.trial_chart(trial),
    ]
    panels = [*first, charts.confusion_chart(trial, verdict), *bars]
    if found.fault:
        return drawing.unsolved(found.fault, panels)
    if not (test and verdict):
        message = shown.message or "Searching, and testing on documents that are held out."
        return replace(shown, panels=panels, message=message)

    (C, gamma), whole = trial.chosen(), test.by_document()
    setting = {"C": C, "gamma": gamma} if design.kernel == "rbf" else {"C": C}
    readouts = [
        *shown.readouts[: shown.prominent],
        (ACCURACY, f"{test.accuracy:.0%}"),
        ("chance", f"{test.chance:.0%}"),
    ]
    if settings["unit"] == "passages" and not test.in_parts:
        readouts.append(
            ("whole documents right", phrase("# of #", whole.confusion.trace(), len(whole.labels)))
        )
    prominent = len(readouts)
    readouts += [
        *verdict.readouts,
        ("accuracy's standard error", f"{test.standard_error:.0%}"),
        *shown.readouts[shown.prominent :],
    ]
    readouts.append(
        (
            "verdict's $C$" + ", $γ$" * (len(setting) - 1),
            ", ".join(number(v, 2) for v in setting.values()),
        )
    )
    values |= {
        "chosen": setting,
        "held_out": "parts" if test.in_parts else "documents",
        "accuracy": test.accuracy,
        "standard_error": test.standard_error,
        "chance": test.chance,
        "confusion": test.confusion,
        "document_accuracy": None if test.in_parts else whole.accuracy,
        "trusted": verdict.trusted,
        "verdict": [
            {"document": corpus.names[d], "author": None if a is None else corpus.authors[a]}
            for d, a in verdict.authors.items()
        ],
    }
    words = {
        d: "no one named" if a is None else corpus.authors[a] for d, a in verdict.authors.items()
    }
    words |= {d: f"{words[d]}, but far from all" for d in solution.far}
    drawn = solution.plane.rows.documents.tolist() if solution.plane else []
    return replace(
        shown,
        panels=panels,
        message=verdict.message if shown.status == "solved" else shown.message,
        readouts=readouts,
        prominent=prominent,
        certificate=shown.certificate if shows_picture(settings) else found.certificate,
        table={**shown.table, "verdict": [words.get(d, "") for d in drawn]} if shown.table else {},
    )
