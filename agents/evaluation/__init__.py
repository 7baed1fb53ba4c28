"""Paired matches between bots."""
