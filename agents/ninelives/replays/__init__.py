"""What a bot makes of a recorded game."""
