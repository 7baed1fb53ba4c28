"""Self-play PPO for the look-ahead network."""
