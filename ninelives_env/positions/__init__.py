"""Positions and views as JSON data, to and from the engine's records."""
