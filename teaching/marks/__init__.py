"""The groups of marks and the panels that several lessons draw."""
