"""The table of numbers that stands in for some texts: its format, as a file and as one string."""

import base64
import zlib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from pages.authorship.texts import limits
from scenes.errors import InputError
from scenes.refusals import refusal
from scenes.validation import read_json

# A kernel's values are stored as whole multiples of 1/KERNEL_UNIT.
KERNEL_UNIT = 10_000

_Name = Annotated[str, Field(min_length=1, max_length=limits.MAX_NAME_LENGTH)]
_Word = Annotated[str, Field(pattern=r"^[\w'-]+$", max_length=limits.MAX_WORD_LENGTH)]
_Count = Annotated[int, Field(ge=0, le=limits.MAX_CHARACTERS_AN_AUTHOR)]
_Likeness = Annotated[int, Field(ge=0, le=KERNEL_UNIT)]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Numbers(_Record):
    length: Annotated[_Count, Field(ge=1)]
    """In words."""
    style: Annotated[list[Annotated[float, Field(ge=0, le=1e7)]], Field(min_length=6, max_length=6)]
    counts: Annotated[list[_Count], Field(fail_fast=True)]
    """Of each of the table's words."""


class DocumentNumbers(_Record):
    name: _Name
    author: _Name | None
    """Null for a document in question."""
    whole: Numbers
    """Counts over the whole text, and the mean style of all its passages."""
    passages: Annotated[list[Numbers], Field(min_length=1, fail_fast=True)]
    """In their order. Of long texts, an evenly spaced sample."""


class TextKernels(_Record):
    passages: Annotated[list[_Count], Field(max_length=limits.MAX_KERNEL_PASSAGES)]
    """Which of the table's passages, counted through all documents, are compared."""
    substring_length: Annotated[int, Field(ge=1, le=max(limits.SUBSTRING_LENGTHS))]
    shared_words: Annotated[list[_Likeness], Field(fail_fast=True)]
    """The Gram matrix above its diagonal, row by row."""
    substrings: Annotated[list[_Likeness], Field(fail_fast=True)]


class Table(_Record):
    version: Literal[1] = 1
    source: Annotated[str, Field(max_length=500)]
    language: _Name
    words: Annotated[list[_Word], Field(max_length=limits.FREQUENT_WORDS + limits.MAX_EXTRA_WORDS)]
    """The most frequent function words, in that order, and then any that were asked for."""
    frequent: _Count
    """How many of the words are there for their frequency."""
    documents: Annotated[list[DocumentNumbers], Field(max_length=limits.MAX_DOCUMENTS)]
    kernels: TextKernels | None = None

    @property
    def authors(self) -> list[str]:
        return list(dict.fromkeys(d.author for d in self.documents if d.author is not None))

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        owners = [index for index, d in enumerate(self.documents) for _ in d.passages]
        rows = [row for d in self.documents for row in (d.whole, *d.passages)]
        if not 2 <= len(self.authors) <= limits.MAX_AUTHORS:
            raise ValueError(f"It must have from 2 to {limits.MAX_AUTHORS} authors.")
        if len(owners) > limits.MAX_PASSAGES:
            raise ValueError(f"It may have {limits.MAX_PASSAGES:,} passages.")
        if self.frequent > len(self.words) or any(len(r.counts) != len(self.words) for r in rows):
            raise ValueError("Every row must have one count for each word.")
        if self.kernels:
            compared = self.kernels.passages
            pairs = len(compared) * (len(compared) - 1) // 2
            if (
                compared != sorted(set(compared) & set(range(len(owners))))
                or len({owners[index] for index in compared}) != len(self.documents)
                or {len(self.kernels.shared_words), len(self.kernels.substrings)} != {pairs}
            ):
                raise ValueError("Its kernels do not fit its passages.")
        return self


def read_table(content: bytes) -> Table:
    if len(content) > limits.MAX_TABLE_BYTES:
        raise InputError(f"A table of texts may take {limits.MAX_TABLE_BYTES // 2**20} MB.")
    try:
        return Table.model_validate(read_json(content))
    except ValidationError as error:
        raise InputError(f"This is not a table of texts. {refusal(error, 'file')}") from None


def packed(table: Table) -> str:
    """The table as one short string, for a scene."""
    return base64.b64encode(zlib.compress(table.model_dump_json().encode(), 9)).decode()


def unpacked(text: str) -> Table:
    try:
        content = zlib.decompressobj().decompress(
            base64.b64decode(text), limits.MAX_TABLE_BYTES + 1
        )
    except (ValueError, zlib.error):
        raise InputError("The table of texts is cut short or damaged.") from None
    return read_table(content)


def federalist() -> Table:
    return read_table(Path(__file__).with_name("federalist.json").read_bytes())
