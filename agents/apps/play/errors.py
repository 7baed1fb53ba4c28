"""What the page is told when a call fails. A player reads it, so it names no field or errno."""

import json

from fastapi import Response

from ninecommon.files import error_text
from ninelives_agents.apps.serving.errors import Refusal


def _reason(error: Exception) -> str:
    if not (isinstance(error, Refusal) and error.field.isidentifier()):
        return error_text(error)
    reason = str(error).removeprefix(f"{error.field}: ")
    return f"what was sent is refused: {reason}" if error.field == "body" else reason


def failure(error: Exception) -> Response:
    answer, status = {"detail": _reason(error)}, 422
    if isinstance(error, Refusal):
        answer["field"], status = error.field, error.status
    elif isinstance(error, FileNotFoundError):
        status = 404
    return Response(json.dumps(answer), status, media_type="application/json")
