"""What the models share: rescale, solve with cvxpy, polish, certify, and restore the units."""
