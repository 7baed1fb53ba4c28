"""All that knows Nine Lives. The shared layers find it through the game's description."""
