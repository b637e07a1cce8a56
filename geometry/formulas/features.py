"""A typed feature map, such as “x₁², √2 x₁x₂, x₂²”."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from lark import Token

from geometry.arrays import Array
from geometry.formulas import punctuation
from geometry.formulas.continuity import is_continuous
from geometry.formulas.errors import FormulaError, error_at, numbered_point
from geometry.formulas.grammar import parse
from geometry.formulas.limits import LARGEST_FEATURE, MAX_FEATURES
from geometry.formulas.numeric import evaluate
from geometry.formulas.reading import Reader
from geometry.formulas.source import source
from geometry.formulas.tokens import span, tokenise
from geometry.formulas.tree import Coordinate, Node, Point, component
from geometry.formulas.typesetting import maths

if TYPE_CHECKING:
    import sympy

_ENDS_A_FEATURE = ("NAME", "NUMBER", "CLOSE", "BAR")
_GOES_ON = ("COMMA", "CLOSE", "SIGN", "TIMES", "SLASH", "EQUALS")


@dataclass(frozen=True)
class FeatureFormula:
    features: tuple[Node, ...]
    dimension: int

    def __len__(self) -> int:
        return len(self.features)

    def __call__(self, points: Array) -> Array:
        """(…, m) features of (…, d) points. NaN where one is not finite, or is too large."""
        x = {"x": np.asarray(points, dtype=float)}
        values = np.stack([evaluate(feature, x) for feature in self.features], axis=-1)
        return np.where(np.abs(values) <= LARGEST_FEATURE, values, np.nan)

    @cached_property
    def is_continuous(self) -> bool:
        """False if a feature might jump, or lack a value somewhere."""
        return all(map(is_continuous, self.features))

    def check(self, points: Array) -> None:
        """Raises FormulaError, which names the first of (n, d) points that lacks a feature."""
        for row, column in np.argwhere(np.isnan(self(points)))[:1]:
            value = evaluate(self.features[column], {"x": np.asarray(points[row], dtype=float)})
            fault = "has no finite value" if np.isnan(value) else "passes 10⁵⁰"
            raise FormulaError(
                f"Feature {column + 1} {fault} for {numbered_point(row, points[row])}."
            )

    def symbolic(self, x: Sequence[sympy.Expr]) -> list[sympy.Expr]:
        """A feature is SymPy's nan where it is not finite, or too large to be written exactly."""
        from geometry.formulas.symbolic import exact_value

        return [exact_value(feature, {"x": x}) for feature in self.features]

    @property
    def maths(self) -> tuple[str, ...]:
        """Each feature as Unicode maths, without dollar signs."""
        return tuple(map(maths, self.features))

    @property
    def source(self) -> str:
        """A NumPy expression for the (n, m) features of the (n, d) floats X."""
        columns = []
        for feature in self.features:
            written = source(feature, {"x": "X[:, {}]"}, {Point("x"): "X"})
            columns.append(f"np.full(len(X), {written})" if feature.is_constant else written)
        return f"np.column_stack([{', '.join(columns)}])"


@lru_cache(maxsize=256)
def read_features(text: str, dimension: int) -> FeatureFormula:
    """Features between commas, for points with so many coordinates. Raises FormulaError."""
    tokens: Sequence[Token] = tokenise(text)
    punctuation.check_brackets(text, tokens)
    _check_line_breaks(text, tokens)
    tokens = _with_commas_settled(text, punctuation.unwrapped(punctuation.split_heading(tokens)[1]))
    reader = _reader(text, dimension, {token.value for token in tokens if token.type == "NAME"})
    features: list[Node] = []
    for syntax in parse(text, tokens):
        node = reader.read(syntax)
        features += [component(node, i + 1) for i in range(dimension)] if node.is_vector else [node]
        if len(features) > MAX_FEATURES:
            raise reader.error(syntax, f"is past the limit of {MAX_FEATURES} features.")
    return FeatureFormula(tuple(features), dimension)


def _check_line_breaks(text: str, tokens: Sequence[Token]) -> None:
    """Features that stand on a line each would be read as one product."""
    for before, after in pairwise(tokens):
        is_broken = "\n" in text[span(before)[1] : span(after)[0]]
        if is_broken and before.type in _ENDS_A_FEATURE and after.type not in _GOES_ON:
            raise error_at(text, *span(after), "starts a new line. Put a comma between features.")


def _with_commas_settled(text: str, tokens: Sequence[Token]) -> Sequence[Token]:
    """Commas separate features, unless semicolons do."""
    if ";" in tokens:
        return punctuation.with_decimal_commas(tokens)
    for index, level in enumerate(punctuation.levels(tokens)):
        three = tokens[index : index + 3]
        if level == 0 and three[0] == "0" and punctuation.is_decimal_comma(three):
            fault = "is not clear, since commas separate the features. Use a decimal point."
            raise error_at(text, *span(three[0], three[2]), fault)
    return tokens


def _reader(text: str, dimension: int, used: set[str]) -> Reader:
    if dimension == 1:
        known = "The points lie on a line, so their only coordinate is x."
        return Reader(text, dict.fromkeys(["x", "x1"], Coordinate("x")), known)
    names: dict[str, Node] = {f"x{i}": Coordinate("x", i) for i in range(1, dimension + 1)}
    if dimension == 2 and "y" in used and not used & names.keys():
        return Reader(text, {"x": names["x1"], "y": names["x2"]}, "The coordinates are x and y.")
    known = f"The coordinates are x1 {'and' if dimension == 2 else 'to'} x{dimension}."
    return Reader(text, names | {"x": Point("x")}, known)
