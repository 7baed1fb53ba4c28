"""The JSON files in the play folder."""

import json
from pathlib import Path
from typing import Any, TypeVar

import pydantic

from ninecommon.validation import quote, read_text
from ninelives_agents.core.files import json_bytes, write_atomically
from ninelives_agents.core.options import checked
from ninelives_env.replay import MAX_BYTES

STORED_FORMAT = 1


class Stored(pydantic.BaseModel):
    format: int = STORED_FORMAT

    def write(self, path: Path) -> None:
        write_atomically(path, json_bytes(self.model_dump(), indent=None))


File = TypeVar("File", bound=Stored)


def read_stored(model: type[File], path: Path) -> File:
    text = read_text(path, MAX_BYTES)
    try:
        data: Any = json.loads(text)
        if isinstance(data, dict) and data.get("format") != STORED_FORMAT:
            found = quote(data.get("format"))
            raise ValueError(f"format {found}, and this release reads {STORED_FORMAT}")
        return checked(model, data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: {error}. Mend the file, or move it away.") from None
