"""Many scenes through every lesson, to find those that get no answer: `python -m tools.survey`."""
