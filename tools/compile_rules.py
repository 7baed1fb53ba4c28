"""Fills Numba's disk cache with the kernels that nearly every test needs."""

from ninelives_agents import load_bot
from ninelives_env import Batch, Game

if __name__ == "__main__":
    batch, game = Batch(1, encoding="features"), Game(seed=0)
    batch.step(batch.random_actions())
    game.play(load_bot("greedy").move(game.view(game.to_move)))
    game.redeal(0)
