"""From texts to a table of numbers. Nothing here keeps a text or writes one anywhere."""
