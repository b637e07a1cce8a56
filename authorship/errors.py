"""The one exception for texts and tables that cannot be used."""


class TextError(ValueError):
    """Its text is one line for the user: the cause and, where there is one, the remedy."""
