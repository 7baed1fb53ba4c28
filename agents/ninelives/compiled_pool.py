"""A compiled pool as JSON data, for a client that has the rules and no card compiler."""

import hashlib
import json
from contextlib import suppress
from typing import Any

import numpy as np

from ninecommon.engine.records import Record
from ninelives_env import CardPool
from ninelives_env.cards.deck_choice import DECK_NAMES, decks_by_seat
from ninelives_env.cards.text import option_texts, rules_text
from ninelives_env.engine.tables import POOL

COMPILED_FORMAT = 1  # rises when the engine's tables gain a field or a word


def _without_zeros(record: Record, values: Any) -> dict[str, Any]:
    """Its fields by name, so that the file does not depend on where they lie."""
    data = {}
    for field in record.fields:
        entries = np.atleast_1d(values[field.name])
        numbers = entries["words"].any(axis=1) if isinstance(field.of, Record) else entries
        if len(used := np.flatnonzero(numbers)):
            kept = [
                _without_zeros(field.of, entry) if isinstance(field.of, Record) else int(entry)
                for entry in entries[: used[-1] + 1]
            ]
            data[field.name] = kept if field.count else kept[0]
    return data


def _named_decks(pool: CardPool) -> dict[str, list[dict[str, Any]]]:
    """The recipes of each built-in name that this pool can deal."""
    named = {}
    for name in DECK_NAMES:
        with suppress(ValueError):
            decks = decks_by_seat([name, name], pool)[0]
            named[name] = [{"hero": int(deck.hero), "cards": list(deck.rows)} for deck in decks]
    return named


def compiled_pool(pool: CardPool) -> dict[str, Any]:
    cards = [pool.at(row) for row in range(1, len(pool.names))]
    numbers = {"pool": _without_zeros(POOL, pool.table[0]), "decks": _named_decks(pool)}
    # The rules trust these numbers, so a client checks that nothing has changed them.
    text = json.dumps(numbers, sort_keys=True, separators=(",", ":"))
    return {
        "format": COMPILED_FORMAT,
        "sha256": hashlib.sha256(text.encode()).hexdigest(),
        **numbers,
        "texts": ["", *map(rules_text, cards)],
        "options": [[], *map(option_texts, cards)],
    }
