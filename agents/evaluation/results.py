"""From the games played to the content of `results.json`."""

from collections import Counter, defaultdict
from typing import Any

from ninelives_agents.core.games import game_package
from ninelives_agents.core.machine import versions
from ninelives_agents.evaluation.plan import Plan
from ninelives_agents.evaluation.runner import Outcome
from ninelives_agents.matches.breakdown import by_order_of_play, splits, whole
from ninelives_agents.matches.chunks import Pair
from ninelives_agents.matches.ratings import rate

RESULTS_FORMAT = 1
_CAUSES_KEPT = 3  # for each bot and kind of fault

Json = dict[str, Any]
Tally = dict[str, Counter[Pair]]  # by condition


def _tallies(outcome: Outcome) -> dict[tuple[str, str], Tally]:
    matches: dict[tuple[str, str], Tally] = defaultdict(dict)
    for leg, chunks in outcome.legs:
        matches[leg.bots][leg.condition.name] = Counter(p for c in chunks for p in c.pairs)
    return matches


def _pooled(tally: Tally) -> Counter[Pair]:
    return sum(tally.values(), Counter())


def _scores(tally: Tally, game: str) -> Json:
    conditions = {name: whole(pairs) for name, pairs in tally.items()}
    pooled = _pooled(tally)
    return whole(pooled) | {"by": {"condition": conditions, **splits(pooled, game)}}


def _tally_of(bot: str, matches: dict[tuple[str, str], Tally]) -> Tally:
    own: Tally = defaultdict(Counter)
    for (agent, opponent), tally in matches.items():
        for name, pairs in tally.items():
            if agent == bot:
                own[name] += pairs
            elif opponent == bot:
                own[name].update({pair.for_opponent(): count for pair, count in pairs.items()})
    return own


def _forfeits(outcome: Outcome) -> list[Json]:
    causes: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for leg, chunks in outcome.legs:
        for forfeit in (forfeit for chunk in chunks for forfeit in chunk.forfeits):
            causes[leg.bots[forfeit.side], "games", forfeit.kind][forfeit.cause] += 1
    for bot, result in sorted(outcome.tactics.items()):
        for kind, cause in result["faults"]:
            causes[bot, "positions", kind][cause] += 1
    return [
        {"bot": bot, "of": of, "kind": kind, "count": counts.total()}
        | {"causes": [cause for cause, _ in counts.most_common(_CAUSES_KEPT)]}
        for (bot, of, kind), counts in causes.items()
    ]


def _timing(outcome: Outcome) -> list[Json]:
    moves, seconds = defaultdict[str, int](int), defaultdict[str, float](float)
    for leg, chunks in outcome.legs:
        for side, bot in enumerate(leg.bots):
            moves[bot] += sum(chunk.moves[side] for chunk in chunks)
            seconds[bot] += sum(chunk.seconds[side] for chunk in chunks)
    return [
        {"bot": bot, "moves": count, "seconds_per_move": seconds[bot] / count if count else None}
        for bot, count in moves.items()
    ]


def results_of(
    plan: Plan, outcome: Outcome, identities: dict[str, str], exploiters: list[Json], command: str
) -> Json:
    tallies, options, game = _tallies(outcome), plan.options, plan.rules.game
    matches = [
        {"agent": agent, "opponent": opponent, **_scores(tally, game)}
        for (agent, opponent), tally in tallies.items()
    ]
    orders = {bots: by_order_of_play(_pooled(tally)) for bots, tally in tallies.items()}
    finals = {match["agent"]: match for match in matches}
    trained = {exploiter["bot"] for exploiter in exploiters}
    regular = {bots: tally for bots, tally in tallies.items() if bots[0] not in trained}
    recorded = options.model_dump()
    if len(matches) == 1 and not (options.bots or options.exploit or options.sequential):
        recorded |= {key: matches[0][key] for key in ("opponent", "games")}
    return {
        "format": RESULTS_FORMAT,
        "matches": matches,
        "overall": [
            {"bot": bot, **_scores(_tally_of(bot, regular), game)}
            for bot in plan.subjects
            if regular
        ],
        "ratings": rate(orders, plan.anchor, options.seed) if plan.anchor else None,
        "sequential": outcome.sequential,
        "tactics": [
            {"bot": bot, **outcome.tactics[bot]["result"]} for bot in plan.subjects if plan.tactics
        ],
        "exploiters": [
            exploiter
            | {key: finals[exploiter["bot"]][key] for key in ("games", "score", "interval")}
            for exploiter in exploiters
        ],
        "forfeits": _forfeits(outcome),
        "timing": _timing(outcome),
        "command": command,
        "options": recorded,
        "suite": plan.suite.summary() if plan.suite else None,
        "bot_hashes": identities,
        "env_version": game_package(game).LAYOUT.version,
        "cards_hash": plan.rules.cards.hash,
        "versions": versions("onnxruntime"),
    }
