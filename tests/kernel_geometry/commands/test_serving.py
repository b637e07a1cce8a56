"""Starting the server."""

import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from kernel_geometry.cli import main
from tools.harness.driving import COMMAND, ROOT

# No port is opened and nothing is looked up: the server is replaced by its greeting and its check.
ON_EVERY_ADDRESS = """
from kernel_geometry import cli
from streamlit import net_util
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins
from streamlit.web.server.starlette.starlette_server import UvicornRunner

def greet(runner):
    bootstrap._print_url(False)
    assert not is_url_from_allowed_origins("http://elsewhere.example")

net_util._make_blocking_http_get = lambda url, timeout: print("asked", url)
net_util.get_internal_ip = lambda: "192.0.2.7"
UvicornRunner.run = greet
cli.main(["--host", "0.0.0.0", "--port", "8599", "--headless"])
"""


@pytest.mark.slow
def test_serving_the_room_asks_no_outside_host_and_prints_the_local_address():
    printed = subprocess.check_output([sys.executable, "-c", ON_EVERY_ADDRESS], cwd=ROOT, text=True)
    assert "http://192.0.2.7:8599" in printed
    assert "asked" not in printed


@pytest.fixture
def app(monkeypatch):
    """In place of the server. What `serve` changes in its process is put back."""
    stand_in = SimpleNamespace()
    monkeypatch.setitem(sys.modules, "app", SimpleNamespace(app=stand_in))
    monkeypatch.setattr("kernel_geometry.commands.serve.preload", lambda: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setenv("KERNEL_GEOMETRY_WORKERS", "")
    return stand_in


@pytest.mark.parametrize(
    "line",
    [
        "--host 127.0.0.1 --port 9 --headless --base-path svm --workers 3",
        "--host 127.0.0.1 --port 9 --headless --base-path svm --workers 3 serve",
        "--host 127.0.0.1 --port 9 serve --headless --base-path svm --workers 3",
    ],
)
def test_flags_are_obeyed_on_either_side_of_serve(app, line):
    used = {}
    app.run = lambda config: used.update(config, workers=os.environ["KERNEL_GEOMETRY_WORKERS"])
    assert main(line.split()) == 0
    assert used == {
        "server.address": "127.0.0.1",
        "server.port": 9,
        "server.headless": True,
        "server.baseUrlPath": "svm",
        "workers": "3",
    }


def test_a_host_that_is_not_this_machine_is_refused(app, capsys):
    def run(config):
        raise socket.gaierror

    app.run = run
    assert main(["--host", "locahost"]) == 2
    assert "--host “locahost” is no address of this machine" in capsys.readouterr().err


def test_the_command_line_is_read_before_anything_slow_is_loaded():
    command = ["env", "PYTHONPROFILEIMPORTTIME=1", *COMMAND, "serve", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "argparse" in loaded
    assert "cvxpy" not in loaded and "streamlit" not in loaded
