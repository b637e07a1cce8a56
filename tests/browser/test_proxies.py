"""Behind nginx on loopback: a prefix that is stripped, and a Host that is rewritten."""

import os
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tools.harness.driving import ROOT, free_port, nginx, serving
from tools.harness.samples import THREE_POINTS, link_path

PREFIX = "/user/me/proxy/8501"
CONFIGURATION = """
pid nginx.pid; events {{}}
http {{
    access_log off; client_body_temp_path a; proxy_temp_path b;
    fastcgi_temp_path c; uwsgi_temp_path d; scgi_temp_path e;
    server {{
        listen 127.0.0.1:{port};
        location {prefix}/ {{
            proxy_pass {server}/;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_set_header Host {host};
        }}
    }}
}}"""
# Before it refuses an origin, Streamlit would look up this machine's address on the network.
WITHOUT_LOOKUP = """
import sys, streamlit.net_util
from kernel_geometry import cli
streamlit.net_util.get_internal_ip = lambda: None
cli.main(sys.argv[1:])
"""


@contextmanager
def proxy(folder, server, host):
    port = free_port()
    url = f"http://127.0.0.1:{port}{PREFIX}"
    configuration = CONFIGURATION.format(port=port, prefix=PREFIX, server=server, host=host)
    with nginx(folder, configuration, f"{url}/_stcore/health"):
        yield url


def test_a_stripped_prefix_with_links_and_navigation(new_board, server, tmp_path):
    with proxy(tmp_path, server, "$http_host") as url:
        board = new_board(url)
        board.page.goto(f"{url}/")
        board.page.locator(".st-key-card-max-margin a").click()
        dialog = (
            board.until("board.channel.transport.live").click([2.5, -2.5]).tool("Save and share")
        )
        expect(dialog.locator("pre").first).to_contain_text(f"{url}/max-margin?scene=")
        path = dialog.locator("pre").first.inner_text().removeprefix(f"{url}/")
        linked = new_board(url).open(path).go("Next:", "closest-points")
        assert (linked.status, linked.scene["points"]) == ("solved", board.scene["points"])
        assert linked.page.url == f"{url}/closest-points"
        expect(linked.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("allowed", ["http://hall.localhost", "http://another.localhost"])
def test_a_rewritten_host_works_if_allowed_and_is_named_if_not(new_board, tmp_path, allowed):
    options = {"env": os.environ | {"STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": allowed}, "cwd": ROOT}
    with (
        serving(command=(sys.executable, "-c", WITHOUT_LOOKUP), **options) as server,
        proxy(tmp_path, server.url, "$proxy_host") as url,
    ):
        board = new_board(url.replace("127.0.0.1", "hall.localhost"))
        board.page.goto(f"{board.url}/{link_path(THREE_POINTS)}")
        refusal = board.page.get_by_text("name the page’s origin in Streamlit’s setting")
        if "hall" in allowed:
            assert board.until("board.channel.transport.live").readouts["width"] == "√2 ≈ 1.414"
        expect(refusal).to_have_count(0 if "hall" in allowed else 1)
