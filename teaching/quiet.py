"""Silences remarks of libraries that the product's own messages make better. For programs only."""

import logging
import warnings


def quiet_libraries() -> None:
    # A fit that is cut short is marked in the map.
    warnings.filterwarnings("ignore", message="Solver terminated early", module="sklearn")
    # The preview shows a missing letter.
    warnings.filterwarnings("ignore", message="Glyph .* missing from font")
    # A file that is no text gets one line of refusal.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
