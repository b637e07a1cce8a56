"""Every Copy button, where the browser bars its clipboard's own interface."""

import pytest
from playwright.sync_api import expect

from tools.harness.driving import CHROMIUM_FLAGS, Board, chromium_program
from tools.harness.samples import THREE_POINTS, link_path

CLASSROOM = "classroom.test"


@pytest.fixture
def classroom(browser, server):
    """A board at a plain-http address that, unlike localhost, the browser does not trust."""
    flags = [*CHROMIUM_FLAGS, f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1"]
    with browser.browser_type.launch(executable_path=chromium_program(), args=flags) as own:
        board = Board(own, server.replace("127.0.0.1", CLASSROOM))
        yield board
        assert board.errors == []


def pasted(board):
    with board.page.context.new_page() as editor:
        editor.set_content("<textarea></textarea>")
        editor.locator("textarea").press("Control+v")
        return editor.locator("textarea").input_value()


def test_every_copy_button_works_at_a_classroom_address(classroom):
    board = classroom.open(link_path(THREE_POINTS))
    assert not board.page.evaluate("isSecureContext")
    for tool in ("Save and share", "Figure"):
        dialog = board.tool(tool)
        if tool == "Save and share":
            dialog.get_by_label("Open in presentation mode").check()
        board.rest()
        expect(dialog.locator(".kg-code")).to_have_count(2)
        for code in dialog.locator(".kg-code").all():
            expect(code.locator("pre")).not_to_be_empty()
            code.get_by_role("button", name="Copy").click()
            assert pasted(board) == code.locator("pre").text_content()
        board.press("Close")
    dialog = board.tool("Show the code")
    dialog.get_by_role("button", name="Copy").click()
    assert pasted(board).strip() == board.download(dialog, "Save the script").decode().strip()


def test_the_code_is_copied_in_a_frame_on_another_site(board, course_site, tmp_path):
    (tmp_path / "index.html").write_text(f'<iframe src="{board.url}/svr" width=1300 height=740>')
    board.page.goto(course_site.replace("127.0.0.1", "localhost"))
    frame = board.page.frame_locator("iframe")
    frame.get_by_role("button", name="Export", exact=True).click()
    frame.get_by_role("button", name="Show the code").click()
    frame.get_by_role("button", name="Copy").click()
    expect(frame.get_by_role("dialog").get_by_role("alert", include_hidden=True)).to_be_empty()
    assert "import cvxpy" in pasted(board)
