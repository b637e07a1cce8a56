"""What ui/site/internals.py relies on inside Streamlit. Each test shows the fault, and the cure."""

import asyncio
import inspect
import re
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import streamlit as st
from packaging.requirements import Requirement
from starlette.staticfiles import StaticFiles
from streamlit import config, delta_generator, net_util
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

from tools.harness.driving import ROOT
from tools.harness.event_loop import run_apart
from ui.site import internals

FRONT_END = Path(st.__file__).parent / "static"


def test_the_requirements_admit_only_the_minor_version_that_is_tested():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    [admitted] = [Requirement(line).specifier for line in lines if line.startswith("streamlit")]
    major, minor = map(int, version("streamlit").split(".")[:2])
    versions = [f"{major}.{minor + step}.0" for step in (-1, 0, 1)]
    assert list(admitted.filter(versions)) == [versions[1]]


def test_no_outside_host_is_asked_for_the_address(monkeypatch):
    asked = []
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", lambda: asked.append("outside"))
    is_url_from_allowed_origins("http://elsewhere.example")
    assert asked == ["outside"]
    internals.keep_address_private()
    is_url_from_allowed_origins("http://elsewhere.example")
    assert asked == ["outside"]


def test_the_first_element_inspects_no_modules(monkeypatch):
    searches = []
    monkeypatch.setattr(inspect, "stack", lambda: searches.append(1) or [(None, "app.py")])
    monkeypatch.setattr(delta_generator, "_use_warning_has_been_displayed", False)
    st.empty()
    assert len(searches) == 1
    delta_generator._use_warning_has_been_displayed = False
    internals.skip_search_for_a_console()
    st.empty()
    assert len(searches) == 1


def test_our_config_file_is_found_from_any_program_and_folder(monkeypatch, tmp_path):
    class Stopped(Exception):
        pass

    def stop_at_reading(overrides):
        raise Stopped(config.get_config_files("config.toml"))

    def files_read():
        with pytest.raises(Stopped) as stopped:
            st.App(lambda: None).run()
        return stopped.value.args[0]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "kernel-geometry")])
    monkeypatch.setattr(config, "_main_script_path", None)
    monkeypatch.setattr(bootstrap, "load_config_options", stop_at_reading)
    ours = str((ROOT / ".streamlit/config.toml").resolve())
    assert ours not in files_read()
    internals.use_our_config_file()
    assert ours in files_read()


def test_html_is_added_to_streamlits_page_once():
    sent = []

    async def send(message):
        sent.append(message.get("body", b""))

    headers = [(b"accept", b"text/html")]
    request = {"type": "http", "method": "GET", "path": "/index.html", "headers": headers}
    request["asgi"] = {"spec_version": "2.4"}
    app = internals.adding_to_pages(StaticFiles(directory=FRONT_END), b"<p>Ours</p>")
    run_apart(app(request, asyncio.Event().wait, send))
    assert b"".join(sent).count(b"<p>Ours</p></body>") == 1


def test_streamlits_front_end_still_has_every_name_that_we_use():
    ours = [ROOT / "ui/site/internals.css", ROOT / "ui/board/hosts/streamlit/internals.js"]
    pattern = r'(?<=data-testid=")\w+|data-(?!testid)[a-z-]+'
    names = set(re.findall(pattern, "".join(path.read_text() for path in ours)))
    assert {"stStatusWidget", "data-stale", "data-react-aria-top-layer"} < names
    scripts = "".join(path.read_text("utf-8") for path in FRONT_END.rglob("*.js"))
    assert [name for name in names if name not in scripts] == []


def test_no_other_file_reaches_inside():
    inside = re.compile(r"from streamlit|import streamlit\.|data-test|data-stale|pushState")
    files = [path for path in (ROOT / "ui").rglob("*") if path.suffix in (".py", ".js", ".css")]
    files = [path for path in files if path.parent.name != "bundles"]
    assert {path.stem for path in files if inside.search(path.read_text("utf-8"))} == {"internals"}
