"""Each board's session, by the random name that the board gave itself."""

from functools import lru_cache

from teaching.session import Session

MOST_SESSIONS = 256
_NAME_LENGTH = 32


def session_of(board: object) -> Session:
    """An open socket holds on to its session, so this need only remember the recent ones."""
    return _named(board) if isinstance(board, str) and len(board) == _NAME_LENGTH else Session()


@lru_cache(maxsize=MOST_SESSIONS)
def _named(board: str) -> Session:
    return Session()
