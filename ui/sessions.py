"""Each board's session, by the random name that the board gave itself."""

from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from teaching.session import Session

MOST_SESSIONS = 256
_NAME_LENGTH = 32


@dataclass
class Seat:
    session: Session = field(default_factory=Session)
    """That of the board's newest request."""

    def next_session(self) -> Session:
        """For a new request. An older one may still be at work, and keeps its own."""
        own = self.session = copy(self.session)
        return own


def seat_of(board: object) -> Seat:
    """An open socket holds on to its seat, so this need only remember the recent ones."""
    return _named(board) if isinstance(board, str) and len(board) == _NAME_LENGTH else Seat()


@lru_cache(maxsize=MOST_SESSIONS)
def _named(board: str) -> Seat:
    return Seat()
