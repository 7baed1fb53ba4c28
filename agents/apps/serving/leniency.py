"""Requests with `strict` false."""

import asyncio
from functools import partial

from ninecommon.card_pool import BasePool
from ninecommon.core import Json
from ninecommon.reading import Reading
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.apps.serving.messages import Advice
from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.bots.lenient import PerPool
from ninelives_agents.core.games import Ability, describe, game_package


class Leniency:
    def __init__(self, pool: BasePool, game: str) -> None:
        self._pool, self._game = pool, game
        self._policies: dict[ExportedBot, PerPool] = {}
        self._compiling = asyncio.Lock()

    def _read(self, view: Json, policy: ExportedBot | None) -> tuple[Reading, ExportedBot | None]:
        try:
            describe(self._game).require(Ability.LENIENT_VIEWS, "strict")
            reading = game_package(self._game).read_leniently(view, self._pool)
        except ValueError as error:
            raise Refusal.from_message(str(error)) from None
        if policy and reading.view and reading.pool is not self._pool:
            load = partial(ExportedBot, policy.folder, None, game=self._game)
            bots = self._policies.setdefault(policy, PerPool(load, self._pool, policy))
            is_new, policy = reading.pool not in bots.others, bots.bot_for(reading.pool)
            if is_new:  # its first move starts its runtime
                policy.move(reading.view)
        return reading, policy

    async def read(
        self, view: Json, policy: ExportedBot | None
    ) -> tuple[Reading, ExportedBot | None]:
        """With the policy for its pool. New cards compile in a thread, while others are served."""
        if not view.get("cards"):
            return self._read(view, policy)
        async with self._compiling:
            return await asyncio.to_thread(self._read, view, policy)


def in_callers_terms(advice: Advice, reading: Reading) -> Advice:
    if reading.view:
        advice.move = reading.callers_moves[advice.move]
        for alternative in advice.alternatives:
            alternative.move = reading.callers_moves[alternative.move]
    advice.not_understood = list(reading.not_understood)
    return advice
