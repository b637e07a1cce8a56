"""What a frame of a gesture copies or leaves alone is still up to date."""

import pytest

from tools.harness.samples import THREE_POINTS, link_path

# The largest difference in a colour channel between the plane on screen and one drawn afresh.
DIFFERENCE = """{
    const [plane] = board.stage.planes;
    const fresh = plane.canvas.cloneNode();
    const context = fresh.getContext("2d", { alpha: false });
    context.scale(devicePixelRatio, devicePixelRatio);
    plane.draw(context);
    const [shown, wanted] = [plane.canvas, fresh].map(
        (canvas) => canvas.getContext("2d").getImageData(0, 0, fresh.width, fresh.height).data,
    );
    return shown.reduce((most, level, at) => Math.max(most, Math.abs(level - wanted[at])), 0);
}"""


def hold_slider(board, share):
    """Gives a function that moves the mouse to another share of its length."""
    box = board.page.get_by_role("slider").first.bounding_box()

    def move(share):
        board.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        board.rest()

    move(share)
    board.page.mouse.down()
    return move


@pytest.mark.parametrize("sharpness", [1, 1.5])
def test_the_plane_under_a_held_slider_is_as_if_drawn_afresh(new_board, sharpness):
    board = new_board(device_scale_factor=sharpness)
    board.open(link_path(THREE_POINTS | {"lesson": "soft-margin"}))
    move = hold_slider(board, 0.6)
    move(0.4)
    assert board.read(DIFFERENCE) < 8
    board.read("board.stage.zoom(0.5)")
    move(0.2)
    assert board.read(DIFFERENCE) < 8


def test_a_slider_stays_where_a_click_at_the_end_of_its_drag_would_put_it(board):
    board.open(link_path(THREE_POINTS | {"lesson": "soft-margin"}))
    hold_slider(board, 0.6)(0.15)
    board.page.mouse.up()
    dragged = board.rest().scene["settings"]["C"]
    hold_slider(board.press("Undo"), 0.15)
    board.page.mouse.up()
    assert board.rest().scene["settings"]["C"] == dragged
    board.page.keyboard.press("ArrowRight")
    assert board.rest().scene["settings"]["C"] > dragged
