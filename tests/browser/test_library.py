"""The board as a library, apart from its Streamlit page."""

import random

import pytest
from playwright.sync_api import expect

from scenes.errors import InputError
from scenes.tables.numbers import typed_number
from tools.harness.driving import ROOT, serving
from tools.harness.samples import THREE_POINTS, link_path

SECOND_BOARD = """({ board }) => {
    const Board = board.constructor;
    const Transport = board.channel.transport.constructor;
    const parent = document.body.appendChild(document.createElement("div"));
    parent.style = "position: fixed; inset: 70px 0 0 50%; z-index: 1000000";
    const connect = (channel) => new Transport(new URL("/", location), channel);
    window.second = new Board(parent, board.facts, { connect, storage: new Map() });
    second.enter(board.card);
    second.root.classList.add("kg-second");
}"""


def test_a_second_board_shares_nothing_and_can_be_taken_down(board):
    board.open(link_path(THREE_POINTS)).press("Clear")
    board.page.locator(".kg").evaluate(SECOND_BOARD)
    second = board.page.locator(".kg-second")
    expect(second.locator("dd").first).to_be_attached()
    second.get_by_role("application").press("a")
    assert board.page.evaluate("second.store.scene.points.length") == 25
    second.get_by_role("application").press("Control+z")
    assert board.page.evaluate("second.store.scene.points.length") == 24
    board.page.evaluate("second.destroy()")
    expect(second).to_have_count(0)
    assert not board.page.evaluate("second.channel.transport.live")
    assert board.scene["points"] == []
    assert board.press("Undo").readouts["width"] == "√2 ≈ 1.414"


def test_a_scene_that_gets_no_answer_is_never_sent_again(board):
    board.page.clock.install()
    board.open(link_path(THREE_POINTS)).press("Snap")
    board.read(
        "(board.sent = [], board.channel.transport.send = (text) => board.sent.push(text), null)"
    )
    board.page.mouse.click(*board.pixel([1, 0]))
    board.page.clock.fast_forward(61_000)
    expect(board.page.locator(".kg-message")).to_contain_text("no answer within 60 seconds")
    board.press("Zoom in").press("Fit")
    assert board.read("board.sent.length") == 1
    board.read("delete board.channel.transport.send")
    assert board.press("Undo").readouts["width"] == "√2 ≈ 1.414"


def test_the_board_waits_as_long_as_the_server_may_take(new_board):
    with serving("--deadline", "120") as server:
        board = new_board(server.url)
        board.page.clock.install()
        board.open(link_path(THREE_POINTS))
        board.read("(board.channel.transport.send = () => {}, null)")
        board.page.mouse.click(*board.pixel([1, 0]))
        board.page.clock.fast_forward(121_000)
        assert board.read("board.channel.busy")
        board.page.clock.fast_forward(30_000)
        expect(board.page.locator(".kg-message")).to_contain_text("no answer within 150 seconds")


def test_the_dragged_point_follows_the_pointer_with_no_answer(board):
    board.open(link_path(THREE_POINTS))
    board.read(
        "(board.sent = [], board.channel.transport.send = (text) => board.sent.push(text), null)"
    )
    start, target = board.pixel([2, 0]), board.pixel([1.2, 0.6])
    board.page.mouse.move(*start)
    board.page.mouse.down()
    board.page.mouse.move(*target, steps=4)
    board.page.evaluate("new Promise(requestAnimationFrame)")
    box = board.page.locator(".kg-carried").bounding_box()
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert centre == pytest.approx(target, abs=2)
    assert 1 <= board.read("board.sent.length") <= 4, "no more frames than that overlap"
    board.page.mouse.up()
    expect(board.page.locator(".kg-carried")).to_have_count(0)


def test_the_board_reads_a_typed_number_as_the_server_does(board):
    pieces = [*"0012359", "000", "250", *".,.,-−+ '/%e()$", "e-", "\u00a0", "１"]
    choose = random.Random(0)
    texts = ["".join(choose.choices(pieces, k=choose.randint(0, 6))) for _ in range(20_000)]

    def on_the_server(text):
        try:
            return typed_number(text)
        except InputError as error:
            return "asks" if "may be" in str(error) else "refuses"

    on_the_board = """async (texts) => {
        const { typedNumber } = await import("/sources/numbers.js");
        return texts.map((text) => {
            try { return typedNumber(text); }
            catch ({ message }) { return message.includes("may be") ? "asks" : "refuses"; }
        });
    }"""

    def serve_source(route):
        route.fulfill(path=ROOT / "ui/board/common" / route.request.url.rpartition("/")[2])

    board.page.route("**/sources/*.js", serve_source)
    found = board.open("max-margin").page.evaluate(on_the_board, texts)
    assert [(t, f) for t, f in zip(texts, found, strict=True) if f != on_the_server(t)] == []
    assert {"asks", "refuses", 0.5} < set(found)
