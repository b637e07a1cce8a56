"""The closed grammar of formulas. Lark parses the tokens by it."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from lark import Lark, Token, Tree, UnexpectedToken

from geometry.formulas.errors import FormulaError, error_at
from geometry.formulas.limits import MAX_DEPTH
from geometry.formulas.punctuation import with_paired_bars
from geometry.formulas.tokens import span

Syntax: TypeAlias = Tree[Token]

# A `run` is factors side by side. `reading` decides how far “/” and a bare “sin” reach into one.
_GRAMMAR = """
list: sum (COMMA sum)*
?sum: term (SIGN term)*
?term: signed ((TIMES | SLASH) signed)*
?signed: run | SIGN run
?run: factor+
?factor: operand
    | operand POWER exponent -> power
    | ROOT factor -> root
    | FUNCTION (POWER exponent)? -> function
?exponent: factor | SIGN factor -> signed
?operand: NUMBER -> number
    | NUMBER PERCENT -> percentage
    | NAME -> name
    | brackets
    | CALL brackets -> call
    | FRACTION brackets brackets -> fraction
    | BAR_OPEN sum BAR_CLOSE ORDER? -> bars
    | ANGLE_OPEN sum COMMA sum ANGLE_CLOSE -> angles
    | operand TRANSPOSE -> transposed
brackets: OPEN list CLOSE

%declare NUMBER NAME FUNCTION CALL ROOT FRACTION SIGN TIMES SLASH POWER TRANSPOSE PERCENT COMMA
%declare OPEN CLOSE BAR_OPEN BAR_CLOSE ORDER ANGLE_OPEN ANGLE_CLOSE
"""
TOO_DEEP = f"is nested more than {MAX_DEPTH} levels deep."


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="list", parser="lalr", lexer="basic")


def parse(text: str, tokens: Sequence[Token]) -> list[Syntax]:
    """The formulas that commas separate. The tokens' brackets have been checked."""
    if not tokens:
        raise FormulaError(
            "The formula is missing." if text.strip() else "Type a formula.", len(text)
        )
    parser = _parser().parse_interactive()
    try:
        for token in with_paired_bars(text, tokens):
            parser.feed_token(token)
        whole: Syntax = parser.feed_eof(tokens[-1])
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise error_at(text, *span(tokens[-1]), "needs something after it.") from None
        fault = "needs something before it." if "NAME" in error.expected else "cannot stand there."
        if error.token.type == "EQUALS":
            fault = "cannot stand there."
        raise error_at(text, *span(error.token), fault) from None
    _check_depth(text, whole, 0)
    return subtrees(whole)


def subtrees(syntax: Syntax) -> list[Syntax]:
    return [child for child in syntax.children if isinstance(child, Tree)]


def own_tokens(syntax: Syntax) -> list[Token]:
    return [child for child in syntax.children if isinstance(child, Token)]


def end_token(syntax: Syntax, side: int) -> Token:
    """Its first token for side 0, and its last for side −1."""
    child = syntax.children[side]
    while isinstance(child, Tree):
        child = child.children[side]
    return child


def extent(syntax: Syntax) -> tuple[int, int]:
    return span(end_token(syntax, 0), end_token(syntax, -1))


def _check_depth(text: str, syntax: Syntax, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise error_at(text, *extent(syntax), TOO_DEEP)
    for child in subtrees(syntax):
        _check_depth(text, child, depth + (child.data != "list"))
