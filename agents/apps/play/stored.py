"""The JSON files in the play folder."""

from pathlib import Path
from typing import TypeVar

import pydantic

from ninecommon.formats import read_json_model
from ninelives_agents.core.files import json_bytes, write_atomically

STORED_FORMAT = 1


class Stored(pydantic.BaseModel):
    format: int = STORED_FORMAT

    def write(self, path: Path) -> None:
        write_atomically(path, json_bytes(self.model_dump(), indent=None))


File = TypeVar("File", bound=Stored)


def read_stored(model: type[File], path: Path) -> File:
    try:
        return read_json_model(path, model, STORED_FORMAT)
    except ValueError as error:
        raise ValueError(f"{error}. Mend the file, or move it away.") from None
