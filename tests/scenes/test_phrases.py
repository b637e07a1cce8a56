"""Texts with a key, and how a language and a user's wording find them."""

import pickle
import re

import pytest

from figures.wording import Wording
from scenes.phrases import Phrase, joined, split

SLOVAK = Wording({"language": "sk"})
WIDTH = Phrase("width #", "1.5")


def test_a_phrase_reads_as_its_english_and_keeps_its_key_in_a_session():
    unpacked = pickle.loads(pickle.dumps(Phrase("Round #: *", 2, WIDTH)))
    assert unpacked == "Round 2: width 1.5"
    assert (unpacked.key, unpacked.parts[1].key) == ("Round #: *", "width #")


def test_a_part_is_never_read_as_a_key():
    assert Phrase("given to *", "C# *") == "given to C# *"
    assert SLOVAK(Phrase("given to *", "C# *")).endswith(" C# *")


def test_each_gap_needs_a_part():
    with pytest.raises(TypeError, match="one part for each"):
        Phrase("# of #", 1)


def test_pieces_keep_their_keys():
    first, second = split(Phrase("# of #, *", 1, 4, WIDTH), re.compile(", "))
    assert (first, first.key, second.key) == ("1 of 4", "# of #", "width #")


def test_a_language_goes_by_the_key_and_not_by_the_english():
    assert SLOVAK(WIDTH) == "šírka 1,5"
    assert SLOVAK(joined(["pinned", WIDTH])) == "pripnuté, šírka 1,5"
    # A user's class or axis may have any name.
    assert SLOVAK("power plants") == "power plants"
    assert SLOVAK("width 1.5") == "width 1,5"


def test_a_users_entry_names_the_english_and_its_parts_are_still_translated():
    say = Wording({"language": "sk", "texts": {"class +#": "skupina #", "Round #: *": "*, kolo #"}})
    assert say("class +1") == "skupina 1"
    assert say(Phrase("Round #: *", 2, WIDTH)) == "šírka 1,5, kolo 2"
