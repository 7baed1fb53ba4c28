"""Playing a stretch of every game in a batch, and keeping what PPO needs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ninecommon.batch import BaseBatch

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


def sample(logits: Tensor, legal: Tensor, uniform: Tensor) -> tuple[Tensor, Tensor]:
    """Actions and their log-probabilities, from one number in [0, 1) a game.

    Neither rounding nor a NaN can pick an illegal action.
    """
    probabilities = logits.softmax(1)
    running = probabilities.cumsum(1).mul_(legal)
    reached = legal & ~(running < (1 - uniform[:, None]) * running.amax(1, keepdim=True))
    actions = reached.view(torch.uint8).argmax(1)
    return actions, probabilities.gather(1, actions[:, None])[:, 0].log()


class Collector:
    """In the first `league_games` games a past self holds one seat; the learner plays the rest."""

    def __init__(
        self, batch: BaseBatch, steps: int, league_games: int, card_table: Tensor, seed: int
    ) -> None:
        self.batch = batch
        self.league_games = league_games
        self.card_table = card_table
        self.rng = torch.Generator().manual_seed(seed)

        def buffer(dtype: torch.dtype, *row: int, extra: int = 0) -> Tensor:
            shape = (steps + extra, len(batch), *row)
            return torch.zeros(shape, dtype=dtype, device=card_table.device)

        self._uniforms = buffer(torch.float32)
        self._uniforms_drawn = torch.zeros(self._uniforms.shape, pin_memory=card_table.is_cuda)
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
        self.rollout.learner_moved.fill_(True)

    def _tensor(self, array: Any) -> Tensor:
        return torch.as_tensor(array, device=self.card_table.device)

    def _let_past_self_move(self, step: int, past: nn.Module, logits: Tensor) -> None:
        kept, league = self.rollout, slice(self.league_games)
        theirs = kept.seats[step, league] == PAST_SEAT
        kept.learner_moved[step, league] = ~theirs
        # Picking out rows would make a GPU wait for the host, so there it scores them all.
        rows = theirs.nonzero()[:, 0] if theirs.is_cpu else league
        observation, legal = kept.observations[step][rows], kept.legal[step][rows]
        if len(legal):
            past_logits, _ = past(observation, legal, self.card_table)
            logits[rows] = torch.where(theirs[rows][:, None], past_logits, logits[rows])

    def _advance(self, actions: Tensor) -> None:
        self.batch.step(actions.cpu().numpy())

    def _play(self, learner: nn.Module, past: nn.Module) -> None:
        kept, batch = self.rollout, self.batch
        own_values = torch.zeros_like(kept.values[0])
        for step, uniform in enumerate(self._uniforms):
            observation = kept.observations[step].copy_(self._tensor(batch.observation))
            legal = kept.legal[step].copy_(self._tensor(batch.action_mask).view(torch.bool))
            kept.seats[step] = self._tensor(batch.to_move)
            logits, kept.values[step] = learner(observation, legal, self.card_table)
            self._let_past_self_move(step, past, logits)
            own_values = torch.where(kept.learner_moved[step], kept.values[step], own_values)
            kept.actions[step], kept.log_probabilities[step] = sample(logits, legal, uniform)
            self._advance(kept.actions[step])
            kept.rewards[step] = self._tensor(batch.rewards[:, 0])
            kept.done[step] = self._tensor(batch.done)
        observation, legal = self._tensor(batch.observation), self._tensor(batch.action_mask) != 0
        _, kept.values[-1] = learner(observation, legal, self.card_table)
        kept.seats[-1] = self._tensor(batch.to_move)
        # The learner's value is for a seat that it plays itself, so it cannot speak for another's.
        league = slice(self.league_games)
        theirs = kept.seats[-1, league] == PAST_SEAT
        kept.values[-1, league] = torch.where(theirs, -own_values[league], kept.values[-1, league])

    def collect(self, learner: nn.Module, past: nn.Module) -> Rollout:
        """Overwrites the rollout that the last call gave."""
        self._uniforms.copy_(self._uniforms_drawn.uniform_(generator=self.rng))
        with torch.no_grad():
            self._play(learner, past)
        return self.rollout

    def league_record(self) -> tuple[float, int]:
        """The past self's points in the last rollout, and the games that it finished."""
        games = int(self.rollout.done[:, : self.league_games].sum())
        return (games - float(self.rollout.rewards[:, : self.league_games].sum())) / 2, games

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
