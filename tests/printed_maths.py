"""The values of printed maths, read as a student would read it."""

import re
from collections import deque
from itertools import pairwise

import numpy as np

_TOKEN = re.compile(r"\\frac|\\sqrt|\d+(?:\.\d+)?|[^\W\d_](?:_\{\d+\}|_\d)?|\S")
_CLOSING = {"(": ")", "{": "}", "|": "|", "‖": "‖"}
_RELATIONS = {
    "=": lambda a, b: np.shape(a) == np.shape(b) and np.allclose(a, b, rtol=1e-9, atol=1e-7),
    "≈": lambda a, b: np.isclose(a, b, rtol=6e-3),
    "≤": lambda a, b: a <= b + 1e-9,
    "≥": lambda a, b: a >= b - 1e-9,
    "<": lambda a, b: a < b - 1e-9,
    ">": lambda a, b: a > b + 1e-9,
}


def value_of(maths, names=None):
    """`names` are written without braces, as α_12. Raises KeyError for any other."""
    tokens = deque(_TOKEN.findall(re.sub(r"\\left|\\right", "", maths)))
    value = _sum(tokens, names or {}, "")
    assert not tokens, maths
    return value


def statements(maths):
    return re.split(",\u2003| ⇒ ", maths)


def holds(statement, names):
    """For a chain of relations. A side that sums over i is passed over."""
    pieces = re.split(" ([=≈≤≥<>]) ", statement)
    sides = [
        (relation, value_of(side, names))
        for relation, side in zip(["=", *pieces[1::2]], pieces[::2], strict=True)
        if "∑" not in side
    ]
    pairs = pairwise(sides)
    return all(_RELATIONS[relation](left, right) for (_, left), (relation, right) in pairs)


def _sum(tokens, names, closing):
    total = 0
    while tokens and tokens[0] not in (closing, ","):
        sign = -1 if tokens[0] == "−" else 1
        if tokens[0] in "+−":
            tokens.popleft()
        product = _power(tokens, names)
        while tokens and tokens[0] not in (closing, ",", "+", "−"):
            if tokens[0] == "·":
                tokens.popleft()
            product = np.dot(product, _power(tokens, names))
        total = total + sign * product
    return total


def _power(tokens, names):
    base = _atom(tokens, names)
    if tokens and tokens[0] == "^":
        tokens.popleft()
        return base ** _atom(tokens, names)
    return base


def _atom(tokens, names):
    token = tokens.popleft()
    if token == r"\frac":
        return _atom(tokens, names) / _atom(tokens, names)
    if token == r"\sqrt":
        return np.sqrt(_atom(tokens, names))
    if token in _CLOSING:
        entries = _entries(tokens, names, _CLOSING[token])
        inside = entries[0] if len(entries) == 1 else np.array(entries)
        return np.linalg.norm(np.atleast_1d(inside)) if token in "|‖" else inside
    if token[0].isdigit():
        return float(token)
    named = names[re.sub("[{}]", "", token)]
    if callable(named):
        assert tokens.popleft() == "("
        return named(*_entries(tokens, names, ")"))
    return named


def _entries(tokens, names, closing):
    entries = [_sum(tokens, names, closing)]
    while tokens.popleft() == ",":
        entries.append(_sum(tokens, names, closing))
    return entries
