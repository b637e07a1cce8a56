"""The one exception for input that cannot be used."""


class InputError(ValueError):
    """Its text is one line for the user: the cause and, where there is one, the remedy."""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, short and on one line, for use in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = " ".join(str(value)[: 2 * limit].split())
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"
