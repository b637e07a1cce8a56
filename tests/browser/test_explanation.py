"""The explanation under the board."""

from playwright.sync_api import expect

from tools.harness.samples import link_path

# For C ≤ 1/2 both α are C, so w = 2C and the primal value is 2C − 2C².
PAIR = {"lesson": "soft-margin", "points": [[0, 0], [2, 0]], "labels": [-1, 1]}


def test_it_follows_the_board_and_the_rest_of_the_page_is_sent_once(board):
    frames = []
    board.page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
    )
    board.open(link_path(PAIR | {"settings": {"C": 0.1, "decimals": True}}))
    explanation = board.page.locator(".st-key-derivation")
    expect(explanation).to_contain_text("0.18")
    board.type("Penalty C", 0.25)
    expect(explanation).to_contain_text("0.375")
    expect(explanation).not_to_contain_text("0.18")
    assert sum(b"readyLectures" in frame for frame in frames if isinstance(frame, bytes)) == 1
