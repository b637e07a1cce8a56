"""Streamlit's scripts and fonts, served from memory."""

import pytest
from starlette.testclient import TestClient
from streamlit.web.server.starlette.starlette_static_routes import create_streamlit_static_handler

from ui.server.static_files import keeping_static_files

# Longer than one of the pieces in which a file is read.
SCRIPT = bytes(range(256)) * 1000


@pytest.fixture
def client(tmp_path):
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "a.js").write_bytes(SCRIPT)
    (tmp_path / "index.html").write_text("the page")
    return TestClient(keeping_static_files(create_streamlit_static_handler(str(tmp_path), None)))


def test_a_script_is_read_once_and_sent_with_the_same_headers(client, tmp_path):
    first = client.get("/static/a.js")
    (tmp_path / "static" / "a.js").unlink()
    second = client.get("/static/a.js")
    assert (second.status_code, first.content, second.content) == (200, SCRIPT, SCRIPT)
    assert second.headers == first.headers


def test_a_range_and_a_check_of_the_browsers_copy_get_their_own_answers(client):
    tag = client.get("/static/a.js").headers["etag"]
    part = client.get("/static/a.js", headers={"Range": "bytes=1-3"})
    assert (part.status_code, part.content) == (206, SCRIPT[1:4])
    assert client.get("/static/a.js", headers={"If-None-Match": tag}).status_code == 304
    assert client.get("/static/a.js").content == SCRIPT


def test_the_page_that_stands_in_for_a_missing_file_is_not_kept(client, tmp_path):
    assert client.get("/static/b.js").text == "the page"
    (tmp_path / "static" / "b.js").write_text("new")
    assert client.get("/static/b.js").text == "new"
