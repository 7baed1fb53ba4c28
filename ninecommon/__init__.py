"""What Nine Lives and 9Tales share. It imports neither game."""
