"""What is particular to a language: its stop words and its abbreviations."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import stopwordsiso

LANGUAGES = {
    **{"en": "English", "sk": "Slovak", "sl": "Slovenian", "cs": "Czech", "hr": "Croatian"},
    **{"pl": "Polish", "hu": "Hungarian", "de": "German", "nl": "Dutch", "fr": "French"},
    **{"it": "Italian", "es": "Spanish", "pt": "Portuguese", "ru": "Russian"},
}

# Model-written lists. They need only what may stand before a capital or a digit, since no stop
# before a small letter ends a sentence. Words that can also close a sentence are left out.
_COMMON = "dr prof mr mrs ms st etc vs cf viz ing mgr phd ca"
_OWN = {
    "en": "messrs mme mlle jr sr rev hon gen col capt lt sgt gov sen rep pres mt ft esq co inc "
    "ltd corp dept approx ibid al",
    "sk": "napr atď tzv tzn tj resp príp popr apod pod sv doc bc mudr judr phdr rndr paeddr mvdr "
    "csc drsc akad gen plk kpt por npor ul nám pozn porov vyd zv roč stor tis mil mld spol sl",
    "sl": "npr itd itn ipd idr tj oz gdč gosp mag doc inž dipl univ izr sv ul prim gl op "
    "prev izd stol pribl mio mrd angl lat",
    "cs": "např atd tzv tzn tj resp popř apod aj sv doc bc mudr judr phdr rndr ul nám pozn srov",
    "hr": "npr itd tzv tj odn gđa gosp sv doc ul",
    "pl": "np itd itp tzw tj tzn inż św ul ks gen",
    "hu": "pl stb ún ill kb ifj özv",
    "de": "bzw usw vgl ggf evtl sog hr fr bzgl inkl",
    "nl": "dhr mevr bijv enz ir drs",
    "fr": "mm mme mlle ste",
    "it": "sig dott avv ecc",
    "es": "sr sra srta dra ud uds",
    "pt": "sr sra dra",
    "ru": "гг ул проф тов др",
}
# These are abbreviations only before a number: "No. 10", but "He said no. Then he left."
BEFORE_NUMBERS = frozenset(
    "no nos nr art vol vols pp ch chap sec sect fig figs eq tab str št čl ods odst obr kap "  # noqa: SIM905
    "pogl sl tel jan feb mar apr jun jul aug sep sept oct nov dec".split()
)


@cache
def abbreviations(language: str) -> frozenset[str]:
    return frozenset(f"{_COMMON} {_OWN[language]}".split())


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(stopwordsiso.stopwords(language))


def likeliest_language(words: Iterable[str]) -> str:
    """The language whose stop words make up most of these words.

    A longer word weighs more, because the shortest ones are in many languages' lists.
    """
    counts = Counter(words)
    return max(
        LANGUAGES, key=lambda code: sum(counts[word] * len(word) for word in stop_words(code))
    )
