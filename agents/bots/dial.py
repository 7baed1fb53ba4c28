"""The strength dial: any rating between the weakest tier and the strongest."""

from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from ninecommon.card_pool import BasePool
from ninecommon.validation import quote
from ninelives_agents.bots.base import CompactBot
from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.core.games import check_game
from ninelives_agents.policy.tiers_manifest import TIERS_FILE, Tier, read_tiers


class DialBot(CompactBot):
    """Gives each move to the tier above `rating` with chance `share`, or else to the one below.

    `rating` may be set at any time.
    """

    def __init__(
        self,
        folder: Path,
        seed: int | None,
        cards: BasePool,
        game: str,
        rating: float | None = None,
    ) -> None:
        super().__init__(seed, cards, game)
        tiers = read_tiers(folder)
        check_game(folder / TIERS_FILE, "these tiers play", tiers.game, game)
        self._neighbours = tiers.neighbours()
        self._bots = {tier.name: self._load(folder, tier) for tier in tiers.tiers}
        self.lowest, self.highest = self._neighbours[0][0].elo, self._neighbours[-1][1].elo
        self.rating = rating
        self.reseed(seed)

    def _load(self, folder: Path, tier: Tier) -> ExportedBot:
        bot = ExportedBot(folder / tier.name, 0, self.cards, self.game)
        if bot.manifest.sha256 != tier.sha256:
            raise ValueError(f"{folder / tier.name}: not the policy that {TIERS_FILE} rates")
        return bot

    def reseed(self, seed: int | None) -> None:
        super().reseed(seed)
        for bot in self._bots.values():
            bot.reseed(int(self.random.integers(2**63)))

    @cached_property
    def observation_version(self) -> int:  # type: ignore[override]
        return max(bot.observation_version for bot in self._bots.values())

    @property
    def rating(self) -> Any:
        return self._rating

    @rating.setter
    def rating(self, rating: Any) -> None:
        is_number = isinstance(rating, Real) and not isinstance(rating, bool)
        if not (is_number and self.lowest <= rating <= self.highest):
            expected = f"a number from {self.lowest:g} to {self.highest:g}"
            raise ValueError(f"rating: expected {expected}, not {quote(rating)}")
        lower, upper = next(pair for pair in self._neighbours if rating <= pair[1].elo)
        self._rating = rating
        self.lower, self.upper = self._bots[lower.name], self._bots[upper.name]
        self.share = (rating - lower.elo) / ((upper.elo - lower.elo) or 1)

    def action_probabilities(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """The chance that `act` gives each action."""
        upper, lower = (
            b.action_probabilities(observations, masks) for b in (self.upper, self.lower)
        )
        return self.share * upper + (1 - self.share) * lower

    def _decide(self, observations: np.ndarray, legal: np.ndarray) -> np.ndarray:
        actions = np.empty(len(legal), np.int64)
        by_upper = self.random.random(len(legal)) < self.share
        for bot, rows in ((self.upper, by_upper), (self.lower, ~by_upper)):
            if rows.any():
                actions[rows] = bot.act(observations[rows], legal[rows])
        return actions
