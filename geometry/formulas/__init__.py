"""Formulas as people type them. They are parsed into a tree, and never run as code.

text ─ `tokens` ─ `grammar` ─ `reading` ─▶ `tree` ─▶ `numeric`, `symbolic`, `typesetting`, `source`
"""

from geometry.formulas.equations import equation_maths, is_equation, read_equation
from geometry.formulas.errors import FormulaError
from geometry.formulas.features import FeatureFormula, read_features
from geometry.formulas.kernel import KernelFormula, read_kernel
from geometry.formulas.numbers import numbers_maths, read_numbers

__all__ = [
    "FeatureFormula",
    "FormulaError",
    "KernelFormula",
    "equation_maths",
    "is_equation",
    "numbers_maths",
    "read_equation",
    "read_features",
    "read_kernel",
    "read_numbers",
]
