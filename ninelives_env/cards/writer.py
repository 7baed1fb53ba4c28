"""A pool as a CSV or YAML file that reads back as the same pool."""

import re
from collections.abc import Collection
from functools import partial
from typing import Any

from ninecommon.validation import name_key, quote
from ninecommon.yaml_file import yaml_text

from .card_pool import CardPool
from .csv_file import as_text_cell
from .headings import COLUMNS, SETTING
from .notation import is_within_limits
from .notation_writer import ability_text, condition_text, steps_text
from .schema import CARD_FORMAT, EFFECTS, Card, Settings

# These are written even where they are empty or usual, as most designers go on to use them.
_FIRST_COLUMNS = {
    "name",
    "class",
    "type",
    "cost",
    "attack",
    "health",
    "keywords",
    "purrcry",
    "cast",
}
_FIRST_SETTINGS = {"deck_size", "max_copies", "start_light", "max_turns", "lantern_bonus"}


def _cards(pool: CardPool) -> list[Card]:
    """With the usual powers too, so that a designer has them to edit."""
    return [*pool.powers, *pool.own_items, *pool.values()]


def main_settings(pool: CardPool) -> dict[str, Any]:
    """The first few, and those of the others that the pool changes."""
    usual = Settings().written()
    written = pool.settings.written().items()
    return {k: v for k, v in written if k in _FIRST_SETTINGS or v != usual.get(k)}


def _fields(card: Card) -> dict[str, Any]:
    return card.model_dump(by_alias=True, exclude_unset=True, mode="json")


def _as_text(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        value = ", ".join(value)
    return as_text_cell(value) if isinstance(value, str) else value


def _refuse(card: Card, field: str, reason: str) -> None:
    raise ValueError(f"{quote(card.name)}: {field}{reason} for a cell; export the pool as YAML")


def _card_cells(card: Card, names: Collection[str]) -> dict[str, Any]:
    effects = {effect: steps_text(getattr(card, effect), names) for effect in EFFECTS}
    effects["triggers"] = "; ".join(ability_text(ability, names) for ability in card.triggers)
    for field, text in effects.items():
        is_within_limits(text, partial(_refuse, card, field))
    fields = _fields(card) | {f: condition_text(getattr(card, f)) for f in ("cheaper_if", "needs")}
    cells = {field: _as_text(value) for field, value in fields.items() if field not in effects}
    return cells | effects | {"class": fields.get("class", "neutral"), "token": "yes" * card.token}


def _cell(value: object) -> str:
    """`csv` quotes only for its own delimiter, and spreadsheets split on several at once."""
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text


def pool_as_csv(pool: CardPool, delimiter: str = ",") -> str:
    settings, names = {"version": CARD_FORMAT, **main_settings(pool)}, {*map(name_key, pool)}
    rows = [_card_cells(card, names) for card in _cards(pool)]
    rows += [{"name": k, "type": SETTING, "value": _as_text(v)} for k, v in settings.items()]
    columns = [c for c in COLUMNS if c in _FIRST_COLUMNS or any(_cell(r.get(c)) for r in rows)]
    lines = [columns, *([_cell(row.get(column)) for column in columns] for row in rows)]
    # Excel reads a file as UTF-8 only if it begins with this mark.
    return "\ufeff" + "".join(f"{delimiter.join(line)}\r\n" for line in lines)


def pool_as_yaml(pool: CardPool) -> str:
    cards = list(map(_fields, _cards(pool)))
    return yaml_text({"version": CARD_FORMAT, "settings": main_settings(pool), "cards": cards})
