"""Points scattered widely enough that their hull has a shape."""

from dataclasses import replace

from scenes.presets import LINE

SCATTERED_LINE = replace(LINE, size=12, noise=0.5, seed=2)
