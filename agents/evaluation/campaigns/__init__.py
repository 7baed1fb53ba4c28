"""Campaigns as `evaluate.py` suites."""
