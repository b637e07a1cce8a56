from playwright.sync_api import expect


def test_a_problem_is_typed_with_the_keys_worked_and_checked(board):
    page = board.open("max-margin").page
    board.tool("Table").get_by_role("button", name="Clear all points").click()
    for row in ("1\t1\t-", "3\t1\t+", "1\t4\t+"):
        for key in f"{row}\t\t":
            page.keyboard.press("Tab" if key == "\t" else key)
    page.keyboard.press("Escape")
    scene = board.rest().scene
    assert (scene["points"], scene["labels"]) == ([[1, 1], [3, 1], [1, 4]], [-1, 1, 1])
    page.mouse.move(*board.pixel([3, 1]))
    expect(page.locator(".kg-tooltip")).to_contain_text("point 2 (3, 1), class +1")

    board.tick("Show the worked solution").tick("My answer")
    for name, text in {"My w": "1, 2/3", "My b": "-8/3"}.items():
        expect(board.control(name)).to_be_in_viewport(ratio=0.9)
        board.control(name).fill(text)
    expect(page.locator(".kg-enter:visible")).to_have_text("then press Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".kg-feedback")).to_contain_text("Optimal, exactly.")
    expect(page.locator(".kg-enter:visible")).to_have_count(0)


def test_on_a_phone_the_verdict_is_in_sight_of_its_boxes(board):
    board.page.set_viewport_size({"width": 390, "height": 844})
    board.open("max-margin").tick("My answer").control("My equation").fill("x2 = x1")
    board.page.keyboard.press("Enter")
    headline = board.page.locator(".kg-feedback strong")
    expect(headline).to_have_text("Not optimal.")
    is_on_top = """(node) => {
        const { x, y } = node.getBoundingClientRect();
        return node.getRootNode().elementFromPoint(x + 5, y + 5) === node;
    }"""
    assert headline.evaluate(is_on_top)
