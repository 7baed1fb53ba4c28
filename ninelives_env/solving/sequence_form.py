"""The sequence form of a game tree, in which a best response is one pass up a seat's decisions."""

import numpy as np
from scipy import sparse

from ..core import CORE
from .tree import OVER, GameTree

_SEATS = 2  # the sequences before these are each seat's empty one


class SequenceForm:
    """A decision is an information state of the seat to move. `levels` slices them by depth.

    By decision: a `node` of it, its `seat`, its `mask`, and the sequence that it `follows`. A
    sequence is a seat's own moves so far. The first two are empty, and the others are numbered as
    the legal moves in `mask` are. `payoff` is seat 0's reward times the deal's chance, by seat 0's
    sequence and seat 1's.
    """

    def __init__(self, tree: GameTree) -> None:
        self.tree = tree
        live = np.flatnonzero(tree.mover != OVER)
        states = tree.known[live, tree.mover[live]]
        _, firsts, decisions = np.unique(states, return_index=True, return_inverse=True)
        self.node = live[firsts]
        self.seat = tree.mover[self.node]
        decision_at = np.full(len(tree), -1)
        decision_at[live] = decisions

        moved = np.flatnonzero(tree.parent >= 0)
        made = decision_at[tree.parent[moved]], tree.action[moved]
        self.mask = np.zeros((len(self.node), len(CORE.moves)), bool)
        self.mask[made] = True
        self.decision_of = np.r_[[-1] * _SEATS, self.mask.nonzero()[0]]  # by sequence
        self._first = np.searchsorted(self.decision_of, np.arange(len(self.node) + 1))
        last_move = np.zeros(len(tree), int)
        last_move[moved] = _SEATS + np.searchsorted(
            np.flatnonzero(self.mask), np.ravel_multi_index(made, self.mask.shape)
        )

        sequences = np.tile(np.arange(_SEATS), (len(tree), 1))  # by node and seat
        self.levels, first, end = [], 0, len(tree.deals)
        while first < end:
            if len(here := decision_at[first:end][tree.mover[first:end] != OVER]):
                self.levels.append(slice(here.min(), here.max() + 1))
            first, end = end, tree.children(end - 1).stop
            nodes, parents = np.arange(first, end), tree.parent[first:end]
            sequences[nodes] = sequences[parents]
            sequences[nodes, tree.mover[parents]] = last_move[nodes]
        self.follows = sequences[self.node, self.seat]
        shape = (len(self.decision_of),) * 2
        self.payoff = sparse.csr_array((tree.reward / len(tree.deals), sequences.T), shape)

    def uniform(self) -> np.ndarray:
        """The probabilities of a player who picks any legal move."""
        return self.mask / self.mask.sum(axis=1, keepdims=True)

    def plan(self, probabilities: np.ndarray) -> np.ndarray:
        """By sequence, the chance that its seat makes all its moves. A row for each decision."""
        plan = np.r_[[1.0] * _SEATS, probabilities[self.mask]]
        for level in self.levels:
            own = slice(self._first[level.start], self._first[level.stop])
            plan[own] *= plan[self.follows[self.decision_of[own]]]
        return plan

    def best_responses(self, probabilities: np.ndarray) -> np.ndarray:
        """By seat, the expected reward of the best reply to the other seat's rows."""
        plan = self.plan(probabilities)
        values = self.payoff @ plan - self.payoff.T @ plan
        for level in reversed(self.levels):
            best = np.maximum.reduceat(values[: self._first[level.stop]], self._first[level])
            np.add.at(values, self.follows[level], best)
        return values[:_SEATS]
