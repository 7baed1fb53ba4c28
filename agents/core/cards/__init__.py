"""What both games' card tools share."""
