"""A variant for OpenSpiel, with every deal behind chance nodes. A state is a node of its tree."""

import json
from collections.abc import Callable
from functools import cached_property
from math import isqrt
from typing import Any

import numpy as np
import pyspiel

from ninecommon.validation import one_of

from ..core import CORE
from ..encodings import FEATURE_COUNT
from ..game import Game
from ..moves import MOVES
from .deals import deck_order
from .tree import OVER, GameTree, tree_of

_DEALING = -1  # in place of a node


def asks_for_recall(iig_obs_type: Any, params: Any) -> bool:
    """Checks the arguments of `make_py_observer`."""
    if params:
        raise ValueError(f"params: this game's observers take none, not {params}")
    if iig_obs_type is not None:
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        one_of("private_info", iig_obs_type.private_info, (own,))
        one_of("public_info", iig_obs_type.public_info, (True,))
    return bool(iig_obs_type and iig_obs_type.perfect_recall)


def _chances(tree: GameTree) -> tuple[int, int, int]:
    """The outcomes of each chance node, as `all_deals` is sorted."""
    orders = isqrt(len(tree.deals) // 2)
    return 2, orders, orders


def history_of(tree: GameTree, node: int) -> list[int]:
    """The outcomes and the actions that lead there."""
    deal, *later = tree.path(node)
    return [*map(int, np.unravel_index(deal, _chances(tree))), *tree.action[later].tolist()]


class TreeState(pyspiel.State):
    """Three chance nodes pick the starter, the order of seat 0's deck and that of seat 1's."""

    def __init__(self, spiel_game: "TreeGame") -> None:
        super().__init__(spiel_game)
        self.node, self._variant = _DEALING, spiel_game.variant

    @property
    def game(self) -> Game | None:
        """A copy of the match, once it is dealt."""
        return None if self.node == _DEALING else tree_of(self._variant).game(self.node)

    def current_player(self) -> int:
        if self.node == _DEALING:
            return pyspiel.PlayerId.CHANCE
        mover = tree_of(self._variant).mover.item(self.node)
        return pyspiel.PlayerId.TERMINAL if mover == OVER else mover

    def chance_outcomes(self) -> list[tuple[int, float]]:
        count = self.get_game().chances[self.move_number()]
        return [(outcome, 1 / count) for outcome in range(count)]

    def _legal_actions(self, player: int) -> list[int]:
        tree = tree_of(self._variant)
        children = tree.children(self.node)
        return tree.action[children.start : children.stop].tolist()

    def _apply_action(self, action: int) -> None:
        is_dealt = self.node != _DEALING
        legal = self._legal_actions(0) if is_dealt else [*dict(self.chance_outcomes())]
        if action not in legal:
            raise ValueError(f"action: expected one of {legal}, not {action}")
        if is_dealt:
            self.node = tree_of(self._variant).children(self.node)[legal.index(action)]
        elif len(outcomes := (*self.history(), action)) == len(self.get_game().chances):
            self.node = int(np.ravel_multi_index(outcomes, self.get_game().chances))

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return MOVES[action]
        if self.move_number() == 0:
            return f"seat {action} starts"
        tree = tree_of(self._variant)
        return ", ".join(tree.cards.names[row] for row in deck_order(tree.deals[action], 1))

    def is_terminal(self) -> bool:
        return self.node != _DEALING and tree_of(self._variant).mover.item(self.node) == OVER

    def returns(self) -> list[float]:
        reward = 0 if self.node == _DEALING else tree_of(self._variant).reward.item(self.node)
        return [float(reward), float(-reward)]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """Any history that the seat cannot tell from this one, each as likely."""
        tree, state = tree_of(self._variant), self.get_game().new_initial_state()
        if self.node != _DEALING:
            alike = np.flatnonzero(tree.known[:, player] == tree.known[self.node, player])
            for action in history_of(tree, alike.item(int(sampler() * len(alike)))):
                state.apply_action(action)
        return state

    def __str__(self) -> str:
        return self.history_str()


class _Observer:
    """The view and its `features`."""

    def __init__(self, game: "TreeGame", size: int = FEATURE_COUNT, name: str = "features") -> None:
        self._game, self._tree = game, tree_of(game.variant)
        self.tensor = np.zeros(size, np.float32)
        self.dict = {name: self.tensor}

    def set_from(self, state: TreeState, player: int) -> None:
        self.tensor[:] = 0
        if state.node != _DEALING:
            self._write(state.node, player)

    def string_from(self, state: TreeState, player: int) -> str:
        return (
            f"seat {player}: {'dealing' if state.node == _DEALING else self._text(state, player)}"
        )

    def _write(self, node: int, seat: int) -> None:
        seen = self._tree.observations[self._tree.seen[node, seat]]
        self.tensor[:] = CORE.features_of(seen[None], self._tree.cards, 1)[0]

    def _text(self, state: TreeState, seat: int) -> object:
        return json.dumps(self._tree.game(state.node).view(seat))


class _Recaller(_Observer):
    """The information state's number. The tensor has a row for the deal and for each move since,
    with the seat's own move and what it then saw, in one-hot form.
    """

    def __init__(self, game: "TreeGame") -> None:
        self._actions, self._sights = game.codes
        width = len(self._actions) + self._sights.shape[1]
        super().__init__(game, (game.max_game_length() + 1) * width, "recall")
        self._rows = self.tensor.reshape(-1, width)

    def _write(self, node: int, seat: int) -> None:
        tree, path = self._tree, self._tree.path(node)
        moves, sights = np.hsplit(self._rows[: len(path)], [len(self._actions)])
        is_own = tree.mover[path[:-1], None] == seat
        moves[1:] = is_own & (tree.action[path[1:], None] == self._actions)
        sights[:] = self._sights[tree.seen[path, seat]]

    def _text(self, state: TreeState, seat: int) -> object:
        return self._tree.known.item(state.node, seat)


class TreeGame(pyspiel.Game):
    def __init__(self, game_type: Any, params: dict[str, Any]) -> None:
        self.variant = params["variant"]
        tree = tree_of(self.variant)
        self.cards, self.chances = tree.cards, _chances(tree)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES),
            max_chance_outcomes=max(self.chances),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=len(tree.path(len(tree) - 1)) - 1,
        )
        super().__init__(game_type, info, params)

    @cached_property
    def codes(self) -> tuple[np.ndarray, np.ndarray]:
        """The actions that occur, and for each observation a flag for each value of each entry
        that varies.
        """
        tree = tree_of(self.variant)
        varying = tree.observations[:, np.ptp(tree.observations, axis=0) > 0]
        flags = [entry[:, None] == np.unique(entry) for entry in varying.T]
        return np.unique(tree.action[tree.parent >= 0]), np.hstack(flags)

    def new_initial_state(self) -> TreeState:
        return TreeState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.chances)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        return _Recaller(self) if asks_for_recall(iig_obs_type, params) else _Observer(self)
