"""What the commands write their files with."""

import json
from typing import Any

from ninecommon.files import write_atomically as write_atomically


def json_bytes(data: Any, indent: int | None = 1) -> bytes:
    return (json.dumps(data, indent=indent, ensure_ascii=False) + "\n").encode()
