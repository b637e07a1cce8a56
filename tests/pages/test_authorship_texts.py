"""From files to words, sentences, passages and tables."""

import json
import unicodedata
from collections import Counter

import numpy as np
import pytest

from kernel_geometry import cli
from pages.authorship.texts import limits
from pages.authorship.texts.features import style
from pages.authorship.texts.folders import read_folder
from pages.authorship.texts.languages import likeliest_language
from pages.authorship.texts.passages import passages, sentences, words_of
from pages.authorship.texts.reading import read_text
from pages.authorship.texts.table import packed, read_table, unpacked
from pages.authorship.texts.tabulate import Document, tabulate
from pages.authorship.texts.text_kernels import shared_substrings, shared_words
from scenes.errors import InputError
from tools.harness.invented_texts import PARAGRAPHS, invented_text

TWO = [Document("a", "A", invented_text(0, 0)), Document("b", "B", invented_text(1, 1))]


@pytest.mark.parametrize(
    ("language", "text", "lengths"),
    [
        ("en", "Mr. J. Hale paid 3.50 for it. She left.", [6, 2]),
        ("en", "Wait... No one came. Wait… Nor I. Why?! Stop.", [4, 3, 1, 1]),
        ("en", "See No. 10, e.g. Hale's. He said no. Then he left.", [5, 3, 3]),
        ("en", "“Go!” she said. “Now.” He went", [3, 1, 2]),
        ("en", "A title\n\nThe first\nline ends.", [2, 4]),
        ("sk", "Prišiel napr. Ján, t. j. Ing. Kováč. Bolo 5. 6. 1990. Ľudia mlčali.", [7, 1, 2]),
        ("sl", "Prišel je npr. Žiga, oz. Črt. Videl sem ga. Čakal je pet ur. Šel.", [6, 3, 4, 1]),
    ],
)
def test_only_a_real_stop_ends_a_sentence(language, text, lengths):
    assert [len(sentence.words) for sentence in sentences(text, language)] == lengths


def test_accented_letters_are_letters_however_they_are_stored():
    for form in ("NFC", "NFD"):
        text = unicodedata.normalize(form, "Ďateľ, kôň a 2,5 čerešne.")
        assert list(sentences(text, "sk")) == [(["ďateľ", "kôň", "a", "čerešne"], 1)]


@pytest.mark.parametrize("language", PARAGRAPHS)
def test_the_language_is_recognised(language):
    assert likeliest_language(words_of(PARAGRAPHS[language])) == language


def test_the_six_features_on_paper():
    (passage,) = passages(sentences("The cat saw the dog, the dog ran. Birds sang.", "en"))
    # N = 10, with V₁ = 5, V₂ = 1 and V₃ = 1.
    yule = 1e4 * (5 + 4 + 9 - 10) / 10**2
    assert style(passage, {"the"}) == pytest.approx([5, 3, 0.5, 0.5, 0.3, yule])


@pytest.mark.parametrize("stops", [".", ""])
@pytest.mark.parametrize("length", [100, 299, 1234, 5000])
def test_passages_keep_every_word_and_have_about_200(length, stops):
    text = invented_text(0, length, length).replace(".", stops)
    cut = [passage.text.split() for passage in passages(sentences(text, "en"))]
    assert [word for words in cut for word in words] == text.lower().replace(".", "").split()
    assert all(100 <= len(words) <= 310 for words in cut)


def test_the_text_kernels_on_paper():
    assert shared_words(["a b b c", "b c d e"])[0] == pytest.approx([1, 2 / 12**0.5])
    # abab has ab twice and ba once; aba has each once.
    assert shared_substrings(["abab", "aba"], 2)[0] == pytest.approx([1, 3 / 10**0.5])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
@pytest.mark.parametrize("language", PARAGRAPHS)
def test_a_text_is_the_same_as_windows_saves_it(language, encoding):
    text = PARAGRAPHS[language].replace(", ", ",\n")
    saved = read_text("a.txt", text.replace("\n", "\r\n").encode(encoding))
    assert passages(sentences(saved, language)) == passages(sentences(text, language))


@pytest.mark.parametrize(
    ("language", "code_page", "text"), [("fr", "cp1252", "très à l’aise"), ("ru", "cp1251", "ёлка")]
)
def test_a_chosen_language_brings_its_code_page(language, code_page, text):
    assert read_text("a.txt", text.encode(code_page), language) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"%PDF-1.7\n1 0 obj", "is not plain text"),
        (b"{\\rtf1\\ansi Some words}", "is not plain text"),
        (b"PK\x03\x04\x14\x00\x00\x00\x08\x00word/document.xml", "is not plain text"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01", "is not plain text"),
        (np.random.RandomState(0).bytes(4000), "is not plain text"),
    ],
    ids=["nothing", "blank", "pdf", "rtf", "docx", "png", "noise"],
)
def test_a_file_without_text_is_refused_by_name(content, cause):
    with pytest.raises(InputError, match=f"^essay {cause}"):
        read_text("essay", content)


def test_the_size_limits_are_exact():
    content = b"a " * (limits.MAX_TEXT_FILE_BYTES // 2)
    assert len(read_text("a", content)) == limits.MAX_TEXT_FILE_BYTES
    with pytest.raises(InputError, match="may take 10 MB"):
        read_text("a", content + b"a")
    text = invented_text(0, 2).ljust(limits.MAX_CHARACTERS_AN_AUTHOR - len(TWO[0].text))
    assert len(tabulate([*TWO, Document("c", "A", text)]).documents) == 3
    with pytest.raises(InputError, match="by A have 5,000,001 characters"):
        tabulate([*TWO, Document("c", "A", text + " ")])


@pytest.mark.parametrize(
    ("documents", "cause"),
    [
        (TWO[:1], "2 to 5 known authors"),
        ([*TWO, Document("note", None, "Only four words here.")], "note is too little text"),
        ([*TWO, Document("copy", "A", TWO[0].text.upper())], "a and copy are the same text"),
    ],
)
def test_texts_that_cannot_be_compared_are_refused(documents, cause):
    with pytest.raises(InputError, match=cause):
        tabulate(documents)


def test_a_table_has_the_counts_and_no_other_word():
    table = tabulate([*TWO, Document("q", None, "Although " * 900)], extra_words="Miller")
    counts = Counter(TWO[0].text.lower().replace(".", "").split())
    assert table.documents[0].whole.counts == [counts[word] for word in table.words]
    assert table.words[table.frequent :] == ["miller"]
    # The text in question has no say in the choice of words.
    assert "although" not in table.words
    assert "lantern" not in table.model_dump_json()
    assert unpacked(packed(table)) == table


def test_long_texts_are_sampled_without_starving_a_short_one(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PASSAGES", 12)
    table = tabulate([Document("a", "A", invented_text(0, 0, 9000)), TWO[1]])
    short = len(passages(sentences(TWO[1].text, "en")))
    assert [len(document.passages) for document in table.documents] == [12 - short, short]
    assert table.documents[0].whole.length == 9000


def test_a_damaged_table_is_refused():
    table = tabulate(TWO).model_dump()
    table["words"].pop()
    with pytest.raises(InputError, match="one count for each word"):
        read_table(json.dumps(table).encode())
    with pytest.raises(InputError, match="cut short"):
        unpacked(packed(tabulate(TWO))[:-41])


def write_folder(folder, names):
    for seed, name in enumerate(names):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(invented_text(seed % 2, seed), encoding="utf-8")


@pytest.mark.parametrize(
    "listing",
    [
        "file,author\n01.txt,Hale\n02.txt,Ann Lee\n03.txt,Ann Lee\n04.txt,?\n",
        "My texts\r\n\r\nAuthor;Number\r\nHale;1\r\nAnn Lee;2.0\r\nANN LEE;3\r\ndisputed;4\r\n",
        'file\tauthor\n01\tHale\n02\t"Ann Lee"\n03\t Ann  Lee\n04\n',
    ],
)
def test_a_list_of_authors_as_spreadsheets_save_it(tmp_path, listing):
    write_folder(tmp_path, ["01.txt", "02.txt", "03.txt", "04.txt"])
    (tmp_path / "authors.csv").write_bytes(listing.encode("utf-8-sig"))
    assert [document[:2] for document in read_folder(tmp_path)] == [
        *[("02.txt", "Ann Lee"), ("03.txt", "Ann Lee"), ("01.txt", "Hale"), ("04.txt", None)]
    ]


def test_the_command_counts_a_folder_or_names_the_fault(tmp_path, capsys):
    write_folder(tmp_path, ["A/1.txt", "B/1.txt", "C/1.txt", ".trash/1.txt", "letter.txt"])
    assert cli.main(["text-table", str(tmp_path), "--leave-out", "c"]) == 0
    table = read_table(capsys.readouterr().out.encode())
    assert [document.author for document in table.documents] == ["A", "B", None]

    (tmp_path / "authors.csv").write_text("file,author\nA/1.txt,A\n")
    assert cli.main(["text-table", str(tmp_path)]) == 2
    assert capsys.readouterr().err == f"{tmp_path}: authors.csv has no row for B/1.txt.\n"
