"""Self-play PPO: start reading at `ppo.py`. Needs the `train` extra."""
