"""Run the benchmarks, or the named ones, and print a Markdown table."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil
from threadpoolctl import threadpool_limits

from benchmarks import classroom, kernel_drag, limits, pointer, scaling
from harness.driving import chromium, serving
from harness.notebooks import install_wheel, jupyterlab
from pages import all_lessons

LINEAR = ("max-margin", "closest-points", "soft-margin", "svr")


class Row(NamedTuple):
    work: str
    measured: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:,.1f} ms"


def _verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def _against(work: str, seconds: float, baseline: float, most: float | None) -> Row:
    ratio = seconds / baseline
    target = _verdict(f"≤ {most:.3g}", ratio <= most) if most else ""
    return Row(work, _ms(seconds), _ms(baseline), f"{ratio:.3g}", target)


def drags() -> Iterator[Row]:
    lessons = all_lessons()
    with chromium() as browser:
        plain = pointer.plain_page(browser)
        with serving() as server:
            times = {}
            for name, lesson in lessons.items():
                if lesson.data != "none":
                    times[name] = pointer.board(browser, server.url, lesson.scene())
                    # The targets are for flat pictures: without a GPU, 3D is mostly rasterising.
                    most = {"max-margin": 1 / 4, "lift": None}.get(name, 1 / 3)
                    yield _against(f"drag, {name}", times[name], plain, most)
            margin = lessons["max-margin"]
            assert margin.opening is not None
            forty = margin.scene(replace(margin.opening, size=40))
            at_forty = pointer.board(browser, server.url, forty)
            yield _against("drag, max-margin at 40 points", at_forty, plain, 1 / 4)
            ready = pointer.board(browser, server.url, margin.scene(), ready_made=True)
            yield _against("drag, max-margin against a ready view", times["max-margin"], ready, 1.5)


def notebook() -> Iterator[Row]:
    with TemporaryDirectory() as name, chromium() as browser, serving() as server:
        folder = Path(name)
        with jupyterlab(folder, install_wheel(folder)) as url:
            for lesson in ("max-margin", "soft-margin", "kernel-svm", "lift"):
                scene = all_lessons()[lesson].scene()
                in_app = pointer.board(browser, server.url, scene)
                in_lab = pointer.in_notebook(browser, url, folder, scene)
                yield _against(f"drag in JupyterLab, {lesson}", in_lab, in_app, 1.5)
                if lesson == "max-margin":
                    idle = pointer.in_notebook(browser, url, folder, scene, echo=True)
                    yield _against("the same, with nothing solved", idle, in_app, None)


def solving() -> Iterator[Row]:
    for points, faster in ((500, 8), (2000, 30)):
        fresh, ours = kernel_drag.measure(points)
        target = _verdict(f"≥ {faster}× faster", fresh / ours >= faster)
        work = f"rbf solve in a drag, {points:,} points"
        yield Row(work, _ms(ours), _ms(fresh), f"{fresh / ours:.0f}× faster", target)
    for name in LINEAR:
        large, small = (scaling.scene_to_view(all_lessons()[name], size) for size in (5000, 500))
        yield _against(f"{name}, 5,000 points against 500", large, small, 15)


def students() -> Iterator[Row]:
    with serving() as server:
        alone = median(answer.seconds for answer in classroom.lesson_hour(server.url, 1))
        quiet = classroom.lesson_hour(server.url, 30)
        with classroom.heavy_neighbours(server.url):
            crowded = classroom.lesson_hour(server.url, 30)
        for work, answers, most in (("", quiet, 4), (" and 2 heavy ones", crowded, None)):
            slow = float(np.percentile([answer.seconds for answer in answers], 95))
            yield _against(f"30 students{work}, 95th percentile", slow, alone, most)
        wrong = sum(answer.is_wrong() for answer in quiet + crowded)
        count = f"{wrong} of {len(quiet + crowded):,}"
        yield Row("wrong answers among them", count, target=_verdict("none", not wrong))
        with chromium() as browser:
            cpu = classroom.cpu_of_a_gesture(browser, server.url, psutil.Process(server.pid))
        yield Row("server CPU for a finished gesture", _ms(cpu))


def memory() -> Iterator[Row]:
    with serving() as server:
        early, late = classroom.memory(server.url, psutil.Process(server.pid), (500, 10_000))
    target = _verdict("≤ 1.1, < 600 MB", late <= 1.1 * early and late < 600e6)
    then, now = (f"{size / 1e6:.0f} MB" for size in (early, late))
    yield Row("memory, 10,000 answers against 500", now, then, f"{late / early:.3g}", target)


def start() -> Iterator[Row]:
    with chromium() as browser:
        began = time.perf_counter()
        with serving() as server:
            pointer.first_picture(browser, server.url)
            yield Row("command to first picture", f"{time.perf_counter() - began:.1f} s")


def at_the_limits() -> Iterator[Row]:
    for case, _ in limits.cases():
        within, past = (limits.outcome(case, past) for past in (0, 1))
        yield Row(
            f"at the limit: {case}",
            f"{within.seconds:.2f} s, {within.peak_bytes / 1e6:.0f} MB",
            f"past it {past.seconds:.2f} s",
            target=_verdict("works, then refuses", past.refused and not within.refused),
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (drags, notebook, solving, students, memory, start)}
    parts["limits"] = at_the_limits
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    threadpool_limits(1)
    print("|", " | ".join(Row._fields), "|\n" + "|---" * len(Row._fields) + "|")
    for chosen in parser.parse_args().only:
        for row in parts[chosen]():
            print("|", " | ".join(row), "|", flush=True)
