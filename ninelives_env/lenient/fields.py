"""As much of a view as its schema takes, with the names of cards not yet looked up."""

from contextlib import suppress
from functools import cache
from typing import Any

import pydantic

from ninecommon.core import Json
from ninecommon.validation import MAX_NAME_LENGTH, Model, keys_of, problems_in, word_key

from ..positions.schema import Choice, HandCard, LastSpell, Minion, Modifiers, Player, Position
from .notes import Notes

_NESTED: dict[str, type[Model]] = {
    "players": Player,
    "hand": HandCard,
    "lanes": Minion,
    "last_spell": LastSpell,
    "choice": Choice,
    "modifiers": Modifiers,
}
_NAME_LISTS = ("deck", "traps", "items", "fallen", "dig", "shown")
_CLASS_STAND_IN = {"class": "robo", "power_used": True}  # Robo has no passive


@cache
def _field(model: type[Model], key: str) -> tuple[pydantic.TypeAdapter, int | None]:
    """Its checker, and the most entries that it holds."""
    field = [*model.model_fields.values()][keys_of(model).index(key)]
    lengths = (rule.max_length for rule in field.metadata if hasattr(rule, "max_length"))
    return pydantic.TypeAdapter(field.rebuild_annotation()), next(lengths, None)


def _fits(checker: pydantic.TypeAdapter, value: Any) -> bool:
    with suppress(pydantic.ValidationError):
        checker.validate_python(value)
        return True
    return False


def _known_value(model: type[Model], key: str, value: Any, path: str, notes: Notes) -> Any:
    """None leaves the key out."""
    checker, room = _field(model, key)
    if isinstance(value, list | tuple):
        room = room or 2
        if len(value) > room:
            notes.add("value", path, f"holds at most {room} entries, so the rest are left out")
        entries = {f"{path}[{index}]": entry for index, entry in enumerate(value[:room])}
        if key in _NESTED:
            value = [e and _known_fields(_NESTED[key], e, at, notes) for at, e in entries.items()]
        elif key.endswith("keywords") or key == "yard_rules":
            value = [word for word in entries.values() if _fits(checker, [word])]
            for at, word in entries.items():
                if not _fits(checker, [word]):
                    notes.unknown("value" if key == "yard_rules" else "keyword", at, word)
        else:  # the others keep their places, as moves count them
            value = [*entries.values()]
            if key in _NAME_LISTS:
                value = [name if _fits(checker, [name]) else "" for name in value]
    elif key in _NESTED:
        value = _known_fields(_NESTED[key], value, path, notes)
    try:
        checker.validate_python(value)
    except pydantic.ValidationError as error:
        notes.add("class" if key == "class" else "value", path, problems_in(error)[0], value)
        bounds = {} if error.errors()[0]["loc"] else error.errors()[0].get("ctx", {})
        return bounds.get("ge", bounds.get("le"))
    return value


def _known_fields(model: type[Model], data: Any, path: str, notes: Notes) -> Json:
    data, known = model.from_shorthand(data), {}
    for given, value in data.items() if isinstance(data, dict) else ():
        key = word_key(given)[:MAX_NAME_LENGTH]
        place = f"{path}.{key}".lstrip(".")
        if key not in keys_of(model):
            notes.unknown("field", place, given)
        elif value is not None:
            known[key] = _known_value(model, key, value, place, notes)
    known = {key: value for key, value in known.items() if value is not None}
    if model is Player and "class" not in known:
        return known | _CLASS_STAND_IN
    return {"card": ""} | known if model in (HandCard, Minion, LastSpell) else known


def known_fields(view: Json, notes: Notes) -> Json:
    """A copy in our own spelling. A name that is no text becomes one that no card has."""
    try:
        position = Position.model_validate(view)
    except pydantic.ValidationError:
        try:
            position = Position.model_validate(_known_fields(Position, view, "", notes))
        except pydantic.ValidationError as error:
            raise ValueError(problems_in(error)[0]) from None
    unread = {"threat_strikes", "volley", "options", "random_state"}
    return position.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude=unread)
