"""The wheel installed away from the checkout, and a real JupyterLab that uses it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat

from tools.harness.driving import ROOT, Board, free_port, running

# Without these, it would ask other hosts for news, updates and extensions.
_LAB_FLAGS = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token="),
    *("--ServerApp.port_retries=0", "--expose-app-in-browser", "--log-level=ERROR"),
    "--LabApp.extension_manager=readonly",
]
_PAGE = {
    "buildCheck": False,
    "disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True},
}
_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def install_wheel(folder):
    """The environment of a program that is to use it."""
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "-wn", "-o", folder, ROOT], check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    site = folder / "site"
    subprocess.run([*python, "pip", "install", "-q", "--no-deps", "-t", site, wheel], check=True)
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    # Importing Streamlit has set this, and a notebook would then show no plots.
    inherited = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    return inherited | {"PYTHONPATH": str(site)} | {name: str(folder / name) for name in own}


@contextmanager
def jupyterlab(folder, environment):
    settings = Path(environment["JUPYTER_CONFIG_DIR"], "labconfig")
    settings.mkdir(parents=True, exist_ok=True)
    (settings / "page_config.json").write_text(json.dumps(_PAGE))
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "jupyterlab", f"--port={port}", *_LAB_FLAGS]
    with running(command, f"{url}/api", cwd=folder, env=environment):
        yield url


class Notebook(Board):
    """A notebook in JupyterLab. As a `Board`, it drives the one board that it shows."""

    def start(self, path, *cells):
        cells = list(map(nbformat.v4.new_code_cell, cells))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=_KERNEL), path)
        self.page.goto(f"{self.url}/doc/workspaces/{path.stem}/tree/{path.name}")
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )
        return self

    def cell(self, index):
        return self.page.locator(".jp-CodeCell").nth(index)

    def run(self, index):
        """The cell's text output, once it has run."""
        cell = self.cell(index)
        prompt = cell.locator(".jp-InputPrompt")
        before = prompt.inner_text()
        cell.locator(".cm-content").click()
        self.page.keyboard.press("Control+Enter")
        prompt.filter(has_not_text=before).filter(has_not_text="*").wait_for()
        return "".join(cell.locator(".jp-RenderedText").all_inner_texts()).strip()

    def command(self, name, **arguments):
        self.page.evaluate("(how) => void jupyterapp.commands.execute(...how)", [name, arguments])

    def show(self):
        """Scroll to the board."""
        self.page.locator(".kg").scroll_into_view_if_needed()
        return self.rest()
