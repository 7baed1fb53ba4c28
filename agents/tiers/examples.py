"""Positions to teach from: a student plays, and those in which it errs are kept."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ninecommon.card_pool import BasePool
from ninelives_agents.core.game_parts import Verdicts
from ninelives_agents.core.games import card_table_for, describe, game_package
from ninelives_agents.policy.runtime import only_winning_blows
from ninelives_agents.policy.user_network import Network
from ninelives_agents.tiers.options import CourseOptions

_MINIBATCHES_KEPT = 64
_VARIED_CARDS = 400
_SURE_KEEP = 0.1  # a position is always kept if the student gives barred moves this probability


class Examples(NamedTuple):
    observations: Tensor
    legal: Tensor
    allowed: Tensor  # the winning moves if there are any, or else all that are not absurd
    appeal: Tensor
    logits: Tensor  # the teacher's
    values: Tensor


class Miner:
    """Holds the latest examples in a ring."""

    def __init__(
        self, teacher: Network, pool: BasePool, game: str, options: CourseOptions, seed: int
    ) -> None:
        package, decks = game_package(game), None
        if options.varied_share:
            pool, decks = package.vary_cards(pool, _VARIED_CARDS, options.varied_share, seed)
        self._teacher, self._pool, self._game, self._options = teacher, pool, game, options
        self._judging = describe(game).load_judging()
        self.table = torch.as_tensor(card_table_for(pool, teacher.version))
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

    def _examine(
        self, student: nn.Module, observations: np.ndarray, legal: np.ndarray
    ) -> tuple[Verdicts, Tensor]:
        """Keeps some rows as examples. Gives all rows' verdicts, and the student's logits."""
        verdicts = self._judging.judge(observations, legal, self._pool, self._random)
        can_win = verdicts.wins.any(axis=1, keepdims=True)
        sound = np.where(can_win, verdicts.wins, legal & (verdicts.absurd == 0))
        read = self._batch.core.as_version(observations, self._teacher.version, self._pool)
        arrays = read, legal, sound, verdicts.appeal
        seen, mask, allowed, appeal = map(torch.from_numpy, arrays)
        logits, _ = student(seen, mask, self.table)
        barred = (logits.softmax(1) * ~allowed).sum(1).numpy()
        chances = (self._options.plain_share + barred / _SURE_KEEP) * (legal.sum(axis=1) > 1)
        rows = np.flatnonzero(self._random.random(len(legal)) < chances)
        if len(rows):
            seen, mask = seen[rows], mask[rows]
            answers = self._teacher(seen, mask, self.table)
            self._add(Examples(seen, mask, allowed[rows], appeal[rows], *answers))
        return verdicts, logits

    @torch.no_grad()
    def play(self, student: nn.Module) -> None:
        """One move in each game."""
        batch = self._batch
        observations = batch.compact(np.arange(len(batch)), batch.core.latest)  # for the judge
        masks = batch.action_mask != 0
        legal = only_winning_blows(observations, masks, self._pool, self._game)
        verdicts, logits = self._examine(student, observations, legal)
        rows, finishes = self._judging.near_finishes(observations, verdicts, self._random)
        if len(rows):
            self._examine(student, finishes, legal[rows])
        self._batch.step(logits.argmax(1).numpy())

    def minibatch(self) -> Examples:
        held = min(self.found, self._capacity)
        rows = torch.from_numpy(self._random.integers(held, size=self._options.minibatch))
        return Examples(*(column[rows] for column in self._ring))
