"""Every way that a small game can go, found by playing the compiled core."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from ninecommon.engine.arrays import Result
from ninecommon.sight import Sight

from ..cards.card_pool import CardPool
from ..cards.loader import as_pool
from ..core import CORE
from ..engine import kernels
from ..engine.state import GAME, LASTING_WORDS
from ..game import Game
from .deals import all_deals

OVER = -1  # in place of a mover
_REWARDS: dict[int, int] = {Result.SEAT_0_WON: 1, Result.SEAT_1_WON: -1}
_RANDOM_BYTES = 8  # a game's record starts with its random state


class _Level(NamedTuple):
    """The nodes that are so many moves from the deal."""

    parent: np.ndarray
    action: np.ndarray
    mover: np.ndarray
    reward: np.ndarray
    seen: np.ndarray
    known: np.ndarray


def _numbered(table: dict[bytes, int], words: np.ndarray) -> int:
    return table.setdefault(words.tobytes(), len(table))


class GameTree:
    """A node is a deal and the moves made since. The deals come first, and are equally likely.

    By node: its `parent` (-1 for a deal), the `action` that led to it, its `mover` (or OVER), seat
    0's `reward`, and for each seat what it has `seen` there, as a row of `observations`. `known`
    numbers each seat's information states: two nodes share one if the seat has made the same moves
    and had the same observation after every move.
    """

    def __init__(self, cards: CardPool, deals: np.ndarray) -> None:
        self.cards, self.deals = cards, deals
        self._sights: dict[bytes, int] = {}
        columns = map(np.concatenate, zip(*self._levels(), strict=True))
        self.parent, self.action, self.mover, self.reward, self.seen, self.known = columns
        self.observations = np.stack([np.frombuffer(row, np.int16) for row in self._sights])
        self._sights.clear()
        self._first_child = np.searchsorted(self.parent, np.arange(len(self) + 1))

    def __len__(self) -> int:
        return len(self.parent)

    def children(self, node: int) -> range:
        """In the order of their actions."""
        return range(*self._first_child[node : node + 2].tolist())

    def path(self, node: int) -> list[int]:
        """From its deal down to it."""
        return [*self.path(self.parent.item(node)), node] if node >= 0 else []

    def game(self, node: int) -> Game:
        deal, *later = self.path(node)
        game = Game._from_words(self.deals[deal], self.cards)
        for action in self.action[later].tolist():
            game.play(action)
        return game

    def _expand(self, positions: list[bytes]) -> tuple[np.ndarray, np.ndarray, list[bytes]]:
        """What each position is, the action and result of each of its moves, and those results."""
        state, sight = GAME.zeros(), Sight(CORE)
        words, game = state["words"][0, :LASTING_WORDS], state[0]
        facts, moves, reached = [], [], dict[bytes, int]()
        for position in positions:
            words[:] = start = np.frombuffer(position, np.int16)
            mover, result, seen = int(game["active"]), int(game["result"]), [0, 0]
            for seat in (1 - mover, mover):
                sight.look(state, self.cards, seat)
                seen[seat] = _numbered(self._sights, sight.compact)
            actions = sight.mask.nonzero()[0].tolist()
            facts.append((OVER if result else mover, _REWARDS.get(result, 0), len(actions), *seen))
            for action in actions:
                words[:] = start
                kernels.advance(state, self.cards.table, action, 0)
                moves.append((action, _numbered(reached, words)))
        if len({each[:_RANDOM_BYTES] for each in (*positions, *reached)}) > 1:
            raise ValueError("cards: a move draws on chance, and the tree has none but the deal")
        return np.array(facts), np.array(moves, int).reshape(-1, 2), list(reached)

    def _levels(self) -> Iterator[_Level]:
        """Many nodes are one position, which is played only once."""
        positions = [deal[:LASTING_WORDS].tobytes() for deal in self.deals]
        at, nodes, states = np.arange(len(positions)), 0, 0
        parent = action = np.full(len(at), -1)
        past = np.tile([0, 1], (len(at), 1))
        while positions:
            facts, moves, positions = self._expand(positions)
            (mover, reward, count), seen = facts[at, :3].T, facts[at, 3:]
            distinct, known = np.unique(past * len(self._sights) + seen, return_inverse=True)
            known = known.reshape(-1, 2)
            yield _Level(parent, action, mover, reward, seen, known + states)

            above = np.repeat(np.arange(len(at)), count)
            nth = np.arange(len(above)) - (count.cumsum() - count)[above]
            first_move = facts[:, 2].cumsum() - facts[:, 2]
            parent, nodes, states = above + nodes, nodes + len(at), states + len(distinct)
            action, at = moves[first_move[at[above]] + nth].T
            own_move = (action[:, None] + 1) * (mover[above, None] == (0, 1))
            past = known[above] * (len(CORE.moves) + 1) + own_move


@cache
def tree_of(variant: str) -> GameTree:
    cards = as_pool(None, variant)
    return GameTree(cards, all_deals(cards))
