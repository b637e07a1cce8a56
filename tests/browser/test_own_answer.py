from playwright.sync_api import expect

import kernel_geometry as kg

# On paper: w = (1, 0) and b = −2.
THREE_POINTS = [[1, 0], [3, 0], [5, 1]], [-1, 1, 1]


def opened(board, **settings):
    board.page.goto(kg.solve("max-margin", *THREE_POINTS, **settings).link(board.url))
    return board.rest()


def test_an_answer_is_typed_judged_with_the_optimum_hidden_and_follows_a_drag(board):
    opened(board).tick("My answer")
    feedback = board.page.get_by_role("group", name="The verdict on my answer")
    feedback.get_by_label("Hide the solution").check()
    board.control("My w").fill("1, 0")
    board.control("My b").fill("-5/2")
    board.page.keyboard.press("Tab")
    expect(feedback).to_contain_text("w is right, but b is not. Point 2 is inside your margin.")
    slack = feedback.get_by_role("row").last
    expect(slack.get_by_role("cell")).to_have_text(["0", "1/2", "0"])
    expect(slack).to_be_in_viewport()
    assert (board.marks("boundary"), len(board.marks("your-boundary"))) == ([], 1)

    board.control("My b").fill("-2")
    feedback.get_by_label("Hide the solution").uncheck()
    expect(feedback).to_contain_text("Optimal, exactly.")
    board.rest().drag([1, 0], [2.5, 0], release=False)
    expect(feedback).to_contain_text("Point 1 is on the wrong side of your line.")
    board.page.mouse.up()


def test_an_equation_places_the_grips_until_one_is_dragged(board):
    opened(board, own_line=True)
    box = board.control("Your line as an equation")
    box.fill("x1 = 5/2")
    board.page.keyboard.press("Tab")
    expect(board.page.locator(".kg-message")).to_contain_text("Your margin is 0.5")
    first, second = (m["at"] for m in board.rest().marks("own-line") if m["kind"] == "handle")
    assert (first[0], second[0]) == (2.5, 2.5)

    settings = board.drag(second, [2, second[1]]).scene["settings"]
    expect(box).to_have_value("")
    assert settings["own_from"] == first and abs(settings["own_to"][0] - 2) < 0.05
