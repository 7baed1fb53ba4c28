"""A pool as a CSV or YAML file that reads back as the same pool."""

import json
import re
from typing import Any

import yaml

from .card_faults import EFFECTS
from .card_pool import CardPool
from .csv_file import COLUMNS, SETTING, as_text_cell
from .notation import steps_text
from .schema import Card


def _card_cells(fields: dict[str, Any]) -> dict[str, Any]:
    card = Card.model_validate(fields)
    return fields | {
        "name": as_text_cell(card.name),
        "class": fields.get("class", "neutral"),
        "keywords": ", ".join(fields.get("keywords", ())),
        "token": "yes" if card.token else "",
        **{effect: steps_text(getattr(card, effect)) for effect in EFFECTS},
    }


def _cell(value: object) -> str:
    """`csv` quotes only for its own delimiter, and spreadsheets split on several at once."""
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if re.search('[",;|]', text) else text


def pool_as_csv(pool: CardPool, delimiter: str = ",") -> str:
    file = json.loads(pool.json)
    settings = {"version": file["version"], **file["settings"]}
    rows = [
        dict(zip(COLUMNS, COLUMNS, strict=True)),
        *map(_card_cells, file["cards"]),
        *({"name": name, "type": SETTING, "value": value} for name, value in settings.items()),
    ]
    lines = (delimiter.join(_cell(row.get(column)) for column in COLUMNS) for row in rows)
    # Excel reads a file as UTF-8 only if it begins with this mark.
    return "\ufeff" + "".join(f"{line}\r\n" for line in lines)


def pool_as_yaml(pool: CardPool) -> str:
    file = json.loads(pool.json)
    return yaml.safe_dump(
        file, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100
    )
