"""A real server and a real Chromium, and a board to drive as a user would."""

import copy
import json
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import orjson
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

ROOT = Path(__file__).parents[2]
CHROMIUM_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run", "--enable-unsafe-swiftshader"),
]
AT_REST = """() => {
    const board = document.querySelector(".kg")?.board;
    const isShown = board?.stage.panels.size || board?.tour.isOnText;
    return isShown && !board.channel.busy && !board.channel.calls && !board.frame;
}"""


def module_command(checkout, module="kernel_geometry"):
    """Runs a module of that checkout, from any folder."""
    return "env", f"PYTHONPATH={checkout}", sys.executable, "-P", "-m", module


COMMAND = module_command(ROOT)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until_up(url, process):
    for _ in range(2400):
        assert process.poll() is None, "the server ended"
        with suppress(OSError), urllib.request.urlopen(url, timeout=5):
            return
        time.sleep(0.05)
    raise TimeoutError(url)


@contextmanager
def running(command, health_url, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, **options)
    try:
        wait_until_up(health_url, process)
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()
        process.wait()


@contextmanager
def serving(*arguments, port=None, base="", command=COMMAND, **options):
    """A fresh app process, whose address is its `url`."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}{base}"
    flags = ["--headless", "--host", "127.0.0.1", "--port", str(port), *arguments]
    with running([*command, *flags], f"{url}/_stcore/health", **options) as process:
        process.url = url
        yield process


def chromium_program():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "The browser tests need Chromium on the PATH."
    return program


@contextmanager
def chromium(*flags):
    program = chromium_program()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*CHROMIUM_FLAGS, *flags]
        )
        yield browser
        browser.close()


class Client:
    """Speaks to the live socket as a board does."""

    def __init__(self, socket):
        self.socket, self.parts, self.asked = socket, {}, 0

    @classmethod
    @contextmanager
    def connected(cls, url, origin=None):
        address = url.replace("http", "ws", 1) + "/kg-live"
        with connect(
            address, origin=origin or url, max_size=None, max_queue=None, proxy=None
        ) as socket:
            yield cls(socket)

    def receive(self):
        text = self.socket.recv(timeout=120, decode=False)
        reply, self.bytes = orjson.loads(text), len(text)
        known = self.parts | reply["changed"]
        names = reply["names"]
        self.parts = known if "partial" in names else {name: known[name] for name in names}
        return reply

    def ask(self, scene, **more):
        self.asked += 1
        self.socket.send(json.dumps({"id": self.asked, "scene": scene, **more}))
        while self.receive()["id"] not in (self.asked, None):
            pass
        return self

    def readout(self, name):
        texts = [
            ["".join(run[0] for run in side) for side in row] for row in self.parts["readouts"]
        ]
        return dict(texts)[name]


class Board:
    def __init__(self, browser, url, **context):
        self.url = url
        context = {"viewport": {"width": 1366, "height": 768}, **context}
        self.errors, self.requests = [], []
        self._watch(browser.new_context(**context).new_page())

    def new_tab(self):
        """Another tab of the same browser, whose errors count as this one's."""
        tab = copy.copy(self)
        tab._watch(self.page.context.new_page())
        return tab

    def _watch(self, page):
        self.page = page
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def open(self, path):
        self.page.goto(f"{self.url}/{path}")
        return self.rest()

    def rest(self):
        self.page.wait_for_function(AT_REST)
        return self

    def until(self, condition):
        """Wait for a JavaScript condition on `board`."""
        test = f"(board) => board?.card && ({condition})"
        self.page.wait_for_function(f"() => ({test})(document.querySelector('.kg')?.board)")
        return self.rest()

    def read(self, expression):
        return self.page.locator(".kg").evaluate(f"({{ board }}) => {expression}")

    @property
    def scene(self):
        return self.read("JSON.parse(JSON.stringify(board.store.scene))")

    @property
    def status(self):
        return self.read("board.answer.parts.status")

    @property
    def message(self):
        return self.page.locator(".kg-message p").inner_text()

    @property
    def readouts(self):
        """Also those under a fold."""
        texts = (self.page.locator(f".kg {tag}").all_text_contents() for tag in ("dt", "dd"))
        return dict(zip(*texts, strict=True))

    def marks(self, layer, panel="plane"):
        marks = self.read(f"board.answer.parts['panel:{panel}'].marks")
        return [mark for mark in marks if mark["layer"] == layer]

    def pixel(self, place, panel="plane"):
        """Where a place in a flat panel is on the screen."""
        flat = f"board.stage.panels.get('flat {panel}')"
        x, y = self.read(f"{flat}.viewport.toPixels([{float(place[0])}, {float(place[1])}])")
        box = self.page.locator(f"[data-panel='{panel}']").bounding_box()
        return box["x"] + x, box["y"] + y

    def click(self, place, panel="plane", **options):
        self.page.mouse.click(*self.pixel(place, panel), **options)
        return self.rest()

    def drag(self, start, end, panel="plane", release=True):
        target = self.pixel(end, panel)
        self.page.mouse.move(*self.pixel(start, panel))
        self.page.mouse.down()
        self.page.mouse.move(*target, steps=6)
        if release:
            self.page.mouse.up()
        return self.rest()

    def reach(self, control):
        """Open the menu or the fold that a control is in, if it is out of sight."""
        menu = control.evaluate(
            "(node) => node.closest('.kg-dropdown:not(:popover-open)')?.ariaLabel"
        )
        if menu:
            self.page.locator(".kg-drops", has_text=menu).click()
        elif control.evaluate("(node) => Boolean(node.closest('.kg-controls > [hidden]'))"):
            self.page.get_by_role("button", name="More settings").click()
            control.wait_for()
        return control

    def control(self, label):
        """A setting's control, in sight."""
        return self.reach(self.page.locator(".kg-controls").get_by_label(label, exact=True))

    def tick(self, label):
        self.control(label).check()
        return self.rest()

    def press(self, name):
        """The board's button whose name starts so."""
        self.reach(self.page.locator(f".kg button[aria-label^='{name}']")).click()
        return self.rest()

    def type(self, slider, value):
        box = self.reach(self.page.get_by_label(f"{slider}, typed", exact=True))
        box.fill(str(value))
        box.press("Enter")
        return self.rest()

    def choose(self, menu, option):
        select = self.page.locator(".kg").get_by_label(menu, exact=True)
        if self.reach(select).get_attribute("role") == "group":
            select.get_by_role("button", name=option, exact=True).click()
        else:
            select.select_option(label=option)
        return self.rest()

    def settle(self):
        """Wait until the explanation has caught up with the board, unless it is out of sight."""
        self.rest()
        for _ in range(2):
            self.page.wait_for_timeout(400)
            self.page.locator("[data-test-script-state='notRunning']").wait_for()
        return self

    def tool(self, name):
        """Open one of the dialogs in the toolbar's menus."""
        self.reach(self.page.locator(".kg-dropdown [aria-haspopup]", has_text=name)).click()
        return self.page.get_by_role("dialog")

    def go(self, link, lesson):
        """Follow a link of the page to a lesson."""
        self.page.get_by_role("link", name=link).click()
        return self.until(f"board.card.name === '{lesson}'")

    def reload(self):
        self.page.reload()
        return self.rest()

    def back(self, lesson):
        self.page.go_back()
        return self.until(f"board.card.name === '{lesson}'")

    def preset(self, title):
        self.tool("Presets").get_by_role("button", name=title, exact=True).click()
        self.page.keyboard.press("Escape")
        return self.rest()

    def download(self, dialog, button):
        with self.page.expect_download() as saved:
            dialog.get_by_role("button", name=button, exact=True).click()
        return saved.value.path().read_bytes()

    def open_file(self, document):
        """A scene or a lecture, through Save and share."""
        dialog = self.tool("Save and share")
        choose_file(dialog, json.dumps(document).encode())
        self.page.get_by_role("dialog", name="Save and share").wait_for(state="detached")
        return self.rest()


def choose_file(dialog, content, name="file.json"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    dialog.locator("input[type=file]").set_input_files(file)


def choose_large_file(dialog, content, path):
    """Playwright takes no more than 50 MB from memory."""
    path.write_bytes(content)
    dialog.locator("input[type=file]").set_input_files(path)


@contextmanager
def nginx(folder, configuration, health_url):
    (folder / "nginx.conf").write_text(configuration)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", "daemon off;"]
    with running(command, health_url):
        yield
