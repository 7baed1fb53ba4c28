"""A stock MLP, for the examples whose library brings none, and the bot that plays it."""

from pathlib import Path

import torch
from torch import nn

from ninelives_agents.bots.features import FeaturesBot
from ninelives_env import LAYOUT
from ninelives_env.encodings import FEATURE_COUNT

ACTIONS = len(LAYOUT.moves)


def mlp(outputs):
    layers = nn.Linear(FEATURE_COUNT, 64), nn.ReLU(), nn.Linear(64, 64), nn.ReLU()
    return nn.Sequential(*layers, nn.Linear(64, outputs))


class MlpBot(FeaturesBot):
    """Plays the likeliest legal move of the MLP in `folder`."""

    folder = "."

    def __init__(self, seed=None, cards=None, folder=None):
        super().__init__(seed, cards)
        self.network = mlp(ACTIONS)
        weights = torch.load(Path(folder or self.folder, "weights.pt"), weights_only=True)
        self.network.load_state_dict(weights)

    @torch.no_grad()
    def choose(self, features, legal):
        logits = self.network(torch.from_numpy(features))
        return logits.masked_fill(~torch.from_numpy(legal), -torch.inf).argmax(1).numpy()
