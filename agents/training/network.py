"""A pointer network: it scores an action from the card that acts and the place it aims at.

Cards are known only by their row of features, so no weight depends on the pool's size or order.
"""

import numpy as np
import torch
from torch import Tensor, nn

from ninelives_agents.training.cpu_kernels import add_rows
from ninelives_agents.training.options import ModelOptions
from ninelives_agents.training.readers import BagReader, GroupReader, Numbers, constant
from ninelives_env.layout import Layout

MASKED = -1e4  # finite, so that half precision and ONNX runtimes never meet a NaN
_CARD_LIMIT = 4.0


class PointerNetwork(nn.Module):
    def __init__(self, layout: Layout, options: ModelOptions) -> None:
        super().__init__()
        self.width = width = options.pointer_width
        card_width, trunk_width = options.card_width, options.trunk_width
        places, pointers = layout.places, layout.pointers
        self._index_actions(layout)
        self.card_factors = constant([1 / n for n in layout.card_columns.values()], torch.float32)
        self.game_numbers = Numbers(layout.numbers)
        # No bias, so that row 0, no card, stays all zeros.
        self.read_card = nn.Linear(len(layout.card_columns), card_width, bias=False)
        self.bags = BagReader(list(layout.bags.values()), card_width, options.bag_width)
        self.places = GroupReader(
            [p.numbers for p in places], [p.cards for p in places], card_width, layout.sides * width
        )
        self.pointers = GroupReader(
            [p.numbers for p in pointers], [[p.card] for p in pointers], card_width, width
        )
        self.place_bias = nn.Parameter(torch.zeros(layout.sides * width))
        summary = len(layout.numbers) + len(layout.bags) * options.bag_width + layout.sides * width
        self.trunk = nn.Sequential(
            nn.Linear(summary, trunk_width),
            nn.ReLU(inplace=True),
            nn.Linear(trunk_width, options.summary_width),
            nn.ReLU(inplace=True),
        )
        self.value = nn.Linear(options.summary_width, 1)
        self.context = nn.Linear(options.summary_width, width)
        self.kind = nn.Parameter(0.3 * torch.randn(int(self.kinds.max()) + 1, width))
        self.mix = nn.Linear(width, options.score_width)
        self.score = nn.Linear(options.score_width, 1, bias=False)
        self._initialise()

    def _index_actions(self, layout: Layout) -> None:
        pointers = layout.pointers
        kinds = sorted({pointer.kind for pointer in pointers})
        self.aim_count = len(layout.places) * layout.sides
        self.kinds = constant([kinds.index(pointer.kind) for pointer in pointers])
        self.aims = constant([(p.place or 0) * layout.sides + p.side for p in pointers])
        self.has_aim = constant([[p.place is not None] for p in pointers], torch.float32)
        self.subsets = slice(layout.subsets.start, layout.subsets.stop)
        bits = range(len(layout.subsets).bit_length() - 1)
        self.singles = constant([layout.subsets[1 << bit] for bit in bits])
        members = [[subset >> bit & 1 for subset in range(len(layout.subsets))] for bit in bits]
        self.members = constant(members, torch.float32)

    def _initialise(self) -> None:
        for layer in self.modules():
            if isinstance(layer, nn.Linear):
                nn.init.kaiming_normal_(layer.weight)
                if layer.bias is not None:
                    nn.init.zeros_(layer.bias)
        with torch.no_grad():
            self.read_card.weight *= 2  # few of a card's features are set
            self.pointers.numbers.weight *= 0.2
            self.context.weight *= 0.3
            self.score.weight *= 0.02  # start near uniform
            self.value.weight *= 0.02

    def _score(self, pointers: Tensor) -> Tensor:
        return self.score(self.mix(pointers.relu_()).relu_())[..., 0]

    def _subset_logits(self, scores: Tensor, legal: Tensor) -> Tensor:
        sums = scores.index_select(1, self.singles) @ self.members
        return sums.masked_fill(~legal[:, self.subsets], MASKED)

    def _score_all(
        self, observation: Tensor, legal: Tensor, cards: Tensor, places: Tensor, context: Tensor
    ) -> Tensor:
        aimed = places.reshape(-1, self.aim_count, self.width).index_select(1, self.aims)
        pointers = self.pointers.dense(observation, cards) + self.kind.index_select(0, self.kinds)
        scores = self._score(pointers + aimed * self.has_aim + context[:, None])
        scores = scores.masked_fill(~legal, MASKED)
        before, after = scores[:, : self.subsets.start], scores[:, self.subsets.stop :]
        return torch.cat([before, self._subset_logits(scores, legal), after], dim=1)

    def _score_legal(
        self, observation: Tensor, legal: Tensor, cards: Tensor, places: Tensor, context: Tensor
    ) -> Tensor:
        flat = np.flatnonzero(legal.numpy())
        games, actions = np.divmod(flat, legal.shape[1])
        aims = games * self.aim_count + self.aims.numpy()[actions]
        aims[self.has_aim.numpy()[actions, 0] == 0] = -1
        pointers = self.pointers.some(observation, cards, games, actions)
        pointers = add_rows(pointers, self.kind, self.kinds.numpy()[actions])
        pointers = add_rows(pointers, places.view(-1, self.width), aims)
        pointers = add_rows(pointers, context, games)
        logits = torch.full((legal.numel(),), MASKED)
        logits = logits.scatter_(0, torch.from_numpy(flat), self._score(pointers)).view_as(legal)
        logits[:, self.subsets] = self._subset_logits(logits, legal)
        return logits

    def forward(
        self, observation: Tensor, legal: Tensor, card_table: Tensor, dense: bool = False
    ) -> tuple[Tensor, Tensor]:
        """Masked logits (games, actions) and the mover's value (games,).

        On the CPU only what is present and legal is computed. The dense form, for a GPU or an
        export, gives the same result with no shape that depends on the data.
        """
        dense = dense or not observation.is_cpu
        scaled = (card_table.float() * self.card_factors).clamp(-_CARD_LIMIT, _CARD_LIMIT)
        cards = self.read_card(scaled).relu()
        bags, places = (
            reader.dense(observation, cards) if dense else reader.sparse(observation, cards)
            for reader in (self.bags, self.places)
        )
        pooled = (places + self.place_bias).relu_().sum(1) / self.places.group_count
        summary = self.trunk(torch.cat([self.game_numbers(observation), bags, pooled], dim=1))
        score = self._score_all if dense else self._score_legal
        logits = score(observation, legal, cards, places, self.context(summary))
        return logits, self.value(summary)[:, 0].tanh()
