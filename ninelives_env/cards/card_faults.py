"""Every fault of one card, where the schema alone stops at the first that breaks a rule.

Each fault is noted and mended in a copy, which is then tried again. So the rules stay in the
schema, and a card with faults still yields the steps that name other cards.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar, cast

import pydantic

from ninecommon.validation import Model, problems_in, quote, spelled, tidy_keys, word_key

from .json_schema import words_of
from .lexicon import ADVICE, FIELD_SYNONYMS, KEYWORD_SYNONYMS
from .notation import MAX_CELL_LENGTH, read_abilities, read_steps, read_words
from .phrase_fields import selector_of
from .schema import EFFECTS, Card
from .steps import GRAMMAR, Ability, Step, walk

Checked = TypeVar("Checked", bound=Model)
Fault = Callable[[str], None]

_LONGEST_LIST = 64
_MOST_NESTED = 10_000  # lists and mappings; YAML's aliases make many from a few lines
_SPELL_DAMAGE = re.compile(r"spell_damage[_+]*(\d{1,4})?")
_FIELDS = FIELD_SYNONYMS | {"mana": "cost"}
_UNKNOWN = re.compile(r"""unknown (?:keyword|verb|type) ['"](.+?)['"](?=;| \(|$)""")
_PLACE = re.compile(r"(\w+)(?:\[(\d+)\])?(?:\.(\w+))?")

# Values that keep a field filled, so that its fault does not cause others.
_STAND_INS = {
    **dict.fromkeys(("cost", "attack", "health"), 1),
    **dict.fromkeys(("name", "card"), "?"),
    "class": "yard",
    "when": "spell_cast",
}


def _stand_in(model: type[Model], field: str, fields: dict[str, Any]) -> Any:
    if model is not Step or field in ("do", "card"):
        return _STAND_INS.get(field)
    if field != "to":
        return min(words_of(Step).get(field, ()), default=None)
    targets = {spelled(verb): grammar[2] for verb, grammar in GRAMMAR.items()}
    options = targets.get(word_key(fields.get("do")), ())
    return min(options, key=lambda target: selector_of(target).choice, default=None)


class _Mender(Generic[Checked]):
    """A card's, step's or settings' fields, mended fault by fault."""

    def __init__(self, model: type[Checked], data: Any, fault: Fault, place: str = "") -> None:
        self.model, self.fault, self.place = model, fault, place
        self.readable = isinstance(data, dict)
        self.fields = model.from_shorthand(tidy_keys(model, data, self._report))
        self.lists: dict[str, dict[int, Any]] = {}  # entries by their place in the file
        self.mended: Counter[str] = Counter()
        for field in list(self.fields):
            self.take_list(field)

    def take_list(self, field: str) -> None:
        value = self.fields[field]
        if isinstance(value, list) and len(value) > _LONGEST_LIST:
            self._report(f"{field}: has {len(value):,} entries, far past the limit")
            self._mend_field(field)
        elif isinstance(value, list):
            self.lists[field] = dict(enumerate(value))

    def _report(self, line: str, joiner: str = ": ") -> None:
        self.fault(f"{self.place}{joiner}{line}" if self.place else line)

    def _mend_field(self, field: str) -> None:
        stand_in = None if self.mended[field] else _stand_in(self.model, field, self.fields)
        self.mended[field] += 1
        self.lists.pop(field, None)
        self.fields.pop(field, None)
        if stand_in is not None:
            self.fields[field] = stand_in

    def _mend(self, line: str, joiner: str, places: dict[str, list[int]]) -> bool:
        """Report a fault unless a mend caused it. False if there is no way past it."""
        match = _PLACE.match(line)
        if not match or ": " not in line:
            self._report(line)
            return False
        field, position, part = match.groups()
        entries = self.lists.get(field, {})
        if position is not None and field in places:
            index = places[field][int(position)]
            if not self.mended[f"{field}[{index}].{part}"]:
                self._report(line.replace(f"[{position}]", f"[{index}]", 1), joiner)
            entries.pop(index, None)
            if field in ("options", "steps"):  # too few may be left, which is no fault of the file
                self.mended[field] = 1
            return True
        if not self.mended[field]:
            self._report(line, joiner)
        named = [i for i, e in entries.items() if isinstance(e, str) and quote(word_key(e)) in line]
        for index in named:
            del entries[index]
        if not named:
            self._mend_field(field)
        return self.mended[field] <= 2

    def settle(self) -> Checked | None:
        while self.readable:
            places = {field: list(entries) for field, entries in self.lists.items()}
            lists = {field: list(entries.values()) for field, entries in self.lists.items()}
            try:
                return self.model.model_validate(self.fields | lists)
            except pydantic.ValidationError as error:
                joiner = "." if error.errors()[0]["loc"] else ": "
                outcomes = [self._mend(line, joiner, places) for line in problems_in(error)]
            if not all(outcomes):
                break
        return None


def read_model(model: type[Checked], data: Any, fault: Fault, place: str = "") -> Checked | None:
    """As much of `data` as is valid. `fault` is told about the rest."""
    return _Mender(model, data, fault, place).settle()


def _in_our_words(data: Any) -> Any:
    if not isinstance(data, dict) or data.keys() <= words_of(Card).keys():
        return data
    renamed = {_FIELDS.get(word_key(key), key): value for key, value in data.items()}
    return renamed if len(renamed) == len(data) else data


def _take_text(card: _Mender[Card], fault: Fault, names: Collection[str]) -> None:
    """Read the fields that are given as a spreadsheet's cell holds them."""
    for field in (*EFFECTS, "triggers"):
        if isinstance(text := card.fields.get(field), str):
            read = read_abilities if field == "triggers" else read_steps
            entries = read(text, partial(_fault_in, field, fault), names)
            card.fields[field] = entries
            card.take_list(field)
    if isinstance(text := card.fields.get("keywords"), str):
        card.fields["keywords"] = read_words(text[:MAX_CELL_LENGTH])
        card.take_list("keywords")
    if word_key(card.fields.get("type")) == "secret":
        card.fields["type"] = "trap"


def _fault_in(field: str, fault: Fault, reason: str) -> None:
    fault(field + reason)


def _take_keywords(card: _Mender[Card]) -> None:
    """Spell Damage has a number, and so a field of its own."""
    keywords = card.lists.get("keywords", {})
    for index, word in list(keywords.items()):
        key = word_key(word) if isinstance(word, str) else ""
        if match := _SPELL_DAMAGE.fullmatch(key):
            if "spell_damage" in card.fields:
                card.fault("spell_damage: is given twice")
            card.fields["spell_damage"] = match[1] or 1
            del keywords[index]
        elif key in KEYWORD_SYNONYMS:
            keywords[index] = KEYWORD_SYNONYMS[key]


def _advised(fault: Fault, reason: str) -> None:
    """A word of another game gets advice in place of the nearest spelling."""
    match = _UNKNOWN.search(reason)
    advice = match and ADVICE.get(word_key(match[1]).rstrip("_:()+0123456789"))
    fault(f"{reason[: match.end()]}; {advice}" if match and advice else reason)


@lru_cache(maxsize=4096)
def _plain_model(model: type[Model], fields: tuple[tuple[Any, str | int], ...]) -> Model:
    """A large pool has the same steps many times over."""
    return model.model_validate(dict(fields))


def _settled(
    card: _Mender[Card], model: type[Checked], entry: Any, place: str
) -> tuple[Checked | None, Counter[str]]:
    if isinstance(entry, dict) and all(type(value) in (str, int) for value in entry.values()):
        with suppress(pydantic.ValidationError):
            return cast(Checked, _plain_model(model, tuple(entry.items()))), Counter()
    mender = _Mender(model, entry, card.fault, place)
    settled = mender.settle()
    card.mended.update(f"{place}.{field}" for field in mender.mended)
    return settled, mender.mended


def _is_huge(data: Any) -> bool:
    nested = [data] if isinstance(data, dict | list) else []
    for part in nested:  # which grows
        values = part.values() if isinstance(part, dict) else part
        nested += [value for value in values if isinstance(value, dict | list)]
        if len(nested) > _MOST_NESTED:
            return True
    return False


def read_card(
    data: Any, fault: Fault, names: Collection[str]
) -> tuple[Card | None, dict[str, Step]]:
    """The card, mended if `fault` was called, and its steps that name a card, by place."""
    if _is_huge(data):
        fault(f"holds more than the limit of {_MOST_NESTED:,} lists and mappings")
        return None, {}
    card = _Mender(Card, _in_our_words(data), partial(_advised, fault))
    _take_text(card, card.fault, names)
    _take_keywords(card)
    naming: dict[str, Step] = {}
    for field in (*EFFECTS, "triggers"):
        entries = card.lists.get(field, {})
        for index, entry in list(entries.items()):
            place = f"{field}[{index}]"
            part, mended = _settled(card, Ability if field == "triggers" else Step, entry, place)
            entries[index] = part
            if part is None:
                del entries[index]
            elif isinstance(part, Ability):
                naming |= dict(walk(part.steps, f"{place}.steps", granted=True))
            elif isinstance(part, Step) and not mended["card"]:
                naming |= {place + path[3:]: step for path, step in walk([part], granted=True)}
    return card.settle(), {f"{place}.card": step for place, step in naming.items() if step.card}
