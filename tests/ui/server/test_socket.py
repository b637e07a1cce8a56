"""The live socket of a real server: its guards, and that answers never cross."""

import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

import pytest
from websockets.exceptions import InvalidStatus

from scenes.limits import MAX_SCENE_BYTES
from tools.harness.driving import Client, serving
from tools.harness.samples import THREE_POINTS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def url():
    with serving() as process:
        yield process.url


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_origin_is_refused(url, origin):
    with pytest.raises(InvalidStatus, match="403"), Client.connected(url, origin):
        pass


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        (b"\0\1", "not valid JSON"),
        (" " * (MAX_SCENE_BYTES + 1), "up to 2 MB"),
        (json.dumps({"scene": THREE_POINTS | {"labels": [1]}}), "3 points but 1 labels"),
        (json.dumps({"scene": THREE_POINTS, "action": "exit"}), "no such action"),
    ],
    ids=["cut", "binary", "large", "mismatched", "action"],
)
def test_a_bad_request_gets_a_message_and_the_socket_lives_on(url, text, cause):
    with Client.connected(url) as client:
        client.socket.send(text)
        assert cause in client.receive()["changed"]["error"]
        assert client.ask(THREE_POINTS).readout("width") == "√2 ≈ 1.414"


def post(url, path, body, kind="application/octet-stream"):
    request = urllib.request.Request(f"{url}/{path}", body, {"Content-Type": kind})
    with urllib.request.urlopen(request, timeout=120) as response:
        return [json.loads(line) for line in response]


def test_a_plain_request_gets_every_reply_that_the_socket_would(url):
    scene = THREE_POINTS | {"lesson": "soft-margin"}
    first, *later = post(url, "any/base/kg-ask", json.dumps({"id": 7, "scene": scene}).encode())
    assert (first["id"], first["changed"]["status"]) == (7, "solved")
    assert later[-1]["changed"]["progress"] is None


@pytest.mark.parametrize("path", ["kg-ask", "kg-call/open"])
def test_what_a_form_on_another_site_could_send_is_refused(url, path):
    with pytest.raises(HTTPError, match="415"):
        post(url, path, b"{}", "text/plain")


def test_only_what_changed_is_sent_again(url):
    with Client.connected(url) as client:
        client.ask(THREE_POINTS)
        client.socket.send(json.dumps({"scene": THREE_POINTS | {"hidden": ["margin", "hull"]}}))
        changed = client.receive()["changed"]
    assert "panel:plane" in changed
    assert not {"readouts", "controls"} & set(changed)


def test_frames_that_overlap_are_answered_in_order_and_the_newest_always(url):
    with Client.connected(url) as client:
        for width in range(1, 31):
            scene = THREE_POINTS | {"points": [[0, 0], [width, 0], [200, 5]]}
            client.socket.send(json.dumps({"id": width, "scene": scene, "quick": True}))
        answered = []
        while 30 not in answered:
            answered.append(client.receive()["id"])
            assert client.readout("width") == str(answered[-1])
    assert answered == sorted(set(answered))


def test_students_at_once_each_get_their_own_answers(url):
    def widths(student):
        with Client.connected(url) as client:
            scenes = [
                THREE_POINTS | {"points": [[0, 0], [student + k, 0], [200, 5]]} for k in range(15)
            ]
            return [int(client.ask(scene, quick=True).readout("width")) for scene in scenes]

    students = range(1, 160, 20)
    with ThreadPoolExecutor(len(students)) as pool:
        assert list(pool.map(widths, students)) == [list(range(s, s + 15)) for s in students]
