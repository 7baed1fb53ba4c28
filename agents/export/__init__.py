"""Exported policies: writing them, and reading them back."""
