"""The cards and settings of a YAML or JSON file, before the cards are checked."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ninecommon.card_loader import Entry, field_of, read_card_file
from ninecommon.validation import Problems, name_key, word_key

from ..engine.constants import MAX_CARDS
from .card_faults import read_model
from .schema import CardFile, Settings


def yaml_entries(path: Path, problems: Problems, names: set[str]) -> Iterator[Entry | Settings]:
    """`names` gains the keys of all the file's card names before the first entry comes."""
    data, cards = read_card_file(path, MAX_CARDS)
    if field_of(data, "game") == "ninetales" or (cards and field_of(cards[0].data, "preparation")):
        raise ValueError(f"{path}: these are 9Tales cards, not Nine Lives cards")
    given = (field_of(card.data, "name") for card in cards)
    names.update(name_key(name) for name in given if isinstance(name, str))
    settings = field_of(data, "settings")
    # The parts are checked apart from the file, so that a fault in one hides none in another.
    for key, value in data.items() if isinstance(data, dict) else ():
        kind = {"settings": dict, "cards": list}.get(word_key(key))
        if kind and isinstance(value, kind):
            data[key] = kind()
    fault = partial(problems.add, str(path))
    read_model(CardFile, data, fault)
    if isinstance(settings, dict):
        yield read_model(Settings, settings, fault, "settings") or Settings()
    yield from cards
