"""The scene and its validation, presets, tables and links."""
