"""Choosing C and γ by cross-validation, and testing the choice on held-out rows."""
