"""What a sign means where the sign alone does not tell: bars, commas, and a heading's “=”."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from lark import Token

from geometry.formulas.errors import error_at
from geometry.formulas.tokens import OPERAND_ENDS, OPERAND_STARTS, retyped, span, touch

_CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}


def check_brackets(text: str, tokens: Sequence[Token]) -> None:
    opened: list[Token] = []
    for token in tokens:
        if token.type in ("OPEN", "ANGLE_OPEN"):
            opened.append(token)
        elif token.type in ("CLOSE", "ANGLE_CLOSE"):
            if not opened:
                raise error_at(text, *span(token), "closes no bracket.")
            if _CLOSING[(opening := opened.pop()).value] != token.value:
                fault = f"does not match the bracket at character {span(opening)[0] + 1}."
                raise error_at(text, *span(token), fault)
    if opened:
        raise error_at(text, *span(opened[-1]), "is never closed.")


def levels(tokens: Sequence[Token]) -> list[int]:
    """How many brackets are open after each token."""
    steps = {"OPEN": 1, "ANGLE_OPEN": 1, "CLOSE": -1, "ANGLE_CLOSE": -1}
    return list(accumulate(steps.get(token.type, 0) for token in tokens))


def unwrapped(tokens: Sequence[Token]) -> Sequence[Token]:
    """A list without the brackets around all of it, and without a ᵀ after them."""
    inner = tokens[:-1] if tokens and tokens[-1].type == "TRANSPOSE" else tokens
    if len(inner) > 2 and inner[0].type == "OPEN" and 0 not in levels(inner)[:-1]:
        return inner[1:-1]
    return tokens


def split_heading(tokens: Sequence[Token]) -> tuple[list[str], Sequence[Token]]:
    """The names in a heading such as “k(x, z) =”, and the tokens after it."""
    kinds = [token.type for token in tokens]
    end = kinds.index("EQUALS") if "EQUALS" in kinds else 0
    if not end or not set(kinds[:end]) <= {"NAME", "OPEN", "CLOSE", "COMMA"}:
        return [], tokens
    if tokens[0].startswith("x") and "=" in tokens[end]:
        return [], tokens  # An equation, unlike “x ↦”.
    return [token.value for token in tokens[:end] if token.type == "NAME"], tokens[end + 1 :]


def with_decimal_commas(tokens: Sequence[Token]) -> list[Token]:
    """0,5 as one number, except directly inside min(…) or max(…), where commas separate."""
    joined: list[Token] = []
    separates = [False]
    for token in tokens:
        if token.type == "OPEN":
            separates.append(bool(joined) and joined[-1].value in ("min", "max"))
        elif token.type == "CLOSE" and len(separates) > 1:
            separates.pop()
        joined.append(token)
        if not separates[-1] and is_decimal_comma(joined[-3:]):
            start, end = span(joined[-3], token)
            joined[-3:] = [Token("NUMBER", f"{joined[-3]}.{token}", start, end_pos=end)]
    return joined


def is_decimal_comma(three: Sequence[Token]) -> bool:
    """Whether these tokens could be one number, such as 0,5."""
    if [token.type for token in three] != ["NUMBER", "COMMA", "NUMBER"]:
        return False
    whole, comma, rest = three
    is_tight = touch(whole, comma) and touch(comma, rest)
    return is_tight and comma.value == "," and whole.isdigit() and "." not in rest


def with_paired_bars(text: str, tokens: Sequence[Token]) -> list[Token]:
    """Each bar closes if the rest can then be paired, and else opens: |x1||x2|, |1 − 2|x||."""
    paired, depths = list(tokens), levels(tokens)
    # Bars pair only within one pair of brackets, which is known by where it opens.
    opened, groups = [-1], dict[int, list[int]]()
    for index, token in enumerate(tokens):
        opened = [*opened, index][: depths[index] + 1]
        if token.type == "BAR":
            groups.setdefault(opened[-1], []).append(index)
    for bars in groups.values():
        closes = _pairing(tokens, bars)
        if closes is None:
            raise error_at(text, *span(tokens[bars[-1]]), "has no bar to pair with.")
        for index, is_closing in zip(bars, closes, strict=True):
            paired[index] = retyped(tokens[index], "BAR_CLOSE" if is_closing else "BAR_OPEN")
    return paired


def _pairing(tokens: Sequence[Token], bars: list[int]) -> tuple[bool, ...] | None:
    """For each of the bars at these indices, whether it closes."""
    kinds = [*(token.type for token in tokens), "END"]

    @cache
    def rest(done: int, still_open: int, last_closed: bool) -> tuple[bool, ...] | None:
        if still_open > len(bars) - done:
            return None
        if done == len(bars):
            return ()
        before, after = kinds[bars[done] - 1], kinds[bars[done] + 1]
        may_close = still_open and (last_closed if before == "BAR" else before in OPERAND_ENDS)
        if may_close and (others := rest(done + 1, still_open - 1, True)) is not None:
            return (True, *others)
        may_open = after in OPERAND_STARTS or after in ("SIGN", "BAR")
        if may_open and (others := rest(done + 1, still_open + 1, False)) is not None:
            return (False, *others)
        return None

    return rest(0, 0, False)
