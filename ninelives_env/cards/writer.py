"""A pool as a CSV or YAML file that reads back as the same pool."""

import re
from typing import Any

from ninecommon.yaml_file import yaml_text

from .card_pool import CardPool
from .csv_file import as_text_cell
from .headings import COLUMNS, SETTING
from .notation_writer import ability_text, condition_text, steps_text
from .schema import CARD_FORMAT, EFFECTS, Card


def _cards(pool: CardPool) -> list[Card]:
    """With the usual powers too, so that a designer has them to edit."""
    return [*pool.powers, *pool.own_items, *pool.values()]


def _fields(card: Card) -> dict[str, Any]:
    return card.model_dump(by_alias=True, exclude_unset=True, mode="json")


def _as_text(value: object) -> object:
    if isinstance(value, list):
        value = ", ".join(value)
    return as_text_cell(value) if isinstance(value, str) else value


def _card_cells(card: Card) -> dict[str, Any]:
    fields = _fields(card)
    return fields | {
        "name": as_text_cell(card.name),
        "class": fields.get("class", "neutral"),
        "keywords": ", ".join(fields.get("keywords", ())),
        "tags": as_text_cell(", ".join(card.tags)),
        "token": "yes" if card.token else "",
        "triggers": "; ".join(map(ability_text, card.triggers)),
        **{field: condition_text(getattr(card, field)) for field in ("cheaper_if", "needs")},
        **{field: _as_text(fields.get(field)) for field in ("when", "cheaper_by")},
        **{effect: steps_text(getattr(card, effect)) for effect in EFFECTS},
    }


def _cell(value: object) -> str:
    """`csv` quotes only for its own delimiter, and spreadsheets split on several at once."""
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text


def pool_as_csv(pool: CardPool, delimiter: str = ",") -> str:
    settings = {"version": CARD_FORMAT, **pool.settings.written()}
    rows = [
        dict(zip(COLUMNS, COLUMNS, strict=True)),
        *map(_card_cells, _cards(pool)),
        *(
            {"name": name, "type": SETTING, "value": _as_text(value)}
            for name, value in settings.items()
        ),
    ]
    lines = (delimiter.join(_cell(row.get(column)) for column in COLUMNS) for row in rows)
    # Excel reads a file as UTF-8 only if it begins with this mark.
    return "\ufeff" + "".join(f"{line}\r\n" for line in lines)


def pool_as_yaml(pool: CardPool) -> str:
    cards = list(map(_fields, _cards(pool)))
    file = {"version": CARD_FORMAT, "settings": pool.settings.written(), "cards": cards}
    return yaml_text(file)
