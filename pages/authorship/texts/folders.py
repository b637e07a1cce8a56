"""The documents of a folder, with their authors."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from pages.authorship.texts.limits import MAX_DOCUMENTS, MAX_TEXT_FILE_BYTES
from pages.authorship.texts.reading import read_text
from pages.authorship.texts.tabulate import Document
from scenes.errors import InputError

LIST_NAME = "authors.csv"
IN_QUESTION = ("", "?", "disputed", "questioned", "unknown")


def read_folder(
    folder: Path, leave_out: Collection[str] = (), language: str | None = None
) -> list[Document]:
    """The .txt files, whose authors are in authors.csv or else are their subfolders' names.

    The authors with the most documents come first, and the documents in question last.
    """
    if not folder.is_dir():
        raise InputError("There is no such folder.")
    names = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    names = [n for n in names if n.suffix.lower() == ".txt" and not _hidden(n)]
    if not names:
        raise InputError("There is no .txt file in this folder.")
    if (folder / LIST_NAME).is_file():
        authors = _listed_authors(_read(folder, Path(LIST_NAME), language), names)
    else:
        authors = {name: name.parts[0] if len(name.parts) > 1 else "" for name in names}
    # "Jay" and "JAY" are one author, under the spelling that comes first.
    spellings = {author.casefold(): author for author in reversed(authors.values())}
    unwanted = {author.casefold() for author in leave_out}
    if strangers := unwanted - set(spellings):
        raise InputError(f"There is no author {min(strangers)} to leave out.")
    wanted = {n: a.casefold() for n, a in authors.items() if a.casefold() not in unwanted}
    if len(wanted) > MAX_DOCUMENTS:
        raise InputError(f"There are {len(wanted):,} documents, and the limit is {MAX_DOCUMENTS}.")
    counts = Counter(author for author in wanted.values() if author not in IN_QUESTION)
    return [
        Document(
            name.as_posix(),
            None if author in IN_QUESTION else spellings[author],
            _read(folder, name, language),
        )
        for name, author in sorted(wanted.items(), key=lambda entry: -counts[entry[1]])
    ]


def _hidden(name: Path) -> bool:
    """Such as the copies in .ipynb_checkpoints, or the ._ files that macOS adds to an archive."""
    return any(part.startswith(".") for part in name.parts)


def _read(folder: Path, name: Path, language: str | None) -> str:
    try:
        with (folder / name).open("rb") as file:
            return read_text(name.as_posix(), file.read(MAX_TEXT_FILE_BYTES + 1), language)
    except OSError as error:
        raise InputError(f"{name.as_posix()} cannot be read: {error.strerror}.") from None


def _key(name: str) -> str:
    """7, 07, 7.0 and 07.txt all name one file, as do both ways of storing an accent."""
    stem = unicodedata.normalize("NFKC", name).casefold().replace("\\", "/").removesuffix(".txt")
    return number[1] if (number := re.fullmatch(r"0*(\d+)(\.0)?", stem)) else stem


def _listed_authors(text: str, names: list[Path]) -> dict[Path, str]:
    """Under a header with a column "author", each row names a file in its first other column."""
    for delimiter in ",;\t|":
        try:
            table = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter)
            rows = [[" ".join(cell.split()) for cell in row] for row in table]
        except csv.Error as error:
            raise InputError(f"{LIST_NAME} cannot be read: {error}.") from None
        for line, row in enumerate(rows):
            header = [cell.casefold() for cell in row]
            others = [at for at, cell in enumerate(header) if cell not in ("", "author")]
            if "author" in header and others:
                padded = [row + [""] * len(header) for row in rows[line + 1 :] if any(row)]
                return _matched([(r[others[0]], r[header.index("author")]) for r in padded], names)
    raise InputError(f"{LIST_NAME} needs a header with two columns, such as: file,author")


def _matched(rows: list[tuple[str, str]], names: list[Path]) -> dict[Path, str]:
    keys = {name: _key(name.as_posix()) for name in names}
    listed: dict[str, str] = {}
    for file, author in rows:
        if _key(file) not in keys.values():
            raise InputError(f"{LIST_NAME} names “{file[:60]}”, but there is no such .txt file.")
        if listed.setdefault(_key(file), author) != author:
            raise InputError(f"{LIST_NAME} gives “{file[:60]}” two authors.")
    for name, key in keys.items():
        if key not in listed:
            raise InputError(f"{LIST_NAME} has no row for {name.as_posix()}.")
    return {name: listed[key] for name, key in keys.items()}
