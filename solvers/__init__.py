"""A module for each model, over `numerics`, which solves it and proves the answer."""
