import pytest


def cuts(board, layer="boundary"):
    return [mark["at"][0] for mark in board.marks(layer) if mark["kind"] == "path"]


def test_the_threshold_follows_a_point_and_ones_own_follows_its_grip(board):
    board.open("max-margin").preset("On a line: apart")
    board.drag((1, 0), (2, 0.8))
    assert cuts(board) == pytest.approx([2.5], abs=0.02)

    board.tick("Try a threshold of your own")
    (grip,) = (mark["at"] for mark in board.marks("own-line") if mark["kind"] == "handle")
    board.drag(grip, (2.25, 0.5))
    assert cuts(board, "own-line") == pytest.approx([2.25], abs=0.02)
    assert board.message.startswith("Your margin is 0.2")
