"""The installed command. Imports are absolute, so it first puts its own folder on the path."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).parent))
    import cli

    return cli.main()
