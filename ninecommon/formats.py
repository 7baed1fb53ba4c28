"""Reading the files that carry a format version."""

import json
from pathlib import Path
from typing import Any, TypeVar

import pydantic

from .files import read_text
from .validation import problems_in, quote
from .yaml_file import read_yaml

File = TypeVar("File", bound=pydantic.BaseModel)

MAX_JSON_BYTES = 20_000_000


def check_format(found: object, version: int, path: object = None) -> None:
    """`path` is left out by a caller that names the file in its own errors."""
    if found != version:
        place = f"{path}: " if path else ""
        advice = "; upgrade ninelives-rl" if isinstance(found, int) and found > version else ""
        raise ValueError(f"{place}format {quote(found)}, and this release reads {version}{advice}")


def _as_number(typed: object) -> int | str:
    text = str(typed)
    return int(text) if text.isdecimal() and len(text) < 10 else text


def refuse_newer(version: int) -> pydantic.BeforeValidator:
    """For a model's `version` field, which also takes the formats before `version`."""

    def check(typed: object) -> object:
        if isinstance(found := _as_number(typed), int) and found > version:
            check_format(found, version)
        return typed

    return pydantic.BeforeValidator(check)


def _checked(path: Path, model: type[File], data: object) -> File:
    try:
        return model.model_validate(data)
    except pydantic.ValidationError as error:
        raise ValueError(f"{path}: {'; '.join(problems_in(error))}") from None


def read_json(path: Path, version: int) -> dict[str, Any]:
    """An object whose `format` is `version`."""
    text = read_text(path, MAX_JSON_BYTES)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise ValueError(f"{path}: expected a JSON object of format {version}, not {quote(data)}")
    check_format(data.get("format"), version, path)
    return data


def read_json_model(path: Path, model: type[File], version: int) -> File:
    return _checked(path, model, read_json(path, version))


def read_yaml_model(path: Path, model: type[File], version: int) -> File:
    """People type these, so `format` may be left out."""
    data = read_yaml(path)
    if isinstance(data, dict) and "format" in data:
        check_format(_as_number(data["format"]), version, path)
    return _checked(path, model, data)
