"""Positions whose answers are proved by exhaustive search."""
