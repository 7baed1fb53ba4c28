"""Only the page itself may call the server, and only the server's own files may run on the page."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ninelives_agents.apps.serving.callers import KnownCallers
from ninelives_agents.apps.serving.errors import Refusal

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_CONTENT_TYPES = ("application/json", "application/octet-stream")  # no form can send these


class OwnPageOnly(KnownCallers):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__(app, hosts=(), origins=())

    def _is_allowed(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        if self._refusal(headers):
            return False
        if not scope["path"].startswith("/api/"):  # any site may link to the page
            return True
        content_type = headers.get("content-type", "").partition(";")[0].strip()
        from_page = headers.get("sec-fetch-site", "none") in ("same-origin", "none")
        return from_page and (scope["method"] == "GET" or content_type in _CONTENT_TYPES)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self.app
        if scope["type"] == "http" and not self._is_allowed(scope):
            answer = Refusal("caller", "only the page on localhost may call", 403).response()
        await answer(scope, receive, send_with_headers)
