"""The cards that a view defines itself, on top of the bot's pool."""

import json
from functools import lru_cache, partial
from typing import Any

from ninecommon.card_loader import field_of
from ninecommon.validation import name_key, quote, spelled

from ..cards.card_faults import read_card
from ..cards.card_pool import CardPool
from ..cards.row_sets import label_keys
from ..cards.schema import Card
from ..engine.tables import ITEMS
from ..engine.verbs import Verb
from ..engine.vocabulary import CardType
from .notes import Notes

MAX_INLINE_CARDS = 32
MAX_INLINE_LENGTH = 2000  # of one card, as compact JSON
POOLS_KEPT = 8
_NUMBERS = {"name", "card_class", "type", "cost", "attack", "health", "keywords", "tags", "token"}


def _fault(notes: Notes, index: int, name: object, reason: str) -> None:
    notes.add("card", f"cards[{index}]", reason, name)


def _missing_name(card: Card, cards: dict[str, Card]) -> str | None:
    for _, step in card.placed_steps():
        if step.card:
            other = next(filter(None, map(cards.get, label_keys(step.card))), None)
            if not other or (other.type != CardType.MINION and step.do != Verb.CREATE):
                return step.card
    return None


@lru_cache(maxsize=POOLS_KEPT)
def _read_cards(pool: CardPool, texts: tuple[str, ...]) -> tuple[list[Card], Notes]:
    """A card loses the parts that have faults. One that names a missing card keeps its numbers."""
    notes, read, entries = Notes(), {}, list(map(json.loads, texts))
    held = {name_key(name): card for name, card in pool.items()}
    names = {*held, *(name_key(str(field_of(entry, "name"))) for entry in entries)}
    for index, entry in enumerate(entries):
        fault = partial(_fault, notes, index, field_of(entry, "name"))
        card = None if entry is None else read_card(entry, fault, names)[0]
        old = card and card.is_held and held.get(name_key(card.name))
        if card and old and old.type != card.type:  # other cards may count on its type
            fault(f"type: ours of that name is a {spelled(old.type)}, and stays")
        elif card:
            read[index] = card.model_copy(update={"token": True}) if old and old.token else card
            if card.is_held:
                held[name_key(card.name)] = read[index]
    for index, card in list(read.items()):
        if missing := _missing_name(card, held):
            _fault(notes, index, card.name, f"it names {quote(missing)}, which is not defined")
            numbers = card.model_dump(include=_NUMBERS, by_alias=True, exclude_unset=True)
            read[index] = Card.model_validate(numbers | ({"when": card.when} if card.when else {}))
    return list(read.values()), notes


@lru_cache(maxsize=POOLS_KEPT)
def _extended(pool: CardPool, texts: tuple[str, ...], items: tuple[str, ...]) -> CardPool:
    cards = (*pool.values(), *pool.powers, *pool.own_items, *_read_cards(pool, texts)[0])
    latest = {
        (card.type, card.card_class if card.type == CardType.POWER else name_key(card.name)): card
        for card in cards
    }
    return CardPool(latest.values(), pool.settings.model_copy(update={"items": items}))


def _as_text(entry: Any, index: int, notes: Notes) -> str:
    try:
        text = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        if len(text) <= MAX_INLINE_LENGTH:
            return text
        reason = f"longer than the limit of {MAX_INLINE_LENGTH:,} characters"
    except (TypeError, ValueError, RecursionError):
        reason = "is not JSON data"
    _fault(notes, index, field_of(entry, "name"), reason)
    return "null"


def with_inline_cards(pool: CardPool, given: Any, in_view: set[str], notes: Notes) -> CardPool:
    """A new item takes the row of one whose key is not `in_view`, as the rows are few."""
    if not isinstance(given, list):
        notes.add("value", "cards", f"expected a list of cards, not {quote(given)}")
        return pool
    if len(given) > MAX_INLINE_CARDS:
        notes.add("value", "cards", f"only the first {MAX_INLINE_CARDS} are read")
    texts = tuple(_as_text(card, n, notes) for n, card in enumerate(given[:MAX_INLINE_CARDS]))
    cards, faults = _read_cards(pool, texts)
    for fault in faults:
        notes.add(fault.kind, fault.field, fault.detail, fault.name)
    items = pool.settings.items
    if own := [card for card in cards if card.type == CardType.ITEM]:
        keys = dict.fromkeys(name_key(item.name) for item in (*own, *pool.key_items))
        items = tuple(sorted(sorted(keys, key=lambda key: key not in in_view)[:ITEMS]))
    try:
        return _extended(pool, texts, items) if cards else pool
    except ValueError as error:  # a table past its limit
        notes.add("value", "cards", str(error))
        return pool
