"""From card definitions to the integer tables that the engine interprets."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..engine.tables import CLASSES, FIRST_CARD, MAX_STEPS, POOL, STEP
from ..engine.vocabulary import COUNTED, CardType, Target
from .kit import LITTLE_MIRROR, MAGNET
from .schema import STANDING_EFFECTS, TALLIES, Card, Settings, Step


def _step_words(step: Step, row_of: Callable[[str], int]) -> list[int]:
    detail = step.keyword or step.source or step.toward or step.into or step.only or 0
    fields = {
        "verb": step.do,
        "target": step.to,
        "condition": step.condition.kind,
        "least_wake": step.condition.wake,
        "amount": step.amount,
        "attack": step.attack,
        "health": step.health,
        "times": step.times,
        "lit_bonus": step.lit_bonus,
        "detail": row_of(step.card) if step.card else detail,
        "passing": step.until is not None,
    }
    words = (fields[field.name] for field in STEP.fields)
    return [COUNTED + TALLIES[word] if isinstance(word, str) else word for word in words]


def _aim_and_choice(card: Card) -> tuple[Target, Target]:
    if card.type == CardType.MINION:
        return Target.CHOSEN_EMPTY_LANE, card.choice
    if card is MAGNET:
        return Target.CHOSEN_MOVABLE_FRIEND, card.choice
    return card.choice, Target.NONE


def compile_table(
    rows: Sequence[Card], settings: Settings, row_of: Callable[[str], int]
) -> np.ndarray:
    """`rows` holds the definitions from row 1 on. Gives one POOL record."""
    table = POOL.zeros()
    pool = table[0]
    for name, value in settings:
        pool[name] = value
    classes = [card.card_class for card in rows[FIRST_CARD - 1 :] if not card.token]
    first_collectible = len(rows) + 1 - len(classes)
    pool["class_start"] = first_collectible + np.searchsorted(classes, range(CLASSES + 2))
    steps: list[Any] = []
    for row, card in enumerate(rows, start=1):
        entry = pool["cards"][row]
        for name in ("type", "cost", "attack", "health"):
            entry[name] = getattr(card, name)
        entry["aim"], entry["choice"] = _aim_and_choice(card)
        entry["event"] = card.when or 0
        entry["needs_spell"] = card is LITTLE_MIRROR
        entry["cheaper_by"] = card.cheaper_by or 0
        entry["keywords"][list(card.keywords)] = 1
        entry["first_step"] = len(steps)
        entry["first_farewell"] = len(steps) + len(card.on_play)
        steps += [_step_words(step, row_of) for step in card.on_play + card.farewell]
        entry["end"] = len(steps)
        bounds, standing = [len(steps)], 0
        for kind, effect in enumerate(getattr(card, name) for name in STANDING_EFFECTS):
            standing |= bool(effect) << kind
            steps += [_step_words(step, row_of) for step in effect]
            bounds.append(len(steps))
        entry["standing"], entry["standing_steps"] = standing, bounds
    if len(steps) > MAX_STEPS:
        raise ValueError(f"cards: the pool has more than the limit of {MAX_STEPS:,} steps")
    pool["steps"]["words"][: len(steps)] = steps
    return table
