"""Ranked play: a ladder of bots and people, kept in one SQLite file."""
