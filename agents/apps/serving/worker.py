"""Bots that take their time, kept in processes of low priority so that policies never wait."""

import asyncio
import os
import secrets
import warnings
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any

from ninecommon.card_pool import BasePool
from ninecommon.core import Json
from ninecommon.memory import begin_game
from ninelives_agents import load_bot
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.bots.lenient import PerPool, Ranking
from ninelives_agents.core.games import DEFAULT_GAME, game_package
from ninelives_agents.core.processes import Fault, Remote

GRACE_SECONDS = 10.0  # past a search's time, before its process is replaced
_NICENESS = 10
_WARM_UP_SECONDS = 0.01
_WARM_UP_MOVES = 12  # through the opening and into play


def _rank(bot: Any, view: dict[str, Any], seconds: float) -> Ranking:
    begin_game(bot)  # any request may be of another game than the last
    ranking = bot.rank(view, seconds=seconds) if hasattr(bot, "rank") else [(bot.move(view), None)]
    offered = [(move, chance) for move, chance in ranking if move in view["legal_moves"]]
    if not offered:
        raise ValueError("it chose none of the legal moves")
    return offered


def sample_views(pool: BasePool, game: str = DEFAULT_GAME) -> list[dict[str, Any]]:
    """The start of a match, to load compiled code with before the first caller comes."""
    match = game_package(game).Game(cards=pool, seed=0)
    views: list[dict[str, Any]] = []
    while len(views) < _WARM_UP_MOVES and not match.over:
        views.append(match.view(match.to_move))
        match.play(match.legal_moves()[0])
    return views


class _Host:
    """Lives in the search's process."""

    def load(self, sources: Mapping[str, str], pool: BasePool, game: str) -> None:
        seed = secrets.randbits(32)  # with a fixed one, its secret choices could be foretold
        loaders = {name: partial(load_bot, bot, seed, game=game) for name, bot in sources.items()}
        with warnings.catch_warnings(action="ignore"):  # the service has shown them
            self._bots = {name: PerPool(load, pool, load(pool)) for name, load in loaders.items()}
        for view in sample_views(pool, game):
            for bot in self._bots.values():
                _rank(bot.usual, view, _WARM_UP_SECONDS)
        if hasattr(os, "nice"):
            os.nice(_NICENESS)

    def rank(self, name: str, view: Json, seconds: float, pool: BasePool | None) -> Ranking | str:
        bots = self._bots[name]
        try:
            return _rank(bots.usual if pool is None else bots.bot_for(pool), view, seconds)
        except Exception as error:  # a user's bot may raise anything
            return f"{type(error).__name__}: {error}"


class _Search:
    """A process that is started again whenever it fails."""

    def __init__(self, sources: Mapping[str, str], pool: BasePool, game: str) -> None:
        self._arguments, self._stopped = (sources, pool, game), False
        self._start()

    def _start(self) -> None:
        sources, _, game = self._arguments
        self._remote, self._ready = Remote(_Host(), sources.values(), game), False
        self._remote.send("load", *self._arguments)

    def wait_until_ready(self) -> None:
        if not self._ready:
            self._ready = self._remote.receive() is None

    def stop(self) -> None:
        self._stopped = True
        self._remote.kill()

    def rank(self, name: str, view: Json, seconds: float, pool: BasePool | None) -> Ranking | str:
        try:
            self.wait_until_ready()
            limit = seconds + GRACE_SECONDS
            return self._remote.call("rank", name, view, seconds, pool, seconds=limit)
        except Fault:
            if not self._stopped:
                self._remote.kill()
                self._start()
            return "it crashed or ran out of time, and is being restarted"


class Searches:
    """`count` searches run at once, `queue` more wait, and any others are turned away."""

    def __init__(
        self,
        sources: Mapping[str, str],
        pool: BasePool,
        count: int,
        queue: int,
        game: str = DEFAULT_GAME,
    ) -> None:
        self._all = [_Search(sources, pool, game) for _ in range(count)]
        self._room = count + queue
        self._idle: asyncio.Queue[_Search] = asyncio.Queue()

    def wait_until_ready(self) -> None:
        for worker in self._all:
            try:
                worker.wait_until_ready()
            except Fault as fault:
                raise ValueError(f"a bot failed on its first moves: {fault.cause}") from None
            self._idle.put_nowait(worker)

    def stop(self) -> None:
        for worker in self._all:
            worker.stop()

    async def rank(
        self,
        name: str,
        view: Json,
        seconds: float,
        gone: Callable[[], Awaitable[bool]],
        pool: BasePool | None = None,
    ) -> Ranking:
        """`pool` is given where the view has cards of its own."""
        if self._room == 0:
            raise Refusal("bot", "too many searches are waiting; try again or ask a policy", 429)
        self._room -= 1
        try:
            worker = await self._idle.get()
            try:
                if await gone():
                    raise Refusal("bot", "the caller left before the search began", 408)
                answer = await asyncio.to_thread(worker.rank, name, view, seconds, pool)
            finally:
                self._idle.put_nowait(worker)
        finally:
            self._room += 1
        if isinstance(answer, str):
            raise Refusal("bot", f"{name!r} gave no move: {answer}", 503)
        return answer
