"""The Federalist case on the board, and texts brought in through the dialog."""

import json

import numpy as np
from playwright.sync_api import expect

from pages.authorship.texts.limits import MAX_TEXT_FILE_BYTES
from pages.authorship.texts.table import federalist, unpacked
from tools.harness.driving import choose_file
from tools.harness.invented_texts import invented_text

FINISHED = "board.answer.parts.progress === null"


def test_the_line_is_drawn_between_the_authors(board):
    board.open("authorship").choose("Show", "picture alone").choose("Third axis", "none (flat)")
    board.choose("First axis", "“whilst”").choose("Second axis", "“upon”").until(FINISHED)
    (line,) = board.marks("boundary", "picture")
    start, end = np.reshape(line["at"], (-1, 2))[[0, -1]]
    normal = (end - start)[::-1] * [1, -1]

    def sides(layer):
        (points,) = board.marks(layer, "picture")
        return np.sign((np.reshape(points["at"], (-1, 2)) - start) @ normal)

    hamilton, madison = sides("author-0"), sides("author-1")
    assert (len(hamilton), len(madison)) == (51, 14)
    side = np.median(hamilton)
    wrong = np.sum(hamilton != side) + np.sum(madison == side)
    assert wrong < 5
    assert (f"has {wrong} of the 65" if wrong else "separates all 65") in board.message


def test_uploaded_and_pasted_texts_get_a_verdict_and_are_remembered_and_leave_only_numbers(board):
    def slovak(habit, seed):
        return invented_text(habit, seed, language="sk")

    def upload(place, name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").nth(place).set_input_files(file)
        page.get_by_role("button", name=f"✕ {name}").wait_for()

    def fill(label, text):
        page.get_by_label(label, exact=True).fill(text)

    page = board.open("authorship").until(FINISHED).tool("Your own texts").page
    count = page.get_by_role("button", name="Count the texts")
    count.click()
    page.get_by_text("There is no text by Author").wait_for()

    fill("Author 2", "Kováč $1$")
    upload(0, "prvý.txt", slovak(0, 0).encode("cp1250"))
    upload(0, "druhý.txt", slovak(0, 1).encode("utf-16"))
    fill("Paste author 2", f"{slovak(1, 2)}\n=====\n{slovak(1, 3)}")
    fill("Paste the text in question", slovak(1, 4))
    count.click()
    board.until(f"{FINISHED} && JSON.stringify(board.answer.parts.layers).includes('Kov')")
    assert board.message.startswith("The text in question goes to Kováč $1$, given only")

    table = unpacked(board.scene["settings"]["texts"])
    assert (table.language, len(table.documents)) == ("sk", 5)
    assert all(document.whole.counts[table.words.index("keď")] for document in table.documents)
    assert "mlynár" not in table.model_dump_json() + json.dumps(board.scene, ensure_ascii=False)
    assert page.url.endswith("/authorship")

    dialog = board.tool("Your own texts")
    expect(page.get_by_label("Author 2", exact=True)).to_have_value("Kováč $1$")
    dialog.get_by_role("button", name="✕ prvý.txt").click()
    expect(dialog).not_to_contain_text("prvý.txt")
    upload(0, "tretí.txt", slovak(0, 5).encode())
    upload(1, "štvrtý.txt", slovak(1, 6).encode())
    fill("Author 1", "Novák")
    count.click()
    board.until(f"{FINISHED} && JSON.stringify(board.answer.parts.layers).includes('Nov')")
    names = [document.name for document in unpacked(board.scene["settings"]["texts"]).documents]
    assert (len(names), names[:3]) == (6, ["druhý.txt", "tretí.txt", "štvrtý.txt"])

    texts = board.scene["settings"]["texts"]
    assert board.press("Reset").scene["settings"]["texts"] == texts
    board.tool("Your own texts").get_by_role("button", name="Back to the Federalist").click()
    board.until("!board.store.scene.settings.texts").reload()
    board.tool("Recent").get_by_role("button", name="Your own data").first.click()
    assert board.rest().scene["settings"]["texts"] == texts


def test_own_texts_at_the_last_step_finish_the_guide(board):
    page = board.open("authorship?step=5").tool("Your own texts").page
    for label, habit in [("author 1", 0), ("author 2", 1), ("the text in question", 1)]:
        texts = (invented_text(habit, len(label) + seed) for seed in range(2))
        page.get_by_label(f"Paste {label}", exact=True).fill("\n=====\n".join(texts))
    page.get_by_role("button", name="Count the texts").click()
    board.until(f"board.store.scene.settings.texts && {FINISHED}")
    expect(page.get_by_role("region", name="What to remember")).to_be_visible()
    assert board.read("board.storage.get('finished:authorship')")
    page.get_by_role("button", name="Stay here").click()
    expect(page.locator(".kg-advice")).to_contain_text("These are your texts")
    expect(page.locator("body")).not_to_contain_text("Hamilton")


def test_a_refusal_is_in_sight_however_long_the_dialog_is(board):
    dialog = board.open("authorship").tool("Your own texts")
    dialog.get_by_label("Known authors").select_option("4")
    dialog.get_by_label("Author 4", exact=True).wait_for()
    count = dialog.get_by_role("button", name="Count the texts")
    count.evaluate("(button) => button.scrollIntoView({ block: 'end' })")
    count.click()
    expect(dialog.get_by_text("There is no text by Author")).to_be_in_viewport(ratio=1)

    file = {"name": "long.txt", "mimeType": "text/plain", "buffer": b"a " * 6 * 2**20}
    dialog.get_by_role("group", name="Files of author 1").locator("input").set_input_files(file)
    said = f"long.txt is too large: a file may take {MAX_TEXT_FILE_BYTES // 2**20} MB."
    expect(dialog.get_by_text(said)).to_be_in_viewport(ratio=1)


def test_a_table_of_texts_is_opened_from_its_tab(board):
    table = federalist().model_copy(update={"source": "mine"})
    dialog = board.open("authorship").tool("Your own texts")
    dialog.get_by_role("tab", name="Texts", exact=True).press("ArrowRight")
    choose_file(dialog.get_by_role("group", name="Table"), table.model_dump_json().encode())
    dialog.get_by_role("button", name="Open the table").click()
    assert (
        unpacked(board.until("board.store.scene.settings.texts").scene["settings"]["texts"])
        == table
    )
