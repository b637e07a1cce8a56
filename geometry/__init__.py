"""Hulls, lines, kernels and feature maps, in NumPy."""
