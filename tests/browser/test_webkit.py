"""The main flow in WebKit, Safari's engine: Debian's build of it, through Selenium."""

import json
import shutil

import pytest
from pyvirtualdisplay import Display
from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from kernel_geometry import cli
from tools.harness.driving import AT_REST
from tools.harness.samples import THREE_POINTS, link_path

BOARD = "const board = document.querySelector('.kg')?.board;"
WATCH_ERRORS = """
window.faults = [];
addEventListener("error", ({ message }) => faults.push(message));
addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
"""
PATIENCE_SECONDS = 120
# Selenium warns of a call that it makes itself.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


class WebKitBoard:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.wait = WebDriverWait(driver, PATIENCE_SECONDS, poll_frequency=0.05)

    def read(self, expression):
        return self.driver.execute_script(f"{BOARD} return {expression};")

    def until(self, condition="true"):
        ready = f"Boolean(({AT_REST})() && ({condition}))"
        self.wait.until(lambda _: self.read(ready), message=condition)
        return self

    def open(self, url):
        self.assert_no_faults()
        self.driver.get(url)
        self.driver.execute_script(WATCH_ERRORS)
        return self.until()

    def reload(self):
        self.assert_no_faults()
        self.driver.refresh()
        self.driver.execute_script(WATCH_ERRORS)
        return self.until()

    def assert_no_faults(self):
        assert self.read("window.faults ?? []") == []

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, *texts):
        for text in texts:
            named = f"//button[starts-with(., '{text}') or starts-with(@aria-label, '{text}')]"
            self.driver.find_element("xpath", named).click()
        return self.until()

    def pixel(self, x, y):
        across, down = self.read(f"board.stage.planes[0].viewport.toPixels([{x}, {y}])")
        box = self.find("[data-panel]").rect
        return round(box["x"] + across), round(box["y"] + down)

    def drag(self, start, end):
        actions = ActionChains(self.driver).w3c_actions
        actions.pointer_action.move_to_location(*start).pointer_down()
        actions.pointer_action.move_to_location(*end).pointer_up()
        actions.perform()
        return self

    def downloaded(self, name):
        """WebKit writes under another name, and renames the file over an empty one."""
        file = self.downloads / name
        self.wait.until(lambda _: file.exists() and file.stat().st_size, message=name)
        return file.read_bytes()

    @property
    def width(self):
        number = self.driver.find_element("xpath", "//dt[.='width']/following-sibling::dd")
        return float(number.get_property("textContent").split()[-1])


@pytest.fixture
def webkit(tmp_path):
    program = shutil.which("WebKitWebDriver")
    assert program, "This test needs WebKitWebDriver and Xvfb on the PATH."
    with Display(size=(1366, 900), manage_global_env=False) as display:
        # Its profile and its downloads go to its home.
        folders = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(tmp_path))
        environment = display.env() | folders | {"GDK_BACKEND": "x11"}
        service = WebKitGTKService(program, env=environment)
        with WebKitGTK(WebKitGTKOptions(), service) as driver:
            driver.implicitly_wait(PATIENCE_SECONDS)
            driver.set_window_size(1366, 900)
            board = WebKitBoard(driver, tmp_path)
            yield board
            board.assert_no_faults()


def test_drag_dialogs_reload_and_download(webkit, server, tmp_path):
    board = webkit.open(f"{server}/{link_path(THREE_POINTS)}").click("View", "Snap")
    board.drag(board.pixel(0, 0), board.pixel(0.5, 0.5))
    assert board.until("board.store.scene.points[0][0] === 0.5").width == 0.7071
    assert board.read("String(getSelection())") == ""
    assert board.reload().width == 0.7071

    (tmp_path / "a.csv").write_text("x;y;c\n0;0;a\n3,0;4,0;b\n")
    board.click("Data", "Your data").find("input[type=file]").send_keys(str(tmp_path / "a.csv"))
    assert board.click("Put on the board").until("board.store.scene.points.length === 2").width == 5
    assert board.reload().width == 5

    board.click("Export", "Figure").until("document.querySelector('.kg-preview img').naturalWidth")
    assert board.click("PDF").downloaded("max-margin.pdf").startswith(b"%PDF")


def test_a_link_is_copied_and_a_scene_is_saved(webkit, server):
    board = webkit.open(f"{server}/{link_path(THREE_POINTS)}").click("Share", "Save and share")
    link = board.find(".kg-code pre").text
    box = board.click("Copy: Link").find(".kg-dialog input[type=text]")
    box.clear()
    box.send_keys(Keys.CONTROL, "v")
    board.until(f"document.activeElement.value === {json.dumps(link)}")
    scene = json.loads(board.click("Save the scene file").downloaded("max-margin.json"))
    assert scene["points"] == THREE_POINTS["points"]


def test_a_lecture_runs_from_a_file(webkit, tmp_path):
    slide = {"scene": THREE_POINTS, "question": {"field": "width"}}
    (tmp_path / "talk.json").write_text(json.dumps({"slides": [slide, slide]}))
    assert cli.main(["lecture", str(tmp_path / "talk.json"), "-o", str(tmp_path / "a.html")]) == 0
    board = webkit.open((tmp_path / "a.html").as_uri())
    board.find(".kg-task input").send_keys("1.41")
    assert board.click("Check").find(".kg-verdict").text == "Right: 1.414."
    board.click("Next").until("board.tour.index === 1")
