"""Run the benchmarks, or the named parts, and print a Markdown table."""

import argparse
from collections.abc import Callable, Iterator
from contextlib import ExitStack

from threadpoolctl import threadpool_limits

from tools.benchmarks import hall, this_version
from tools.benchmarks.comparison import Comparison
from tools.benchmarks.rows import Row
from tools.benchmarks.versions import BASELINE, CURRENT

COMPARED = ("frame", "gesture", "points", "sliders", "delay", "crowd", "load", "svr")
ALONE: dict[str, Callable[[], Iterator[Row]]] = {
    "lessons": this_version.lessons,
    "notebook": this_version.notebook,
    "many-points": this_version.many_points,
    "tables": this_version.real_data,
    "worst": this_version.worst,
    "limits": this_version.at_the_limits,
    "memory": this_version.memory,
    "wrong-answers": this_version.wrong_answers,
}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*COMPARED, "hall", *ALONE],
        default=COMPARED,
        help=f"by default, those before hall, which are measured beside {BASELINE}",
    )
    parser.add_argument("--rounds", type=int, default=4, help="of each version, in turn")
    parser.add_argument("--students", type=int, nargs="+", default=[100], help="a hall for each")
    parser.add_argument("--seconds", type=float, default=60, help="for which a hall runs")
    parser.add_argument(
        "--hall-of", choices=("current", "baseline", "both"), default="both", help="which version"
    )
    return parser.parse_args()


def _rows(part: str, comparison: Comparison, options: argparse.Namespace) -> Iterator[Row]:
    if part in ALONE:
        yield from ALONE[part]()
    elif part in COMPARED:
        yield from getattr(comparison, part)()
    else:
        versions = [CURRENT] if options.hall_of == "current" else comparison.versions
        versions = versions[1:] if options.hall_of == "baseline" else versions
        for students in options.students:
            yield from hall.compare(versions, students, options.seconds)


def main() -> None:
    options = _options()
    threadpool_limits(1)
    print("|", " | ".join(Row._fields), "|\n" + "|---" * len(Row._fields) + "|")
    with ExitStack() as stack:
        comparison = Comparison(stack, options.rounds)
        for part in options.only:
            for row in _rows(part, comparison, options):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
