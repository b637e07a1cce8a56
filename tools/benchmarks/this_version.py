"""The parts that measure this checkout alone."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from pages import all_lessons
from scenes.scene import CLASS_LABELS
from tools.benchmarks import classroom, limits, pointer, scaling, tables
from tools.benchmarks.mouse import Desktop, desktop
from tools.benchmarks.rows import Row, megabytes, ms, times, verdict
from tools.benchmarks.versions import CURRENT, in_turn, started
from tools.harness.driving import Board
from tools.harness.notebooks import Notebook, install_wheel, jupyterlab
from tools.harness.scenes import large_scene, random_labels, with_all_panels


def _drag(screen: Desktop, board: Board) -> float:
    with pointer.holding(screen, board, pointer.telling_point(board)) as drag:
        (laps,) = in_turn(pointer.Drag.single_moves, [drag], rounds=4)
    return pointer.median_wait(laps)


def lessons() -> Iterator[Row]:
    with desktop() as screen, started(CURRENT) as server:
        for name, lesson in all_lessons().items():
            if lesson.has_plane:
                scene = with_all_panels(lesson, lesson.scene()).document()
                with pointer.opened(screen, server.url, scene) as board:
                    yield Row(f"drag with every panel open, {name}", ms(_drag(screen, board)))


def notebook() -> Iterator[Row]:
    with TemporaryDirectory() as name, desktop() as screen, started(CURRENT) as server:
        folder = Path(name)
        with jupyterlab(folder, install_wheel(folder)) as url:
            for lesson in ("max-margin", "soft-margin", "kernel-svm", "lift"):
                scene = all_lessons()[lesson].scene().document()
                with pointer.opened(screen, server.url, scene) as board:
                    in_app = _drag(screen, board)
                cell = f"import kernel_geometry as kg\nkg.board({scene})"
                lab = Notebook(screen.browser, url).start(folder / f"{lesson}.ipynb", cell)
                lab.run(0)
                in_lab = _drag(screen, lab.show().until(pointer.FINISHED))
                lab.page.context.close()
                yield times(f"drag in JupyterLab against the app, {lesson}", in_lab, in_app)


def many_points() -> Iterator[Row]:
    linear = dict.fromkeys(("max-margin", "closest-points", "soft-margin", "svr"), 5000)
    for name, size in (linear | {"kernel-svm": 2000, "kernel-svr": 2000}).items():
        large, small = (scaling.scene_to_view(all_lessons()[name], n) for n in (size, size // 10))
        yield times(f"{name}, {size:,} points against {size // 10}", large, small)


def wrong_answers() -> Iterator[Row]:
    with started(CURRENT) as server:
        answers = classroom.sliders(server.url, 30)
    wrong = sum(answer.is_wrong() for answer in answers)
    count = f"{wrong} of {len(answers):,}"
    yield Row("wrong answers to 30 at once", count, target=verdict("none", not wrong))


def memory() -> Iterator[Row]:
    with started(CURRENT) as server:
        early, late = classroom.memory(server, (500, 10_000))
    target = verdict("≤ 1.1, < 600 MB", late <= 1.1 * early and late < 600e6)
    work = "memory, 10,000 answers against 500"
    yield Row(work, megabytes(late), megabytes(early), f"{late / early:.3g}", target)


def real_data() -> Iterator[Row]:
    for name, symbol in (("C", "C"), ("gamma", "γ")):
        found = tables.slider(name)
        yield times(f"569 × 30, a frame of the {symbol} slider", found.ours, found.svc, 10)
    for name, case in tables.CASES.items():
        found = tables.large(name)
        yield times(name, found.ours, found.svc, 5 if case.has_target else None)
        yield Row(
            "its peak memory, and its longest slice",
            f"{megabytes(found.peak_bytes)}, {found.longest_slice:.1f} s",
            target=verdict("< 1 GB", found.peak_bytes < 1e9) if case.has_target else "",
        )


def worst() -> Iterator[Row]:
    functions, search = all_lessons()["function-space"], all_lessons()["model-selection"]
    noise = random_labels(500)
    rough = {"kernel": {"name": "laplace"}, "loss": "hinge", "weights": "solved"}
    for work, scene in {
        "function-space, 2,000 points, Laplace, hinge": large_scene(functions, 2000).with_settings(
            **rough
        ),
        "kernel-svm, 1,000 random labels, hard margin": random_labels(1000),
        "the largest grid search, on five mixed classes": replace(
            search.scene(grid=30, splits=20),
            points=noise.points,
            labels=np.resize(CLASS_LABELS[:5], 500),
        ),
    }.items():
        yield Row(work, f"{scaling.whole_work(scene):.0f} s")


def at_the_limits() -> Iterator[Row]:
    for case, _ in limits.cases():
        within, past = (limits.outcome(case, past) for past in (0, 1))
        yield Row(
            f"at the limit: {case}",
            f"{within.seconds:.2f} s, {megabytes(within.peak_bytes)}",
            f"past it {past.seconds:.2f} s",
            target=verdict("works, then refuses", past.refused and not within.refused),
        )
