"""Rollouts of a network that keeps a memory or reads events, and playing them over to learn."""

import math
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ninecommon.batch import BaseBatch
from ninecommon.events import FIELDS
from ninelives_agents.policy.user_network import UserNetwork, recalls
from ninelives_agents.training.league import Roster
from ninelives_agents.training.rivals import RivalCollector
from ninelives_agents.training.rollout import OPPONENT_SEAT, Collector, Rows


def _of_mover(memory: Tensor, seats: Tensor) -> Tensor:
    """`memory` is (games, 2, size): no seat ever reads the other's."""
    return torch.where(seats[:, None] == 0, memory[:, 0], memory[:, 1])


def _after_step(memory: Tensor, seats: Tensor, movers: Tensor, done: Tensor) -> Tensor:
    moved = torch.stack([seats == 0, seats == 1], dim=1)[..., None]
    return torch.where(moved, movers[:, None], memory).masked_fill(done[:, None, None], 0)


class History(NamedTuple):
    """Some games' whole part of a rollout, over (steps, games)."""

    observations: Tensor
    legal: Tensor
    events: Tensor
    seats: Tensor
    done: Tensor
    learner_moved: Tensor
    memory: Tensor  # (games, 2, size), as the rollout began

    def play_over(self, network: UserNetwork, card_table: Tensor) -> tuple[Tensor, Tensor]:
        """The logits and values of the learner's decisions, with gradients back through time."""
        memory, own, outputs = self.memory, self.learner_moved, []
        if not network.memory_size:
            seen = self.observations[own], self.legal[own], card_table
            return network.recall(*seen, self.events[own], memory)[:2]
        for observation, legal, events, seats, done in zip(*self[:5], strict=True):
            recalled = _of_mover(memory, seats)
            logits, values, kept = network.recall(observation, legal, card_table, events, recalled)
            memory = _after_step(memory, seats, kept, done)
            outputs.append((logits, values))
        logits, values = map(torch.stack, zip(*outputs, strict=True))
        return logits[own], values[own]


class RememberingCollector(Collector):
    """For a batch on the CPU. A past self keeps its memory in its seat's place."""

    def make_room(self, events: int, memory: int) -> None:
        self.batch.keep_events(events)
        steps, games = self.buffer.done.shape
        self._events = self.buffer.observations.new_zeros(steps + 1, games, events, len(FIELDS))
        self._memory = self.buffer.values.new_zeros(games, 2, memory)

    def _play(self, network: nn.Module, opponent: nn.Module) -> None:
        self._first_memory = self._memory
        super()._play(network, opponent)

    def _ask(
        self, network: Any, step: int, observation: Tensor, legal: Tensor, rows: Rows | None = None
    ) -> tuple[Tensor, Tensor]:
        if not recalls(network):  # a frozen opponent
            return super()._ask(network, step, observation, legal, rows)
        if rows is None and (length := network.observation_events):
            self._events[step] = torch.from_numpy(self.batch.events[:, -length:])
        self._seats = torch.tensor(self.batch.to_move, device=self._memory.device)
        games = slice(None) if rows is None else rows
        recalled = self._events[step][games], _of_mover(self._memory, self._seats)[games]
        logits, values, kept = network.recall(observation, legal, self.card_table, *recalled)
        if rows is None:
            self._kept = kept
        else:
            is_theirs = self._seats[rows, None] == OPPONENT_SEAT
            self._kept[rows] = torch.where(is_theirs, kept, self._kept[rows])
        return logits, values

    def _advance(self, actions: Tensor) -> None:
        super()._advance(actions)
        done = torch.tensor(self.batch.done, device=self._memory.device)
        self._memory = _after_step(self._memory, self._seats, self._kept, done)

    def _history(self, games: Tensor) -> History:
        buffer = self.buffer
        parts = buffer.observations, buffer.legal, self._events[:-1], buffer.seats[:-1], buffer.done
        by_step = (part[:, games] for part in (*parts, buffer.learner_moved))
        return History._make([*by_step, self._first_memory[games]])

    def epochs(
        self, epochs: int, minibatches: int
    ) -> tuple[list[tuple[Tensor, ...]], list[list[History]]]:
        """The last rollout in minibatches of whole games: the rows of each, and its History."""
        own = self.buffer.learner_moved
        numbers = torch.arange(own.numel(), device=own.device).view_as(own)
        moved = own.any(0).nonzero()[:, 0]
        moved = moved.repeat(math.ceil(minibatches / len(moved)))  # so that none is empty
        orders = (torch.randperm(len(moved), generator=self.rng) for _ in range(epochs))
        shares = [moved[order.to(own.device)].tensor_split(minibatches) for order in orders]
        rows = [tuple(numbers[:, games][own[:, games]] for games in epoch) for epoch in shares]
        return rows, [[*map(self._history, epoch)] for epoch in shares]

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"memory": self._memory.cpu()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        super().load_state_dict(state)
        self._memory = state["memory"].to(self._memory.device)


class _AgainstRivals(RememberingCollector, RivalCollector):
    pass


def remembering_collector(
    network: UserNetwork,
    batch: BaseBatch,
    steps: int,
    rivals: Roster | int,
    card_table: Tensor,
    seed: int,
) -> RememberingCollector:
    """`rivals` are bots for all the games, or the number of league games."""
    collector = (
        _AgainstRivals(batch, steps, rivals, card_table, seed)
        if isinstance(rivals, Roster)
        else RememberingCollector(batch, steps, rivals, card_table, seed)
    )
    collector.make_room(network.observation_events, network.memory_size)
    return collector
