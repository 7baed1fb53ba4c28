"""Playing a stretch of every game in the batch, and keeping what PPO needs."""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

PAST_SEAT = 1  # the toss is random, so a fixed seat costs nothing


@dataclass
class Rollout:
    """Tensors over (steps, games). `values` and `seats` have one more step, for the bootstrap."""

    observations: Tensor
    legal: Tensor
    actions: Tensor
    log_probabilities: Tensor
    values: Tensor
    seats: Tensor
    learner_moved: Tensor
    rewards: Tensor  # seat 0's; the game is zero-sum
    done: Tensor


def sample(logits: Tensor, legal: Tensor, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    """One uniform number a game. Rounding can never pick an illegal action."""
    log_probabilities = logits.log_softmax(1)
    running = log_probabilities.exp().cumsum(1) * legal
    uniform = 1 - torch.rand(len(logits), 1, generator=generator).to(logits.device)
    actions = (running >= uniform * running.amax(1, keepdim=True)).byte().argmax(1)
    return actions, log_probabilities.gather(1, actions[:, None])[:, 0]


class Collector:
    """In the first `league_games` games a past self holds one seat; the learner plays the rest."""

    def __init__(self, batch: Any, steps: int, league_games: int, card_table: Tensor) -> None:
        self.batch = batch
        self.league_games = league_games
        self.card_table = card_table

        def buffer(dtype: torch.dtype, *row: int, extra: int = 0) -> Tensor:
            shape = (steps + extra, len(batch), *row)
            return torch.zeros(shape, dtype=dtype, device=card_table.device)

        self.rollout = Rollout(
            observations=buffer(torch.int16, batch.observation.shape[1]),
            legal=buffer(torch.bool, batch.action_mask.shape[1]),
            actions=buffer(torch.int64),
            log_probabilities=buffer(torch.float32),
            values=buffer(torch.float32, extra=1),
            seats=buffer(torch.int64, extra=1),
            learner_moved=buffer(torch.bool),
            rewards=buffer(torch.float32),
            done=buffer(torch.bool),
        )

    def _tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, device=self.card_table.device)

    def _step(self, step: int, learner: nn.Module, past: nn.Module, rng: torch.Generator) -> None:
        kept, batch = self.rollout, self.batch
        observation = kept.observations[step].copy_(self._tensor(batch.observation))
        legal = kept.legal[step].copy_(self._tensor(batch.action_mask))
        seats = kept.seats[step].copy_(self._tensor(batch.to_move))
        logits, kept.values[step] = learner(observation, legal, self.card_table)
        theirs = (seats[: self.league_games] == PAST_SEAT).nonzero()[:, 0]
        kept.learner_moved[step] = True
        if len(theirs):
            logits[theirs], _ = past(observation[theirs], legal[theirs], self.card_table)
            kept.learner_moved[step, theirs] = False
        kept.actions[step], kept.log_probabilities[step] = sample(logits, legal, rng)
        batch.step(kept.actions[step].cpu().numpy())
        kept.rewards[step] = self._tensor(batch.rewards[:, 0])
        kept.done[step] = self._tensor(batch.done)

    @torch.no_grad()
    def collect(self, learner: nn.Module, past: nn.Module, rng: torch.Generator) -> Rollout:
        kept, batch = self.rollout, self.batch
        for step in range(len(kept.actions)):
            self._step(step, learner, past, rng)
        observation, legal = self._tensor(batch.observation), self._tensor(batch.action_mask) != 0
        _, kept.values[-1] = learner(observation, legal, self.card_table)
        kept.seats[-1] = self._tensor(batch.to_move)
        return kept
