"""Every fault of one card, where the schema alone stops at the first that breaks a rule.

Each fault is noted and mended in a copy, which is then tried again. So the rules stay in the
schema, and a card with faults still yields the steps that name other cards.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import pydantic

from ninecommon.validation import Model, problems_in, quote, spelled, tidy_keys, word_key

from .json_schema import words_of
from .notation import read_abilities, read_steps
from .phrase_fields import selector_of
from .schema import EFFECTS, Card
from .steps import GRAMMAR, Ability, Step, walk

Checked = TypeVar("Checked", bound=Model)
Fault = Callable[[str], None]

_LONGEST_LIST = 64
_SPELL_DAMAGE = re.compile(r"spell_damage[_+]*(\d{1,4})?")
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
        for field, value in list(self.fields.items()):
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


def _take_notation(card: _Mender[Card], fault: Fault) -> None:
    """YAML can hold what a spreadsheet's cell would, and Spell Damage can be among the keywords."""
    for field in (*EFFECTS, "triggers"):
        if isinstance(text := card.fields.get(field), str):
            read = read_abilities if field == "triggers" else read_steps
            entries = read(text, lambda reason, field=field: fault(field + reason))  # type: ignore[misc]
            card.lists[field] = dict(enumerate(entries))
    keywords = card.lists.get("keywords", {})
    for index, word in list(keywords.items()):
        if match := _SPELL_DAMAGE.fullmatch(word_key(word)):
            card.fields["spell_damage"] = match[1] or 1
            del keywords[index]


def _settled(
    card: _Mender[Card], model: type[Checked], entry: Any, place: str
) -> tuple[Checked | None, Counter[str]]:
    mender = _Mender(model, entry, card.fault, place)
    settled = mender.settle()
    card.mended.update(f"{place}.{field}" for field in mender.mended)
    return settled, mender.mended


def read_card(data: Any, fault: Fault) -> tuple[Card | None, dict[str, Step]]:
    """The card, mended if `fault` was called, and its steps that name a card, by place."""
    card = _Mender(Card, data, fault)
    _take_notation(card, fault)
    naming = {}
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
