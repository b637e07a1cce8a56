"""A real server with a lesson that never ends: who waits for whom, and what stops it.

Each test runs with forked workers, as on Linux, and with spawned ones, as on macOS and Windows.
"""

import json
import os
import shutil
import signal
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest

from kernel_geometry import cli
from pages import all_lessons
from tests.ui.server.waiting import eventually
from tools.harness.driving import ROOT, Client, free_port, module_command, nginx, serving
from tools.harness.samples import THREE_POINTS
from tools.harness.scenes import large_scene
from ui.server.workers import EXTRA_WORKERS

pytestmark = pytest.mark.slow

# The first point's x chooses where it hangs. Before that it names its process in a file.
LESSON = """
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

from figures.view import View
from pages.max_margin import LESSON as MARGIN
from teaching.marks.drawing import plane


def hang(scene, here):
    if (how := scene.points[0, 0]) in here:
        Path(f"hung-{os.getpid()}").touch()
        while how == 1:
            pass
        sum(range(10**18))  # Compiled code, which hears no signal.


def draw(scene, stage):
    hang(scene, (1, 2))
    readouts = [("process", str(os.getpid())), ("loaded", str("sklearn.svm" in sys.modules))]
    said = {"first": {}, "half": {"progress": 0.5}, "whole": {"message": "Refined."}}[stage]
    return View("solved", [plane(scene)], readouts=readouts, **said)


def solve_further(scene, stage):
    yield "half"
    hang(scene, (3,))
    for _ in range({5: 12, 6: 10**5}.get(scene.points[0, 0], 0)):
        with open(f"slices-{os.getpid()}", "a") as slices:
            slices.write(".")
        time.sleep(0.5)
        yield "half"
    yield "whole"


LESSON = replace(
    MARGIN, name="endless", solve=lambda *_: "first", draw=draw, solve_further=solve_further
)
"""
IN_PYTHON, IN_COMPILED_CODE, IN_SLOW_WORK, NOWHERE = 1, 2, 3, 4
# These do not hang, but work in slices of half a second, and count them in a file.
FOR_SIX_SECONDS, FOR_HOURS = 5, 6
SPAWNING = """
import sys

from kernel_geometry import cli
import ui.server.worker

if __name__ == "__main__":
    ui.server.worker.FORKS = False
    sys.exit(cli.main())
"""
# Of each pool, with `--workers 1`.
PLACES = 1 + EXTRA_WORKERS


def endless(where):
    return THREE_POINTS | {"lesson": "endless", "points": [[where, 0], [7, 7], [9, 9]]}


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("endless") / "app"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "tests"))
    shutil.copytree(ROOT / ".streamlit", copy / ".streamlit")
    (copy / "pages" / "endless.py").write_text(LESSON)
    (copy / "spawning.py").write_text(SPAWNING)
    return copy


@pytest.fixture(scope="module", params=["kernel_geometry", "spawning"], ids=["forked", "spawned"])
def command(checkout, request):
    return module_command(checkout, request.param)


@contextmanager
def serving_in(folder, command, *flags):
    with serving(*flags, command=command, cwd=folder, start_new_session=True) as server:
        server.folder = folder
        yield server


@pytest.fixture
def serve(command, tmp_path):
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(serving_in(tmp_path, command, *flags))


@pytest.fixture(scope="module")
def server(command, tmp_path_factory):
    """Shared, since spawning takes seconds. Its deadline is out of reach."""
    folder = tmp_path_factory.mktemp("marks")
    with serving_in(folder, command, "--workers", "1", "--deadline", "1000") as server:
        yield server


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def hanging(server, where):
    """A board, and the process that hangs on its request."""
    with Client.connected(server.url) as client:
        client.socket.send(json.dumps({"scene": endless(where)}))
        (mark,) = eventually(lambda: list(server.folder.glob("hung-*")))
        mark.unlink()
        yield client, psutil.Process(int(mark.name.removeprefix("hung-")))


def exporting(url, where):
    """The open response to a download of the solution."""
    request = urllib.request.Request(
        f"{url}/kg-call/solution",
        json.dumps({"scene": endless(where)}).encode(),
        {"Content-Type": "application/octet-stream", "Accept-Encoding": "gzip"},
    )
    return urllib.request.urlopen(request, timeout=120)


def is_answered(client):
    return client.ask(THREE_POINTS).readout("width") == "√2 ≈ 1.414"


def test_what_overruns_is_ended_and_its_user_is_told(serve):
    server = serve("--workers", "1", "--deadline", "4")
    for where in (IN_PYTHON, IN_COMPILED_CODE, IN_SLOW_WORK):
        with hanging(server, where) as (client, process):
            eventually(lambda: "error" in client.receive()["names"])
            assert "more than 4 seconds, so it was stopped" in client.parts["error"]
            eventually(lambda: ended(process))
            assert is_answered(client)

    for where in (IN_COMPILED_CODE, IN_SLOW_WORK):
        with exporting(server.url, where) as lines:
            *_, last = map(json.loads, lines)
        assert "more than 4 seconds" in last["error"]

    with exporting(server.url, FOR_SIX_SECONDS) as lines:
        *reports, last = map(json.loads, lines)
    assert len(reports) >= 12 and last["file"], "the deadline is for a slice, not for the whole"


def test_an_export_behind_the_proxy_reports_at_once_and_ends_with_its_request(server, tmp_path):
    port = free_port()
    configuration = (ROOT / "docs/nginx.conf").read_text().replace(":8510;", f":{port};")
    for listed in ("127.0.0.1:8511", "127.0.0.1:8512"):
        configuration = configuration.replace(listed, urlsplit(server.url).netloc)
    url = f"http://127.0.0.1:{port}/svm"

    def slices():
        return sum(file.stat().st_size for file in server.folder.glob("slices-*"))

    def is_at_rest():
        before = slices()
        time.sleep(2)
        return slices() == before

    with nginx(tmp_path, configuration, f"{url}/kg-board-any/home.js"):
        # More than there are workers, so each must have given its own back.
        for _ in range(PLACES + 1):
            before = slices()
            with exporting(url, FOR_HOURS) as lines:
                assert "progress" in json.loads(next(lines))
                assert slices() - before < 20, "a buffer would hold hundreds of lines"
        assert any(is_at_rest() for _ in range(5))


def test_nobody_waits_for_endless_work_and_it_ends_once_it_is_stale(server):
    for where in (IN_COMPILED_CODE, IN_SLOW_WORK):
        with hanging(server, where) as (own, process):
            with Client.connected(server.url) as other:
                other.ask(endless(NOWHERE))
                eventually(lambda: other.receive() and "Refined." in str(other.parts["message"]))
            assert not ended(process)
            assert is_answered(own)
            eventually(lambda: ended(process))


def test_slow_work_gives_way_to_drags_but_keeps_a_share_of_a_busy_machine(server):
    for where, niceness in ((IN_PYTHON, 0), (IN_SLOW_WORK, 10)):
        with hanging(server, where) as (_, process):
            assert process.nice() == min(psutil.Process().nice() + niceness, 19)


def test_a_forked_worker_goes_on_sharing_what_was_imported(server):
    with hanging(server, IN_PYTHON) as (_, process):
        memory = process.memory_full_info()
        is_forked = process.ppid() != server.pid
    assert (memory.uss < memory.rss / 4) == is_forked


def test_slow_work_need_not_load_scikit_learn(server):
    with Client.connected(server.url) as client:
        client.ask(endless(NOWHERE)).receive()
        assert client.parts["progress"] == 0.5
        assert client.readout("loaded") == "True"


def test_boards_that_leave_give_their_places_back(server):
    for _ in range(PLACES + 1):
        with hanging(server, IN_COMPILED_CODE):
            pass
    with Client.connected(server.url) as client:
        assert is_answered(client)


def test_a_crowd_of_long_searches_leaves_room_for_other_slow_work(server):
    lesson = all_lessons()["model-selection"]
    with ExitStack() as stack:
        for seed in range(PLACES + 1):
            scene = large_scene(lesson, 500, seed).with_settings(grid=30, splits=20)
            stack.enter_context(Client.connected(server.url)).ask(scene.document())
        with Client.connected(server.url) as client:
            client.ask(endless(NOWHERE))
            eventually(lambda: client.receive() and "Refined." in str(client.parts["message"]))


@pytest.mark.parametrize("flag", ["--workers", "--deadline"])
def test_a_flag_of_no_workers_or_no_time_is_refused(flag, capsys):
    assert cli.main([flag, "0"]) == 2
    assert capsys.readouterr().err == f"{flag} must be a whole number from 1 to 1000.\n"


def test_a_worker_that_is_killed_costs_at_most_its_own_request(server):
    with hanging(server, IN_PYTHON) as (client, process):
        process.kill()
        assert "stopped unexpectedly" in client.receive()["changed"]["error"]
        idle = psutil.Process(int(client.ask(endless(NOWHERE), quick=True).readout("process")))
        idle.kill()
        eventually(lambda: ended(idle))
        eventually(lambda: "error" not in client.ask(THREE_POINTS).parts)
        assert is_answered(client)


@pytest.mark.parametrize("how", ["Ctrl-C", "terminate"])
def test_stopping_the_server_stops_every_process(serve, how):
    server = serve("--deadline", "1000")
    with hanging(server, IN_COMPILED_CODE) as (_, process):
        family = psutil.Process(server.pid).children(recursive=True)
        assert process in family
        os.killpg(server.pid, signal.SIGINT) if how == "Ctrl-C" else server.terminate()
        server.wait(60)
    eventually(lambda: all(map(ended, family)))


def test_a_class_is_spread_over_the_workers(serve):
    url = serve("--workers", "3").url

    def processes(_):
        with Client.connected(url) as client:
            return {client.ask(endless(NOWHERE), quick=True).readout("process") for _ in range(30)}

    # Workers join one at a time, while those that have started answer.
    with ThreadPoolExecutor(8) as pool:
        eventually(lambda: len(set.union(*pool.map(processes, range(8)))) >= 3)
