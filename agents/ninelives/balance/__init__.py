"""Balance reports and deck search, for card designers."""
