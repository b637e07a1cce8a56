"""Jobs: how they combine, and the progress that a user sees."""

import pytest

from teaching.slow_work import finished, mapped, one_by_one, paced


def job(*shares):
    yield from shares
    return len(shares)


def progress_and_result(work):
    progress = []
    result = finished(work, progress.append)
    return progress, result


def test_progress_never_falls(monkeypatch):
    monkeypatch.setattr("teaching.slow_work.REPORT_SECONDS", 0)
    assert progress_and_result(paced(job(0.2, 0.6, 0.1, 0.7))) == ([0.2, 0.6, 0.6, 0.7], 4)


def test_quick_work_reports_nothing(monkeypatch):
    monkeypatch.setattr("teaching.slow_work.REPORT_SECONDS", 1000)
    assert progress_and_result(paced(job(0.2, 0.6))) == ([], 2)


def test_jobs_in_a_row_share_the_progress():
    progress, results = progress_and_result(one_by_one([job(0.5), mapped(abs, [-1, -2])]))
    assert progress == pytest.approx([0.25, 0.5, 0.75, 1, 1])
    assert results == [1, [1, 2]]
