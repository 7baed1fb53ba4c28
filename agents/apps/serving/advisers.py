"""The bots named at start-up, each asked in the way that suits it."""

from bisect import bisect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from operator import itemgetter
from typing import Any, Self

import numpy as np

from ninecommon.card_pool import BasePool
from ninecommon.events import events_for
from ninecommon.memory import remembers
from ninecommon.validation import unknown
from ninelives_agents import load_bot
from ninelives_agents.apps.serving.batching import Batcher, Evaluation, evaluate_all
from ninelives_agents.apps.serving.decision import Decision, live_view_of
from ninelives_agents.apps.serving.dial import Dial, is_dial
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.apps.serving.leniency import Leniency, in_callers_terms
from ninelives_agents.apps.serving.messages import Advice, Question
from ninelives_agents.apps.serving.questions import LenientQuestion
from ninelives_agents.apps.serving.worker import Searches, sample_views
from ninelives_agents.bots.exported import ExportedBot
from ninelives_agents.bots.lenient import LenientBot, Ranking
from ninelives_agents.bots.temperature import tempered
from ninelives_agents.core.games import DEFAULT_GAME, game_package


@dataclass(frozen=True)
class SearchLimits:
    seconds: float = 1.0  # when the caller names none
    max_seconds: float = 5.0
    workers: int = 1
    queue: int = 8


def _policy_advice(
    bot: ExportedBot, decision: Decision, evaluation: Evaluation, random: np.random.Generator
) -> Advice:
    probabilities, value = evaluation
    actions, moves = decision.mask.nonzero()[0], game_package(bot.game).LAYOUT.moves
    pairs = zip(actions.tolist(), probabilities[actions].tolist(), strict=True)
    ranked = sorted(pairs, key=itemgetter(1), reverse=True)
    place = 0
    if bot.temperature:
        totals = tempered(np.array([[share for _, share in ranked]]), bot.temperature).cumsum()
        place = bisect(totals, random.random() * totals[-1], hi=len(totals) - 1)
    alternatives = [{"move": moves[action], "probability": share} for action, share in ranked]
    advice = {"move": alternatives[place]["move"], "alternatives": alternatives}
    return Advice.model_validate(advice | {"chance_of_winning": min(max((value + 1) / 2, 0), 1)})


def _ranked(ranking: Ranking) -> Advice:
    alternatives = [{"move": move, "chance_of_winning": chance} for move, chance in ranking]
    return Advice.model_validate(alternatives[0] | {"alternatives": alternatives})


class Advisers:
    """`sources` maps the name that callers use to what `load_bot` takes. All is warm once built."""

    def __init__(
        self,
        sources: Mapping[str, str],
        pool: BasePool,
        limits: SearchLimits,
        game: str = DEFAULT_GAME,
    ) -> None:
        self.names, self.pool, self.limits, self.game = list(sources), pool, limits, game
        self.dials = {
            name: Dial(source, pool, game)
            for name, source in sources.items()
            if is_dial(source, game)
        }
        self._random = np.random.default_rng()
        self._policies: dict[str, ExportedBot] = {}
        slow = {}
        for name, source in sources.items():
            if name in self.dials:
                continue
            if events_for(bot := load_bot(source, cards=pool, game=game)):
                raise ValueError(f"bot {source!r}: it reads events, and a request has none")
            if isinstance(bot, ExportedBot) and not remembers(bot):
                self._policies[name] = bot
            elif isinstance(bot, LenientBot):
                raise ValueError(f"bot {source!r}: give `strict` to the service, or in a request")
            else:
                slow[name] = source
        views = sample_views(pool, game)  # first, or each process would compile the rules
        self._searches = Searches(slow, pool, limits.workers if slow else 0, limits.queue, game)
        policies = {*self._policies.values()}
        for dial in self.dials.values():
            policies.update(*map(dial.neighbours, dial.ratings))
        schema = live_view_of(game).schema
        decisions = [Decision(schema.model_validate(view), pool, game) for view in views]
        for policy in policies:
            evaluate_all(policy, decisions)
        self._batcher, self._leniency = Batcher(), Leniency(pool, game)
        self._searches.wait_until_ready()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._searches.stop()

    async def advise(self, question: Question, gone: Callable[[], Awaitable[bool]]) -> Advice:
        """`gone` tells whether the caller has stopped waiting."""
        name, most = question.bot, self.limits.max_seconds
        if name not in self.names:
            raise Refusal("bot", unknown("bot", name, self.names))
        seconds = question.seconds or min(self.limits.seconds, most)
        if seconds > most:
            raise Refusal("seconds", f"is at most {most:g}, not {seconds:g}")
        dial = self.dials.get(name)
        random = self._random if question.seed is None else np.random.default_rng(question.seed)
        if question.rating is not None and not dial:
            raise Refusal("rating", f"only a dial takes one, and {name!r} is not one")
        policy = dial.policy(question.rating, random) if dial else self._policies.get(name)

        async def ask(policy: ExportedBot | None, view: Any, pool: BasePool) -> Advice:
            decision = Decision(view, pool, self.game)
            if policy:
                evaluation = await self._batcher.evaluate(policy, decision)
                return _policy_advice(policy, decision, evaluation, random)
            other = None if pool is self.pool else pool
            return _ranked(await self._searches.rank(name, decision.view(), seconds, gone, other))

        if not isinstance(question, LenientQuestion):
            return await ask(policy, question.view, self.pool)
        reading, policy = await self._leniency.read(question.view, policy)
        if reading.view is None:
            return in_callers_terms(_ranked([(reading.last_resort, None)]), reading)
        view = live_view_of(self.game).schema.model_validate(reading.view)
        return in_callers_terms(await ask(policy, view, reading.pool), reading)
