"""The worked solution of a small problem, in fractions, as a student would find it on paper.

`solution.worked_solution` makes the record that `steps` defines, and `writing` sets it as text,
LaTeX or HTML. The exact answer supplies only the guess that a student takes from the picture.
"""
