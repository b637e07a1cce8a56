"""The board in a real JupyterLab, from the wheel."""

import json

import nbformat
import pytest
from playwright.sync_api import expect

from tools.harness.driving import choose_file
from tools.harness.notebooks import Notebook, jupyterlab
from tools.harness.samples import THREE_POINTS

BOARD = """import kernel_geometry as kg
board = kg.board("max-margin", [[1, 0], [3, 0], [5, 1]], ["no", "yes", "yes"])
board"""


@pytest.fixture(scope="module")
def lab(installed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    with jupyterlab(folder, installed) as url:
        yield url, folder


@pytest.fixture
def notebook(lab, new_board, request):
    url, folder = lab

    def start(*cells):
        shown = new_board(url, Notebook, viewport={"width": 1366, "height": 1000})
        shown.path = folder / f"{request.node.name}.ipynb"
        shown.start(shown.path, *cells).run(0)
        return shown.rest()

    return start


def test_a_drag_is_read_in_the_next_cell_and_python_redraws_the_board(notebook):
    reading = "print(board.result.width, *board.points[0], *board.result.predict([[0, 0]]))"
    shown = notebook(BOARD, reading, "board.points *= 2", "board.result = kg.solve('lift')")
    shown.drag([1, 0], [2, 0], release=False).page.mouse.up()
    *numbers, label = shown.run(1).split()
    x, y = shown.scene["points"][0]
    assert (x, label) == (pytest.approx(2, abs=0.05), "no")
    assert list(map(float, numbers)) == pytest.approx([((3 - x) ** 2 + y**2) ** 0.5, x, y])

    shown.run(2)
    assert shown.until("board.store.scene.points[1][0] === 6").status == "solved"
    assert float(shown.readouts["width"]) == pytest.approx(2 * float(numbers[0]), abs=0.01)
    assert shown.press("Undo").scene["points"][0] == [x, y]

    shown.run(3)
    shown.until("board.stage.panels.size === 2").show()
    box = shown.page.locator(".kg-panel").last.bounding_box()
    shown.page.mouse.move(box["x"] + 150, box["y"] + 150)
    shown.page.mouse.down()
    shown.page.mouse.move(box["x"] + 220, box["y"] + 150, steps=3)
    shown.page.mouse.up()
    shown.until("board.store.scene.camera")


def test_a_callback_draws_during_a_drag_and_its_fault_is_named(notebook):
    watching = "board.watch(lambda r: r.compare(w=r.w, b=-r.b) if r.width < 2.5 else 1 / 0)"
    shown = notebook(BOARD, watching)
    shown.run(1)
    expect(shown.page.locator(".kg-message")).to_contain_text("b has the other sign")
    shown.show().drag([1, 0], [2, 0], release=False)
    assert shown.marks("broken")
    shown.page.mouse.move(*shown.pixel([0.9, -1]))
    shown.page.mouse.up()
    shown.drag([3, 0], [4, 0])
    assert shown.message == "Your callback raised ZeroDivisionError: division by zero"
    assert (shown.status, shown.marks("broken")) == ("solved", [])


def test_sliders_slow_work_the_guide_files_and_the_explanation(notebook):
    cell = "import kernel_geometry as kg\nboard = kg.board('soft-margin', chart=True)\nboard"
    shown = notebook(cell, "print(board.result.C)")
    shown.page.get_by_text("Explanation", exact=True).click()
    shown.type("Penalty C", 0.125).until("board.answer.parts.progress === null")
    expect(shown.page.locator(".kg-explanation math", has_text="0.125").first).to_be_attached()
    assert shown.run(1) == "0.125"

    shown.show().press("Guide me")
    for _ in range(shown.read("board.card.steps.length") - 1):
        shown.press("Next step")
    shown.press("Finish").press("Next: ").until("board.card.name === 'lift' && board.tour.active")
    choose_file(shown.tool("Save and share"), json.dumps(THREE_POINTS).encode("utf-16"))
    assert shown.until("board.card.name === 'max-margin'").readouts["width"] == "√2 ≈ 1.414"
    assert shown.download(shown.tool("Figure"), "PDF").startswith(b"%PDF")
    assert len(json.loads(shown.download(shown.press("Close").tool("Exercises"), "JSON"))) == 10


def test_two_boards_keep_apart_keep_their_keys_and_follow_the_theme(notebook):
    other = "other = kg.board(board.result)\nother"
    shown = notebook(BOARD, other, "print(len(board.points), len(other.points))")
    shown.run(1)
    second = shown.cell(1).locator(".kg")
    second.get_by_role("application").click(position={"x": 200, "y": 60})
    # In the notebook these add a cell above and below, cut one, and delete one.
    shown.page.keyboard.type("abxdd")
    assert shown.run(2) == "3 5"
    assert shown.page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == 3
    shown.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(second).to_have_css("color-scheme", "dark")
    expect(second).to_have_css("background-color", "rgb(17, 17, 17)")


def test_a_saved_notebook_shows_the_last_picture_without_its_kernel(notebook):
    shown = notebook(BOARD)
    still = shown.cell(0).get_by_alt_text("The solution")
    expect(still).to_be_hidden()
    first = still.get_attribute("src")
    shown.drag([1, 0], [2, 1])
    expect(still).not_to_have_attribute("src", first)
    last = still.get_attribute("src")
    shown.page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    assert last.endswith(nbformat.read(shown.path, 4).cells[0].outputs[1].data["image/png"].strip())
    shown.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    shown.page.reload()
    expect(still).to_be_visible()
    expect(still).to_have_attribute("src", last)


def test_a_table_is_loaded_and_its_script_is_shown(notebook):
    shown = notebook(BOARD)
    dialog = shown.tool("Your data")
    choose_file(dialog, b"0,0,a\n3,4.25,b\n", "a.csv")
    dialog.get_by_role("button", name="Put on the board").click()
    assert shown.until("board.store.scene.points.length === 2").scene["points"][1] == [3, 4.25]
    expect(shown.tool("Show the code").locator("pre")).to_contain_text("4.25")


def test_a_table_reaches_the_board_by_name_and_its_result_comes_back(notebook):
    cell = """import kernel_geometry as kg, numpy as np
board = kg.board("many-features", np.arange(40.0).reshape(8, 5) ** 2, list("aaaabbbb"))
board"""
    shown = notebook(cell, "print(board.result.C, *board.points.shape)").type("Penalty C", 3)
    assert (shown.status, shown.scene["points"]) == ("solved", [])
    shown.page.locator(".kg-panel canvas").first.press("n")
    expect(shown.page.locator(".kg-tooltip")).to_contain_text("feature 516")
    assert list(map(float, shown.run(1).split())) == [3, 8, 5]
