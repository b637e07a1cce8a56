"""Notes, labels and wordings on the board, and animations from the Figure dialog."""

import io
import json

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.harness.driving import choose_file
from tools.harness.samples import THREE_POINTS, link_path


def labels(board, panel="plane"):
    """The texts, with their places on the screen."""
    own = f"[...board.stage.panels.values()].find((each) => each.panel.key === '{panel}')"
    box = board.page.locator(f"[data-panel='{panel}']").bounding_box()
    found = board.rest().read(f"{own}.labelBoxes")
    return {each["key"]: np.array([box["x"] + each["x"], box["y"] + each["y"]]) for each in found}


def carry(board, start, by):
    board.page.mouse.move(*start)
    board.page.mouse.down()
    board.page.mouse.move(*np.add(start, by), steps=4)
    board.page.mouse.up()
    return board.rest()


def test_a_stacked_formula_is_painted_and_a_fault_is_named_at_its_box(board):
    def inked():
        canvas = "[...board.stage.panels.values()][0].canvas"
        return board.rest().read(f"{canvas}.toDataURL()")

    dialog = board.open(link_path(THREE_POINTS)).tool("Words and notes")
    dialog.get_by_role("button", name="Add a note").click()
    box = dialog.get_by_label("Note 1")
    box.fill(r"$\frak{w}$ 中")
    expect(dialog.get_by_role("status")).to_contain_text(r"\frak is not known")
    expect(dialog.get_by_role("status")).to_contain_text("cannot print 中")
    box.fill(r"$\frac{w}{2}$")
    expect(dialog.get_by_role("status")).to_have_count(0)
    before = inked()
    box.fill(r"$\frac{2}{w}$")
    assert inked() != before


def test_a_slides_formula_is_drawn_and_can_be_heard(board):
    slide = {"text": r"Minimise $\frac{w}{2}x$", "scene": THREE_POINTS}
    board.open("max-margin").open_file({"slides": [slide]})
    board.page.get_by_role("button", name="Present the lecture").click()
    expect(board.page.locator(".kg-tour").get_by_role("img", name="(w/2)x")).to_be_visible()


def test_a_note_is_typed_dragged_and_kept_with_its_lesson(board):
    dialog = board.open(link_path(THREE_POINTS)).tool("Words and notes")
    dialog.get_by_role("button", name="Add an arrow").click()
    board.page.keyboard.type(r"$\xi_1$")
    [note] = board.scene["notes"]
    board.drag(note["to"], [1, 1])
    [label] = [mark for mark in board.marks("own-note") if mark["kind"] == "label"]
    assert label["text"] == [["ξ", "italic", 0], ["1", "upright", -1]]
    assert board.scene["notes"][0]["to"] == pytest.approx([1, 1], abs=0.02)
    before = labels(board)["note 0"]
    assert labels(carry(board, before, [-30, -20]))["note 0"] == pytest.approx(
        before - [30, 20], abs=2
    )
    notes = board.scene["notes"]
    assert board.scene["points"] == THREE_POINTS["points"]
    assert "notes" not in board.open("soft-margin").click([0.3, 0.2]).scene
    assert board.open("max-margin").scene["notes"] == notes


@pytest.mark.parametrize(
    ("scene", "panel", "name"),
    [
        (THREE_POINTS, "plane", "plane: width #"),
        (THREE_POINTS | {"lesson": "lift", "hidden": []}, "space", "space: $c$"),
    ],
)
def test_a_label_stays_where_it_is_dropped_and_undo_brings_it_back(board, scene, panel, name):
    before = labels(board.open(link_path(scene)), panel)[name]
    assert labels(carry(board, before, [-60, 45]), panel)[name] == pytest.approx(
        before + [-60, 45], abs=2
    )
    assert list(board.scene["moved_labels"]) == [name]
    assert "moved_labels" not in board.press("Undo").scene


def test_a_wording_is_typed_saved_and_opened_in_another_lesson(board):
    dialog = board.open("max-margin").tool("Words and notes")
    dialog.get_by_label("Language").select_option("sk")
    expect(dialog.get_by_label("In place of support vectors")).to_have_value("oporné body")
    dialog.get_by_label("In place of boundary").fill("$H_0$")
    dialog.get_by_label("Symbol for w").fill("a")
    dialog.get_by_role("group", name="Read-outs").get_by_label("margin").check()
    saved = board.download(dialog, "Save the wording")
    assert json.loads(saved) == {
        "version": 1,
        "language": "sk",
        "texts": {"boundary": "$H_0$"},
        "symbols": {"w": "a"},
    }
    assert board.rest().readouts["dĺžka ‖a‖"] == "1,073"
    assert board.read("board.answer.parts['panel:plane'].corner.lines") == [
        [["okraj: 0,9318", "text", 0]]
    ]
    dialog = board.open("soft-margin").tool("Words and notes")
    choose_file(dialog, b'{"texts": 3}')
    expect(dialog.get_by_role("alert")).to_contain_text("The wording is wrong at “texts”")
    choose_file(dialog, saved)
    expect(board.page.get_by_role("group", name="Layers")).to_contain_text("H0okrajové nadroviny")


def test_an_animation_shows_progress_and_can_be_stopped(board):
    dialog = board.open("soft-margin").tool("Figure")
    downloads = []
    board.page.on("download", lambda file: downloads.append(file))
    dialog.get_by_label("Sweep").select_option("C")
    dialog.get_by_label("Frames").fill("120")
    expect(dialog.get_by_role("group", name="LaTeX lines")).to_contain_text(r"\only<1-120>")
    dialog.get_by_role("button", name="GIF").click()
    board.page.wait_for_function("document.querySelector('.kg-dialog progress').value > 0")
    dialog.get_by_role("button", name="Stop").click()
    dialog.get_by_label("From:to, or a list").fill("0,1; 1; 10")
    assert Image.open(io.BytesIO(board.download(dialog, "GIF"))).n_frames == 3
    assert len(downloads) == 1
    expect(dialog.get_by_role("group", name="Command")).to_contain_text("-o soft-margin.gif")


def test_plotlys_slider_shows_one_value_at_a_time(board, course_site, tmp_path):
    dialog = board.open("soft-margin").tool("Figure")
    dialog.get_by_label("Sweep").select_option("C")
    dialog.get_by_label("From:to, or a list").fill("0.3,10")
    (tmp_path / "index.html").write_bytes(board.download(dialog, "HTML"))
    board.page.goto(course_site)
    expect(board.page.locator(".annotation", has_text="width")).to_have_text("width 1.89")
    rail = board.page.locator(".slider-rail-touch-rect").bounding_box()
    board.page.mouse.click(rail["x"] + 0.9 * rail["width"], rail["y"] + 5)
    expect(board.page.locator(".annotation", has_text="width")).to_have_text("width 1.08")
