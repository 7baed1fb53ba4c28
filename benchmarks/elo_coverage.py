"""How often the 95% intervals of Elo hold the truth, in simulated tournaments.

python benchmarks/elo_coverage.py [TOURNAMENTS]
"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ninelives_agents.matches.ratings import rate
from ninelives_agents.matches.sequential import score_at

FIRST_PLAYER = 40
SIX_BOTS = (0, 160, 320, 480, 640, 811)
CASES = [
    (SIX_BOTS, 100),
    (SIX_BOTS, 20),
    (SIX_BOTS, 1000),
    (tuple(range(0, 1200, 100)), 100),
    ((0, 100), 100),
    ((0, 400), 16),
]


def simulate(
    truth: Sequence[int], games: int, tournaments: int, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Coverage and mean rating: of each bot after the first, which is the anchor, and of going
    first. Each two bots play `games`.
    """
    random, found = np.random.default_rng(seed), []
    for number in range(tournaments):
        tallies = {}
        for one, other in combinations(truth, 2):
            chances = [score_at(one - other + edge) for edge in (FIRST_PLAYER, -FIRST_PLAYER)]
            rewards = np.where(random.random((games // 2, 2)) < chances, 1, -1)
            tallies[str(one), str(other)] = Counter(map(tuple, rewards.tolist()))
        rated = rate(tallies, str(truth[0]), number)
        by_name = {rating["bot"]: rating for rating in rated["bots"]}
        ratings = [*(by_name[str(elo)] for elo in truth[1:]), rated["first_player"]]
        found.append([[rating["elo"], *rating["interval"]] for rating in ratings])
    elo, low, high = np.transpose(found, (2, 0, 1))
    real = np.array([*truth[1:], FIRST_PLAYER])
    return ((low <= real) & (real <= high)).mean(axis=0), elo.mean(axis=0)


if __name__ == "__main__":
    for truth, games in CASES:
        covered, means = simulate(truth, games, int(sys.argv[1]) if sys.argv[1:] else 1000)
        print(
            f"{len(truth)} bots, {games} games a match: bots {covered[:-1].mean():.1%} "
            f"(least {covered[:-1].min():.1%}), going first {covered[-1]:.1%}; "
            f"the bot of {truth[-1]} averages {means[-2]:.0f}",
            flush=True,
        )
