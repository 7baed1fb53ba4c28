"""A closer reading of cards, for the rare effects and for those that count something."""

import torch
from torch import Tensor, nn

from ninecommon.layout import ZERO, Layout
from ninelives_agents.policy.blocks import normalised
from ninelives_agents.policy.readers import Numbers, constant

_CARD_SCALE = 0.3  # brings a normalised card to about the size of its features
_TYPICAL_EXCESS, _MOST_EXCESS = 3, 8


class _GatedLayer(nn.Module):
    """Its product lets a verb's meaning hang on its target and its trigger."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        # No bias, so that row 0, no card, stays all zeros.
        self.card_in = nn.Linear(features + width, 2 * width, bias=False)
        self.card_out = nn.Linear(width, width, bias=False)

    def forward(self, features: Tensor, cards: Tensor) -> Tensor:
        both = self.card_in(torch.cat([features, _CARD_SCALE * normalised(cards)], dim=1))
        width = self.card_out.in_features
        return cards + self.card_out(both[:, :width].relu() * both[:, width:])


class CardLayers(nn.ModuleList):
    """They run once for each card of the pool, not for each game, so they cost little."""

    def __init__(self, layers: int, features: int, width: int) -> None:
        super().__init__(_GatedLayer(features, width) for _ in range(layers))

    def forward(self, features: Tensor, cards: Tensor) -> Tensor:
        for layer in self:
            cards = layer(features, cards)
        return cards


class CountReader(nn.Module):
    """Tells each card how far what it counts stands above or below the usual."""

    def __init__(self, layout: Layout, width: int) -> None:
        super().__init__()
        counts, columns = layout.counts, list(layout.card_columns)
        longest = max(len(count.numbers) for count in counts)
        self.terms = Numbers([[*c.numbers, *[ZERO] * (longest - len(c.numbers))] for c in counts])
        self.usual = constant([count.usual for count in counts], torch.float32)
        self.marks = constant([columns.index(count.card_column) for count in counts])
        self.excess_out = nn.Linear(2, width, bias=False)

    def excess(self, observation: Tensor, table: Tensor, slot_cards: Tensor) -> Tensor:
        """(games, sources, 2): above, and below."""
        marked = (table.index_select(1, self.marks) > 0).float()[slot_cards]
        excess = (marked * (self.terms(observation).sum(2) - self.usual)[:, None]).sum(2)
        return torch.stack([excess, -excess], dim=2).clamp(0, _MOST_EXCESS) / _TYPICAL_EXCESS
