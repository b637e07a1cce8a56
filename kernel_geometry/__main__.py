"""`python -m kernel_geometry` is the command `kernel-geometry`."""

import sys

from kernel_geometry.cli import main

if __name__ == "__main__":
    sys.exit(main())
