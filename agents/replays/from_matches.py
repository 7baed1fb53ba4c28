"""Replays of the games that `evaluate.py` recorded."""

import re
from pathlib import Path

from ninelives_agents.evaluation.plan import Leg, Plan
from ninelives_agents.evaluation.runner import Outcome
from ninelives_env import Game, Replay
from ninelives_env.replay import SUFFIX

_LABEL_LENGTH = 30


def _stem(number: int, leg: Leg) -> str:
    labels = (
        re.sub(r"\W+", "_", label, flags=re.ASCII) for label in (*leg.bots, leg.condition.name)
    )
    return "{}-{}-v-{}-{}".format(number, *(label[-_LABEL_LENGTH:].strip("_") for label in labels))


def save_replays(plan: Plan, outcome: Outcome, folder: Path) -> int:
    """Gives how many it saved."""
    saved = 0
    for number, (leg, chunks) in enumerate(outcome.legs, 1):
        # A sequential test drops the pairs after its verdict.
        records = [record for chunk in chunks for record in chunk.records[: 2 * len(chunk.pairs)]]
        for index, record in enumerate(records):
            game = Game.from_position(record["start"], plan.rules.cards)
            for action in record["actions"]:
                game.play(action)
            players = leg.bots[::-1] if record["seat"] else leg.bots
            note = f"{leg.condition.name}, game {index}{'' if game.over else ', forfeited'}"
            Replay.of(game, players, note).save(folder / f"{_stem(number, leg)}-{index}{SUFFIX}")
        saved += len(records)
    return saved
