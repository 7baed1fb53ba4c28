"""What the commands write their files with."""

import json
from typing import Any

import yaml

from ninecommon.card_pool import BasePool
from ninecommon.files import write_atomically as write_atomically


def json_bytes(data: Any, indent: int | None = 1) -> bytes:
    return (json.dumps(data, indent=indent, ensure_ascii=False) + "\n").encode()


def cards_text(pool: BasePool) -> str:
    """The whole pool as a card file."""
    data = yaml.safe_load(pool.json)
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None)
