"""Measuring exported tiers, through `load_bot` and on fresh deals."""

import json
import statistics
import time
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from ninelives_agents.bots.registry import load_bot
from ninelives_agents.evaluation.breakdown import splits
from ninelives_agents.evaluation.ratings import rate
from ninelives_agents.export.manifest import GOLDEN_FILE, MODEL_FILE, read_manifest
from ninelives_agents.tiers.arena import Arena, Maker, Meeting
from ninelives_agents.tiers.conduct import figures_of
from ninelives_agents.tiers.manifest import ANCHOR, TIERS, Tier, TiersManifest

Json = dict[str, Any]
SOURCE = "source"  # the run's own policy, before any teaching
_TIMED_ROUNDS = 25


def _by_order(meeting: Meeting) -> Counter[tuple[int, int]]:
    """As `rate` takes it."""
    tally: Counter[tuple[int, int]] = Counter()
    for pair, count in meeting.pairs.items():
        tally[pair.rewards[pair.first], pair.rewards[1 - pair.first]] += count
    return tally


def _class_and_rule_scores(meeting: Meeting) -> Json:
    turned = Counter({pair.for_opponent(): count for pair, count in meeting.pairs.items()})
    own = splits(meeting.pairs)
    return {
        "by_class": own["class"],
        "opponent_by_class": splits(turned)["class"],
        "by_yard_rule": own["yard_rule"],
    }


class Examiner:
    """`games` is the length of a match between neighbours. Other matches are half as long."""

    def __init__(self, folder: Path, arena: Arena, games: int) -> None:
        self._folder, self._arena, self._games = folder, arena, games

    def _maker(self, name: str | Path, **options: float) -> Maker:
        source = self._folder / name if name in TIERS else name
        return lambda seed: load_bot(source, seed, self._arena.pool, self._arena.game, **options)

    def _milliseconds_a_move(self, name: str) -> float:
        bot, times = self._maker(name)(0), []
        views = json.loads((self._folder / name / GOLDEN_FILE).read_bytes())["views"]
        for view in views * _TIMED_ROUNDS:
            started = time.perf_counter()
            bot.move(view)
            times.append(time.perf_counter() - started)
        return round(1000 * statistics.median(times), 3)

    def ladder(self, weaknesses: dict[str, float], source: Maker) -> tuple[list[Tier], list[Json]]:
        """Each tier's rating and conduct, and the matches behind them."""
        gaps = [(upper, lower) for lower, upper in pairwise(TIERS)]
        others = [*zip(TIERS[2:], TIERS, strict=False), *((name, ANCHOR) for name in TIERS)]
        unrated = [(TIERS[0], "random"), (TIERS[-1], SOURCE)]
        matches, tallies = [], {}
        conduct: dict[str, Counter[str]] = defaultdict(Counter)
        for names in (*gaps, *others, *unrated):
            agent, opponent = (source if name == SOURCE else self._maker(name) for name in names)
            games = self._games if names in (*gaps, *unrated) else self._games // 2
            meeting = self._arena.meet(f"check {names}", agent, opponent, games, watched=True)
            for name, counts in zip(names, meeting.conduct, strict=True):
                conduct[name].update(counts)
            if names not in unrated:
                tallies[names] = _by_order(meeting)
            match = {"agent": names[0], "opponent": names[1], **meeting.summary}
            if names in unrated:
                match["opponent_conduct"] = figures_of(meeting.conduct[1])
            matches.append(match | (_class_and_rule_scores(meeting) if names in gaps else {}))
        ratings = {bot["bot"]: bot for bot in rate(tallies, ANCHOR, self._arena.seed)["bots"]}
        tiers = []
        for name in TIERS:
            manifest = read_manifest(self._folder / name, self._arena.game)
            tier = Tier(
                name=name,
                elo=round(ratings[name]["elo"]),
                interval=ratings[name]["interval"],
                sha256=manifest.sha256,
                weakness=weaknesses[name],
                model_bytes=(self._folder / name / MODEL_FILE).stat().st_size,
                milliseconds_a_move=self._milliseconds_a_move(name),
                conduct=figures_of(conduct[name]),
            )
            tiers.append(tier)
        return tiers, matches

    def _dial_between(self, lower: Tier, upper: Tier) -> Json:
        asked = (lower.elo + upper.elo) / 2
        dial, estimates = self._maker(self._folder, rating=asked), []
        conduct: Counter[str] = Counter()
        for tier in (lower, upper):
            meeting = self._arena.meet(
                f"dial {lower.name} {tier.name}",
                *(dial, self._maker(tier.name), self._games // 2),
                watched=True,
            )
            rated = rate({("dial", tier.name): _by_order(meeting)}, tier.name, self._arena.seed)
            estimates += [tier.elo + bot["elo"] for bot in rated["bots"] if bot["bot"] == "dial"]
            conduct.update(meeting.conduct[0])
        return {
            "asked": asked,
            "measured": round(statistics.mean(estimates), 1),
            "games": 2 * meeting.summary["games"],
            "conduct": figures_of(conduct),
        }

    def dial(self, manifest: TiersManifest) -> list[Json]:
        """Midway between each two tiers, where the mix is least like either."""
        return [self._dial_between(*pair) for pair in manifest.neighbours()]
