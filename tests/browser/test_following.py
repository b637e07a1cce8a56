"""In a gesture the plane is answered first, and a side panel never passes for more than it is."""

from playwright.sync_api import expect

from tools.harness.network import delayed

PANELS = "board.answer.parts.panels.map((key) => board.answer.parts[`panel:${key}`])"
HOLD_WHOLE_FRAMES = """{
    const { transport } = board.channel;
    const send = transport.send.bind(transport);
    window.held = [];
    transport.send = (text) => (JSON.parse(text).brief ? send(text) : held.push(text));
    window.letGo = () => held.forEach((transport.send = send));
}"""


def test_a_side_panel_fades_while_it_is_behind_the_plane(board):
    board.open("kernel-svm")
    plane, side = (
        board.page.locator(f"[data-panel={key}] canvas") for key in ("plane", "feature-space")
    )
    before, (x, y) = board.read(PANELS), board.pixel(board.marks("support")[0]["at"][:2])
    board.read(HOLD_WHOLE_FRAMES)
    board.page.mouse.move(x, y)
    board.page.mouse.down()
    board.page.mouse.move(x + 20, y + 20)
    expect(side.first).to_have_css("opacity", "0.4")
    expect(plane.first).to_have_css("opacity", "1")
    assert [now == then for now, then in zip(board.read(PANELS), before, strict=True)] == [
        False,
        True,
    ]

    board.page.wait_for_function("held.length")
    board.page.evaluate("letGo()")
    expect(side.first).to_have_css("opacity", "1")
    assert board.rest().read(PANELS)[1] != before[1]


def test_a_long_drag_over_a_slow_network_ends_on_the_picture_of_its_last_place(new_board, server):
    with delayed(server, 0.05) as url:
        board = new_board(url).open("kernel-svm")
        x, y = board.pixel(board.marks("support")[0]["at"][:2])
        board.page.mouse.move(x, y)
        board.page.mouse.down()
        board.page.mouse.move(x + 60, y + 40, steps=60)
        board.page.mouse.up()
        dragged = board.rest().readouts, board.read(PANELS)[0]["marks"][0]
        assert board.status == "solved"
        assert board.page.locator(".kg-behind").count() == 0
        fresh = board.reload().readouts, board.read(PANELS)[0]["marks"][0]
        for readouts, _ in (dragged, fresh):
            for name in ("duality gap", "primal", "dual"):
                del readouts[name]
        assert dragged == fresh
        board.page.goto("about:blank")
