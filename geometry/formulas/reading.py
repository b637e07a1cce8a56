"""From the grammar's syntax to the tree: how far each operation reaches, and what is a vector."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

import numpy as np
from lark import Token

from geometry.formulas.errors import FormulaError, error_at
from geometry.formulas.grammar import TOO_DEEP, Syntax, end_token, extent, own_tokens, subtrees
from geometry.formulas.limits import MAX_DEPTH, MAX_DIGITS, MAX_EXPONENT, MAX_TOWER
from geometry.formulas.numeric import constant_value
from geometry.formulas.tokens import span, touch
from geometry.formulas.tree import (
    Call,
    Constant,
    Dot,
    Negative,
    Node,
    Norm,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
)


@dataclass(frozen=True)
class Reader:
    text: str
    names: Mapping[str, Node]
    """What each name stands for, such as "x1" for a `Coordinate`."""
    known: str
    """A sentence that tells which names there are."""

    def read(self, syntax: Syntax) -> Node:
        node = self._meaning(syntax)
        if node.height > MAX_DEPTH:
            raise self.error(syntax, TOO_DEEP)
        if node.is_constant and not np.isfinite(constant_value(node)):
            raise self.error(syntax, "has no finite value.")
        return node

    def number(self, syntax: Syntax) -> Node:
        """As `read`, where a vector will not do."""
        node = self.read(syntax)
        if node.is_vector:
            remedy = "Use a coordinate such as x1, a length such as ‖x‖, or a dot product."
            raise self.error(syntax, f"is a vector, and a number is needed there. {remedy}")
        return node

    def error(self, syntax: Syntax, fault: str) -> FormulaError:
        return error_at(self.text, *extent(syntax), fault)

    def _meaning(self, syntax: Syntax) -> Node:
        parts, tokens = subtrees(syntax), own_tokens(syntax)
        match syntax.data:
            case "number":
                return Number(self._decimal(tokens[0]))
            case "percentage":
                return Number(self._decimal(tokens[0]) / 100)
            case "name":
                return self._name(tokens[0])
            case "sum":
                return self._sum(parts, tokens)
            case "signed":
                return Negative(self.read(parts[0])) if tokens[0] == "-" else self.read(parts[0])
            case "term":
                return self._term(syntax)
            case "run":
                return _product(self._factors(parts))
            case "function":
                return _product(self._factors([syntax]))
            case "power":
                return self._power(syntax, self.read(parts[0]), parts[1])
            case "root":
                return Call("sqrt", (self.number(parts[0]),))
            case "call":
                return self._call(tokens[0], subtrees(subtrees(parts[0])[0]))
            case "fraction":
                return Quotient(self.read(parts[0]), self.number(parts[1]))
            case "bars":
                return _length(self.read(parts[0]), int(tokens[2]) if len(tokens) > 2 else 2)
            case "angles":
                return self._dot(*parts)
            case "list" if tokens:
                raise error_at(self.text, *span(tokens[0]), "cannot stand there.")
        return self.read(parts[0])  # Brackets, or a transposition, which changes no dot product.

    def _decimal(self, token: Token) -> Fraction:
        if not re.search(r"e[-+]?\d{4}", token):
            _, digits, exponent = (value := Decimal(token.value)).as_tuple()
            if -MAX_DIGITS <= int(exponent) <= MAX_DIGITS + 1 - len(digits):
                return Fraction(value)
        fault = f"has too many digits. The limit is {MAX_DIGITS} on each side of the point."
        raise error_at(self.text, *span(token), fault)

    def _name(self, token: Token) -> Node:
        start, end = span(token)
        if token.value in self.names:
            if index := re.match(r"[(\[]\d[)\]]", self.text[end:]):
                raise error_at(self.text, start, end + index.end(), f"is not clear. {self.known}")
            return self.names[token.value]
        if token.value in ("pi", "e"):
            return Constant(token.value)
        # The letter may be one of a word, such as gamma.
        for word in re.finditer("[A-Za-z]{3,}", self.text):
            if word.start() <= start < word.end() and len(token) == 1:
                start, end = word.span()
        raise error_at(self.text, start, end, f"is not known here. {self.known}")

    def _sum(self, parts: Sequence[Syntax], signs: Sequence[Token]) -> Node:
        terms = [self.read(parts[0])]
        for sign, part in zip(signs, parts[1:], strict=True):
            term = self.read(part)
            if term.is_vector != terms[0].is_vector:
                fault = "stands between a vector and a number. Use a coordinate such as x1."
                raise error_at(self.text, *span(sign), fault)
            terms.append(Negative(term) if sign == "-" else term)
        return Sum(tuple(terms))

    def _term(self, syntax: Syntax) -> Node:
        first, *others = subtrees(syntax)
        is_negative = first.data == "signed" and own_tokens(first)[0] == "-"
        factors = self._factors(_side_by_side(subtrees(first)[0] if is_negative else first))
        for operator, part in zip(own_tokens(syntax), others, strict=True):
            if operator.type == "TIMES":
                factors += self._factors(_side_by_side(part))
                continue
            above, run = _product(factors), _side_by_side(part)
            reach = self._reach_of_slash(above, run)
            below = _product(self._factors(run[:reach]))
            if below.is_vector:
                raise self.error(run[0], "is a vector, and nothing can be divided by one.")
            factors = [Quotient(above, below), *self._factors(run, reach)]
            if factors[0].height > MAX_DEPTH:
                raise self.error(syntax, TOO_DEEP)
        return Negative(_product(factors)) if is_negative else _product(factors)

    def _reach_of_slash(self, above: Node, run: Sequence[Syntax]) -> int:
        """How many factors it divides by: up to a space, as in x/2π. But 1/2x is half of x."""
        is_coefficient = above.is_constant and self._is_constant(run[0])
        for count in range(1, len(run)):
            if run[count - 1].data == "function":
                return len(run)
            if not touch(end_token(run[count - 1], -1), end_token(run[count], 0)):
                return count
            if is_coefficient and not self._is_constant(run[count]):
                return count
        return len(run)

    def _is_constant(self, syntax: Syntax) -> bool:
        variables = syntax.scan_values(lambda token: token in self.names)
        return syntax.data != "function" and not any(variables)

    def _is_constant_power_of_e(self, syntax: Syntax) -> bool:
        """By e^2x people mean exp(2x), though by x^2z they mean x²z."""
        if syntax.data != "power" or end_token(syntax, -1).type == "CLOSE":
            return False
        return end_token(syntax, 0) == "e" and self._is_constant(syntax)

    def _factors(self, run: Sequence[Syntax], start: int = 0) -> list[Node]:
        """A function without brackets takes all up to the next one: sin 2x cos x."""
        for before, after in pairwise(run):
            last, first = end_token(before, -1), end_token(after, 0)
            if first.type == "NUMBER" and last.type in ("NUMBER", "NAME"):
                raise error_at(self.text, *span(first), "needs a sign before it, such as + or *.")
            if touch(last, first) and self._is_constant_power_of_e(before):
                fault = "is not clear. Put brackets around the whole exponent, as in e^(2x)."
                raise error_at(self.text, extent(before)[0], extent(after)[1], fault)
        factors = []
        while start < len(run):
            end = start + 1
            if run[start].data == "function":
                end = _end_of_argument(run, start)
                factors.append(self._bare_call(run[start], run[start + 1 : end]))
            else:
                factors.append(self.read(run[start]))
            start = end
        return factors

    def _bare_call(self, function: Syntax, run: Sequence[Syntax]) -> Node:
        name = own_tokens(function)[0]
        if not run or name in ("min", "max", "dot"):
            raise self.error(function, "needs brackets after it, with something in them.")
        if name == "log" and re.match(r"[gG]\d+ ?[(a-z]", self.text[span(name)[1] - 1 :]):
            raise self.error(function, "is the natural logarithm. Write log(x)/log(2) for another.")
        call = self._call(name, [run[0] if len(run) == 1 else Syntax("run", list(run))])
        for exponent in subtrees(function):
            if exponent.data != "number":
                raise self.error(function, "is not clear. Put the power after the argument.")
            return self._power(function, call, exponent)
        return call

    def _call(self, name: Token, arguments: Sequence[Syntax]) -> Node:
        wanted, fits = "one argument", len(arguments) == 1
        if name in ("min", "max"):
            wanted, fits = "two or more arguments", len(arguments) >= 2
        elif name == "dot":
            wanted, fits = "two arguments", len(arguments) == 2
        if not fits:
            raise error_at(self.text, *span(name), f"takes {wanted}.")
        if name == "dot":
            return self._dot(*arguments)
        if name == "abs":
            return _length(self.read(arguments[0]), 2)
        nodes = tuple(map(self.read, arguments))
        if any(node.is_vector for node in nodes):
            example = f"{name}(x1)" if len(nodes) == 1 else f"{name}(x1, z1)"
            remedy = f"Give it coordinates, as in {example}, a length or a dot product."
            fault = f"takes numbers, and in the plane a point is a vector. {remedy}"
            raise error_at(self.text, *span(name), fault)
        return Call(name.value, nodes)

    def _dot(self, first: Syntax, second: Syntax) -> Node:
        left, right = self.read(first), self.read(second)
        if left.is_vector != right.is_vector:
            raise self.error(second if left.is_vector else first, "is a number, not a vector.")
        return _product([left, right])

    def _power(self, syntax: Syntax, base: Node, raised: Syntax) -> Node:
        if base.is_vector:
            remedy = "Put it between bars, as in ‖x‖^2, or use a coordinate, as in x1^2."
            raise self.error(syntax, f"is a power of a vector. {remedy}")
        exponent = self.number(raised)
        if base == Constant("e"):
            return Call("exp", (exponent,))
        power = Power(base, exponent)
        if _combined_exponent(power) > MAX_EXPONENT:
            rule = f"The limit is {MAX_EXPONENT}, and powers of powers multiply."
            raise self.error(syntax, f"has too large an exponent. {rule}")
        if _tower(power) > MAX_TOWER:
            raise self.error(syntax, f"has more than {MAX_TOWER} exponents on top of one another.")
        return power


def _side_by_side(syntax: Syntax) -> list[Syntax]:
    return subtrees(syntax) if syntax.data == "run" else [syntax]


def _end_of_argument(run: Sequence[Syntax], function: int) -> int:
    for index in range(function + 1, len(run)):
        if run[index].data == "function" or end_token(run[index], 0).type == "CALL":
            return index + (index == function + 1 and run[index].data != "function")
        if index == function + 1 and run[index].data == "brackets":
            return index + 1
    return len(run)


def _product(factors: Sequence[Node]) -> Node:
    """Vectors pair off from the left, as dot products."""
    paired: list[Node] = []
    for factor in factors:
        waiting = [index for index, each in enumerate(paired) if each.is_vector]
        paired.append(
            Dot(paired.pop(waiting[0]), factor) if waiting and factor.is_vector else factor
        )
    return paired[0] if len(paired) == 1 else Product(tuple(paired))


def _length(node: Node, order: int) -> Node:
    """Double bars are bars around bars."""
    if isinstance(node, Norm):
        return Norm(node.of, min(order, node.order))
    if isinstance(node, Call) and node.function == "abs":
        return node
    return Norm(node, order) if node.is_vector else Call("abs", (node,))


def _combined_exponent(node: Node) -> float:
    if isinstance(node, Power) and node.exponent.is_constant:
        return max(1, abs(constant_value(node.exponent))) * _combined_exponent(node.base)
    return max(map(_combined_exponent, node.children), default=1)


def _tower(node: Node) -> int:
    if isinstance(node, Power):
        return max(_tower(node.base), 1 + _tower(node.exponent))
    return max(map(_tower, node.children), default=0)
