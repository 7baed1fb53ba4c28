"""A network of your own, in our trainer.

python train.py network=examples.own_network:FlatNetwork +network_args.width=128
"""

import torch
from torch import nn


class FlatNetwork(nn.Module):
    """An MLP over the observation's numbers, and over each card in a lane or about to act."""

    def __init__(self, layout, width=128, card_width=8):
        super().__init__()
        numbers = [*layout.numbers, *(n for place in layout.places for n in place.numbers)]
        cards = {pointer.card for pointer in layout.pointers} - {None}
        cards |= {card for place in layout.places for card in place.cards}
        self.register_buffer("numbers", torch.tensor([number.column for number in numbers]))
        self.register_buffer("factors", torch.tensor([number.factor for number in numbers]))
        self.register_buffer("cards", torch.tensor(sorted(cards)))
        self.register_buffer("card_scale", torch.tensor([*layout.card_columns.values()]).float())
        self.read_card = nn.Linear(len(layout.card_columns), card_width)
        self.trunk = nn.Sequential(
            nn.Linear(len(numbers) + len(cards) * card_width, width), nn.ReLU()
        )
        self.policy, self.value = nn.Linear(width, len(layout.moves)), nn.Linear(width, 1)

    def read_cards(self, card_table):
        return self.read_card(card_table / self.card_scale)

    def read_table(self, observation, cards):
        numbers = (observation[:, self.numbers] * self.factors).clamp(-4, 4)
        return self.trunk(torch.cat([numbers, cards[observation[:, self.cards]].flatten(1)], dim=1))

    def forward(self, observation, legal, card_table):
        """Gives logits (games, actions), which the trainer masks, and values (games,)."""
        hidden = self.read_table(observation, self.read_cards(card_table))
        return self.policy(hidden), self.value(hidden)[:, 0].tanh()
