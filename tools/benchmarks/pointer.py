"""Pointer to painted answer, in Chromium."""

import random
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from scenes.scene import Scene
from tools.benchmarks.release import started_from
from tools.harness.driving import Board, free_port, running, serving
from tools.harness.notebooks import Notebook
from tools.harness.samples import link_path

HERE = Path(__file__).parent
WARM_UP, LAPS = 5, 40
# The kernel solves nothing in a drag, and sends its last reply again.
_ECHO = """
import json, kernel_geometry.api.board as widget
solving, last = widget.replies, []
def echo(text, *rest):
    request = json.loads(text)
    last[:] = last if request["quick"] else solving(text, *rest)
    yield last[-1]._replace(id=request["id"], more=False)
widget.replies = echo
"""


class Drag(NamedTuple):
    """From the pointer's event to the end of the frame that shows it."""

    answer: float
    point: float


def _lap(page: Page) -> float:
    seconds = page.evaluate("stopwatch.lap") / 1000
    # An uneven rest, so that the events do not fall into step with the frames.
    time.sleep(random.uniform(0.03, 0.05))
    return seconds


def plain_page(browser: Browser) -> float:
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--server.headless=true"]
    flags += ["--browser.gatherUsageStats=false"]
    with running([sys.executable, "-m", "streamlit", "run", HERE / "plain_page.py", *flags], url):
        page = Board(browser, url).page
        page.goto(url)
        page.locator(".gtitle").wait_for()
        page.add_script_tag(path=HERE / "stopwatch.js")
        laps = []
        for lap in range(WARM_UP + LAPS):
            thumb = page.get_by_test_id("stSliderThumbValue").bounding_box()
            x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] + 6
            page.mouse.move(x, y)
            page.mouse.down()
            page.mouse.move(x + (40 if lap % 2 else -38), y)
            page.evaluate("stopwatch.onPlainPage()")
            page.mouse.up()
            laps.append(_lap(page))
            page.locator("[data-test-script-state='notRunning']").wait_for()
        page.context.close()
    return median(laps[WARM_UP:])


def board(browser: Browser, url: str, scene: Scene, ready_made: bool = False) -> Drag:
    shown = Board(browser, url).open(link_path(scene.document()))
    return _drag(shown.until("board.answer.parts.progress === null").settle(), scene, ready_made)


def in_notebook(
    browser: Browser, url: str, folder: Path, scene: Scene, echo: bool = False
) -> float:
    cell = f"import kernel_geometry as kg\n{_ECHO * echo}kg.board({scene.document()})"
    notebook = Notebook(browser, url).start(folder / f"{scene.lesson}-{echo}.ipynb", cell)
    notebook.run(0)
    return _drag(notebook.show().until("board.answer.parts.progress === null"), scene).answer


def _drag(shown: Board, scene: Scene, ready_made: bool = False) -> Drag:
    """Of a point that the answer depends on: a ringed one, if the lesson rings any."""
    page = shown.page
    page.add_script_tag(path=HERE / "stopwatch.js")
    panel = shown.read("board.stage.planes[0].panel.key")
    rings = [mark["at"][:2] for mark in shown.marks("support", panel) if mark["kind"] == "points"]
    x, y = shown.pixel(next(filter(None, rings), scene.points[0]), panel)
    page.mouse.move(x, y)
    page.mouse.down()
    if ready_made:
        page.evaluate("stopwatch.cutOutTheServer()")
    laps, points = [], []
    for lap in range(WARM_UP + LAPS):
        page.evaluate("stopwatch.onBoard()")
        page.mouse.move(x + 5 + lap % 7, y + lap // 7)
        laps.append(_lap(page))
        points.append(page.evaluate("stopwatch.pointLap") / 1000)
    assert shown.scene["points"] != scene.points.tolist(), "no point was moved"
    page.context.close()
    return Drag(median(laps[WARM_UP:]), median(points[WARM_UP:]))


def first_picture(browser: Browser, checkout: Path) -> float:
    began = time.perf_counter()
    with serving(**started_from(checkout)) as server:
        page = Board(browser, server.url).page
        page.goto(f"{server.url}/max-margin")
        page.wait_for_function("document.querySelector('.kg canvas')")
        seconds = time.perf_counter() - began
        page.context.close()
    return seconds
