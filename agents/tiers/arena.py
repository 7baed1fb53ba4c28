"""Matches on all threads, each on deals that no other has seen."""

import zlib
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from ninecommon.card_pool import BasePool
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.matches.breakdown import by_order_of_play, whole
from ninelives_agents.matches.chunks import Chunk, Condition, Pair, play_chunk
from ninelives_agents.matches.players import Rules
from ninelives_agents.matches.ratings import rate
from ninelives_agents.policy.stored_policy import StoredPolicy
from ninelives_agents.tiers.conduct import Seated, Watched
from ninelives_agents.training.network_bot import NetworkBot

Maker = Callable[[int], Any]  # from a seed to a bot

_ANY_DEAL = Condition("random decks and yard rules", decks=None, yard_rules=None)
_PAIRS_A_CHUNK = 250


def seed_of(seed: int, purpose: str) -> int:
    """Above the seeds of `evaluate.py`, and below those of training."""
    return 1 << 256 | seed << 32 | zlib.crc32(purpose.encode())


@dataclass
class Meeting:
    pairs: Counter[Pair] = field(default_factory=Counter)
    conduct: tuple[Counter[str], ...] = field(default_factory=lambda: (Counter(), Counter()))

    @property
    def summary(self) -> dict[str, Any]:
        return whole(self.pairs)

    @property
    def elo_lead(self) -> float:
        """The agent's."""
        rated = rate({("agent", "opponent"): by_order_of_play(self.pairs)}, "opponent", seed=0)
        return next(bot["elo"] for bot in rated["bots"] if bot["bot"] == "agent")


@dataclass
class Arena:
    game: str
    pool: BasePool
    seed: int
    threads: int
    games_played: int = 0

    def maker(self, policy: StoredPolicy) -> Maker:
        """Picks its moves as its export will."""
        takes_wins = describe(self.game).has(Ability.WINNING_BLOWS)
        settings = policy.network(), self.pool, self.game, policy.play, takes_wins
        return partial(NetworkBot, *settings, frozen=True)

    def _play(self, chunk: Chunk, makers: tuple[Maker, Maker], watched: bool) -> Meeting:
        rules = Rules(self.game, self.pool, np.inf, np.inf)
        if not watched:
            seated = [Seated(rules, make) for make in makers]
            return Meeting(Counter(play_chunk(chunk, seated, rules).pairs))
        turns = np.zeros(2 * chunk.pairs, np.int64)
        agent, opponent = (Watched(rules, make, turns) for make in makers)
        pairs = play_chunk(chunk, [agent, opponent], rules).pairs
        rewards = np.ravel([pair.rewards for pair in pairs])
        return Meeting(Counter(pairs), (agent.counts(rewards > 0), opponent.counts(rewards < 0)))

    def meet(
        self, purpose: str, agent: Maker, opponent: Maker, games: int, watched: bool = False
    ) -> Meeting:
        """The deals follow from `purpose`, and no result depends on the number of threads."""
        pairs, seed = max(1, games // 2), seed_of(self.seed, purpose)
        chunks = [
            Chunk(("", ""), _ANY_DEAL, seed << 32 | first, min(_PAIRS_A_CHUNK, pairs - first))
            for first in range(0, pairs, _PAIRS_A_CHUNK)
        ]
        meeting = Meeting()
        with ThreadPoolExecutor(self.threads) as threads:
            for part in threads.map(lambda c: self._play(c, (agent, opponent), watched), chunks):
                meeting.pairs += part.pairs
                for total, counts in zip(meeting.conduct, part.conduct, strict=True):
                    total.update(counts)
        self.games_played += 2 * pairs
        return meeting
