"""What each card and item does to the win rate.

Chance fills the decks and assigns the items, so least squares on them measures cause. The win rate
of a card when played would not: a dear card is played in long games, and a finisher in won ones.
"""

import numpy as np
from scipy import sparse

from ninelives_agents.ninelives.balance.estimates import GROUPS, Estimate
from ninelives_agents.ninelives.balance.play import Games
from ninelives_env import CardPool
from ninelives_env.engine.tables import FIRST_ITEM

_LEAST_GAMES = 30  # with a card, below which its error cannot itself be trusted
_GAMES_FOR_A_TERM = 3
_GAMES_AT_ONCE = 32 * GROUPS


def tally(rows: np.ndarray, width: int, weights: np.ndarray | float = 1.0) -> sparse.csr_array:
    """How often each line of `rows` holds each row of the card table."""
    lines = np.arange(len(rows)).repeat(rows.shape[1])
    values = np.broadcast_to(weights, rows.shape).ravel()
    return sparse.csr_array((values, (lines, rows.ravel())), (len(rows), width))


def _terms(games: Games, first: int, width: int) -> sparse.csr_array:
    """Seat 0's class, item and cards less seat 1's, and the toss in the last column.

    A class's column is that of its power, and column 0 stands for an item of the bot's choosing.
    """
    part = slice(first, first + _GAMES_AT_ONCE)
    rows = np.dstack([games.hero[part], games.item[part], games.order[part]])
    toss = 1.0 - 2 * games.first[part, None]
    return sparse.hstack([tally(rows[:, 0], width) - tally(rows[:, 1], width), toss], "csr")


def _contrasts(games: Games, pool: CardPool) -> np.ndarray:
    """A row for each card and item: itself, less the average one that it stands in for."""
    width = len(pool.names)
    contrasts = np.eye(width, width + 1)
    items = [pool.item_row(item.name) for item in pool.key_items]
    contrasts[np.ix_(items, items)] -= 1 / len(items)
    copies = np.array(
        [
            np.bincount(games.order[games.hero == hero].ravel(), minlength=width)
            for hero in np.unique(games.hero)
        ]
    )
    average_cards = copies / copies.sum(axis=1, keepdims=True)
    homes = copies / np.maximum(copies.sum(axis=0), 1)
    contrasts[:, :width] -= homes.T @ average_cards
    return contrasts


def effects(games: Games, pool: CardPool) -> dict[int, Estimate]:
    """By row, for the cards and items that these games say enough about."""
    width, starts = len(pool.names), range(0, len(games), _GAMES_AT_ONCE)
    outcome = games.score.astype(np.float64) - 0.5
    gram, moments = np.zeros((width + 1, width + 1)), np.zeros(width + 1)
    telling = np.zeros(width + 1, np.int64)  # games in which the seats differ in a term
    for first in starts:
        terms = _terms(games, first, width)
        gram += (terms.T @ terms).toarray()
        moments += terms.T @ outcome[first : first + _GAMES_AT_ONCE]
        telling += (terms != 0).sum(axis=0)
    unknowns = np.count_nonzero(telling)
    if len(games) < _GAMES_FOR_A_TERM * unknowns:
        return {}

    # Decks have one size, so the terms are collinear, and only differences between them are known.
    inverse = np.linalg.pinv(gram, rtol=1e-10, hermitian=True)
    weights = inverse @ moments
    pulls = np.zeros((GROUPS, width + 1))
    for first in starts:
        terms = _terms(games, first, width)
        residuals = outcome[first : first + _GAMES_AT_ONCE] - terms @ weights
        groups = np.arange(len(residuals))[:, None] % GROUPS
        pulls += (tally(groups, GROUPS, residuals[:, None]).T @ terms).toarray()

    contrasts = _contrasts(games, pool)
    readers = contrasts @ inverse
    known = np.isclose(readers @ gram, contrasts, atol=1e-6).all(axis=1)
    influences = readers @ pulls.T * len(games) / (len(games) - unknowns)  # as in HC3 errors
    return {
        row: Estimate(float(contrasts[row] @ weights), influences[row], int(telling[row]))
        for row in range(FIRST_ITEM, width)
        if known[row] and telling[row] >= _LEAST_GAMES
    }
