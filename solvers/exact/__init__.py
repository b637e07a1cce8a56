"""Answers in fractions, each proved by the KKT conditions in exact arithmetic."""
