"""My answer: what a user types, and the words, marks and numbers of its verdict.

The board and Python's `compare` share these. `solvers.checking` does the judging.
"""
