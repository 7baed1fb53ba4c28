"""What the commands write their files with, and read them back with."""

import json
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from ninecommon.card_pool import BasePool
from ninecommon.files import write_atomically as write_atomically
from ninecommon.validation import problems_in, quote, read_text

File = TypeVar("File", bound=pydantic.BaseModel)

_MAX_JSON_BYTES = 20_000_000


def json_bytes(data: Any, indent: int | None = 1) -> bytes:
    return (json.dumps(data, indent=indent, ensure_ascii=False) + "\n").encode()


def cards_text(pool: BasePool) -> str:
    """The whole pool as a card file."""
    data = yaml.safe_load(pool.json)
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None)


def read_json(path: Path, version: int) -> dict[str, Any]:
    """An object whose `format` is `version`."""
    try:
        data = json.loads(read_text(path, _MAX_JSON_BYTES))
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise ValueError(f"{path}: expected a JSON object of format {version}, not {quote(data)}")
    if data.get("format") != version:
        found = f"format {quote(data.get('format'))}, and this release reads {version}"
        raise ValueError(f"{path}: {found}; upgrade ninelives-rl")
    return data


def read_json_model(path: Path, model: type[File], version: int) -> File:
    try:
        return model.model_validate(read_json(path, version))
    except pydantic.ValidationError as error:
        raise ValueError(f"{path}: {'; '.join(problems_in(error))}") from None
