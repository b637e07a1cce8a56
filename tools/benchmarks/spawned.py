"""The first answer of a server whose workers are spawned, as on Windows and macOS."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import Browser

from tools.benchmarks.versions import Version
from tools.harness.driving import Board, serving

_SCRIPT = """
import sys
from {cli} import main
import {worker} as worker

if __name__ == "__main__":
    assert worker.{flag}
    worker.{flag} = False
    sys.exit(main())
"""
_FIRST_STATUS = """
window.firstStatus = new Promise((done) => {
  addEventListener("kg-painted", ({ target }) => done(target.board.channel.parts.status), true);
  setTimeout(done, 60_000);
});
"""
_NAMES = {"cli": "kernel_geometry.cli", "worker": "ui.server.worker", "flag": "FORKS"}
_BASELINE_NAMES = {"cli": "cli", "worker": "ui.worker", "flag": "_FORKS"}


class Start(NamedTuple):
    from_page_load: float
    """The page is asked for as soon as the server answers."""
    from_command: float


def first_answer(browser: Browser, version: Version) -> Start:
    page = Board(browser, "").page
    page.add_init_script(_FIRST_STATUS)
    with TemporaryDirectory() as folder:
        script = Path(folder, "spawning.py")
        script.write_text(_SCRIPT.format(**_BASELINE_NAMES if version.is_baseline else _NAMES))
        commanded_at = time.perf_counter()
        with serving(command=(sys.executable, script), **version.process_options) as server:
            asked_at = time.perf_counter()
            page.goto(f"{server.url}/max-margin", wait_until="commit")
            assert page.evaluate("firstStatus") == "solved"
            answered_at = time.perf_counter()
            page.context.close()
    return Start(answered_at - asked_at, answered_at - commanded_at)
