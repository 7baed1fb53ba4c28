"""The JSON Schema that editors check YAML and JSON card files with."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from ninecommon.validation import Model, spelled

from ..engine.constants import MAX_CARDS
from ..engine.vocabulary import CardType
from .phrase_fields import TARGETS
from .schema import EFFECTS, ON_EVERY_CARD, TYPE_FIELDS, Card, CardFile, Settings
from .steps import GRAMMAR, MAKING_VERBS, ON_EVERY_STEP, Ability, Step


def _fields(model: type[Model]) -> dict[str, Any]:
    """The schema of each field, less the defaults, which are not spelt as files spell them."""
    schema = model.model_json_schema()
    schema = schema["$defs"][model.__name__] if "$ref" in schema else schema
    return {
        key: {k: v for k, v in field.items() if k not in ("default", "title")}
        for key, field in schema["properties"].items()
    }


def _words(schema: Any) -> list[str]:
    inner = [*schema.get("anyOf", ()), *([schema["items"]] if "items" in schema else [])]
    own = [schema["const"]] if "const" in schema else schema.get("enum", [])
    return [*own, *(word for part in inner for word in _words(part))]


@cache
def words_of(model: type[Model]) -> dict[str, frozenset[str]]:
    """The words that each field of a model accepts."""
    return {key: frozenset(_words(field)) for key, field in _fields(model).items()}


def _object(fields: dict[str, Any], required: Iterable[str] = ()) -> dict[str, Any]:
    schema = {"type": "object", "properties": fields, "additionalProperties": False}
    return schema | ({"required": sorted(required)} if required else {})


def _case(
    key: str, word: str, needed: set[str], allowed: set[str], narrowed: dict[str, Any]
) -> dict[str, Any]:
    then = {"required": sorted(needed), "propertyNames": {"enum": sorted(needed | allowed)}}
    return {
        "if": {"properties": {key: {"const": word}}, "required": [key]},
        "then": then | {"properties": narrowed},
    }


def _step() -> dict[str, Any]:
    cases = [
        _case(
            "do",
            spelled(verb),
            needed,
            optional | ON_EVERY_STEP,
            {"to": {"not": {"enum": sorted(TARGETS.keys() - {*map(spelled, targets)})}}},
        )
        for verb, (needed, optional, targets) in GRAMMAR.items()
    ]
    making = {"properties": {"do": {"enum": list(map(spelled, MAKING_VERBS))}}}
    cases.append(
        {"if": making, "then": {"oneOf": [{"required": [key]} for key in ("card", "from")]}}
    )
    return _object(_fields(Step), ["do"]) | {"allOf": cases}


def _card() -> dict[str, Any]:
    cases = [
        _case(
            "type",
            spelled(kind),
            needed | ({"cost"} if kind != CardType.ITEM else set()),
            optional | ON_EVERY_CARD,
            {"keywords": {"items": {"enum": list(map(spelled, keywords))} if keywords else False}},
        )
        for kind, (needed, optional, keywords) in TYPE_FIELDS.items()
    ]
    fields = _fields(Card)
    as_in_a_cell = (*EFFECTS, "triggers", "tags", "keywords")
    fields |= {key: {"anyOf": [fields[key], {"type": "string"}]} for key in as_in_a_cell}
    return _object(fields, ["name", "type"]) | {"allOf": cases}


def card_file_schema() -> str:
    cards = {"type": "array", "items": {"$ref": "#/$defs/Card"}, "maxItems": MAX_CARDS}
    file = {
        "$schema": {"type": "string"},
        "version": _fields(CardFile)["version"],
        "settings": _object(_fields(Settings)),
        "cards": cards,
    }
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Nine Lives card file",
        "if": {"type": "array"},
        "then": cards,
        "else": _object(file),
        "$defs": {
            "Card": _card(),
            "Step": _step(),
            "Ability": _object(_fields(Ability), ["when", "steps"]),
        },
    }
    return json.dumps(schema, indent=1) + "\n"
