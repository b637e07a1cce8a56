"""A hall of students, on a machine that allows a process few open files."""

import resource
import sys
from contextlib import ExitStack, contextmanager

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.ui.server.waiting import eventually
from tools.harness.driving import ROOT, Client, free_port, running
from tools.harness.samples import THREE_POINTS
from ui.server.open_files import raise_open_file_limit

pytestmark = pytest.mark.slow

PAGES = 300
# As on macOS. Only the soft limit is lowered.
WITH_FEW_FILES = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", sys.executable)
STARTS = {
    "kernel-geometry": "-m kernel_geometry --headless --host 127.0.0.1 --port",
    "streamlit run": "-m streamlit run app.py --server.headless true --server.address 127.0.0.1 "
    "--server.port",
}


@contextmanager
def server_started_by(start):
    port = free_port()
    url, command = f"http://127.0.0.1:{port}", [*WITH_FEW_FILES, *STARTS[start].split(), str(port)]
    with running(command, f"{url}/_stcore/health", cwd=ROOT) as process:
        yield url, psutil.Process(process.pid)


@contextmanager
def page(url):
    """The two sockets of a lesson's page, once Streamlit has drawn it. It gives the board's."""
    address = url.replace("http", "ws", 1) + "/_stcore/stream"
    with connect(address, origin=url, proxy=None, max_queue=None) as streamlit:
        streamlit.send(BackMsg(rerun_script={"page_name": "max-margin"}).SerializeToString())
        for _ in range(1000):
            if ForwardMsg.FromString(streamlit.recv(timeout=120)).HasField("script_finished"):
                break
        with Client.connected(url) as board:
            yield board


def test_300_pages_are_answered_and_give_their_files_back():
    raise_open_file_limit()  # This process holds the other end of each socket.
    with server_started_by("kernel-geometry") as (url, server):
        with ExitStack() as hall:
            boards = [hall.enter_context(page(url)) for _ in range(PAGES)]
            assert server.num_fds() > 1024
            # The workers that take their place have descriptors above 1,024, too.
            for worker in server.children(recursive=True):
                if worker.ppid() != server.pid:
                    worker.kill()
            eventually(lambda: "error" not in boards[0].ask(THREE_POINTS).parts)
            widths = [board.ask(THREE_POINTS).readout("width") for board in boards]
            assert widths == ["√2 ≈ 1.414"] * PAGES
        # Streamlit keeps its last 128 closed pages for a reconnection, with three files each.
        eventually(lambda: server.num_fds() < 3 * 128 + 100)


def test_streamlit_run_raises_the_limit_too():
    with server_started_by("streamlit run") as (url, server), page(url) as board:
        assert board.ask(THREE_POINTS).readout("width") == "√2 ≈ 1.414"
        assert server.rlimit(psutil.RLIMIT_NOFILE)[0] > 5 * PAGES


@pytest.mark.parametrize(
    ("soft", "hard", "raised"),
    [
        (256, resource.RLIM_INFINITY, 10_240),
        (1024, 4096, 4096),
        (1024, 1024, 1024),
        (10**6, 10**6, 10**6),
    ],
)
def test_the_limit_goes_as_high_as_the_system_lets_it_and_never_down(
    monkeypatch, soft, hard, raised
):
    limits = [(soft, hard)]

    def set_as_macos_does(_, new):
        if new[0] > 10_240:
            raise ValueError("current limit exceeds maximum limit")
        limits.append(new)

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", set_as_macos_does)
    raise_open_file_limit()
    assert limits[-1] == (raised, hard)
