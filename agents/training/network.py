"""A pointer network: it scores an action from the card that acts and the place it aims at.

Cards are known only by their row of features, so no weight depends on the pool's size or order.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag

from ninelives_env.layout import Layout, Number

from .options import ModelOptions

MASKED = -1e4  # finite, so that half precision and ONNX runtimes never meet a NaN
_CARD_LIMIT = 4.0


def _constant(values: Any, dtype: torch.dtype = torch.int64) -> Tensor:
    return nn.Buffer(torch.tensor(np.array(values), dtype=dtype), persistent=False)


class Numbers(nn.Module):
    """Picks and scales columns of the observation."""

    def __init__(self, numbers: Sequence[Any]) -> None:
        super().__init__()
        table = np.array(numbers)
        self.shape = table.shape[:-1]
        self.columns = _constant(table[..., 0].ravel())
        self.factors = _constant(table[..., 1].ravel(), torch.float32)
        self.limits = _constant(table[..., 2].ravel(), torch.float32)

    def forward(self, observation: Tensor) -> Tensor:
        scaled = observation.index_select(1, self.columns).float() * self.factors
        return torch.maximum(scaled.minimum(self.limits), -self.limits).reshape(-1, *self.shape)


class PointerNetwork(nn.Module):
    def __init__(self, layout: Layout, options: ModelOptions) -> None:
        super().__init__()
        self.width = width = options.pointer_width
        self.place_width = place_width = layout.sides * width
        self.bag_count = len(layout.bags)
        self.cards_per_place = len(layout.places[0].cards)
        self._index_observation(layout)
        self._index_actions(layout)

        # No biases, so that row 0, no card, stays all zeros.
        self.read_card = nn.Linear(len(layout.card_columns), options.card_width, bias=False)
        self.card_in_bag = nn.Linear(options.card_width, options.bag_width, bias=False)
        self.card_in_place = nn.Linear(
            options.card_width, self.cards_per_place * place_width, bias=False
        )
        self.card_acting = nn.Linear(options.card_width, width, bias=False)
        self.read_place = nn.Linear(len(layout.places[0].numbers), place_width)
        summary = len(layout.numbers) + self.bag_count * options.bag_width + place_width
        self.trunk = nn.Sequential(
            nn.Linear(summary, options.trunk_width),
            nn.ReLU(),
            nn.Linear(options.trunk_width, options.trunk_width),
            nn.ReLU(),
        )
        self.value = nn.Linear(options.trunk_width, 1)
        self.context = nn.Linear(options.trunk_width, width)
        self.kind = nn.Parameter(0.3 * torch.randn(int(self.kinds.max()) + 1, width))
        self.read_pointer = nn.Linear(len(layout.pointers[0].numbers), width, bias=False)
        self.mix = nn.Linear(width, width)
        self.score = nn.Linear(width, 1, bias=False)
        self._initialise()

    def _index_observation(self, layout: Layout) -> None:
        bags = list(layout.bags.values())
        self.bag_sizes = [len(bag) for bag in bags]
        self.card_factors = _constant([1 / n for n in layout.card_columns.values()], torch.float32)
        self.bag_columns = _constant(np.concatenate(bags))
        self.bag_factors = _constant([[size**-0.5] for size in self.bag_sizes], torch.float32)
        self.place_cards = _constant([card for place in layout.places for card in place.cards])
        self.place_slots = _constant(list(range(self.cards_per_place)) * len(layout.places))
        self.game_numbers = Numbers(layout.numbers)
        self.place_numbers = Numbers([place.numbers for place in layout.places])

    def _index_actions(self, layout: Layout) -> None:
        pointers = layout.pointers
        kinds = sorted({pointer.kind for pointer in pointers})
        self.kinds = _constant([kinds.index(pointer.kind) for pointer in pointers])
        self.has_card = _constant([pointer.card is not None for pointer in pointers])
        self.card_columns = _constant([pointer.card or 0 for pointer in pointers])
        self.aims = _constant([(p.place or 0) * layout.sides + p.side for p in pointers])
        self.has_aim = _constant([[p.place is not None] for p in pointers], torch.float32)
        numbers = np.array([[Number(*number) for number in p.numbers] for p in pointers])
        self.number_columns = _constant(numbers[..., 0])
        self.number_factors = _constant(numbers[..., 1], torch.float32)
        self.subsets = layout.subsets
        bits = range(len(layout.subsets).bit_length() - 1)
        self.singles = _constant([layout.subsets[1 << bit] for bit in bits])
        members = [[subset >> bit & 1 for subset in range(len(layout.subsets))] for bit in bits]
        self.members = _constant(members, torch.float32)

    def _initialise(self) -> None:
        for layer in self.modules():
            if isinstance(layer, nn.Linear):
                nn.init.kaiming_normal_(layer.weight)
                if layer.bias is not None:
                    nn.init.zeros_(layer.bias)
        with torch.no_grad():
            self.read_card.weight *= 2  # few of a card's features are set
            self.read_pointer.weight *= 0.2
            self.context.weight *= 0.3
            self.score.weight *= 0.02  # start near uniform
            self.value.weight *= 0.02

    def _bags(self, observation: Tensor, cards: Tensor, dense: bool) -> Tensor:
        rows = observation.index_select(1, self.bag_columns).long()
        table = self.card_in_bag(cards)
        parts = rows.split(self.bag_sizes, dim=1)
        if dense:
            sums = [embedding(part, table).sum(1) for part in parts]
        else:
            sums = [embedding_bag(part, table, mode="sum", padding_idx=0) for part in parts]
        return (torch.stack(sums, 1) * self.bag_factors).flatten(1)

    def _places(self, observation: Tensor, cards: Tensor) -> Tensor:
        """(games, places, sides * width), before the activation."""
        rows = observation.index_select(1, self.place_cards).long()
        table = self.card_in_place(cards).reshape(-1, self.place_width)
        places = self.read_place(self.place_numbers(observation))
        standing = embedding(rows * self.cards_per_place + self.place_slots, table)
        shape = (-1, self.place_numbers.shape[0], self.cards_per_place, self.place_width)
        return places + standing.reshape(shape).sum(2)

    def _scores(self, rows: Tensor, numbers: Tensor, kinds: Tensor, cards: Tensor, rest: Tensor):
        hidden = rest + embedding(rows, self.card_acting(cards)) + embedding(kinds, self.kind)
        hidden = hidden + self.read_pointer(numbers.clamp(max=_CARD_LIMIT))
        return self.score(self.mix(hidden.relu()).relu())[..., 0]

    def _score_all(self, observation: Tensor, cards: Tensor, aimed: Tensor, context: Tensor):
        rows = observation.index_select(1, self.card_columns).long() * self.has_card
        numbers = observation[:, self.number_columns].float() * self.number_factors
        rest = aimed.index_select(1, self.aims) * self.has_aim + context[:, None]
        return self._scores(rows, numbers, self.kinds, cards, rest)

    def _score_legal(
        self, observation: Tensor, cards: Tensor, aimed: Tensor, context: Tensor, legal: Tensor
    ) -> Tensor:
        games, actions = legal.nonzero(as_tuple=True)
        rows = observation[games, self.card_columns[actions]] * self.has_card[actions]
        numbers = observation[games[:, None], self.number_columns[actions]]
        aims = games * aimed.shape[1] + self.aims[actions]
        rest = aimed.flatten(0, 1).index_select(0, aims) * self.has_aim[actions]
        rest = rest + context.index_select(0, games)
        numbers = numbers * self.number_factors[actions]
        scores = self._scores(rows, numbers, self.kinds[actions], cards, rest)
        return scores.new_zeros(legal.shape).index_put_((games, actions), scores)

    def forward(
        self, observation: Tensor, legal: Tensor, card_table: Tensor, dense: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Masked logits (games, actions) and the mover's value (games,).

        `dense` scores every action, so that no shape depends on the data. The result is the same.
        """
        scaled = (card_table.float() * self.card_factors).clamp(-_CARD_LIMIT, _CARD_LIMIT)
        cards = self.read_card(scaled).relu()
        places = self._places(observation, cards)
        parts = self.game_numbers(observation), self._bags(observation, cards, dense)
        summary = self.trunk(torch.cat([*parts, places.relu().mean(1)], dim=1))
        aimed = places.reshape(-1, places.shape[1] * self.place_width // self.width, self.width)
        if dense:
            scores = self._score_all(observation, cards, aimed, self.context(summary))
        else:
            scores = self._score_legal(observation, cards, aimed, self.context(summary), legal)
        before, after = scores[:, : self.subsets.start], scores[:, self.subsets.stop :]
        subsets = scores.index_select(1, self.singles) @ self.members
        logits = torch.cat([before, subsets, after], dim=1).clamp(MASKED / 2, -MASKED / 2)
        return logits.masked_fill(~legal, MASKED), self.value(summary)[:, 0].tanh()
