"""The limits on a request's headers, on a real socket."""

import asyncio
import re
import socket

import pytest
import uvicorn
from starlette.responses import Response

from ninelives_agents.apps.serving import headers
from ninelives_agents.apps.serving.headers import MAX_HEADER_BYTES, LimitedHeaders

START = b"POST / HTTP/1.1\r\nHost: localhost\r\n"
LAST = START + b"Connection: close\r\n\r\n"


async def read_all(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    await Response()(scope, receive, send)


def statuses(*pieces):
    """Of the answers, until the server closes. A number is a pause after the next answer."""

    async def talk(listener):
        config = uvicorn.Config(read_all, http=LimitedHeaders, lifespan="off", log_config=None)
        server = uvicorn.Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        answers = b""
        for piece in pieces:
            if isinstance(piece, bytes):
                writer.write(piece)
            else:
                answers += await reader.readuntil(b"\r\n\r\n")
                await asyncio.sleep(piece)
        answers += await asyncio.wait_for(reader.read(), 60)
        writer.close()
        server.should_exit = True
        await serving
        return list(map(int, re.findall(rb"HTTP/1.1 (\d+)", answers)))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        return asyncio.run(talk(listener))


def padded(size):
    return START + b"Cookie: ".ljust(size - len(START) - 4, b"x") + b"\r\n\r\n"


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (padded(MAX_HEADER_BYTES) * 2 + LAST, [200] * 3),
        (START + b"Content-Length: 200000\r\n\r\n" + b"x" * 200_000 + LAST, [200] * 2),
        (padded(MAX_HEADER_BYTES + 1), [431]),
        (b"GET /" + b"x" * MAX_HEADER_BYTES, [431]),
        (START + b"A: b\r\n" * (MAX_HEADER_BYTES // 6), [431]),
    ],
    ids=["at the limit", "a long body", "one header", "the path", "many headers"],
)
def test_the_limit_of_size_is_on_each_requests_head(sent, expected):
    assert statuses(sent) == expected


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ([START], [408]),
        ([], []),
        ([START + b"\r\n", 0.6, LAST], [200, 200]),
        ([START + b"\r\n", 0.6, START], [200, 408]),
    ],
    ids=["unfinished", "silent", "idle between requests", "the second unfinished"],
)
def test_the_limit_of_time_runs_only_while_a_head_is_due(monkeypatch, pieces, expected):
    monkeypatch.setattr(headers, "HEADER_SECONDS", 0.3)
    assert statuses(*pieces) == expected
