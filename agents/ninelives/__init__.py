"""All that knows Nine Lives. The layers above find it through the game's description."""
