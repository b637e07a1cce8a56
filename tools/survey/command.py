"""Count the statuses of many scenes. Each that fails or raises is written to a scene file."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from figures.wire import encode
from pages import all_lessons
from teaching.quiet import quiet_libraries
from tools.survey.sliders import sweep
from tools.survey.students import SCENES_A_VISIT, visit
from tools.survey.trial import FAULTS, Trial


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    lessons = all_lessons()
    names = options.lesson or list(lessons)
    if options.sliders is None:
        visits = range(-(-options.scenes // SCENES_A_VISIT))
        jobs = [(names[number % len(names)], number) for number in visits]
    else:
        jobs = [(n, i) for n in names for i in range(len(lessons[n].offered_presets()) or 1)]
    counts: dict[str, Counter[str]] = {name: Counter() for name in names}
    # A fork would copy the locks of the libraries' threads.
    with ProcessPoolExecutor(options.workers, get_context("spawn")) as pool:
        each = map if options.workers == 1 else pool.map
        for (name, _), found in zip(jobs, each(partial(_run, options), jobs), strict=True):
            counts[name] += found
    print(_table(counts))
    return int(any(status in FAULTS for found in counts.values() for status in found))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m tools.survey", description=__doc__)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--scenes", type=_count, default=1_000, help="student-like ones (1000)")
    kind.add_argument(
        "--sliders",
        type=_count,
        metavar="N",
        help="instead sweep every preset, with sliders at their ends and N places between",
    )
    parser.add_argument("--seed", type=_count, default=0)
    parser.add_argument("--workers", type=lambda text: _count(text) or None, default=1)
    parser.add_argument("--lesson", action="append", choices=list(all_lessons()))
    parser.add_argument("--out", type=Path, default=Path("survey-faults"), help="for the files")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"must be a whole number, not {text}")
    return int(text)


def _run(options: argparse.Namespace, job: tuple[str, int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    quiet_libraries()
    with threadpool_limits(1):
        for step, trial in enumerate(_trials(options, *job)):
            counts[trial.status] += 1
            if trial.status in FAULTS:
                options.out.mkdir(parents=True, exist_ok=True)
                path = options.out / f"{job[0]}-{job[1]}-{step}.json"
                path.write_bytes(encode(trial.scene.document()))
                print(f"{path}: {trial.status}\n{trial.error}".strip(), file=sys.stderr)
    return counts


def _trials(options: argparse.Namespace, name: str, number: int) -> Iterator[Trial]:
    """Of the visit or the preset with this number."""
    lesson = all_lessons()[name]
    if options.sliders is None:
        left = options.scenes - number * SCENES_A_VISIT
        return islice(visit(lesson, (options.seed, number)), left)
    presets = lesson.offered_presets()
    return sweep(lesson, lesson.scene(presets[number] if presets else None), options.sliders)


def _table(counts: dict[str, Counter[str]]) -> str:
    """In Markdown, for the manual."""
    total: Counter[str] = sum(counts.values(), Counter())
    statuses = [status for status, _ in total.most_common() if status not in FAULTS] + [*FAULTS]
    rows = [["lesson", "scenes", *statuses], ["---"] * (len(statuses) + 2)]
    for name, found in (*counts.items(), ("all", total)):
        rows.append([name, *(f"{n:,}" for n in (found.total(), *(found[s] for s in statuses)))])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
