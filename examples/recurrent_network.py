"""A network that remembers, in our trainer.

python train.py network=examples.recurrent_network:RecurrentNetwork +network_args.events=32
"""

import torch
from torch import nn

from examples.own_network import FlatNetwork


class RecurrentNetwork(FlatNetwork):
    """The flat network, with a GRU that runs over a seat's decisions. With `events`, it also
    reads that many of the seat's latest.
    """

    def __init__(self, layout, width=128, card_width=8, memory=64, events=0):
        super().__init__(layout, width, card_width)
        self.memory_size, self.observation_events = memory, events
        self.cell, self.recall = nn.GRUCell(width, memory), nn.Linear(memory, width)
        if events:
            self.column = {field: column for column, field in enumerate(layout.events.fields)}
            self.read_kind = nn.Embedding(2 * len(layout.events.kinds), card_width)
            self.read_target = nn.Embedding(len(layout.events.places), card_width)
            self.read_events = nn.Linear(events * card_width, width)

    def forward(self, observation, legal, card_table, memory, events=None):
        """Gives logits, values, and the memory for this seat's next decision."""
        cards = self.read_cards(card_table)
        hidden = self.read_table(observation, cards)
        if events is not None:
            kind, enemy, card, target = (
                events[:, :, self.column[field]] for field in ("kind", "enemy", "card", "target")
            )
            tokens = self.read_kind(2 * kind + enemy) + self.read_target(target) + cards[card]
            hidden = hidden + 0.1 * self.read_events(tokens.relu().flatten(1))
        memory = self.cell(hidden, memory)
        hidden = torch.relu(hidden + self.recall(memory))
        return self.policy(hidden), self.value(hidden)[:, 0].tanh(), memory
