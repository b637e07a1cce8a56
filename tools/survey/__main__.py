import sys

from tools.survey.command import main

if __name__ == "__main__":
    sys.exit(main())
