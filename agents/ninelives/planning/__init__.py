"""Compiled search over redeals, for the bots that plan."""
