"""What a card file holds before it is checked, whichever its format."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ninecommon.validation import Problems, quote, word_key
from ninecommon.yaml_file import read_yaml

from ..engine.constants import MAX_CARDS
from .card_faults import read_model
from .schema import CardFile, Settings


@dataclass(frozen=True)
class Entry:
    """A card, and where a person finds it. `reword` puts a fault in the file's own terms."""

    place: str
    data: Any
    reword: Callable[[str], str] = str

    def field(self, key: str) -> Any:
        pairs = self.data.items() if isinstance(self.data, dict) else ()
        return next((value for given, value in pairs if word_key(given) == key), None)


def named(place: str, name: object) -> str:
    return f"{place} ({quote(name)})" if name else place


def yaml_entries(path: Path, problems: Problems) -> Iterator[Entry | Settings]:
    data = CardFile.from_shorthand(read_yaml(path))
    if data is None:
        raise ValueError(f"{path}: the file is empty; expected `cards:` and a list of them")
    parts: dict[str, Any] = {}
    if isinstance(data, dict):
        data.pop("$schema", None)
        for key, value in list(data.items()):
            kind = {"settings": dict, "cards": list}.get(word_key(key))
            if kind and isinstance(value, kind):
                parts[word_key(key)], data[key] = value, kind()
    first_card = Entry("", next(iter(parts.get("cards", ())), None))
    if Entry("", data).field("game") == "ninetales" or first_card.field("preparation"):
        raise ValueError(f"{path}: these are 9Tales cards, not Nine Lives cards")
    fault = partial(problems.add, str(path))
    read_model(CardFile, data, fault)
    if len(parts.get("cards", ())) > MAX_CARDS:
        raise ValueError(f"{path}: cards: more than the limit of {MAX_CARDS:,}")
    yield read_model(Settings, parts.get("settings", {}), fault, "settings") or Settings()
    for number, card in enumerate(parts.get("cards", ()), 1):
        yield Entry(named(f"{path}: card {number}", Entry("", card).field("name")), card)
