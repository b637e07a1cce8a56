"""How many workers a server has and how long each may take. Flags set these variables."""

import os

from scenes.errors import InputError

COUNT_VARIABLE, DEADLINE_VARIABLE = "KERNEL_GEOMETRY_WORKERS", "KERNEL_GEOMETRY_DEADLINE"
DEADLINE_SECONDS = 30


def checked(name: str, text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 1000):
        raise InputError(f"{name} must be a whole number from 1 to 1000.")
    return int(text)


def configured_count() -> int:
    return _configured(COUNT_VARIABLE, os.cpu_count() or 1)


def configured_deadline() -> int:
    return _configured(DEADLINE_VARIABLE, DEADLINE_SECONDS)


def _configured(variable: str, default: int) -> int:
    return checked(variable, text) if (text := os.environ.get(variable)) else default
