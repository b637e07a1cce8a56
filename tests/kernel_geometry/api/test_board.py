"""The board's Python side. tests/browser/test_notebook.py has the rest."""

import json

import pytest

import kernel_geometry as kg

POINTS, LABELS = [[1, 0], [3, 0], [5, 1]], ["no", "yes", "yes"]


def test_setting_the_points_solves_again_and_keeps_the_labels():
    board, widths = kg.board("max-margin", POINTS, LABELS), []
    board.watch(lambda result: widths.append(result.width))
    board.points = 2 * board.points
    assert board.result.predict([[0, 0], [9, 0]]).tolist() == ["no", "yes"]
    board.watch(None)
    board.points = 2 * board.points
    assert widths == pytest.approx([2, 4])
    assert board.result.width == pytest.approx(8)


def test_what_is_refused_leaves_the_board_as_it_was():
    board = kg.board("max-margin", POINTS, LABELS)
    with pytest.raises(kg.InputError, match=r"2 points for 3 labels.*board\.result ="):
        board.points = POINTS[:2]
    with pytest.raises(kg.InputError, match="takes a result"):
        board.result = POINTS
    with pytest.raises(ZeroDivisionError):
        board.watch(lambda result: 1 / 0)
    assert board.points.tolist() == POINTS


def test_a_board_opens_on_one_panel_as_the_app_does():
    settings = kg.board("soft-margin", POINTS, LABELS, chart=True).result.settings
    assert (settings["dual"], settings["chart"], settings["C"]) == (False, True, 1)


@pytest.mark.parametrize("lesson", ["one-class", "svr"])
def test_without_labels_any_number_of_points_can_be_set(lesson):
    board = kg.board(lesson)
    board.points = POINTS
    assert (board.result.status, board.result.points.tolist()) == ("solved", POINTS)


def talking_to(board):
    """A function that sends one message of the front end, and returns the replies."""

    def tell(view, **message):
        heard = []
        board.send = heard.append
        board._receive(None, {"view": view, **message}, [])
        return heard

    return tell


def test_slow_work_comes_to_its_end_though_an_older_request_of_the_board_gets_there_first():
    board = kg.board("algorithms")
    tell, request = talking_to(board), json.dumps({"scene": board._scene})
    shown = {"older": {}, "newer": {}}
    for view, parts in shown.items():
        [first] = tell(view, request=request)
        parts |= json.loads(first["text"])["changed"]
    assert shown["older"]["progress"] == shown["newer"]["progress"] < 1
    for view, parts in shown.items():
        for _ in range(100):
            for reply in tell(view):
                parts |= json.loads(reply["text"])["changed"]
        assert (parts["status"], parts["progress"]) == ("solved", None)


def test_a_result_that_a_callback_gets_in_a_gesture_is_whole():
    board, results = kg.board("kernel-svm"), []
    tell = talking_to(board)
    tell("a", request=json.dumps({"scene": board._scene}))
    board.watch(results.append)
    scene = json.loads(json.dumps(board._scene))
    scene["settings"]["kernel"] = {"name": "rbf", "gamma": 4}
    tell("a", request=json.dumps({"scene": scene, "quick": True, "brief": True}))
    before, during = results
    board._scene = scene
    assert before.message != during.message == board.result.message
    assert [bool(panel.marks) for panel in during._view.panels] == [True, True]


def test_an_export_goes_a_slice_to_a_message_until_it_is_stopped(monkeypatch):
    monkeypatch.setattr("teaching.slow_work.REPORT_SECONDS", 0)
    board = kg.board("soft-margin", POINTS, LABELS)
    tell = talking_to(board)
    body = json.dumps({"scene": board._scene, "style": {"sweep": "C"}, "kind": "gif"})
    replies = [*tell("a", service="figure", call=1, body=body), *tell("a", call=1)]
    first, second = (json.loads(reply["text"])["progress"] for reply in replies)
    assert 0 < first < second < 1
    assert tell("a", call=1, stop=True) == tell("a", call=1) == []
