"""A pointer network: it scores an action from the card that acts and the place it aims at.

Cards are known only by their row of features, so no weight depends on the pool's size or order.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear, pad

from ninecommon.layout import Layout
from ninelives_agents.policy.blocks import Depth
from ninelives_agents.policy.card_layers import CardLayers, CountReader
from ninelives_agents.policy.cpu_layers import pooled
from ninelives_agents.policy.cpu_moves import ACTION, LegalMoves, move_logits, move_pointers
from ninelives_agents.policy.cpu_moves import MASKED as MASKED
from ninelives_agents.policy.foresight import Forecast, Foresight
from ninelives_agents.policy.options import ModelOptions
from ninelives_agents.policy.readers import BagReader, GroupReader, Numbers, constant
from ninelives_agents.policy.sources import EverySource, ListedSources, Sources

_CARD_LIMIT = 4.0
# A GPU scores this many legal moves a game on average, and this many more in all.
_MOVES_A_GAME, _SPARE_MOVES = 20, 8192

Encoded = tuple[Tensor, Tensor, Tensor]


class CardTables(NamedTuple):
    """What each reader of the CPU's form looks up. They rest on the weights and the pool alone."""

    bags: Tensor
    places: Tensor
    pointers: Tensor


class Detail(NamedTuple):
    logits: Tensor
    values: Tensor
    unsteered: Tensor  # the logits, but for any foresight
    forecast: Forecast | None  # of the legal moves, game by game


class PointerNetwork(nn.Module):
    """An action's source is the card that acts; its aim is one side of a place, or nothing."""

    compiled = False  # whether its GPU form goes through `torch.compile`
    bf16 = False  # whether most of that form is in half precision

    def __init__(self, layout: Layout, options: ModelOptions) -> None:
        super().__init__()
        self.version, self._columns_read = layout.version, len(layout.fields)
        self.width = width = options.pointer_width
        card_width, summary_width = options.card_width, options.summary_width
        places, place_width = layout.places, layout.sides * width
        sources = list(dict.fromkeys((p.card, p.numbers) for p in layout.pointers))
        self._index_actions(layout, [sources.index((p.card, p.numbers)) for p in layout.pointers])
        self.card_factors = constant([1 / n for n in layout.card_columns.values()], torch.float32)
        self.game_numbers = Numbers(layout.numbers)
        # No bias, so that row 0, no card, stays all zeros.
        self.read_card = nn.Linear(len(layout.card_columns), card_width, bias=False)
        self.bags = BagReader(list(layout.bags.values()), card_width, options.bag_width)
        self.places = GroupReader(
            [p.numbers for p in places], [p.cards for p in places], card_width, place_width
        )
        self.pointers = GroupReader(
            [numbers for _, numbers in sources], [[card] for card, _ in sources], card_width, width
        )
        self.place_bias = nn.Parameter(torch.zeros(place_width))
        pooled_width = len(layout.bags) * options.bag_width + place_width
        # The weights whose inputs of version 1 do not all come first, with how many come last.
        self._last_inputs = {
            "trunk.0.weight": pooled_width - layout.later_bags * options.bag_width,
            **{f"card_layers.{n}.card_in.weight": card_width for n in range(options.card_layers)},
        }
        self.trunk = nn.Sequential(
            nn.Linear(len(layout.numbers) + pooled_width, options.trunk_width),
            nn.ReLU(inplace=True),
            nn.Linear(options.trunk_width, summary_width),
            nn.ReLU(inplace=True),
        )
        self.value = nn.Linear(summary_width, 1)
        self.context = nn.Linear(summary_width, width)
        self.kind = nn.Parameter(0.3 * torch.randn(int(self.kinds.max()) + 1, width))
        self.mix = nn.Linear(width, options.score_width)
        self.gate = nn.Linear(width, options.score_width, bias=False) if options.gated else None
        self.score = nn.Linear(options.score_width, 1, bias=False)
        shapes = (len(places), place_width), (len(self.kind), width)
        self.depth = (
            Depth(options.blocks, card_width, *shapes, summary_width) if options.blocks else None
        )
        self.card_layers = CardLayers(options.card_layers, len(layout.card_columns), card_width)
        self.counts = CountReader(layout, width) if options.card_layers and layout.counts else None
        self._initialise()
        self.foresight = (
            Foresight(layout, len(self.kind), options) if options.foresight_width else None
        )

    def _index_actions(self, layout: Layout, source_of: list[int]) -> None:
        pointers = layout.pointers
        names = sorted({pointer.kind for pointer in pointers})
        kinds = [names.index(pointer.kind) for pointer in pointers]
        self.aim_count = len(layout.places) * layout.sides
        self.kinds, self.sources = constant(kinds), constant(source_of)
        self.roles = constant([kinds[source_of.index(n)] for n in range(max(source_of) + 1)])
        self.by_source = constant(np.eye(len(self.roles))[source_of], torch.float32)
        self.by_kind = constant(np.eye(len(names))[kinds], torch.float32)
        self.aims = constant(
            [
                self.aim_count if p.place is None else p.place * layout.sides + p.side
                for p in pointers
            ]
        )
        self.subsets = slice(layout.subsets.start, layout.subsets.stop)
        bits = range(len(layout.subsets).bit_length() - 1)
        self.singles = constant([layout.subsets[1 << bit] for bit in bits])
        members = [[subset >> bit & 1 for subset in range(len(layout.subsets))] for bit in bits]
        self.members = constant(members, torch.float32)
        self._actions = np.zeros(len(pointers), ACTION)
        self._actions["source"], self._actions["kind"] = source_of, kinds
        self._actions["aim"] = np.where(self.aims < self.aim_count, self.aims, -1)
        self._actions["subset"] = -1
        self._actions["subset"][self.subsets] = range(len(layout.subsets))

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
            if self.gate is not None:
                self.gate.weight *= 0.2
            for name, weight in self.named_parameters():
                if name.endswith("_out.weight"):  # start close to the shallow network
                    weight.mul_(0.2)

    def forward(
        self,
        observation: Tensor,
        legal: Tensor,
        card_table: Tensor,
        dense: bool = False,
        tables: CardTables | None = None,
    ) -> tuple[Tensor, Tensor]:
        """Masked logits (games, actions) and the mover's value (games,).

        On the CPU only what is present and legal is computed. The dense form, for an export,
        gives the same result with no shape that depends on the data. The others also take
        the inputs of a later version. While the weights stay the same, `tables` from
        `card_tables` save the CPU reading the cards again.
        """
        if dense:
            scores, summary = self._dense(observation, legal, card_table)
            return self._masked(scores, legal), self.value(summary)[:, 0].tanh()
        if observation.is_cpu:
            return self.in_detail(observation, legal, card_table, tables)[:2]
        return self.packed(observation, legal, card_table[:, : len(self.card_factors)])

    def _sources_in(self, observation: Tensor, legal: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each source's role, and by game whether it holds a card and whether it has a move."""
        present = self.pointers.slot_cards(observation) > 0
        return self.roles, present, legal.float() @ self.by_source > 0

    def _read_cards(self, table: Tensor) -> Tensor:
        scaled = (table.float() * self.card_factors).clamp(-_CARD_LIMIT, _CARD_LIMIT)
        cards = self.read_card(scaled).relu()
        if self.depth:
            cards = self.depth.refine_cards(cards)
        return self.card_layers(scaled, cards)

    def card_tables(self, card_table: Tensor) -> CardTables:
        cards = self._read_cards(card_table[:, : len(self.card_factors)])
        return CardTables(*(part.table(cards) for part in (self.bags, self.places, self.pointers)))

    def _encode(self, observation: Tensor, table: Tensor, held: EverySource) -> Encoded:
        """The summary, the aims (games, aims, width), and the sources with the summary added."""
        cards, readers = self._read_cards(table), (self.bags, self.places, self.pointers)
        bags, places, sources = (part.dense(observation, cards) for part in readers)
        if self.counts:
            excess = self.counts.excess(observation, table, self.pointers.slot_cards(observation))
            sources = sources + self.counts.excess_out(held.pick(excess))
        mean = (places + self.place_bias).relu_().sum(1) / self.places.group_count
        return self._relate([self.game_numbers(observation), bags, mean], places, sources, held)

    def _relate(
        self, game: list[Tensor], places: Tensor, sources: Tensor, held: Sources
    ) -> Encoded:
        summary = self.trunk(torch.cat(game, dim=1))
        if self.depth:
            summary, places, sources = self.depth(summary, places, sources, held)
        sources = held.add_by_game(sources, self.context(summary))
        return summary, places.reshape(-1, self.aim_count, self.width), sources

    def _hidden(self, pointers: Tensor) -> Tensor:
        """What `score` reads."""
        pointers = pointers.relu_()
        hidden = self.mix(pointers).relu_()
        return hidden if self.gate is None else hidden * (1 + self.gate(pointers))

    def _masked(self, scores: Tensor, legal: Tensor) -> Tensor:
        sums = scores.index_select(1, self.singles) @ self.members
        before, after = scores[:, : self.subsets.start], scores[:, self.subsets.stop :]
        return torch.cat([before, sums, after], dim=1).masked_fill(~legal, MASKED)

    def _dense(self, observation: Tensor, legal: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """Every move's score, and the summary."""
        held = EverySource(*self._sources_in(observation, legal))
        summary, aims, sources = self._encode(observation, table, held)

        def point(sources: Tensor, aims: Tensor, kinds: Tensor) -> Tensor:
            aims = torch.cat([aims, 0 * aims[:, :1]], dim=1).index_select(1, self.aims)
            return sources.index_select(1, self.sources) + aims + kinds.index_select(0, self.kinds)

        scores = self.score(self._hidden(point(sources, aims, self.kind)))[..., 0]
        if ahead := self.foresight:
            pointers = point(*ahead.parts(summary, aims, sources, held)).relu()
            forecast = ahead(pointers, ahead.by_game(observation, summary)[:, None])
            scores = scores + ahead.steering(forecast, ahead.actions)
        return scores * legal.float(), summary

    def in_detail(
        self, observation: Tensor, legal: Tensor, table: Tensor, tables: CardTables | None = None
    ) -> Detail:
        """The CPU's form, from what is present and legal alone."""
        tables = tables or self.card_tables(table)
        if observation.shape[1] < self._columns_read or observation.shape[0] != legal.shape[0]:
            expected = f"{len(legal)} rows of {self._columns_read} columns"
            raise ValueError(f"observation: expected {expected}, not {tuple(observation.shape)}")
        moves = LegalMoves(legal, self._actions, len(self.roles))
        # Only the blocks read a card that has no move.
        present = self.pointers.slot_cards(observation) > 0 if self.depth else moves.playable
        held = ListedSources(self.roles, present, moves.playable)
        bags = self.bags.sums(observation, tables.bags).flatten(1)
        places = self.places.sums(observation, tables.places)
        game = [self.game_numbers.sparse(observation), bags, pooled(places, self.place_bias)]
        sources = self.pointers.sums(observation, tables.pointers, held.picked)
        if self.counts:
            excess = self.counts.excess(observation, table, self.pointers.slot_cards(observation))
            sources = sources + self.counts.excess_out(held.pick(excess))
        summary, aims, sources = self._relate(game, places, sources, held)
        layers = torch.cat([self.mix.weight, self.gate.weight]) if self.gate else self.mix.weight
        mixed = linear(move_pointers(sources, aims, self.kind, held.row_of, moves), layers)
        logits = move_logits(mixed, self.mix.bias, self.score.weight, moves)
        values = self.value(summary)[:, 0].tanh()
        if not (ahead := self.foresight):
            return Detail(logits, values, logits, None)
        games, actions = legal.nonzero(as_tuple=True)
        pointers = move_pointers(*ahead.parts(summary, aims, sources, held), held.row_of, moves)
        forecast = ahead(pointers, ahead.by_game(observation, summary).index_select(0, games))
        steered = logits.index_put((games, actions), ahead.steering(forecast, actions), True)
        return Detail(steered, values, logits, forecast)

    def _packed_core(
        self, observation: Tensor, legal: Tensor, table: Tensor, flat: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The scores of the (game, action) pairs numbered in `flat`, and the values."""
        games, actions = flat // legal.shape[1], flat % legal.shape[1]

        def point(sources: Tensor, aims: Tensor, kinds: Tensor) -> Tensor:
            sources = sources.float().flatten(0, 1)
            aims = pad(aims.float(), (0, 0, 0, 1)).flatten(0, 1)
            return (
                sources.index_select(0, games * len(self.roles) + self.sources[actions])
                + aims.index_select(0, games * (self.aim_count + 1) + self.aims[actions])
                + self.by_kind[actions] @ kinds  # a look-up's gradient would queue on few rows
            )

        with torch.autocast("cuda", torch.bfloat16, self.bf16, cache_enabled=False):
            held = EverySource(*self._sources_in(observation, legal))
            summary, aims, sources = self._encode(observation, table, held)
            hidden = self._hidden(point(sources, aims, self.kind))
        # In full precision, as bf16 would round away the small gaps between moves.
        scores = (hidden.float() * self.score.weight).sum(1)
        if ahead := self.foresight:
            summary = summary.float()
            pointers = point(*ahead.parts(summary, aims.float(), sources.float(), held)).relu()
            forecast = ahead(pointers, ahead.by_game(observation, summary).index_select(0, games))
            scores = scores + ahead.steering(forecast, actions)
        return scores, (summary.float() * self.value.weight).sum(1) + self.value.bias

    def packed(self, observation: Tensor, legal: Tensor, table: Tensor) -> tuple[Tensor, Tensor]:
        """The GPU's form: legal moves are packed into a list whose length is fixed in advance.

        Any that do not fit share the last score. They stay legal, with true probabilities.
        """
        room = min(legal.numel(), _MOVES_A_GAME * len(legal) + _SPARE_MOVES)
        counts = legal.flatten().cumsum(0, dtype=torch.int32)
        slots = torch.arange(room, dtype=torch.int32, device=legal.device)
        flat = torch.where(slots < counts[-1], torch.searchsorted(counts, slots, right=True), slots)
        core = _compiled_core() if self.compiled else PointerNetwork._packed_core
        scores, values = core(self, observation, legal, table, flat)
        scores = scores.index_select(0, (counts - 1).clamp(0, room - 1)).view_as(legal)
        return self._masked(scores * legal, legal), values.tanh()

    def widened(self, name: str, saved: Tensor) -> Tensor:
        """A weight from an earlier version of the game, with zeros for the inputs added since."""
        missing = self.get_parameter(name).shape[-1] - saved.shape[-1]
        if missing <= 0:
            return saved
        known = saved.shape[-1] - self._last_inputs.get(name, 0)
        return torch.cat([pad(saved[..., :known], (0, missing)), saved[..., known:]], dim=-1)

    def load_state_dict(self, state_dict: Any, strict: bool = True, assign: bool = False) -> Any:
        weights = {name: self.widened(name, saved) for name, saved in state_dict.items()}
        return super().load_state_dict(weights, strict, assign)


def with_cards_read(network: Any, card_table: Tensor) -> Any:
    """Reads the cards once, for calls between which no weight changes."""
    if isinstance(network, PointerNetwork) and card_table.is_cpu:
        return partial(network, tables=network.card_tables(card_table))
    return network


@cache
def _compiled_core() -> Callable[..., tuple[Tensor, Tensor]]:
    return torch.compile(PointerNetwork._packed_core, dynamic=False, fullgraph=True)
