"""All that knows 9Tales. The layers above find it through the game's description."""
