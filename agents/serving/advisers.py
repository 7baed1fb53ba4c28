"""The bots named at start-up, each asked in the way that suits it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ninelives_agents import load_bot
from ninelives_agents.serving.decision import Decision
from ninelives_agents.serving.errors import Refusal
from ninelives_agents.serving.messages import Advice, Alternative, Question
from ninelives_agents.serving.worker import Workers, sample_views
from ninelives_env import CardPool, action_to_move
from ninelives_env.positions.schema import Position
from ninelives_env.validation import unknown


@dataclass(frozen=True)
class SearchLimits:
    seconds: float = 1.0  # when the caller names none
    max_seconds: float = 5.0
    workers: int = 1
    queue: int = 8


def _is_policy(bot: Any) -> bool:
    return hasattr(bot, "evaluate") and hasattr(bot, "manifest") and not hasattr(bot, "rank")


def _policy_advice(bot: Any, decision: Decision, seed: int | None) -> Advice:
    (probabilities,), (value,) = bot.evaluate(decision.observation[None], decision.mask[None] != 0)
    actions = np.flatnonzero(decision.mask)
    actions = actions[np.argsort(-probabilities[actions], kind="stable")]
    shares = probabilities[actions].astype(np.float64)
    action = actions[0]
    if getattr(bot.manifest, "play", "best") == "sample":
        action = np.random.default_rng(seed).choice(actions, p=shares / shares.sum())
    return Advice(
        move=action_to_move(action),
        alternatives=[
            Alternative(move=action_to_move(other), probability=share, chance_of_winning=None)
            for other, share in zip(actions.tolist(), shares.tolist(), strict=True)
        ],
        chance_of_winning=min(max((float(value) + 1) / 2, 0), 1),
    )


class Advisers:
    """`sources` maps the name that callers use to what `load_bot` takes. All is warm once built."""

    def __init__(self, sources: Mapping[str, str], pool: CardPool, limits: SearchLimits) -> None:
        self.names, self.pool, self.limits = list(sources), pool, limits
        bots = {name: load_bot(source, cards=pool) for name, source in sources.items()}
        self._policies = {name: bot for name, bot in bots.items() if _is_policy(bot)}
        slow = {name: source for name, source in sources.items() if name not in self._policies}
        views = sample_views(pool)  # first, or each process would compile the rules for itself
        self._workers = Workers(slow, pool, limits.workers if slow else 0, limits.queue)
        for view in views:
            decision = Decision(Position.model_validate(view), pool)
            for policy in self._policies.values():
                _policy_advice(policy, decision, None)
        self._workers.wait_until_ready()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._workers.stop()

    async def advise(self, question: Question, gone: Callable[[], Awaitable[bool]]) -> Advice:
        """`gone` tells whether the caller has stopped waiting."""
        name, most = question.bot, self.limits.max_seconds
        if name not in self.names:
            raise Refusal("bot", unknown("bot", name, self.names))
        seconds = question.seconds or min(self.limits.seconds, most)
        if seconds > most:
            raise Refusal("seconds", f"is at most {most:g}, not {seconds:g}")
        decision = Decision(question.view, self.pool)
        if name in self._policies:  # quicker than a hand-over to a thread would be
            return _policy_advice(self._policies[name], decision, question.seed)
        ranking = await self._workers.rank(name, decision.view(), seconds, gone)
        alternatives = [
            Alternative(move=move, probability=None, chance_of_winning=chance)
            for move, chance in ranking
        ]
        move, chance = ranking[0]
        return Advice(move=move, alternatives=alternatives, chance_of_winning=chance)
