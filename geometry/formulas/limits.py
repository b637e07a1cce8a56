"""How large a formula may be. docs/limits.md states these."""

MAX_LENGTH = 500
MAX_FEATURES = 30
# Operations and brackets inside one another.
MAX_DEPTH = 20
# The exponents of powers inside one another count as their product.
MAX_EXPONENT = 40
# Exponents inside exponents. More could not be typeset.
MAX_TOWER = 3
# On either side of a typed number's decimal point.
MAX_DIGITS = 30
# Sums of squares of features must still be finite.
LARGEST_FEATURE = 1e50
