"""Figures for print. A view is laid out once as a sheet, which each format then only copies."""
