"""Replays of the games that `evaluate.py` recorded."""

import re
from pathlib import Path

from ninecommon.replay import SUFFIX
from ninelives_agents.core.games import game_package
from ninelives_agents.evaluation.plan import Leg, Plan
from ninelives_agents.evaluation.runner import Outcome

_LABEL_LENGTH = 30


def _stem(number: int, leg: Leg) -> str:
    labels = (
        re.sub(r"\W+", "_", label, flags=re.ASCII) for label in (*leg.bots, leg.condition.name)
    )
    return "{}-{}-v-{}-{}".format(number, *(label[-_LABEL_LENGTH:].strip("_") for label in labels))


def save_replays(plan: Plan, outcome: Outcome, folder: Path) -> int:
    """Gives how many it saved."""
    saved, package = 0, game_package(plan.rules.game)
    for number, (leg, chunks) in enumerate(outcome.legs, 1):
        # A sequential test drops the pairs after its verdict.
        records = [
            (record, chunk.pairs[place // 2].rewards[place % 2])
            for chunk in chunks
            for place, record in enumerate(chunk.records[: 2 * len(chunk.pairs)])
        ]
        for index, (record, reward) in enumerate(records):
            game = package.Game.from_position(record["start"], plan.rules.cards)
            for action in record["actions"]:
                game.play(action)
            players = leg.bots[::-1] if record["seat"] else leg.bots
            note = f"{leg.condition.name}, game {index}{'' if game.over else ', forfeited'}"
            path = folder / f"{_stem(number, leg)}-{index}{SUFFIX}"
            winner = {1: record["seat"], -1: 1 - record["seat"]}.get(reward)
            package.Replay.of(game, players, note, awarded_to=winner).save(path)
        saved += len(records)
    return saved
