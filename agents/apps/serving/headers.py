"""Limits of size and time on a request's line and headers, which Uvicorn reads without any."""

import asyncio

from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from ninelives_agents.apps.serving.errors import Refusal

MAX_HEADER_BYTES = 64 * 1024  # a browser sends the cookies of every server on localhost
HEADER_SECONDS = 10


class LimitedHeaders(HttpToolsProtocol):
    """For Uvicorn's `http` option. A chunked body's trailers count as headers."""

    _header_bytes = 0  # since the parser last ended a head or a request, or gave some body
    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            room = MAX_HEADER_BYTES - self._header_bytes
            piece, data = data[:room], data[room:]
            self._header_bytes += len(piece)
            super().data_received(piece)
            if self._header_bytes == MAX_HEADER_BYTES:
                self._refuse(f"larger than the limit of {MAX_HEADER_BYTES:,} bytes", 431)
        if self.cycle is None or self.cycle.response_complete:
            self._start_timer()

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        self._stop_timer()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        super().on_message_complete()

    def _start_timer(self) -> None:
        if self._timer is None and not self.transport.is_closing():
            reason = f"did not arrive whole within {HEADER_SECONDS} s"
            self._timer = self.loop.call_later(HEADER_SECONDS, self._refuse, reason, 408)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _refuse(self, reason: str, status: int) -> None:
        """A connection that has asked nothing, as a browser's spare one, gets no answer."""
        if self._header_bytes and not self.transport.is_closing():
            response = Refusal("headers", reason, status).response()
            headers = [*response.raw_headers, (b"connection", b"close")]
            head = STATUS_LINE[status] + b"".join(b"%s: %s\r\n" % pair for pair in headers)
            self.transport.write(head + b"\r\n" + response.body)
        self.transport.close()
