"""The service's routes."""

import json
from collections.abc import Awaitable, Callable, Collection
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ninelives_agents.apps.serving.advisers import Advisers
from ninelives_agents.apps.serving.body import read_json
from ninelives_agents.apps.serving.callers import KnownCallers
from ninelives_agents.apps.serving.decision import live_view_of
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.apps.serving.messages import Advice, Offer, Problem
from ninelives_agents.apps.serving.questions import question_model, read_question
from ninelives_agents.core.games import describe

_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "The body is not JSON.",
        403: "The `Host` or `Origin` is not allowed.",
        408: "The headers or the body came too slowly.",
        413: "The body is too large or too deeply nested.",
        415: "The body is compressed.",
        422: "A field is malformed, or no live match could give this view.",
        429: "The search queue is full.",
        431: "The headers are too large.",
        503: "The bot failed or ran out of time.",
    }.items()
}


class _Shortcut:
    """Takes `POST /move` past FastAPI's routing, which costs as much as checking the view."""

    def __init__(self, app: ASGIApp, move: Callable[[Request], Awaitable[Response]]) -> None:
        self._app, self._move = app, move

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_move = scope.get("path") == "/move" and scope.get("method") == "POST"
        answer = await self._move(Request(scope, receive)) if is_move else self._app
        await answer(scope, receive, send)


def _describe_question(app: FastAPI, advisers: Advisers) -> None:
    """The route reads its own body, to hold it to the limits, so FastAPI cannot see its type."""
    model, view = question_model(advisers.game), live_view_of(advisers.game).example(advisers.pool)
    schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
    document = app.openapi()
    document["components"]["schemas"] |= schema.pop("$defs") | {"Question": schema}
    content = {
        "schema": {"$ref": "#/components/schemas/Question"},
        "example": {"bot": advisers.names[0], "view": view},
    }
    body = {"required": True, "content": {"application/json": content}}
    document["paths"]["/move"]["post"]["requestBody"] = body


def create_app(
    advisers: Advisers,
    hosts: Collection[str] | None = (),
    origins: Collection[str] = (),
    strict: bool = True,
) -> FastAPI:
    """`hosts` are served besides loopback; with None, any is. Pages of `origins` may call."""
    app = FastAPI(
        title=f"{describe(advisers.game).title} bots",
        summary="Send a view and get a move. Nothing is kept between requests.",
        version=version("ninelives-rl"),
        redoc_url=None,
    )

    @app.post("/move", response_model=Advice, responses=_PROBLEMS, operation_id="move")
    async def move(request: Request) -> Response:
        """A bot's move, the ranked alternatives and the chance of winning."""
        try:
            question = read_question(await read_json(request), advisers.game, strict)
            advice = await advisers.advise(question, request.is_disconnected)
        except Refusal as refusal:
            return refusal.response()
        if advice.not_understood is None:
            content = advice.model_dump_json(exclude={"not_understood"})
        else:  # escaped to ASCII, as the caller's own move may hold half of a surrogate pair
            content = json.dumps(advice.model_dump())
        return Response(content, media_type="application/json")

    @app.get("/bots", operation_id="bots")
    async def bots() -> Offer:
        """What this service was started with. It also serves as a health check."""
        return Offer(
            game=advisers.game,
            bots=advisers.names,
            ratings={name: (d.ratings[0], d.ratings[-1]) for name, d in advisers.dials.items()},
            cards_hash=advisers.pool.hash,
            max_seconds=advisers.limits.max_seconds,
        )

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    app.add_middleware(_Shortcut, move=move)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=[*origins], allow_methods=["GET", "POST"])
    app.add_middleware(KnownCallers, hosts=hosts, origins=origins)
    _describe_question(app, advisers)
    return app
