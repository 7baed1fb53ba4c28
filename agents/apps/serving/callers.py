"""Keeping other people's web pages away from a service on the user's own machine."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from ninecommon.validation import quote
from ninelives_agents.apps.serving.errors import Refusal


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def host_name(authority: str) -> str:
    """Without its port or brackets, in lower case. Empty if there is none."""
    try:
        return urlsplit(f"//{authority}").hostname or ""
    except ValueError:
        return ""


class KnownCallers:
    """`Host` gives away DNS rebinding, and `Origin` a page that posts to another site."""

    def __init__(
        self, app: ASGIApp, hosts: Collection[str] | None, origins: Collection[str]
    ) -> None:
        self.app, self.hosts, self.origins = app, hosts, origins

    def _refusal(self, headers: Headers) -> Refusal | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = host_name(host)
        if self.hosts is not None and not is_loopback(name) and name not in self.hosts:
            return Refusal("Host", f"{quote(host)} is not served; see --allow-host", 403)
        allowed = (None, f"http://{host}", f"https://{host}", *self.origins)
        if origin not in allowed and "*" not in self.origins:
            return Refusal("Origin", f"{quote(origin)} may not call; see --allow-origin", 403)
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal.response() if refusal else self.app)(scope, receive, send)
