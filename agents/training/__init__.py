"""Self-play PPO. Needs the `train` extra."""
