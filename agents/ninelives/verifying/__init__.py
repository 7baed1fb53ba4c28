"""Checking the log of another engine against our rules."""
