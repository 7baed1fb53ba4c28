"""All that knows 9Tales. The shared layers find it through the game's description."""
