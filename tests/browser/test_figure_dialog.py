"""The Figure dialog, as a thesis writer uses it."""

import json

from playwright.sync_api import expect


def test_cropping_drops_the_boards_ranges_and_tikz_gets_its_own_lines(board):
    dialog = board.open("max-margin").tool("Figure")
    assert "ranges" in json.loads(board.download(dialog, "Scene file"))
    dialog.get_by_text("Crop to the points").click()
    dialog.get_by_text("As TikZ").click()
    expect(dialog.locator("pre").first).to_contain_text(r"\input{max-margin.tex}", timeout=60_000)
    expect(dialog.locator("pre").last).to_contain_text("-o max-margin.tex")
    board.settle()
    assert "ranges" not in json.loads(board.download(dialog, "Scene file"))
