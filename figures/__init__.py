"""Marks, the theme, and the renderers that draw them."""
