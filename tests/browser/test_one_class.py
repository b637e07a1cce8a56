"""One class on the board: none is named, and the user's labels are kept."""

from playwright.sync_api import expect

from tools.harness.samples import THREE_POINTS, link_path

DRAWN = "board.stage.planes[0].marks.filter((m) => m.own && m.ids.length).map((m) => m.of)"


def test_no_class_is_shown_and_the_labels_survive_the_visit(board):
    labels = board.open(link_path(THREE_POINTS)).click([1, 1.5]).scene["labels"]
    assert set(labels) == {1, -1}
    board.open("one-class")
    assert board.read(DRAWN) == [1]
    expect(board.page.get_by_role("button", name="Add points of")).to_have_count(0)

    board.page.mouse.move(*board.pixel([0, 0]))
    expect(board.page.locator(".kg-tooltip")).to_contain_text("point 1 (0, 0)")
    board.page.mouse.dblclick(*board.pixel([0, 0]))
    board.page.keyboard.press("l")
    expect(board.page.get_by_role("button", name="Delete the chosen")).to_be_visible()
    expect(board.page.get_by_role("button", name="Relabel")).to_be_hidden()

    table = board.tool("Table")
    expect(table).not_to_contain_text("class")
    for axis in ("x₁", "x₂"):
        table.get_by_label(f"{axis} of point 5").fill("0.5")
    board.page.keyboard.press("Enter")
    board.page.keyboard.press("Escape")
    board.until("board.store.scene.points.length === 5")
    assert board.open("max-margin").scene["labels"] == [*labels, 1]
    assert board.read(DRAWN) == [1, -1]
