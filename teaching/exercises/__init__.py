"""Exercises: a scene, some questions and their answers. One generator feeds every output.

`kinds` says what the problems of each kind have in common, and `drafts` finds whole-number points
for that. `moves` varies a lecturer's own scene instead. Either way the lesson solves the scene, and
`questions` takes every answer from its proved solution. `variants` joins these steps.
"""
