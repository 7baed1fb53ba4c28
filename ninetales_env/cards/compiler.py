"""From checked cards to the table that the engine reads."""

from collections.abc import Callable, Sequence

import numpy as np

from ..engine.tables import POOL, SETTINGS
from ..engine.vocabulary import Verb
from .schema import EFFECTS, TALLIES, Card, Settings, Step


def _write_step(record: np.void, step: Step, row_of: Callable[[str], int]) -> None:
    record["verb"], record["target"] = step.do, step.to or 0
    record["tally"] = TALLIES.get(step.amount, 0)
    record["amount"] = 0 if step.amount in TALLIES else step.amount
    record["attack"], record["health"] = step.attack, step.health
    record["passing"] = step.until is not None
    record["detail"] = row_of(step.card) if step.card else step.keyword or 0


def compile_table(
    cards: Sequence[Card], races: Sequence[str], settings: Settings, row_of: Callable[[str], int]
) -> np.ndarray:
    """`cards` fill the rows from 1: tokens first, then race by race."""
    table = POOL.zeros()
    pool = table[0]
    for name in SETTINGS:
        pool[name] = getattr(settings, name)
    sizes = [sum(not card.token and card.race == race for card in cards) for race in races]
    pool["race_count"] = len(races)
    pool["race_start"][: len(races) + 1] = np.cumsum([1 + len(cards) - sum(sizes), *sizes])
    steps = 0
    for record, card in zip(pool["cards"][1:], cards, strict=False):
        for name in ("type", "legendary", "token", "preparation", "attack", "health", "choice"):
            record[name] = getattr(card, name)
        record["race"] = races.index(card.race) if card.race else 0
        record["cancels"] = any(step.do == Verb.CANCEL for step in card.cast)
        record["keywords"][list(card.keywords)] = 1
        record["steps"][0] = steps
        for trigger, effect in enumerate(EFFECTS):
            for step in getattr(card, effect):
                _write_step(pool["steps"][steps], step, row_of)
                steps += 1
            record["steps"][trigger + 1] = steps
    return table
