"""Reading a request's JSON within limits of size, depth and time."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from typing import Any

import pydantic_core
from starlette.requests import Request

from ninecommon.validation import quote
from ninelives_agents.apps.serving.errors import Refusal

MAX_BYTES = 128 * 1024
MAX_DEPTH = 16  # a request nests 7 deep
MAX_VALUES = 2500  # a view with every list full has about 1,200
BODY_SECONDS = 10
_HOLDERS = {dict, list}


def _too_large() -> Refusal:
    return Refusal("body", f"larger than the limit of {MAX_BYTES:,} bytes", 413)


async def _read_bytes(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > MAX_BYTES:
        raise _too_large()
    content = bytearray()
    with suppress(TimeoutError):
        async with asyncio.timeout(BODY_SECONDS):
            while (message := await request.receive())["type"] == "http.request":
                content += message.get("body", b"")
                if len(content) > MAX_BYTES:
                    raise _too_large()
                if not message.get("more_body"):
                    return bytes(content)
    raise Refusal("body", f"did not arrive whole within {BODY_SECONDS} s", 408)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise ValueError(f"the key {quote(key)} is given twice")
    return data


def _not_a_number(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def _too_deep() -> Refusal:
    return Refusal("body", f"nested deeper than the limit of {MAX_DEPTH}", 413)


def _check_shape(data: Any) -> int:
    """Gives how many keys the objects hold between them."""
    level, count, keys = [data], 0, 0
    for _ in range(MAX_DEPTH + 1):
        holders = [value for value in level if type(value) in _HOLDERS]
        if not holders:
            return keys
        level = []
        for holder in holders:
            if type(holder) is dict:
                keys += len(holder)
                level += holder.values()
            else:
                level += holder
        count += len(level)
        if count > MAX_VALUES:
            raise Refusal("body", f"holds more than the limit of {MAX_VALUES:,} values", 413)
    raise _too_deep()


def _parse(content: bytes) -> Any:
    """The quick parser takes only UTF-8, and does not notice a repeated key."""
    try:
        data = pydantic_core.from_json(content, allow_inf_nan=False)
        if _check_shape(data) == content.count(b":"):  # so no key has replaced another
            return data
    except ValueError:
        pass
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats, parse_constant=_not_a_number)
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise Refusal("body", f"not valid JSON: {error}", 400) from None
    _check_shape(data)
    return data


async def read_json(request: Request) -> Any:
    """Any content type will do, since game engines and curl label JSON as a form."""
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise Refusal("Content-Encoding", "send the JSON uncompressed", 415)
    return _parse(await _read_bytes(request))
