"""A scene as something to keep: a figure, a caption, a script, a slide or a handout."""
