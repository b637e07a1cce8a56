"""The exceptions for input that cannot be used, and a user's values in their messages."""


class InputError(ValueError):
    """Its text is one line for the user: the cause and, where there is one, the remedy."""


class FailedFigure(InputError):
    """A picture's answer did not pass its check, so no file is written."""


def quoted(value: object, limit: int = 40) -> str:
    """A user's value, short and on one line, for use in a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = " ".join(str(value)[: 2 * limit].split())
    return f"“{text[:limit]}…”" if len(text) > limit else f"“{text}”"


def described(value: object) -> str:
    """A value that was refused, as JSON writes it. The text "2" must not look like the number."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    return f"the text {quoted(value)}" if isinstance(value, str) else quoted(value)
