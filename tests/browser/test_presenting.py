"""A lecture in the hall, and boards on a course page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tools.harness.driving import choose_file, serving
from tools.harness.samples import THREE_POINTS, link_path

SOFT = THREE_POINTS | {"lesson": "soft-margin"}
LINE = {"lesson": "svr", "points": [[0, 0], [1, 1], [2, 2.5]]}
LECTURE = {"slides": [{"caption": "<b>A</b> $1", "scene": s} for s in (SOFT, LINE, THREE_POINTS)]}


@pytest.fixture
def hall(board):
    board.open("lift").open_file(LECTURE).page.get_by_text("Present the lecture").click()
    return board.until("board.presenting.on")


def step(board):
    return board.rest().page.locator(".kg-tour:visible .kg-group span").inner_text()


def test_the_arrow_advances_after_a_point_or_a_slider_was_touched(hall):
    expect(hall.page.locator(".kg-tour")).to_contain_text("<b>A</b> $1")
    hall.drag([0, 0], [0.3, 0.3]).page.keyboard.press("ArrowRight")
    assert step(hall) == "2 / 3"
    hall.page.get_by_role("slider").first.click()
    hall.page.keyboard.press("ArrowRight")
    assert step(hall) == "3 / 3"
    hall.page.keyboard.press("ArrowLeft")
    hall.rest().type("Tube ε", 2).page.keyboard.press("ArrowRight")
    assert step(hall) == "3 / 3"
    hall.click([0, 0]).page.keyboard.press("n")
    hall.page.keyboard.press("ArrowLeft")
    assert step(hall) == "3 / 3"
    assert hall.scene["points"][1][0] < 2, "a point chosen by key is moved by key"


def test_in_large_type_no_label_lands_on_another(board):
    board.open("soft-margin").tick("Show the hulls").press("Present")
    for C in (0.03, 0.1, 100):
        for labels in board.type("Penalty C", C).read(
            "[...board.stage.panels.values()].map((panel) => panel.labelBoxes)"
        ):
            assert len(labels) >= 4
            for a, b in combinations(labels, 2):
                beside = abs(a["x"] - b["x"]) >= a["halfWidth"] + b["halfWidth"]
                above = abs(a["y"] - b["y"]) >= a["halfHeight"] + b["halfHeight"]
                assert beside or above, (a["key"], b["key"])


def test_a_reload_keeps_the_slide_and_escape_shows_its_lesson(hall):
    hall.page.keyboard.press("PageDown")
    assert step(hall.reload()) == "2 / 3"
    assert hall.read("board.presenting.on")
    hall.page.keyboard.press("Escape")
    assert step(hall.until("board.card.name === 'svr'")) == "2 / 3"
    assert hall.page.url.endswith("/svr?slide=2")
    assert hall.scene["points"] == LINE["points"]
    assert step(hall.press("Next step").until("board.card.name === 'max-margin'")) == "3 / 3"
    assert step(hall.back("svr")) == "2 / 3"
    hall.press("Next step").until("board.card.name === 'max-margin'")
    assert len(hall.press("Finish").scene["points"]) == 24


def test_finish_starts_no_guide(hall):
    hall.press("Next step").press("Next step").press("Finish").page.keyboard.press("ArrowRight")
    assert hall.rest().read("[board.tour.active, board.presenting.on]") == [False, False]
    assert hall.scene["lesson"] == "lift"


def test_a_reload_keeps_the_guided_step_and_the_work_behind_it(board):
    board.open(link_path(THREE_POINTS)).press("Guide me").press("Next step")
    assert step(board.reload()).startswith("2 /")
    assert board.press("Guide me").scene["points"] == THREE_POINTS["points"]


def test_a_server_that_stops_is_named_and_the_board_lives_on(new_board):
    with serving() as server:
        board = new_board(server.url).open(f"{link_path(THREE_POINTS)}&present=1")
    expect(board.page.locator(".kg-message")).to_contain_text("No connection")
    board.page.get_by_text("Connection error").wait_for(state="attached")
    board.page.keyboard.press("ArrowRight")
    expect(board.page.locator(".kg-tour")).to_contain_text("1 /")
    count = len(board.scene["points"])
    board.page.locator("[data-panel]").click(position={"x": 130, "y": 30})
    assert len(board.scene["points"]) == count + 1
    expect(board.page.locator(".kg-message")).to_contain_text("No connection")


def test_two_frames_keep_to_their_own_links(board, course_site, tmp_path):
    own = board.open("max-margin").click([2.5, -2.5]).scene["points"]
    wide = THREE_POINTS | {"points": [[0, 0], [4, 0], [0, 4]]}
    paths = [link_path(THREE_POINTS), link_path(wide), "max-margin?"]
    frames = [
        f'<iframe src="{board.url}/{p}&present=1" width=1000 height=620></iframe>' for p in paths
    ]
    (tmp_path / "index.html").write_text("".join(frames))
    (tmp_path / "next.html").write_text("Week 2")

    def check():
        first, second, bare = (board.page.locator("iframe").nth(k).content_frame for k in range(3))
        expect(first.locator("dd").first).to_have_text("√2/2 ≈ 0.7071")
        expect(second.locator("dd").first).to_have_text("√2 ≈ 1.414")
        bare.locator("dd").first.wait_for()
        assert bare.locator(".kg").evaluate("(e) => e.board.store.scene.points.length") == 24
        return first

    board.page.goto(course_site)
    first = check()
    first.locator("[data-panel]").click(position={"x": 100, "y": 300})
    expect(first.locator("dd").first).not_to_have_text("√2/2 ≈ 0.7071")
    board.page.goto(f"{course_site}/next.html")
    board.page.go_back()
    check()
    assert board.open("max-margin").scene["points"] == own


def test_an_upload_in_a_frame_on_another_site(board, course_site, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{board.url}/svr" width=1300 height=740>')
    board.page.goto(course_site.replace("127.0.0.1", "localhost"))
    frame = board.page.frame_locator("iframe")
    frame.get_by_role("button", name="Data", exact=True).click()
    frame.get_by_role("button", name="Your data").click()
    choose_file(frame.get_by_role("dialog"), b"0,1\n1,3\n2,5\n", "a.csv")
    frame.get_by_role("button", name="Put on the board").click()
    frame.get_by_role("button", name="Data", exact=True).click()
    frame.get_by_role("button", name="Table").click()
    expect(frame.get_by_label("t of point 3")).to_have_value("5")


# In sight, it is run again after each change.
WITH_THE_EXPLANATION = {"width": 1366, "height": 1300}
SLOW_NETWORK = """
window.held = [];
window.WebSocket = class extends WebSocket {
  constructor(url, ...rest) {
    super(url, ...rest);
    this.addEventListener("message", (event) => {
      if (!window.holding || !String(url).includes("_stcore")) return;
      event.stopImmediatePropagation();
      held.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
    });
  }
};
"""


def test_back_keeps_the_slide_while_a_rerun_of_the_page_is_under_way(new_board):
    board = new_board(viewport=WITH_THE_EXPLANATION)
    board.page.add_init_script(SLOW_NETWORK)
    board.open("lift").open_file(LECTURE).page.get_by_text("Present the lecture").click()
    board.until("board.presenting.on").page.keyboard.press("Escape")
    board.until("board.card.name === 'soft-margin'")
    board.press("Next step").until("board.card.name === 'svr'")
    board.page.evaluate("window.holding = true")
    board.click([3, 0]).page.wait_for_function("held.length > 3")
    board.page.go_back()
    board.page.evaluate("window.holding = false; held.forEach((deliver) => deliver())")
    assert step(board.until("board.card.name === 'soft-margin'")) == "1 / 3"
    assert board.page.url.endswith("/soft-margin?slide=1")


def test_keys_leave_a_frame_on_what_its_page_chose(board, course_site, tmp_path):
    paths = [link_path(THREE_POINTS), "max-margin?step=1"]
    frames = [
        f'<iframe src="{board.url}/{p}&present=1" width=1000 height=620></iframe>' for p in paths
    ]
    (tmp_path / "index.html").write_text("".join(frames))
    board.page.goto(course_site)
    scene, guide = (board.page.locator("iframe").nth(k).content_frame for k in range(2))
    scene.locator("dd").first.click()
    for key in ("Escape", "ArrowRight", "PageDown"):
        board.page.keyboard.press(key)
    state = "({ board }) => [board.presenting.on, board.tour.active]"
    assert scene.locator(".kg").evaluate(state) == [True, False]
    board.page.wait_for_function("scrollY > 0")
    guide.locator("dd").first.click()
    for key in ("Escape", "PageDown"):
        board.page.keyboard.press(key)
    expect(guide.locator(".kg-presenting .kg-tour")).to_contain_text("2 /")


def test_a_frame_in_a_page_from_a_file_gives_no_storage_warning(board, tmp_path):
    page = tmp_path / "index.html"
    address = f"{board.url}/{link_path(THREE_POINTS)}&present=1"
    page.write_text(f'<iframe src="{address}" width=1000 height=620></iframe>')
    board.page.goto(page.as_uri())
    board.requests.remove(page.as_uri())
    frame = board.page.frame_locator("iframe")
    expect(frame.locator("dd").first).to_have_text("√2/2 ≈ 0.7071")
    frame.locator("[data-panel]").click(position={"x": 100, "y": 300})
    expect(frame.locator("dd").first).not_to_have_text("√2/2 ≈ 0.7071")
    expect(frame.get_by_role("alert")).to_have_count(0)
