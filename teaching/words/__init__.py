"""Sentences and formulas that several lessons say."""
