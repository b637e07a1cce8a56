"""The app: its pages in `site`, its server in `server`, and its JavaScript in `board`."""

from pathlib import Path

APP_FOLDER = Path(__file__).parent.parent
"""Where `app.py` and `pages` are: the checkout, or the installed package."""
