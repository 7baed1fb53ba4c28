"""Positions and views as JSON data."""
