"""The commands. Each has `add_arguments` and `run`, and loads what is slow only when run."""
