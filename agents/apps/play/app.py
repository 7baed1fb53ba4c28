"""The page's files, and the routes that it calls."""

import json
import mimetypes
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from ninelives_agents.apps.play import messages
from ninelives_agents.apps.play.catalogue import catalogue
from ninelives_agents.apps.play.errors import failure
from ninelives_agents.apps.play.guard import OwnPageOnly
from ninelives_agents.apps.play.match import Match
from ninelives_agents.apps.play.yard import Yard
from ninelives_agents.apps.serving.body import read_json
from ninelives_agents.apps.serving.errors import Refusal
from ninelives_agents.core.options import Options, checked
from ninelives_env.replay import MAX_BYTES
from ninelives_env.watching.scene import Eye, Json

PAGE = Path(__file__).with_name("data")
Handler = Callable[..., Any]


async def _answer(work: Callable[[], Any]) -> Response:
    try:
        answer = await run_in_threadpool(work)
    except (ValueError, OSError) as error:
        return failure(error)
    if isinstance(answer, Response):
        return answer
    return Response(json.dumps(answer), media_type="application/json")


class _Routes:
    """A handler takes the path's parts, then the checked body if it has one."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app
        self._lock = threading.Lock()

    def __call__(
        self, path: str, body: type[Options] | None = None, alone: bool = True
    ) -> Callable[[Handler], None]:
        """Routes with a body are POSTs. Those that are `alone` never overlap."""

        def add(handler: Handler) -> None:
            async def endpoint(request: Request) -> Response:
                data = await read_json(request) if body else None

                def work() -> Any:
                    asked = [checked(body, data)] if body else []
                    with self._lock if alone else threading.Lock():
                        return handler(*request.path_params.values(), *asked)

                return await _answer(work)

            self._app.add_route(f"/api/{path}", endpoint, ["POST" if body else "GET"])

        return add


def _add_match_routes(route: _Routes, yard: Yard) -> None:
    matches = yard.matches

    def advance(key: str, ply: int, act: Callable[[Match], list[Json]]) -> Json:
        match = matches.get(key)
        if ply != match.ply:
            raise Refusal("ply", "the match has moved on, perhaps in another tab", 409)
        steps = act(match)
        matches.save(match)
        return match.state() | {"steps": steps}

    @route("matches", messages.NewMatch)
    def start(asked: messages.NewMatch) -> Json:
        return {"id": yard.new_match(asked).key}

    @route("matches/{key}")
    def look(key: str) -> Json:
        match = matches.get(key)
        return match.state() | {"log": match.log}

    @route("matches/{key}/move", messages.Move)
    def move(key: str, asked: messages.Move) -> Json:
        return advance(key, asked.ply, lambda match: match.play(asked.move))

    @route("matches/{key}/bot", messages.AtPly)
    def bot_move(key: str, asked: messages.AtPly) -> Json:
        return advance(key, asked.ply, Match.play_bot)

    @route("matches/{key}/timeout", messages.AtPly)
    def time_out(key: str, asked: messages.AtPly) -> Json:
        return advance(key, asked.ply, Match.time_out)

    @route("matches/{key}/concede", Options)
    def concede(key: str, asked: Options) -> Json:
        match = matches.get(key)
        matches.concede(match)
        return match.state()

    route("matches/{key}/discard", Options)(lambda key, asked: matches.discard(key))

    @route("matches/{key}/clock", messages.ClockState)
    def clock(key: str, asked: messages.ClockState) -> Json:
        match = matches.get(key)
        if match.terms.timer != asked.timer:
            match.terms.timer = asked.timer
            matches.save(match)
        match.start_clock(asked.paused)
        return {"clock": match.clock()}

    @route("matches/{key}/hint")
    def hint(key: str) -> Json:
        return matches.get(key).hint()


def _add_replay_routes(route: _Routes, yard: Yard) -> None:
    shelf = yard.shelf
    route("replays", alone=False)(shelf.listing)
    route("replays/{key}", alone=False)(lambda key: shelf.open(key).outline())
    route("replays/{key}/review", alone=False)(lambda key: shelf.open(key).review)

    @route("replays/{key}/file", alone=False)
    def download(key: str) -> Response:
        path = shelf.path(key)
        return FileResponse(path, media_type="application/octet-stream", filename=path.name)

    @route("replays/{key}/point", messages.Point, alone=False)
    def point(key: str, asked: messages.Point) -> Json:
        return shelf.open(key).at(asked.ply, Eye(asked.seat, asked.sees_all))

    @route("replays/{key}/take-over", messages.TakeOver)
    def take_over(key: str, asked: messages.TakeOver) -> Json:
        return {"id": yard.take_over(key, asked).key}


def _add_campaign_routes(route: _Routes, yard: Yard) -> None:
    route("campaigns/{name}")(lambda name: yard.journey(name).page())

    @route("campaigns/{name}/begin", messages.DeckChoice)
    def begin(name: str, asked: messages.DeckChoice) -> Json:
        yard.journey(name).begin(asked.seed, asked.deck, asked.pasted)
        return yard.journey(name).page()

    @route("campaigns/{name}/meet", messages.Meeting)
    def meet(name: str, asked: messages.Meeting) -> Json:
        return {"id": yard.journey(name).meet(asked.encounter, asked.timer).key}


def create_app(yard: Yard) -> FastAPI:
    app = FastAPI(openapi_url=None)
    route = _Routes(app)
    route("menu")(yard.menu)
    route("cards")(lambda: catalogue(yard.pool))
    route("guide", Options)(lambda asked: {"id": yard.guided_match().key})
    route("ladder", messages.Person)(lambda asked: yard.ladder_page(asked.name))
    route("ladder/matches", messages.RankedMatch)(lambda asked: {"id": yard.ranked(asked).key})
    for add_routes in _add_match_routes, _add_replay_routes, _add_campaign_routes:
        add_routes(route, yard)

    @app.post("/api/replays")
    async def upload(request: Request) -> Response:
        if int(request.headers.get("content-length", MAX_BYTES + 1)) > MAX_BYTES:
            raise Refusal("file", f"larger than the limit of {MAX_BYTES:,} bytes", 413)
        content = await request.body()
        return await _answer(lambda: {"id": yard.shelf.take_in(content)})

    @app.exception_handler(Refusal)
    async def refuse(request: Request, refusal: Refusal) -> Response:
        return failure(refusal)

    mimetypes.add_type("text/javascript", ".js")  # some Windows registries call it plain text
    app.mount("/", StaticFiles(directory=PAGE, html=True))
    app.add_middleware(OwnPageOnly)
    return app
