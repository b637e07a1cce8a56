PLANE = "board.stage.panels.get('flat plane')"
POINTS, LABELS = [[0, 0], [0, 3], [2, 1], [2, 2], [4, 0]], [-1, -1, 1, 1, 1]


def picture(board):
    return board.read(f"{PLANE}.canvas.toDataURL()")


def test_pointing_at_a_point_or_choosing_it_shows_the_boundary_without_it(board):
    board.open("max-margin").open_file({"lesson": "max-margin", "points": POINTS, "labels": LABELS})
    board.tick("Leave out each point in turn").until("board.answer.parts.progress === null")
    assert board.readouts["leave-one-out error"] == "2 of 5, 40%"
    assert board.marks("essential")[0]["at"] == [0, 0, 0, 3]

    untouched, asked = picture(board), board.read("board.channel.latest.id")
    board.page.mouse.move(*board.pixel((0, 0)))
    shown = board.read(f"{PLANE}.onHover")
    assert shown["caption"] == "without point 1 the boundary moves, and the point is misclassified"
    x, y = shown["marks"][0]["at"][:2]
    assert abs(2 * x - y + 0.5) < 0.01
    assert board.read("board.channel.latest.id") == asked
    board.until(f"{PLANE}.canvas.toDataURL() !== '{untouched}'")

    board.drag((0, 0), (0.5, -0.2), release=False)
    assert board.read(f"{PLANE}.onHover") is None
    assert board.readouts["leave-one-out error"] == "…"
    board.page.mouse.up()
    board.page.mouse.move(0, 0)
    board.until("board.answer.parts.progress === null")

    for key in ("Escape", "p"):
        board.page.keyboard.press(key)
    spoken = board.page.locator(".kg-spoken").text_content()
    assert spoken.endswith("without point 5 the boundary stays.")
