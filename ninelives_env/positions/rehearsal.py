"""A view from another engine, restated so that our rules reach the caller's numbers from it."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from ninecommon.core import check_game_name
from ninecommon.direct_calls import direct
from ninecommon.sight import Sight, keep_offered, without_events

from ..cards.card_pool import CardPool
from ..core import CORE
from ..engine import kernels
from ..engine.actions import BELL
from ..engine.constants import LANES, MAX_NUMBER
from ..engine.state import GAME
from ..engine.vocabulary import FROM_AURA, LASTING, MARKED, Result
from .plain_view import read_plain_view
from .power_cost import heed_power_cost
from .reader import parse_view, read_view


def _copy(state: np.ndarray) -> np.ndarray:
    return np.frombuffer(state["words"].copy(), GAME.dtype)


class Rehearsal:
    """Whatever plays moves ahead works the auras and costs out anew, by our card data.

    In `state`, that changes no number. For a view that our engine wrote, it is the view's own.
    """

    def __init__(self, view: Any, pool: CardPool, state: np.ndarray | None = None) -> None:
        """`state` saves reading the view again."""
        self._pool = pool
        if state is None and (plain := read_plain_view(view, pool)) is not None:
            self.state, self._seat, self._winning_blow = plain, view["seat"], view["winning_blow"]
            self._hand_size = len(view["players"][self._seat]["hand"])
            self._restate(view["hand_costs"])
            return
        view = parse_view(view)
        self.state = read_view(view, pool)[0] if state is None else _copy(state)
        self._seat = view.active if view.seat is None else view.seat
        self._winning_blow = view.stated_winning_blow
        self._hand_size = len(view.players[self._seat].hand)
        self._restate(view.hand_costs)
        heed_power_cost(self.state, view, pool)

    def _restate(self, costs: Sequence[int]) -> None:
        if self.state["standing"].item():
            costs = (*costs, *self.hand_costs()[len(costs) :])
            self._adopt_our_auras()
        if costs:
            self._set_costs(costs)

    def hand_costs(self) -> list[int]:
        cost = partial(direct(kernels.cost_in_hand), self.state, self._pool.table, self._seat)
        return [*map(cost, range(self._hand_size))]

    def _adopt_our_auras(self) -> None:
        refreshed = _copy(self.state)
        direct(kernels.finish_loading)(refreshed, self._pool.table)
        if refreshed["sides"].tobytes() != self.state["sides"].tobytes():
            minions, ours = self.state[0]["sides"]["lanes"], refreshed[0]["sides"]["lanes"]
            shares, boosts = self.state[0]["marks"]["lanes"], refreshed[0]["boosts"]["spots"]
            for number, key in (("attack", "attack"), ("full_health", "health")):
                differs = ours[number] != minions[number]
                shares[f"aura_{key}"][differs] = boosts[key].reshape(2, -1)[:, :LANES][differs]
            keywords = minions["keywords"]
            keywords[(keywords == FROM_AURA) & (ours["keywords"] == 0)] = LASTING
        traits, our_traits = self.state[0]["extras"]["traits"], refreshed[0]["extras"]["traits"]
        traits["keywords"] |= traits["aura_keywords"] & ~our_traits["aura_keywords"]
        direct(kernels.finish_loading)(self.state, self._pool.table)

    def _set_costs(self, costs: Sequence[int]) -> None:
        for index, (cost, ours) in enumerate(zip(costs, self.hand_costs(), strict=False)):
            if cost != ours:
                changes = self.state[0]["marks"][self._seat]["cost_change"]
                self.state["standing"] |= 1 << MARKED
                changes[index] = MAX_NUMBER  # so that the floor of 0 hides no part of a discount
                unchanged = self.hand_costs()[index] - MAX_NUMBER
                changes[index] = min(max(cost - unchanged, -MAX_NUMBER), MAX_NUMBER)

    def look(self) -> Sight:
        sight = Sight(CORE)
        sight.look(self.state, self._pool, self._seat)
        return sight

    def bell_wins(self, enemy_lives: int | None = None) -> bool:
        """By our rules, if the bell is legal."""
        after = _copy(self.state)
        if enemy_lives is not None:
            after[0]["sides"]["lives"][1 - self._seat] = enemy_lives
        direct(kernels.advance)(after, self._pool.table, kernels.PREVIEW_VOLLEY, self._seat)
        return after["result"].item() == Result.SEAT_0_WON + self._seat

    def heed_winning_blow(self, mask: np.ndarray) -> bool:
        """Where our rules deny the caller's win, `mask` is left with the bell alone. Where they see
        one that the caller denies, the enemy gets just enough lives to survive the volley.

        Gives whether `state` has changed.
        """
        stated = self._winning_blow
        if not mask[BELL] or stated is None or stated == self.bell_wins():
            return False
        if stated:
            mask[:BELL] = 0
        else:
            lives = bisect_left(range(MAX_NUMBER), True, lo=1, key=lambda n: not self.bell_wins(n))
            self.state[0]["sides"]["lives"][1 - self._seat] = lives
        return not stated


def observe_for_planning(view: Any, pool: CardPool) -> tuple[np.ndarray, np.ndarray]:
    """The compact observation and the mask that a bot should look ahead from."""
    check_game_name("view", view, CORE.name, unnamed=CORE.name)
    rehearsal = Rehearsal(view, pool)
    sight = rehearsal.look()
    mask = sight.mask
    keep_offered(CORE, view, mask)
    if rehearsal.heed_winning_blow(mask):
        sight = rehearsal.look()
    return sight.compact[0], mask


def winning_action_in(view: Any, mask: np.ndarray, pool: CardPool) -> int:
    """The bell if it is legal and wins, or else -1. Our rules decide only if the view is silent.

    The view has been read already.
    """
    if not mask[BELL]:
        return -1
    stated = view.get("winning_blow") if isinstance(view, dict) else None
    if not isinstance(stated, bool):
        view = parse_view(without_events(view))
        stated = view.stated_winning_blow
    return BELL if (Rehearsal(view, pool).bell_wins() if stated is None else stated) else -1
