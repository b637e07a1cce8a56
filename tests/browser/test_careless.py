"""What a hurried user does in the dialogs, and needs to be told."""

import pytest
from playwright.sync_api import expect

from tools.harness.driving import choose_file

# Whether the browser is left to do what it does with a drop: open a file, or insert text.
LEFT_TO_THE_BROWSER = """(node, item) => {
    const dataTransfer = new DataTransfer();
    if (item === "file") dataTransfer.items.add(new File(["1,2"], "stray.csv"));
    else dataTransfer.setData("text/plain", "1,2");
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return ["dragover", "drop"].map((type) => node.dispatchEvent(new DragEvent(type, options)));
}"""


def test_a_copy_button_says_for_a_moment_that_it_has_copied(board):
    dialog = board.open("svr").tool("Show the code")
    button = dialog.locator(".kg-code button")
    expect(button).to_be_visible()
    box = button.bounding_box()
    board.page.clock.install(time=0)
    board.page.clock.pause_at(3600)
    button.click()
    expect(button).to_have_text("Copied")
    expect(button).to_have_accessible_name("Copied: Script")
    assert button.bounding_box() == box
    board.page.clock.run_for(2000)
    expect(button).to_have_text("Copy")


@pytest.mark.parametrize(
    ("lesson", "tool"), [("svr", "Your data"), ("authorship", "Your own texts")]
)
def test_a_file_that_misses_its_drop_zone_is_not_opened_by_the_browser(board, lesson, tool):
    dialog = board.open(lesson).tool(tool)
    box = dialog.locator("textarea").first
    for place in (dialog, box):
        assert place.evaluate(LEFT_TO_THE_BROWSER, "file") == [False, False]
    assert box.evaluate(LEFT_TO_THE_BROWSER, "text") == [True, True]


def test_closing_your_data_gives_up_the_table_that_is_being_read(board):
    dialog = board.open("svr").tool("Your data")
    points, held = board.scene["points"], []
    board.page.route("**/kg-call/table*", lambda route: held.append(route))
    with board.page.expect_request("**/kg-call/table*"):
        choose_file(dialog, b"1,2\n3,4\n", "table.csv")
    dialog.get_by_role("button", name="Put on the board").click()
    with board.page.expect_event("requestfailed", lambda request: "kg-call/table" in request.url):
        board.page.keyboard.press("Escape")
    assert board.rest().scene["points"] == points
