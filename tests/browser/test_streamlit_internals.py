"""What internals.js and internals.css rely on in Streamlit's page."""

import re

from playwright.sync_api import expect

from tools.harness.driving import ROOT

COUNT_PUSHES = """() => {
    window.pushes = 0;
    const push = history.pushState;
    history.pushState = (...given) => { pushes++; push(...given); };
}"""


def test_streamlit_changes_the_address_through_the_guarded_function(board):
    board.open("max-margin").settle().page.evaluate(COUNT_PUSHES)
    board.go("Next:", "closest-points")
    assert board.page.evaluate("pushes") > 0


def test_streamlit_follows_the_address_and_says_that_it_is_connected(board):
    page = board.open("max-margin?step=2").page
    expect(page.locator("[data-test-connection-state=CONNECTED]")).to_have_count(1)
    board.read("board.host.goTo('svr')")
    assert board.until("board.card.name === 'svr'").page.url.endswith("/svr")
    assert board.back("max-margin").page.url.endswith("/max-margin?step=2")


def test_a_presentation_puts_all_of_streamlits_page_out_of_reach(board):
    page = board.open("max-margin").settle().press("Present").page
    expect(page.locator("[inert] .st-key-derivation")).to_have_count(1)
    expect(page.locator("[inert] .kg")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#root[inert]")).to_have_count(0)


def test_each_rule_of_style_finds_its_element(board):
    style = (ROOT / "ui/site/internals.css").read_text()
    # These two are there only during a rerun. tests/ui/site finds their names in the front end.
    passing = ('[data-stale="true"]', '[data-testid="stStatusWidget"]')
    selectors = set(re.findall(r"^ *(\[.*) \{$", style, re.MULTILINE)) - set(passing)
    assert len(selectors) >= 4
    board.page.goto(board.url)
    for selector in selectors:
        expect(board.page.locator(selector).first).to_be_attached()


def test_both_style_sheets_reach_the_page(board):
    page = board.page
    page.goto(board.url)
    start = page.get_by_role("link", name="Start here")
    expect(start).to_have_css("background-color", "rgb(0, 114, 178)")
    expect(page.get_by_test_id("stMainBlockContainer")).to_have_css("padding-left", "24px")
