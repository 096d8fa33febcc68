"""What every request passes first, on a network that strangers share."""

import ipaddress
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, jsonify, request

from web.pairing import Pairing, digest
from web.roles import may_use

COOKIE = "mia-device"
BURST, PER_SECOND = 200, 20  # requests from one address that is not paired
MOST_ADDRESSES = 1024

_CHEAP = ("static", "frames.frame")  # these count a tenth: a page has scores of files, and a camera its own limit
_BODIES = {"/api/sound": "application/octet-stream", "/api/frame": "image/jpeg"}  # all others are JSON
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def refuse(status: int, kind: str, error: str) -> NoReturn:
    response = jsonify(error=error, kind=kind)
    response.status_code = status
    if status in (429, 503):
        response.headers["Retry-After"] = "5"
    abort(response)


def most_bytes(path: str) -> int:
    return 1_000_000 if path == "/api/frame" else 16_384


def sender() -> str:
    """Tells one page from another, even in two tabs of one browser."""
    return f"{request.remote_addr} {g.token} {request.args.get('page', '')}"


class RateLimit:
    """A token bucket for each address. The server's threads call it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, address: str, cost: float = 1) -> bool:
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop(address, (BURST, now))
            tokens = min(BURST, tokens + (now - then) * PER_SECOND)
            self._buckets[address] = (tokens - cost * (tokens >= cost), now)
            if len(self._buckets) > MOST_ADDRESSES:
                del self._buckets[next(iter(self._buckets))]
            return tokens >= cost


def install(app: Flask, pairing: Pairing, host_names: frozenset[str], rate_limit: RateLimit) -> None:
    @app.before_request
    def check() -> None:
        address = _ip(request.remote_addr or "")
        g.token = request.cookies.get(COOKIE, "")
        g.digest, g.local = digest(g.token), address is not None and address.is_loopback
        g.roles = list(dict.fromkeys(["table"] * g.local + pairing.roles(g.token) + ["watcher"]))
        g.paired = "table" in g.roles
        if not (g.paired or rate_limit.allows(str(address), 0.1 if request.endpoint in _CHEAP else 1)):
            refuse(429, "slow-down", "Too many requests from this device.")
        if not _is_ours(request.host, host_names):  # else any site could point its own name at the Pi
            refuse(403, "wrong-host", "The table doesn't go by that name. Add it to host_names in settings.toml.")
        if request.origin is not None and request.origin.partition("://")[2].lower() != request.host.lower():
            refuse(403, "wrong-origin", "Another site may not use the table.")
        if request.endpoint and not may_use(g.roles, request.endpoint):
            refuse(403, "not-paired", "This device may not do that. Pair it first.")
        wanted = _BODIES.get(request.path, "application/json")
        if request.method == "POST" and request.mimetype != wanted:  # no other site's form can send any of them
            refuse(415, "not-json", f"Send that with Content-Type: {wanted}.")
        request.max_content_length = most_bytes(request.path)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _is_ours(host: str, host_names: frozenset[str]) -> bool:
    with suppress(ValueError):
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        return name == "localhost" or name in host_names or _ip(name) is not None
    return False


def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None
