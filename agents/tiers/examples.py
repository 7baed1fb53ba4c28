"""Positions to teach from: a student plays, and those in which it errs are kept."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ninecommon.card_pool import BasePool
from ninelives_agents.core.game_parts import Verdicts
from ninelives_agents.core.games import card_table_for, describe, game_package
from ninelives_agents.policy.network import with_cards_read
from ninelives_agents.policy.runtime import only_winning_blows
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.policy.user_network import Network
from ninelives_agents.tiers.options import CourseOptions

_MINIBATCHES_KEPT = 64
_VARIED_CARDS = 400
_SURE_KEEP = 0.1  # a position is always kept if the student gives barred moves this probability
_DRILL_SHARE = 0.3  # of `plain_share`, for made-up positions


class Examples(NamedTuple):
    observations: Tensor
    legal: Tensor
    allowed: Tensor
    may_ring: Tensor
    wins: Tensor
    absurd: Tensor
    overkill: Tensor  # (rows, actions, 2), as a `Forecast` has it
    is_real: Tensor  # a made-up position has zeros for all that follows
    advice: Tensor  # the teacher's log-odds of winning after each move
    novice: Tensor  # the same from the teacher at its weakest
    logits: Tensor  # of the policy that the student started as
    values: Tensor


def _narrowed(moves: np.ndarray, to: np.ndarray) -> np.ndarray:
    """In each row where that leaves any."""
    return np.where((moves & to).any(axis=1, keepdims=True), moves & to, moves)


def _allowed(legal: np.ndarray, verdicts: Verdicts) -> np.ndarray:
    """The winning moves, or else those that are safe and not absurd."""
    safe = _narrowed(_narrowed(legal, verdicts.wins), verdicts.spare > 0)
    return _narrowed(safe, verdicts.absurd == 0)


class Miner:
    """Holds the latest examples in a ring."""

    def __init__(
        self, policy: StoredPolicy, teacher: Path, pool: BasePool, options: CourseOptions, seed: int
    ) -> None:
        about, package, decks = describe(policy.game), game_package(policy.game), None
        if options.varied_share:
            pool, decks = package.vary_cards(pool, _VARIED_CARDS, options.varied_share, seed)
        self._policy, self._pool, self._options = policy, pool, options
        self._judging = about.load_judging()
        self._advisers = about.load_teaching().advisers(teacher, pool)
        self._enemy_lives = package.LAYOUT.lives[0][0].column
        self.table = torch.as_tensor(card_table_for(pool, policy.version))
        self._start = with_cards_read(policy.network().requires_grad_(False), self.table)
        self._random = np.random.default_rng(seed)
        self._batch = package.Batch(
            options.games, seed=seed, cards=pool, decks=decks, yard_rules=None, skip_forced=True
        )
        self._ring: list[Tensor] = []
        self._capacity = _MINIBATCHES_KEPT * options.minibatch
        self.found = 0

    def _add(self, examples: Examples) -> None:
        self._ring = self._ring or [c.new_zeros(self._capacity, *c.shape[1:]) for c in examples]
        count = min(len(examples.legal), self._capacity)
        slots = torch.arange(self.found, self.found + count) % self._capacity
        for kept, column in zip(self._ring, examples, strict=True):
            kept[slots] = column[:count]
        self.found += count

    def _opinions(self, observations: np.ndarray, seen: Tensor, legal: Tensor) -> list[Tensor]:
        streams = self._random.integers(2**64, size=len(legal), dtype=np.uint64)
        advice = (adviser(observations, legal.numpy(), streams) for adviser in self._advisers)
        return [*map(torch.from_numpy, advice), *self._start(seen, legal, self.table)]

    def _examine(
        self, student: Network, observations: np.ndarray, legal: np.ndarray, is_real: bool
    ) -> tuple[Verdicts, Tensor]:
        """Keeps some rows as examples. Gives all rows' verdicts, and the student's logits."""
        verdicts = self._judging.judge(observations, legal, self._pool, self._random)
        read = self._batch.core.as_version(observations, self._policy.version, self._pool)
        seen, mask, allowed = map(torch.from_numpy, (read, legal, _allowed(legal, verdicts)))
        logits, _ = student(seen, mask, self.table)
        barred = (logits.softmax(1) * ~allowed).sum(1).numpy()
        plain = self._options.plain_share * (1 if is_real else _DRILL_SHARE)
        chances = (plain + barred / _SURE_KEEP) * (legal.sum(axis=1) > 1)
        rows = np.flatnonzero(self._random.random(len(legal)) < chances)
        if len(rows):
            seen, mask, kept = seen[rows], mask[rows], Verdicts(*(v[rows] for v in verdicts))
            overkill = kept.damage - read[rows, self._enemy_lives, None], -kept.spare
            facts = kept.wins, kept.absurd > 0, np.stack(overkill, 2), np.full(len(rows), is_real)
            if is_real:
                opinions = self._opinions(observations[rows], seen, mask)
            else:
                opinions = [*torch.zeros(3, *mask.shape), torch.zeros(len(rows))]
            known = seen, mask, allowed[rows], mask[:, self._judging.BELL]
            self._add(Examples(*known, *map(torch.from_numpy, facts), *opinions))
        return verdicts, logits

    @torch.no_grad()
    def play(self, student: Network) -> None:
        """One move in each game. Real games have too few close finishes, so more are made up."""
        batch, student = self._batch, with_cards_read(student, self.table)
        observations = batch.compact(np.arange(len(batch)), batch.core.latest)  # for the judge
        masks = batch.action_mask != 0
        legal = only_winning_blows(observations, masks, self._pool, self._policy.game)
        verdicts, logits = self._examine(student, observations, legal, is_real=True)
        rows, drills = self._judging.drills(observations, legal, verdicts, self._random)
        if len(rows):
            self._examine(student, drills, legal[rows], is_real=False)
        batch.step(logits.argmax(1).numpy())

    def minibatch(self) -> Examples:
        held = min(self.found, self._capacity)
        rows = torch.from_numpy(self._random.integers(held, size=self._options.minibatch))
        return Examples(*(column[rows] for column in self._ring))
