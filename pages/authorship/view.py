"""Who wrote this? The picture comes at once, and the verdict as it is worked out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number, verbatim
from figures.view import View
from pages.authorship import charts
from pages.authorship.corpus import IN_QUESTION, Unavailable, axes, compared, feature_title, load
from pages.authorship.picture import blank, picture, side_names
from pages.authorship.plane import Plane, plane_key, plane_of, right_when_left_out
from pages.authorship.settings import shows_picture, shows_verdict
from pages.authorship.trial import Attribution, Trial, contrast
from pages.authorship.verdict import Verdict, judge, too_little_text
from scenes.scene import Scene, Settings
from solvers.linear_svm import Classifier
from teaching import drawing
from teaching.memo import Memo

_left_out: Memo[int] = Memo(128)


def view(scene: Scene, quick: bool) -> View:
    """With as much of the slow work as has been done."""
    settings = scene.settings
    shown = View("solved", [])
    try:
        if shows_picture(settings):
            shown = _picture_view(settings, plane_of(settings))
        else:
            shown = replace(shown, values=_undrawn_plane(settings))
        if shows_verdict(settings):
            shown = _with_verdict(shown, Trial(settings))
    except Unavailable as reason:
        return replace(
            shown, status="incomplete", panels=shown.panels or [blank()], message=str(reason)
        )
    return shown


def refine(scene: Scene) -> Iterator[View]:
    for done in _work(scene.settings):
        yield replace(view(scene, False), progress=done)
    yield replace(view(scene, False), progress=None)


def _work(settings: Settings) -> Iterator[float]:
    try:
        if shows_picture(settings) and _lacks_left_out(settings, plane := plane_of(settings)):
            right = 0
            for done, is_right in enumerate(right_when_left_out(plane), 1):
                right += is_right
                if done % 40 == 0:
                    yield (0.02 if shows_verdict(settings) else 1) * done / len(plane.labels)
            _left_out.put(plane_key(settings), right)
        if shows_verdict(settings):
            if (trial := Trial(settings)).short_of_text is None:
                yield from (0.02 + 0.68 * done for done in trial.run())
            others = contrast(settings).values()
            for at, other in enumerate(others):
                yield from (0.7 + 0.3 * (at + done) / len(others) for done in other.test())
    except Unavailable:
        return


def _lacks_left_out(settings: Settings, plane: Plane) -> bool:
    return bool(
        settings["unit"] == "documents"
        and isinstance(plane.found, Classifier)
        and not plane.found.flat
        and min(np.sum(plane.labels > 0), np.sum(plane.labels < 0)) > 1
        and _left_out.peek(plane_key(settings)) is None
    )


def _undrawn_plane(settings: Settings) -> dict[str, Any]:
    """`solve` and the script give the plane in every mode, if the table has its axes."""
    with suppress(Unavailable):
        return plane_of(settings).numbers()
    return {}


def _picture_view(settings: Settings, plane: Plane) -> View:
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
            f" Of the {len(asked)} in question, {np.sum(asked > 0)} fall on the side of {first} "
            f"and {np.sum(asked <= 0)} on that of {second}. That is not yet a verdict."
        )
    readouts = []
    if (right := _left_out.peek(plane_key(settings))) is not None:
        values["left_out_accuracy"] = share = right / len(plane.labels)
        readouts.append(
            (f"this {shape}, one left out", f"{right} of {len(plane.labels)}, {share:.0%}")
        )
    return View(
        "solved",
        panels,
        message=message,
        readouts=readouts,
        values=values,
        certificate=found.certificate,
        table=table | {"$f(x)$": f},
        progress=0.0 if _lacks_left_out(settings, plane) else None,
    )


def _with_verdict(shown: View, trial: Trial) -> View:
    settings, corpus = trial.settings, load(trial.settings["texts"])
    authors, others = compared(settings), contrast(settings)
    bars = [charts.contrast_chart(others, 1 / len(authors))] if others else []
    tested = {title: test.accuracy for title, t in others.items() if (test := t.held_out)}
    values = {**shown.values, "authors": [corpus.authors[a] for a in authors], "contrast": tested}
    shown = replace(
        shown, values=values, progress=0.0 if len(tested) < len(others) else shown.progress
    )
    if trial.short_of_text is not None:
        panels = [*shown.panels, *(replace(bar, below=False) for bar in bars)] or [blank()]
        message = too_little_text(trial, trial.short_of_text)
        return replace(shown, status="incomplete", panels=panels, message=message)

    test, found, scores = trial.held_out, trial.attribution, trial.scores
    verdict = judge(trial, test, found) if test and isinstance(found, Attribution) else None
    details = (
        [] if shown.panels else [charts.scores_chart(trial, verdict), charts.search_chart(trial)]
    )
    panels = [*shown.panels, *details, charts.confusion_chart(trial, verdict), *bars]
    if isinstance(found, str):
        return drawing.unsolved(found, panels)
    if not (test and found and scores and verdict):
        message = shown.message or "Searching, and testing on documents that are held out."
        return replace(shown, panels=panels, message=message, progress=0.0)

    (C, gamma), whole = trial.chosen(scores), test.by_document()
    setting = {"C": C, "gamma": gamma} if trial.kernel == "rbf" else {"C": C}
    readouts = [
        ("verdict, held out", f"{test.accuracy:.0%}"),
        ("chance", f"{test.chance:.0%} ± {test.standard_error:.0%}"),
    ]
    if settings["unit"] == "passages" and not test.in_parts:
        readouts.append(
            ("whole documents right", f"{whole.confusion.trace()} of {len(whole.labels)}")
        )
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
    return replace(
        shown,
        panels=panels,
        message=verdict.message if shown.status == "solved" else shown.message,
        readouts=[*shown.readouts, *readouts],
        certificate=shown.certificate if shows_picture(settings) else found.certificate,
        table={**shown.table, "verdict": _verdict_column(settings, verdict)} if shown.table else {},
    )


def _verdict_column(settings: Settings, verdict: Verdict) -> list[str]:
    names = load(settings["texts"]).authors
    words = {d: "no one named" if a is None else names[a] for d, a in verdict.authors.items()}
    return [words.get(document, "") for document in plane_of(settings).rows.documents.tolist()]
