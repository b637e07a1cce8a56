"""A lost socket, a blocked one, and a hall whose process stops mid-drag."""

from contextlib import ExitStack

import psutil
from playwright.sync_api import expect

from tools.harness.driving import ROOT, choose_file, free_port, nginx, serving
from tools.harness.samples import THREE_POINTS, link_path


def test_a_restarted_server_loses_nothing(new_board):
    port = free_port()
    with serving(port=port) as first:
        board = new_board(first.url).open(link_path(THREE_POINTS)).press("Snap").settle()
    board.page.mouse.click(*board.pixel([1, 0]))
    expect(board.page.locator(".kg-message")).to_contain_text("No connection")
    with serving(port=port):
        assert board.until("board.channel.transport.live").scene["points"][3] == [1, 0]
        assert board.readouts["width"] == "2√5/5 ≈ 0.8944"
        assert b"1.0" in board.download(board.tool("Show the code"), "Save the script")
        board.page.keyboard.press("Escape")
        assert board.press("Undo").scene["points"] == THREE_POINTS["points"]
        assert board.read("board.store.generation") == 1, "the lesson was not opened anew"


def test_without_the_socket_plain_requests_answer_and_do_the_slow_work(board):
    board.page.add_init_script("""
        window.WebSocket = new Proxy(WebSocket, {
            construct: (Socket, [url, ...rest]) =>
                new Socket(String(url).replace("kg-live", "blocked"), ...rest),
        });""")
    board.open(link_path(THREE_POINTS)).press("Snap").drag([0, 0], [0.5, 0.5])
    assert board.readouts["width"] == "√2/2 ≈ 0.7071"
    assert not board.read("board.channel.transport.live")
    board.open("model-selection").preset("Moons").until("board.answer.parts.progress === null")
    assert board.status == "solved"


def test_a_hall_carries_on_when_a_process_stops_mid_drag(new_board, tmp_path):
    ports = {listed: free_port() for listed in (8510, 8511, 8512)}
    configuration = (ROOT / "docs/nginx.conf").read_text()
    for listed, port in ports.items():
        configuration = configuration.replace(f":{listed};", f":{port};")
    url = f"http://127.0.0.1:{ports[8510]}/svm"

    def holds_sockets(process):
        links = psutil.Process(process.pid).net_connections()
        return sum(link.status == psutil.CONN_ESTABLISHED for link in links) >= 2

    with ExitStack() as stack:
        apps = [
            stack.enter_context(serving("--base-path", "svm", port=ports[listed], base="/svm"))
            for listed in (8511, 8512)
        ]
        stack.enter_context(nginx(tmp_path, configuration, f"{url}/_stcore/health"))
        board = new_board(url).open(link_path(THREE_POINTS)).press("Snap").settle()
        board.drag([0, 0], [0.5, 0.5], release=False)
        assert board.readouts["width"] == "0.7071"

        [seat] = filter(holds_sockets, apps)
        seat.kill()
        seat.wait()
        board.page.mouse.move(*board.pixel([1, 0.5]), steps=5)
        board.until("board.channel.transport.live && board.store.scene.points[0][0] === 1")
        assert board.readouts["width"] == "0.3536"
        board.page.mouse.up()

        dialog = board.rest().tool("Your data")
        more_than_nginx_passes = b"0,0,1\n3,4,2\n" + (b" " * 2**16 + b"\n") * 200
        choose_file(dialog, more_than_nginx_passes, "a.csv")
        dialog.get_by_role("button", name="Put on the board").click()
        assert board.until("board.store.scene.points.length === 2").readouts["width"] == "5"
        dialog = board.tool("Save and share")
        expect(dialog.locator("pre").first).to_contain_text(f"{url}/max-margin?scene=")
        assert b"[3,4]" in board.download(dialog, "Save the scene file")
