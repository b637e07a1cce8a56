"""The Exercises dialog. What is typed counts, with no Enter and no pause."""

import json

from playwright.sync_api import expect

from pages import all_lessons
from teaching.exercises.kinds import KINDS
from teaching.exercises.variants import variants_of_kind
from teaching.slow_work import finished
from tools.harness.samples import link_path

OWN = "Variants of the points on the board"


def test_new_problems_by_keyboard_and_a_board_that_makes_none(board):
    before = board.open("closest-points").scene
    dialog = board.tool("Exercises")
    dialog.get_by_label("Problems").select_option(label=OWN)
    expect(dialog.get_by_role("alert")).to_contain_text("up to 12 points, and this scene has 24")
    expect(dialog.get_by_role("img")).to_be_hidden()

    dialog.get_by_label("Problems").focus()
    for key in ("ArrowUp", "Tab", "2", "Tab", "7"):
        board.page.keyboard.press(key)
    first, _ = json.loads(board.download(dialog, "JSON"))
    (expected,) = finished(variants_of_kind(KINDS["reduced-hulls"], all_lessons(), seed=7))
    assert first["scene"] == expected.scene.document()
    across = [str(int(x)) for x, _ in first["scene"]["points"]]
    expect(dialog.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(across)
    expect(dialog.get_by_role("alert")).to_be_empty()

    dialog.get_by_role("textbox", name="Variants").fill("201")
    dialog.get_by_role("button", name="PDF to print").click()
    expect(dialog.get_by_role("alert")).to_contain_text("from 1 to 200")
    assert board.press("Close").scene == before


def test_the_boards_own_points_in_its_words_and_how_many_variants_they_have(board):
    scene = {
        **{"lesson": "lift", "dimension": 1, "points": [[0], [1]], "labels": [-1, 1]},
        "settings": {"map": "paraboloid", "C": None},
        "words": {"language": "sk", "symbols": {"w": "v"}},
    }
    dialog = board.open(link_path(scene)).tool("Exercises")
    dialog.get_by_label("Problems").select_option(label=OWN)
    first, *others = json.loads(board.download(dialog, "JSON"))
    assert first["scene"]["points"] == scene["points"]
    assert "Nájdite v a b." in [question["text"] for question in first["questions"]]
    expect(dialog.get_by_role("status")).to_contain_text(f"Only {len(others) + 1} of 10 variants")

    dialog.get_by_label("Language").select_option("en")
    dialog.get_by_label("Add the key").check()
    assert b"Worked solution" in board.download(dialog, "LaTeX to edit")
