import numpy as np


def test_stepping_brings_the_boundary_onto_the_optimum(board):
    def apart():
        now, best = (board.marks(layer)[-1]["at"] for layer in ("boundary", "optimum"))
        return np.abs(np.subtract(now, best)).max()

    board.open("algorithms").until("board.answer.parts.progress === null")
    assert apart() > 0.3
    before = board.marks("working")[0]["at"]
    board.press("Next Step")
    assert board.scene["settings"]["step"] == 6
    assert board.marks("working")[0]["at"] != before
    board.click((2, -4), "distance")
    assert "the run ends" in board.message
    assert apart() < 0.01
    box = board.page.get_by_label("Step, typed", exact=True).input_value()
    title = board.read("board.answer.parts['panel:plane'].title.map((run) => run[0]).join('')")
    assert title == f"SMO, step {box} (ended at {board.readouts['steps to the optimum']})"
