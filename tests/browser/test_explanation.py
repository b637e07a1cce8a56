"""The explanation under the board."""

from playwright.sync_api import expect

from tools.harness.samples import link_path

# For C ≤ 1/2 both α are C, so w = 2C and the primal value is 2C − 2C².
PAIR = {"lesson": "soft-margin", "points": [[0, 0], [2, 0]], "labels": [-1, 1]}
WITHOUT_LONG_TIMERS = """() => {
    const set = setTimeout;
    window.setTimeout = (work, ms, ...rest) => (ms >= 5000 ? 0 : set(work, ms, ...rest));
}"""


def test_out_of_sight_its_old_numbers_are_hidden_and_scrolling_brings_the_new(board):
    board.open(link_path(PAIR | {"settings": {"C": 0.1, "decimals": True}}))
    old, new = (
        board.page.locator(".st-key-derivation p", has_text="The primal value").filter(
            has_text=text
        )
        for text in ("0.18", "0.375")
    )
    expect(old).to_be_visible()
    # From here on only scrolling, and no wait, can bring the new numbers.
    board.page.evaluate(WITHOUT_LONG_TIMERS)
    board.type("Penalty C", 0.25)
    expect(old).to_be_hidden()
    expect(old).to_be_attached()
    board.page.get_by_role("link", name="Next:").scroll_into_view_if_needed()
    expect(new).to_be_visible()
    expect(old).to_have_count(0)
