"""How often each bot cleared each encounter, and whether each is harder than the last."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

from scipy.stats import binomtest, fisher_exact

from ninelives_agents.core.hashes import digest
from ninelives_agents.evaluation.runner import Outcome

Json = dict[str, Any]
_LEVEL = 0.05


def _clears(wins: int, games: int) -> Json:
    """Only a win clears. Each game has a deal of its own, so Wilson's interval holds as it is."""
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    return {"games": games, "wins": wins, "rate": wins / games, "interval": [low, high]}


def _step(earlier: Json, later: Json) -> str:
    counts = [[entry["wins"], entry["games"] - entry["wins"]] for entry in (earlier, later)]
    if fisher_exact(counts).pvalue >= _LEVEL:
        return "level"
    return "harder" if later["rate"] < earlier["rate"] else "easier"


def with_clears(results: Json, outcome: Outcome) -> Json:
    """The content of `results.json`, with `encounters` added."""
    by_bot: dict[str, Json] = defaultdict(dict)
    legs = {}
    for leg, chunks in outcome.legs:
        rewards = [reward for chunk in chunks for pair in chunk.pairs for reward in pair.rewards]
        by_bot[leg.condition.name][leg.bots[0]] = _clears(rewards.count(1), len(rewards))
        legs[leg.condition.name] = leg
    data: list[Any] = [leg.condition.encounter for leg in legs.values()]
    encounters = [
        {
            "name": name,
            "title": encounter["entry"]["title"],
            "opponent": leg.bots[1],
            "by_bot": by_bot[name],
            "all": _clears(
                *(sum(c[key] for c in by_bot[name].values()) for key in ("wins", "games"))
            ),
            "step": None,
        }
        for (name, leg), encounter in zip(legs.items(), data, strict=True)
    ]
    for earlier, later in pairwise(encounters):
        later["step"] = _step(earlier["all"], later["all"])
    # The other splits take it that the bots change seats, and here they do not.
    matches = [m | {"by": {"condition": m["by"]["condition"]}} for m in results["matches"]]
    suite = {"name": results["options"]["suite"], "version": "1", "hash": digest(data)}
    return results | {"matches": matches, "encounters": encounters, "suite": suite}
