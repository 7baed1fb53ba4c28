"""Residual layers in which places, acting cards and the game's summary inform each other."""

import numpy as np
import torch
from torch import Tensor, nn

from ninelives_agents.policy.cpu_layers import NORM_FLOOR, activate, normalised_rows
from ninelives_agents.policy.sources import ListedSources, Sources

_SHARED_WITH_NEIGHBOURS = 8  # one part in this many of a place's vector
_TYPICAL_SOURCES = 6


def normalised(vectors: Tensor) -> Tensor:
    """RMS normalisation, in operators that every ONNX runtime has."""
    return vectors * ((vectors * vectors).mean(-1, keepdim=True) + NORM_FLOOR).rsqrt()


class Block(nn.Module):
    def __init__(self, place_width: int, source_width: int, summary_width: int) -> None:
        super().__init__()
        self.widths = [place_width, source_width]
        self.shared = max(1, place_width // _SHARED_WITH_NEIGHBOURS)
        self.context = nn.Linear(summary_width, place_width + source_width)
        self.place_in = nn.Linear(place_width + 2 * self.shared, place_width, bias=False)
        self.source_in = nn.Linear(source_width, source_width, bias=False)
        self.summary_in = nn.Linear(summary_width + place_width + source_width, summary_width)
        self.place_out = nn.Linear(place_width, place_width, bias=False)
        self.source_out = nn.Linear(source_width, source_width, bias=False)
        self.summary_out = nn.Linear(summary_width, summary_width, bias=False)

    def _with_neighbours(self, places: Tensor) -> Tensor:
        shared = places[..., : self.shared]
        edge = 0 * shared[:, :1]
        padded = torch.cat([edge, shared, edge], dim=1)
        return torch.cat([places, padded[:, :-2], padded[:, 2:]], dim=2)

    def forward(
        self, summary: Tensor, places: Tensor, sources: Tensor, held: Sources
    ) -> tuple[Tensor, Tensor, Tensor]:
        if isinstance(held, ListedSources):
            return self._on_cpu(summary, places, sources, held)
        whole = normalised(summary)
        for_places, for_sources = self.context(whole).split(self.widths, dim=1)
        by_place = self.place_in(self._with_neighbours(normalised(places)))
        by_place = (by_place + for_places[:, None]).relu_()
        by_source = held.add_by_game(self.source_in(normalised(sources)), for_sources).relu_()
        pooled = [by_place.sum(1) / places.shape[1], held.total(by_source) / _TYPICAL_SOURCES]
        overall = self.summary_in(torch.cat([whole, *pooled], dim=1)).relu()
        return (
            summary + self.summary_out(overall),
            places + self.place_out(by_place),
            sources + self.source_out(by_source),
        )

    def _on_cpu(
        self, summary: Tensor, places: Tensor, sources: Tensor, held: ListedSources
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The same, in fewer passes over the vectors."""
        whole, (games, count, _) = normalised_rows(summary), places.shape
        for_places, for_sources = self.context(whole).split(self.widths, dim=1)
        rows = places.flatten(0, 1)
        by_place = self.place_in(normalised_rows(rows, count, self.shared))
        shares = np.full(len(rows), 1 / count, np.float32)
        by_place, mean = activate(by_place, for_places, np.arange(games).repeat(count), shares)
        by_source, total = held.activate(self.source_in(normalised_rows(sources)), for_sources)
        overall = self.summary_in(torch.cat([whole, mean, total / _TYPICAL_SOURCES], dim=1)).relu()
        return (
            summary + self.summary_out(overall),
            self.place_out(by_place).add_(rows).view_as(places),
            self.source_out(by_source).add_(sources),
        )


class Depth(nn.Module):
    """All that a network with `model.blocks` above 0 has beyond the shallow one."""

    def __init__(
        self,
        blocks: int,
        card_width: int,
        places: tuple[int, int],
        roles: tuple[int, int],
        summary_width: int,
    ) -> None:
        super().__init__()
        # No bias, so that row 0, no card, stays all zeros.
        self.card_in = nn.Linear(card_width, card_width, bias=False)
        self.card_out = nn.Linear(card_width, card_width, bias=False)
        self.place = nn.Parameter(0.1 * torch.randn(places))
        self.role = nn.Parameter(0.3 * torch.randn(roles))
        self.playable = nn.Parameter(0.3 * torch.randn(roles[1]))
        self.blocks = nn.ModuleList(
            Block(places[1], roles[1], summary_width) for _ in range(blocks)
        )

    def refine_cards(self, cards: Tensor) -> Tensor:
        return cards + self.card_out(self.card_in(cards).relu())

    def forward(
        self, summary: Tensor, places: Tensor, sources: Tensor, held: Sources
    ) -> tuple[Tensor, Tensor, Tensor]:
        places = places + self.place
        sources = held.add_marks(sources, self.role, self.playable)
        for block in self.blocks:
            summary, places, sources = block(summary, places, sources, held)
        return summary, places, sources
