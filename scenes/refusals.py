"""What pydantic found wrong in a file, in a user's words."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from scenes.errors import described, quoted

_WANTED = {
    "float_type": "a number",
    "float_parsing": "a number",
    "finite_number": "a finite number",
    "int_type": "a whole number",
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "string_type": "a text in quotes",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
    "list_type": "a list in […]",
    "tuple_type": "a list in […]",
    "dict_type": "an object in {{…}}",
    "model_type": "an object in {{…}}",
    "dataclass_type": "an object in {{…}}",
    "greater_than": "above {gt:g}",
    "greater_than_equal": "at least {ge:g}",
    "less_than": "below {lt:g}",
    "less_than_equal": "at most {le:g}",
}
_PLAIN = {
    "extra_forbidden": "there is no such key",
    "unexpected_keyword_argument": "there is no such key",
    "missing": "this is missing",
    "too_long": "{it} may have at most {max_length:,} items",
    "too_short": "{it} has too few items, and needs {min_length:,}",
    "string_too_long": "{it} has too many characters, and the limit is {max_length:,}",
    "string_too_short": "{it} must not be empty",
}


def refusal(error: ValidationError, what: str) -> str:
    """Of its first fault. The place is written as in the file, with lists counted from 0."""
    fault = error.errors(include_url=False)[0]
    if fault["type"] == "value_error":
        return str(fault["ctx"]["error"])  # Our own check, which speaks to the user already.
    keys = [key for key in fault["loc"] if key != "[key]"]
    place = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys)
    return f"The {what} is wrong at {quoted(place.lstrip('.'))}: {_reason(fault)}."


def _reason(fault: Mapping[str, Any]) -> str:
    kind, limits = fault["type"], fault.get("ctx", {})
    subject = "this key" if "[key]" in fault["loc"] else "it"
    if kind in _PLAIN:
        return _PLAIN[kind].format(it=subject, **limits)
    if kind == "literal_error":
        wanted = limits["expected"].replace("'", '"')
    elif kind in _WANTED:
        wanted = _WANTED[kind].format(**limits)
    else:
        return f"{quoted(fault['input'])} cannot be used there"
    return f"{subject} must be {wanted}, not {described(fault['input'])}"
