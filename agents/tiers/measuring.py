"""Measuring exported tiers, through `load_bot` and on fresh deals."""

import json
import statistics
import time
from collections import Counter, defaultdict
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import Any

from ninelives_agents.bots.registry import load_bot
from ninelives_agents.core.games import Ability, describe
from ninelives_agents.matches.breakdown import by_order_of_play, splits
from ninelives_agents.matches.ratings import rate
from ninelives_agents.matches.secrecy import secret_repeats
from ninelives_agents.policy.manifest import GOLDEN_FILE, MODEL_FILE, read_manifest
from ninelives_agents.policy.tiers_manifest import ANCHOR, Tier, TiersManifest
from ninelives_agents.tiers.arena import Arena, Maker, Meeting, seed_of
from ninelives_agents.tiers.conduct import figures_of

Json = dict[str, Any]
SOURCE = "source"  # the run's own policy, before any teaching
_TIMED_ROUNDS = 25
_SECRECY_SHARE = 0.1  # of `games`; each game holds many secret choices


def _split_scores(meeting: Meeting, game: str) -> Json:
    turned = Counter({pair.for_opponent(): count for pair, count in meeting.pairs.items()})
    own, kind = splits(meeting.pairs, game), describe(game).deck_kind
    return {
        f"by_{kind}": own[kind],
        f"opponent_by_{kind}": splits(turned, game)[kind],
        **({"by_yard_rule": own["yard_rule"]} if "yard_rule" in own else {}),
    }


class Examiner:
    """`games` is the length of a match between neighbours. Other matches are half as long."""

    def __init__(self, folder: Path, arena: Arena, games: int) -> None:
        self._folder, self._arena, self._games = folder, arena, games
        self._about = describe(arena.game)
        self._taught = self._about.has(Ability.TAUGHT_TIERS)  # and so judged on their conduct

    def _maker(self, name: str | Path, **options: float) -> Maker:
        source = self._folder / name if name in self._about.tiers else name
        return lambda seed: load_bot(source, seed, self._arena.pool, self._arena.game, **options)

    def _milliseconds_a_move(self, name: str) -> float:
        bot, times = self._maker(name)(0), []
        views = json.loads((self._folder / name / GOLDEN_FILE).read_bytes())["views"]
        for view in views * _TIMED_ROUNDS:
            started = time.perf_counter()
            bot.move(view)
            times.append(time.perf_counter() - started)
        return round(1000 * statistics.median(times), 3)

    def _conduct(self, name: str, watched: Counter[str]) -> dict[str, int]:
        figures, arena = figures_of(watched, self._arena.game) if self._taught else {}, self._arena
        if self._about.secret_moves:
            seed, games = seed_of(arena.seed, f"secrecy {name}"), ceil(_SECRECY_SHARE * self._games)
            figures |= secret_repeats(self._maker(name)(seed), arena.game, arena.pool, games, seed)
        return figures

    def ladder(self, weaknesses: dict[str, float], source: Maker) -> Json:
        """A manifest's `tiers`, with each one's rating and conduct, and its `matches`."""
        ladder = self._about.tiers
        gaps = [(upper, lower) for lower, upper in pairwise(ladder)]
        others = [*zip(ladder[2:], ladder, strict=False), *((name, ANCHOR) for name in ladder)]
        unrated = [(ladder[0], "random"), *[(ladder[-1], SOURCE)] * self._taught]
        matches, tallies = [], {}
        conduct: dict[str, Counter[str]] = defaultdict(Counter)
        for names in (*gaps, *others, *unrated):
            agent, opponent = (source if name == SOURCE else self._maker(name) for name in names)
            games = self._games if names in (*gaps, *unrated) else self._games // 2
            meeting = self._arena.meet(f"check {names}", agent, opponent, games, self._taught)
            for name, counts in zip(names, meeting.conduct, strict=True):
                conduct[name].update(counts)
            if names not in unrated:
                tallies[names] = by_order_of_play(meeting.pairs)
            match = {"agent": names[0], "opponent": names[1], **meeting.summary}
            if names in unrated and self._taught:
                match["opponent_conduct"] = figures_of(meeting.conduct[1], self._arena.game)
            if names in gaps:
                match |= _split_scores(meeting, self._arena.game)
            matches.append(match)
        ratings = {bot["bot"]: bot for bot in rate(tallies, ANCHOR, self._arena.seed)["bots"]}
        tiers = []
        for name in ladder:
            manifest = read_manifest(self._folder / name, self._arena.game)
            tier = Tier(
                name=name,
                elo=round(ratings[name]["elo"]),
                interval=ratings[name]["interval"],
                sha256=manifest.sha256,
                weakness=weaknesses[name],
                model_bytes=(self._folder / name / MODEL_FILE).stat().st_size,
                milliseconds_a_move=self._milliseconds_a_move(name),
                conduct=self._conduct(name, conduct[name]),
            )
            tiers.append(tier.model_dump())
        return {"tiers": tiers, "matches": matches}

    def _dial_between(self, lower: Tier, upper: Tier) -> Json:
        asked = (lower.elo + upper.elo) / 2
        dial, estimates = self._maker(self._folder, rating=asked), []
        conduct: Counter[str] = Counter()
        for tier in (lower, upper):
            meeting = self._arena.meet(
                f"dial {lower.name} {tier.name}",
                *(dial, self._maker(tier.name), self._games // 2),
                watched=self._taught,
            )
            estimates.append(tier.elo + meeting.elo_lead)
            conduct.update(meeting.conduct[0])
        return {
            "asked": asked,
            "measured": round(statistics.mean(estimates), 1),
            "games": 2 * meeting.summary["games"],
            "conduct": figures_of(conduct, self._arena.game) if self._taught else {},
        }

    def dial(self, manifest: TiersManifest) -> list[Json]:
        """Midway between each two tiers, where the mix is least like either."""
        return [self._dial_between(*pair) for pair in manifest.neighbours()]
