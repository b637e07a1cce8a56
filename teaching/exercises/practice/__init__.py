"""An exercise as a student does it on the screen, one question at a time.

`marking` judges an attempt. It reads it with `reading`, and takes its reasons from `support`,
`lines` and `numbers`. `hints` and `working` are the help that follows, and `picture` shows what is
known so far. All of them rest on what the kinds promise, and not on a lecturer's own scene.
"""
