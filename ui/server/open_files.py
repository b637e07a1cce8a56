"""How many files and sockets this process may hold at once."""

import sys
from contextlib import suppress

# An open page holds five. macOS names no hard limit, yet may refuse more than 10,240.
_WANTED = (65_536, 10_240)


def raise_open_file_limit() -> None:
    """The usual limits, 1,024 on Linux and 256 on macOS, are too low for a hall."""
    if sys.platform == "win32":
        return  # It has no such limit for sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or soft >= allowed:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return
