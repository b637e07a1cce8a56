"""Typing a kernel: rightly, wrongly, and with a click straight after."""

from playwright.sync_api import expect


def test_a_wrong_formula_stays_in_its_box_and_out_of_the_scene(board):
    board.open("kernel-svm").choose("Kernel", "polynomial").choose("Kernel", "formula")
    box, note = board.control("Formula"), board.page.locator(".kg-reading")
    expect(box).to_have_value("(x·z + 1)^2")
    good, boundary = board.scene["settings"], board.marks("boundary")
    for text, cause in {
        "(1 + x·z": "at character 1",
        "x1 z2": "symmetric",
        "√(x1z1)": "point",
    }.items():
        box.fill(text)
        box.press("Enter")
        expect(note).to_contain_text(cause)
        board.rest()
        expect(box).to_have_value(text)
        assert (board.scene["settings"], board.marks("boundary")) == (good, boundary)
    assert board.reload().scene["settings"] == good

    box.fill("exp(-|x-z|^3)")
    expect(board.tool("Show the code")).to_contain_text("np.exp(-np.sqrt(r2) ** 3)")
    board.page.keyboard.press("Escape")
    box.fill("x.z")
    board.press("Undo")
    assert board.scene["settings"]["kernel"]["formula"] == "exp(-|x-z|^3)"
    expect(note).to_have_text("k(x, z) = exp(−‖x − z‖3)")


def test_a_formula_that_meets_points_of_another_dimension_can_be_put_right(board):
    scene = board.open("kernel-svm").scene
    scene["settings"]["kernel"] = {"name": "formula", "formula": "min(x, z)"}
    board.open_file(scene)
    assert (board.status, "min(x1, z1)" in board.message) == ("failed", True)
    assert len(board.scene["points"]) == len(scene["points"])
    board.control("Formula").fill("min(x1, z1) + min(x2, z2)")
    board.page.keyboard.press("Tab")
    board.until("board.answer.parts.status === 'solved'")
