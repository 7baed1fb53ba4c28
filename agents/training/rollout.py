"""The rollout buffer, and the collector that fills it by playing a batch of games."""

from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ninecommon.batch import BaseBatch
from ninelives_agents.policy.network import with_cards_read
from ninelives_agents.training.choices import sample

OPPONENT_SEAT = 1  # the toss is random, so a fixed seat costs nothing

Rows = Tensor | slice


class RolloutBuffer:
    """Tensors over (steps, games). `values` and `seats` have one more step, for the bootstrap."""

    def __init__(self, batch: BaseBatch, steps: int, device: torch.device) -> None:
        def zeros(dtype: torch.dtype, *row: int, steps: int = steps) -> Tensor:
            return torch.zeros(steps, len(batch), *row, dtype=dtype, device=device)

        self.observations = zeros(torch.int16, batch.observation.shape[1])
        self.legal = zeros(torch.bool, batch.action_mask.shape[1])
        self.actions = zeros(torch.int64)
        self.log_probabilities = zeros(torch.float32)
        self.values = zeros(torch.float32, steps=steps + 1)
        self.seats = zeros(torch.int64, steps=steps + 1)
        self.learner_moved = ~zeros(torch.bool)
        self.rewards = zeros(torch.float32)  # seat 0's; the game is zero-sum
        self.done = zeros(torch.bool)


class Collector:
    """In the first `league_games` games an opponent holds one seat; the learner has the rest."""

    def __init__(
        self, batch: BaseBatch, steps: int, league_games: int, card_table: Tensor, seed: int
    ) -> None:
        self.batch = batch
        self.league_games = league_games
        self.card_table = card_table
        self.rng = torch.Generator().manual_seed(seed)
        self.buffer = RolloutBuffer(batch, steps, card_table.device)
        self._uniforms = torch.zeros_like(self.buffer.rewards)
        self._uniforms_drawn = torch.zeros(steps, len(batch), pin_memory=card_table.is_cuda)

    @torch.no_grad()
    def collect(self, network: nn.Module, opponent: nn.Module) -> RolloutBuffer:
        """Overwrites the buffer that the last call gave."""
        self._uniforms.copy_(self._uniforms_drawn.uniform_(generator=self.rng))
        self._play(*(with_cards_read(each, self.card_table) for each in (network, opponent)))
        return self.buffer

    def _play(self, network: nn.Module, opponent: nn.Module) -> None:
        buffer, batch, table = self.buffer, self.batch, self.card_table
        tensor = partial(torch.as_tensor, device=table.device)
        own_values = torch.zeros_like(buffer.values[0])
        for step, uniform in enumerate(self._uniforms):
            observation = buffer.observations[step].copy_(tensor(batch.observation))
            legal = buffer.legal[step].copy_(tensor(batch.action_mask).view(torch.bool))
            buffer.seats[step] = tensor(batch.to_move)
            logits, buffer.values[step] = self._ask(network, step, observation, legal)
            self._let_opponent_move(step, opponent, logits)
            own_values = torch.where(buffer.learner_moved[step], buffer.values[step], own_values)
            buffer.actions[step], buffer.log_probabilities[step] = sample(logits, legal, uniform)
            self._advance(buffer.actions[step])
            buffer.rewards[step] = tensor(batch.rewards[:, 0])
            buffer.done[step] = tensor(batch.done)
        last = tensor(batch.observation), tensor(batch.action_mask) != 0
        _, values = self._ask(network, len(self._uniforms), *last)
        buffer.seats[-1], buffer.values[-1] = tensor(batch.to_move), values
        # The learner's value is for a seat that it plays itself, so it cannot speak for another's.
        league = slice(self.league_games)
        theirs = buffer.seats[-1, league] == OPPONENT_SEAT
        buffer.values[-1, league] = torch.where(theirs, -own_values[league], values[league])

    def _ask(
        self, network: Any, step: int, observation: Tensor, legal: Tensor, rows: Rows | None = None
    ) -> tuple[Tensor, Tensor]:
        """The learner is asked about all the games, and an opponent about `rows`."""
        return network(observation, legal, self.card_table)

    def _let_opponent_move(self, step: int, opponent: nn.Module, logits: Tensor) -> None:
        buffer, league = self.buffer, slice(self.league_games)
        theirs = buffer.seats[step, league] == OPPONENT_SEAT
        buffer.learner_moved[step, league] = ~theirs
        # Picking out rows would make a GPU wait for the host, so there it scores them all.
        rows = theirs.nonzero()[:, 0] if theirs.is_cpu else league
        observation, legal = buffer.observations[step][rows], buffer.legal[step][rows]
        if len(legal):
            their_logits, _ = self._ask(opponent, step, observation, legal, rows)
            logits[rows] = torch.where(theirs[rows][:, None], their_logits, logits[rows])

    def _advance(self, actions: Tensor) -> None:
        self.batch.step(actions.cpu().numpy())

    def league_record(self) -> tuple[float, int]:
        """The opponent's points in the last rollout, and the games that it finished."""
        games = int(self.buffer.done[:, : self.league_games].sum())
        return (games - float(self.buffer.rewards[:, : self.league_games].sum())) / 2, games

    def state_dict(self) -> dict[str, Any]:
        games = {
            key: torch.from_numpy(value) if isinstance(value, np.ndarray) else value
            for key, value in self.batch.get_state().items()
        }
        return {"games": games, "rng": self.rng.get_state()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.rng.set_state(state["rng"])
        self.batch.set_state(
            {k: v.numpy() if torch.is_tensor(v) else v for k, v in state["games"].items()}
        )
