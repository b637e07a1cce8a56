"""The tools above the board."""

import json

import pytest
from playwright.sync_api import expect

from tests.driving import serving
from tests.samples import THREE_POINTS, link_path, packed

EUROPEAN = (
    "Meranie kvetov\r\n\r\nDĺžka;Šírka;Druh\r\n0,0;0,0;Ľalia\r\n2,0;0,0;Žerucha\r\n"
    "0,0;2,0;žerucha\r\n;1,5;Ľalia\r\n"
).encode("utf-8-sig")


def upload(dialog, content, name="table.csv"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)


def test_a_european_export_is_loaded_and_can_be_undone(board):
    before = board.open("max-margin").scene["points"]
    dialog = board.tool("Your data")
    upload(dialog, EUROPEAN)
    expect(dialog).to_contain_text("3 points. Rows left out: 1 with no value for “Dĺžka” (line 7)")
    dialog.get_by_role("button", name="Put on the board").click()
    scene = board.until("board.store.scene.points.length === 3").scene
    assert scene["axis_names"] == ["Dĺžka", "Šírka"]
    assert scene["class_names"] == {"-1": "Ľalia", "1": "Žerucha"}
    assert board.readouts["width"] == "1.414"
    expect(dialog).to_have_count(0)
    assert board.press("Undo").scene["points"] == before


def test_a_bad_file_names_its_cause_and_leaves_the_points(board):
    before = board.open("max-margin").scene["points"]
    dialog = board.tool("Your data")
    upload(dialog, b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    expect(dialog).to_contain_text("not a text file")
    assert board.scene["points"] == before


def test_a_pasted_table_for_regression(board):
    dialog = board.open("svr").tool("Your data")
    dialog.get_by_role("textbox").fill("0\t1\n1\t3\n2\t5\n")
    dialog.get_by_role("button", name="Read").click()
    dialog.get_by_role("button", name="Put on the board").click()
    assert board.until("board.store.scene.points.length === 3").scene["points"][2] == [2, 5]


def test_a_preset_and_its_seed(board):
    board.open("max-margin").page.get_by_role("button", name="Presets").click()
    board.page.get_by_role("button", name="XOR").click()
    first = board.until("board.parts.status === 'overlap'").scene["points"]
    expect(board.page.get_by_text("Vary “XOR”")).to_be_visible()
    board.page.get_by_label("Seed").fill("9")
    board.page.get_by_label("Seed").press("Enter")
    second = board.until(f"board.store.scene.points[0][0] !== {first[0][0]}").scene["points"]
    assert len(first) == len(second) == 40


def test_exact_coordinates_are_typed_and_the_solution_is_downloaded(board):
    dialog = board.open(link_path(THREE_POINTS)).tool("Table")
    header, first, *_ = board.download(dialog, "Solution as CSV").decode("utf-8-sig").splitlines()
    assert float(dict(zip(header.split(","), first.split(","), strict=True))["α"]) == pytest.approx(
        1
    )
    grid = dialog.get_by_test_id("stDataFrame").first
    cell = board.page.locator("input.gdg-input")
    # The grid is a canvas, and nothing in the page tells when it takes clicks.
    for _ in range(40):
        if cell.count():
            break
        grid.dblclick(position={"x": 100, "y": 53}, delay=100)
        board.page.wait_for_timeout(1000)
    cell.fill("-1.23456789")
    cell.press("Enter")
    expect(grid.locator("td").first).to_contain_text("-1.23456789")
    dialog.get_by_role("button", name="Put on the board").click()
    assert board.until("board.store.scene.points[0][0] < 0").scene["points"][0] == [-1.23456789, 0]


def test_the_points_on_the_board_can_be_standardised(board):
    two = THREE_POINTS | {"points": [[20, 1000], [60, 9000]], "labels": [-1, 1]}
    board.open(link_path(two)).tool("Table").get_by_role("button", name="Standardise").first.click()
    assert board.until("board.store.scene.axis_names").scene["points"] == [[-1, -1], [1, 1]]


def test_a_figure_is_downloaded_with_the_users_names(board):
    dialog = board.open(link_path(THREE_POINTS)).tool("Figure")
    dialog.get_by_label("Axis across").fill("length")
    name = dialog.get_by_label("Class +1")
    name.press_sequentially("50% č", delay=500)
    expect(name).to_have_value("50% č")
    name.press("Enter")
    board.settle()
    assert board.download(dialog, "PDF").startswith(b"%PDF")
    assert r"{50\% č}" in board.download(dialog, "TikZ").decode()
    dialog.get_by_role("button", name="Close").click()
    assert board.until("board.store.scene.class_names?.[1]").scene["axis_names"] == ["length", ""]


def test_a_link_and_a_file_restore_everything_on_a_fresh_server(board, new_board):
    size = len(board.open("soft-margin").scene["points"])
    board.type("Price of slack C", 3).press("Pin").click([2.5, -2.5])
    board.page.locator(".kg-layers button").first.click()
    dialog = board.rest().tool("Save and share")
    saved = board.download(dialog, "Save the scene file")
    link = dialog.locator("pre").inner_text().strip()
    expect(dialog.locator("img")).to_be_visible()
    scene = json.loads(saved)
    assert (scene["settings"]["C"], len(scene["points"])) == (3, size + 1)
    assert scene["pinned"] and "boundary" in scene["hidden"]
    with serving() as fresh:
        by_link = new_board(fresh.url).open(link.removeprefix(f"{board.url}/"))
        assert by_link.scene == scene
        by_file = new_board(fresh.url).open("svr")
        upload(by_file.tool("Save and share"), saved, "scene.json")
        assert by_file.until("board.store.scene.pinned").scene == scene


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (packed(THREE_POINTS)[:-9], "cut short"),
        (packed(b" " * 2**21), "too large when unpacked"),
        (packed(THREE_POINTS | {"version": 2}), "newer version"),
    ],
    ids=["cut", "large", "newer"],
)
def test_a_bad_link_names_its_cause(board, query, cause):
    assert board.open(f"max-margin?scene={query}").status == "solved"
    expect(board.page.get_by_role("alert")).to_contain_text(cause)


def test_a_scene_too_large_for_a_link_is_offered_as_a_file(board):
    dialog = board.open("svr").tool("Your data")
    upload(dialog, "".join(f"{k / 7!r},{k**0.5!r}\n" for k in range(900)).encode())
    dialog.get_by_role("button", name="Put on the board").click()
    dialog = board.until("board.store.scene.points.length === 900").tool("Save and share")
    expect(dialog).to_contain_text("too large for a link")
    assert len(json.loads(board.download(dialog, "Save the scene file"))["points"]) == 900


def test_a_lecture_is_collected_saved_opened_and_presented(board, new_board):
    for number, path in enumerate([link_path(THREE_POINTS), "svr"], 1):
        dialog = board.open(path).tool("Lecture")
        dialog.get_by_role("button", name="Add the scene").click()
        caption = dialog.get_by_role("textbox").nth(number - 1)
        board.until(f"board.workspace.kept.lecture.length === {number}").settle()
        caption.fill(f"<b>Slide</b> ${number}")
        caption.press("Enter")
        board.until(f"board.workspace.kept.lecture[{number - 1}]?.caption").settle()
    saved = board.download(dialog, "Save the lecture file")

    hall = new_board().open("soft-margin")
    dialog = hall.tool("Lecture")
    upload(dialog, saved, "lecture.json")
    expect(dialog.get_by_role("textbox")).to_have_count(2)
    hall.settle()
    dialog.get_by_role("button", name="Present the lecture").click()
    assert hall.until("board.presenting.on").readouts["width"] == "1.414"
    expect(dialog).to_have_count(0)
    hall.page.keyboard.press("PageDown")
    assert hall.rest().scene["lesson"] == "svr"
    expect(hall.page.locator(".kg-tour")).to_contain_text("<b>Slide</b> $2")
