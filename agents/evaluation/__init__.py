"""Paired matches between bots, and the benchmark built on them."""
