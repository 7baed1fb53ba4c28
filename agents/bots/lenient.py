"""`strict=False`: any bot, behind a reader that gets past what it does not know."""

import warnings
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from ninecommon.card_pool import BasePool
from ninecommon.core import Json
from ninecommon.memory import begin_game
from ninecommon.validation import quote
from ninelives_agents.core.games import game_of, game_package

Ranking = list[tuple[str, float | None]]  # moves with their chances of winning, best first

_POOLS_KEPT = 8


class PerPool:
    """A bot that is loaded again for each pool that a view's own cards make."""

    def __init__(self, load: Callable[[BasePool], Any], pool: BasePool, bot: Any) -> None:
        self._load, self.pool, self.usual = load, pool, bot
        self.others: dict[BasePool, Any] = {}  # the least lately used first

    def bot_for(self, pool: BasePool) -> Any:
        if pool is self.pool:
            return self.usual
        if (bot := self.others.pop(pool, None)) is None:
            with warnings.catch_warnings(action="ignore"):  # that it was trained on other cards
                bot = self._load(pool)
            begin_game(bot)
        self.others = dict([*self.others.items(), (pool, bot)][-_POOLS_KEPT:])
        return bot


class LenientBot:
    """`not_understood` is of the latest view. Any other attribute is that of the bot within."""

    def __init__(self, load: Callable[[BasePool], Any], pool: BasePool) -> None:
        vars(self).update(_bots=PerPool(load, pool, load(pool)), _set={}, not_understood=[])

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # as `copy` and `pickle` ask, before there is a bot
            raise AttributeError(name)
        found = getattr(self._bots.usual, name)
        if name not in ("new_game", "reseed"):
            return found

        def start_afresh(*arguments: Any, **keys: Any) -> None:
            for bot in (self._bots.usual, *self._bots.others.values()):
                getattr(bot, name)(*arguments, **keys)

        return start_afresh

    def __setattr__(self, name: str, value: Any) -> None:
        """Such as the dial's `rating`."""
        setattr(self._bots.usual, name, value)
        self._set[name] = value

    def _ranked(self, view: Json, ask: Callable[[Any, Json], Ranking]) -> Ranking:
        pool = self._bots.pool
        reading = game_package(game_of(pool)).read_leniently(view, pool)
        vars(self)["not_understood"] = list(map(asdict, reading.not_understood))
        if reading.view is None:
            return [(reading.last_resort, None)]
        bot = self._bots.bot_for(reading.pool)
        for name, value in self._set.items() if reading.pool is not pool else ():
            setattr(bot, name, value)
        ranking, callers = ask(bot, reading.view), reading.callers_moves
        if ranking[0][0] not in callers:
            raise ValueError(f"the bot chose {quote(ranking[0][0])}, which is not on offer")
        return [(callers[move], chance) for move, chance in ranking if move in callers]

    def move(self, view: Json) -> str:
        """One of `view["legal_moves"]`, as it is spelled there."""
        return self._ranked(view, lambda bot, ours: [(bot.move(ours), None)])[0][0]

    def rank(self, view: Json, seconds: float | None = None) -> Ranking:
        """Of a bot that has no `rank`, its move alone."""
        if not hasattr(self._bots.usual, "rank"):
            return [(self.move(view), None)]
        return self._ranked(view, lambda bot, ours: bot.rank(ours, seconds=seconds))
