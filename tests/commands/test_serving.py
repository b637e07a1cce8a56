"""Starting the server."""

import subprocess
import sys

from harness.driving import ROOT

# No port is opened and nothing is looked up: the server is replaced by its greeting and its check.
ON_EVERY_ADDRESS = """
import cli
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


def test_serving_the_room_asks_no_outside_host_and_prints_the_local_address():
    printed = subprocess.check_output([sys.executable, "-c", ON_EVERY_ADDRESS], cwd=ROOT, text=True)
    assert "http://192.0.2.7:8599" in printed
    assert "asked" not in printed
