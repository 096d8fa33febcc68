"""What every request passes first, on a network that strangers share."""

import ipaddress
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Flask, Response, abort, g, jsonify, request

from web.pairing import Pairing
from web.watchers import DELAY_REPLY, QueueFull, WatcherQueue

COOKIE = "mia-device"
MOST_BODY_BYTES = 16_384
BURST, PER_SECOND = 200, 20  # requests from one address that is not paired
MOST_ADDRESSES = 1024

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


def require_pairing() -> None:
    if not g.paired:
        refuse(403, "not-paired", "This device may only watch. Pair it first.")


class RateLimit:
    """A token bucket for each address. The server's threads call it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, address: str) -> bool:
        with self._lock:
            now = self._clock()
            tokens, then = self._buckets.pop(address, (BURST, now))
            tokens = min(BURST, tokens + (now - then) * PER_SECOND)
            self._buckets[address] = (tokens - (tokens >= 1), now)
            if len(self._buckets) > MOST_ADDRESSES:
                del self._buckets[next(iter(self._buckets))]
            return tokens >= 1


def install(app: Flask, pairing: Pairing, host_names: frozenset[str], rate_limit: RateLimit) -> None:
    watchers = WatcherQueue()

    @app.before_request
    def check() -> None:
        address = _ip(request.remote_addr or "")
        g.token = request.cookies.get(COOKIE, "")
        g.local = address is not None and address.is_loopback
        g.paired = g.local or pairing.is_paired(g.token)
        if not g.paired:
            admit_watcher()
        if not _is_ours(request.host, host_names):  # else any site could point its own name at the Pi
            refuse(403, "wrong-host", "The table doesn't go by that name. Add it to host_names in settings.toml.")
        if request.origin is not None and request.origin.partition("://")[2].lower() != request.host.lower():
            refuse(403, "wrong-origin", "Another site may not use the table.")
        wanted = "application/octet-stream" if request.path == "/api/sound" else "application/json"
        if request.method == "POST" and request.mimetype != wanted:  # no other site's form can send either
            refuse(415, "not-json", f"Send that with Content-Type: {wanted}.")

    def admit_watcher() -> None:
        """A refusal waits its turn too, since it costs nearly as much as an answer."""
        g.turn = ExitStack()
        try:
            g.turn.enter_context(watchers.turn())
        except QueueFull:
            request.environ.get(DELAY_REPLY, lambda: None)()
            refuse(429, "slow-down", "Too many requests from devices that are not paired.")
        if not rate_limit.allows(request.remote_addr or ""):
            refuse(429, "slow-down", "Too many requests from this device.")

    @app.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if "turn" in g:
            g.turn.close()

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
