"""The best attack on a bot: chosen among all attackers on some deals, and scored on others."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ninelives_agents.bots.registry import SEARCH_PREFIX
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.evaluation.exploit import exploiter_names, own_policy
from ninelives_agents.evaluation.options import EvaluateOptions
from ninelives_agents.evaluation.plan import Plan, legs_of
from ninelives_agents.evaluation.runner import Outcome
from ninelives_agents.matches.breakdown import whole
from ninelives_agents.policy.manifest import shipped_lookaheads

_TRIAL_SHARE = 1 / 8  # of the games
_FIRST_TRIAL_LEG, _FIRST_FINAL_LEG = 1 << 32, 2 << 32  # a leg's number sets its deals

Json = dict[str, Any]


def _sharpened(policy: str, game: str) -> list[str]:
    """The ways to play a policy that may beat the policy alone."""
    about = describe(game)
    searchers = {base: name for name, base in about.search_tiers.items()}
    searching = [searchers.get(policy, SEARCH_PREFIX + policy)] * about.has(Ability.SEARCH)
    return searching + [f"{policy}@temperature=0"] * (about.play == "sample")


def untrained_attackers(options: EvaluateOptions) -> list[str]:
    """Those given. Or else our strong bots, and the exploiters and the agent sharpened."""
    if options.attackers is not None:
        return list(dict.fromkeys(options.attackers))
    about = describe(game := options.game.name)
    ours = [*about.baselines, about.tiers[-1], *shipped_lookaheads(game), *about.search_tiers]
    policies = filter(None, [own_policy(options), *exploiter_names(options).values()])
    every = [*ours, *(bot for policy in policies for bot in _sharpened(policy, game))]
    return [bot for bot in dict.fromkeys(every) if bot not in ("random", options.agent)]


def _entries(outcome: Outcome, agent: str) -> dict[str, Json]:
    """For each bot that challenged the agent. The agent's forfeits are among that bot's wins."""
    played: dict[str, list[Any]] = {}
    for leg, chunks in outcome.legs:
        if leg.bots[1] == agent:
            played.setdefault(leg.bots[0], []).extend(chunks)
    return {
        bot: {
            "bot": bot,
            **whole(Counter(pair for chunk in chunks for pair in chunk.pairs)),
            "forfeits": sum(len(chunk.forfeits) for chunk in chunks),
        }
        for bot, chunks in played.items()
    }


def best_attack(plan: Plan, played: Outcome, play: Callable[[Plan], Outcome]) -> Json:
    """The matches that the exploiters have `played` serve as their trials."""
    options = plan.options.model_copy(update={"sequential": False, "replays": 0})

    def challenge(attackers: list[str], share: float, first_leg: int) -> dict[str, Json]:
        pairings = {(bot, options.agent): share for bot in attackers}
        legs = legs_of(pairings, options, plan.suite, first_leg)
        outcome = play(replace(plan, options=options, legs=legs, tactics=False))
        return _entries(outcome, options.agent)

    trials = _entries(played, options.agent)
    untried = [bot for bot in untrained_attackers(options) if bot not in trials]
    trials |= challenge(untried, _TRIAL_SHARE, _FIRST_TRIAL_LEG)
    ranked = sorted(trials.values(), key=lambda trial: -trial["score"])
    best = ranked[0]["bot"]
    return challenge([best], 1, _FIRST_FINAL_LEG)[best] | {"trials": ranked}
