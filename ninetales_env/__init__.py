"""9Tales, a card game of camps and cascades, as reinforcement-learning environments."""
