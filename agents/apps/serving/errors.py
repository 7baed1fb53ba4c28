"""A request that the service turns down."""

import json
import re
from typing import Self

from starlette.responses import Response

_PATH = re.compile(r"([a-z_]+(?:\[\d+\]|\.[a-z_]+)*): ")


class Refusal(Exception):
    def __init__(self, field: str, reason: str, status: int = 422) -> None:
        super().__init__(f"{field}: {reason}")
        self.field, self.status = field, status

    @classmethod
    def from_message(cls, message: str) -> Self:
        """From the `view: players[0].lives: ...` that the game's readers raise."""
        path = []
        while found := _PATH.match(message):
            path.append(found[1])
            message = message[found.end() :]
        return cls(".".join(path) or "body", message)

    def response(self) -> Response:
        # Escaped to ASCII, as the message may quote half of a surrogate pair.
        content = json.dumps({"field": self.field, "detail": str(self)})
        headers = {"Retry-After": "1"} if self.status in (429, 503) else None
        return Response(content, self.status, headers, "application/json")
