"""What a run on a GPU can do beyond plain torch. Each has an option of the same name."""

from importlib.util import find_spec
from typing import NamedTuple

import torch

from ninelives_agents.core.games import Ability, describe
from ninelives_agents.training.options import TrainOptions


class Speedups(NamedTuple):
    games_on: str = "cpu"
    graphs: bool = False
    bf16: bool = False
    compile: bool = False

    def option(self, name: str) -> str:
        """As it is typed."""
        return f"{name}={getattr(self, name)}".lower()


PLAIN = Speedups()


def speedups_asked(options: TrainOptions, device: torch.device) -> Speedups:
    """Less those that the device, the game or the method has no use for."""
    game, games_on = describe(options.game.name), options.games_on
    if games_on == "cuda":
        game.require(Ability.GAMES_ON_GPU, "games_on")
    if options.method != "plain":
        return Speedups(graphs=options.graphs and device.type == "cuda")
    if device.type != "cuda":
        return Speedups(games_on)  # `places_for_games` refuses cuda
    if games_on == "auto" and not (game.has(Ability.GAMES_ON_GPU) and find_spec("numba_cuda")):
        games_on = "cpu"
    has_bf16 = torch.cuda.get_device_capability(device) >= (8, 0)  # earlier GPUs emulate it
    return Speedups(games_on, options.graphs, options.bf16 and has_bf16, options.compile)
