"""The main flow in Firefox, through Mozilla's own driver: Playwright cannot drive an ESR build."""

import json
import shutil

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from kernel_geometry import cli
from tools.harness.course_sites import strict_site
from tools.harness.driving import AT_REST, free_port
from tools.harness.samples import THREE_POINTS, link_path

BOARD = "const board = document.querySelector('.kg')?.board;"


class FirefoxBoard:
    def __init__(self, driver):
        self.driver = driver

    def read(self, expression):
        return self.driver.execute_script(f"{BOARD} return {expression};", sandbox=None)

    def until(self, condition="true"):
        ready = f"Boolean(({AT_REST})() && ({condition}))"
        Wait(self.driver, timeout=60).until(lambda _: self.read(ready), message=condition)
        return self

    def open(self, url):
        self.driver.navigate(url)
        self.read("addEventListener('error', ({ message }) => (window.fault = message))")
        return self.until()

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def press(self, name):
        self.find(f".kg button[aria-label^='{name}']").click()
        return self.until()

    def click(self, *texts):
        for text in texts:
            self.driver.find_element("xpath", f"//button[starts-with(., '{text}')]").click()
        return self.until()

    def pixel(self, x, y):
        across, down = self.read(f"board.stage.planes[0].viewport.toPixels([{x}, {y}])")
        box = self.find("[data-panel]").rect
        return round(box["x"] + across), round(box["y"] + down)

    def mouse(self):
        return self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})

    def hold(self, start, end):
        self.mouse().pointer_move(*start).pointer_down().pointer_move(*end, duration=150).perform()
        return self.until()

    def release(self):
        self.mouse().pointer_up().perform()
        return self.until()

    @property
    def width(self):
        number = self.driver.find_element("xpath", "//dt[.='width']/following-sibling::dd")
        return float(number.get_property("textContent").split()[-1])


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on the PATH."
    driver = Marionette(
        bin=program,
        headless=True,
        port=free_port(),
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "gecko.log"),
    )
    try:
        # As in WebDriver, a file may be given to the hidden input behind an Upload button.
        driver.start_session({"strictFileInteractability": False})
        driver.timeout.implicit = 60
        driver.set_window_rect(width=1366, height=900)
        yield FirefoxBoard(driver)
    finally:
        driver.cleanup()


def test_add_drag_undo_slide_upload_and_turn(firefox, server, tmp_path):
    board = firefox.open(f"{server}/{link_path(THREE_POINTS | {'lesson': 'soft-margin'})}")
    board.find(".kg-typed").clear()
    board.find(".kg-typed").send_keys("1000", Keys.ENTER)
    assert board.until("board.store.scene.settings.C === 1000").width == 1.414
    board.click("View", "Snap").press("Add points of class −1")
    assert board.hold(*2 * [board.pixel(0.5, 0.5)]).release().width == 0.7071
    assert board.hold(board.pixel(0.5, 0.5), board.pixel(1, 0.5)).width == 0.3536
    assert board.release().press("Undo").width == 0.7071

    track = board.find(".kg input[type=range]").rect
    start, end = (
        (round(track["x"] + share * track["width"]), round(track["y"] + track["height"] / 2))
        for share in (0.7, 0.1)
    )
    assert board.hold(start, end).width > 2
    board.release()

    (tmp_path / "a.csv").write_text("x;y;c\n0;0;a\n3,0;4,0;b\n")
    board.click("Data", "Your data")
    board.find("input[type=file]").send_keys(str(tmp_path / "a.csv"))
    board.click("Put on the board")
    assert board.until("board.store.scene.points.length === 2").read("window.fault") is None

    assert board.open(f"{server}/max-margin").width == 5
    space = board.open(f"{server}/lift").find("[data-panel=space]").rect
    x, y = round(space["x"]) + 200, round(space["y"]) + 200
    board.hold((x, y), (x + 60, y)).release().until("board.store.scene.camera")
    assert board.read("window.fault") is None


def test_a_lecture_runs_from_a_file_and_on_a_strict_course_site(firefox, tmp_path):
    lecture, page = tmp_path / "talk.json", tmp_path / "talk.html"
    lecture.write_text(json.dumps({"slides": [{"scene": THREE_POINTS}] * 2}))
    assert cli.main(["lecture", str(lecture), "-o", str(page)]) == 0
    with strict_site(page.read_bytes(), "default-src 'unsafe-inline'") as site:
        for url in (page.as_uri(), site):
            assert firefox.open(url).press("Next step").until("board.tour.index").width == 1.414
            assert firefox.read("document.querySelectorAll('[role=alert]').length") == 0
            assert firefox.read("window.fault") is None
