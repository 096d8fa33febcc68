"""Server-sent events: each view goes to every open page."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import suppress

import msgspec

FOLLOWS = "mia.follows"  # in the WSGI environment: a list, to which a route adds the role that may follow
MOST_PAGES = 40  # of one role. One more ends the oldest, which is most likely a tablet that slept.
HEARTBEAT = 5.0  # seconds
LIFETIME = 600.0  # a page that vanished without closing gives no error, and a live one reconnects by itself
PING = b"event: ping\ndata: {}\n\n"  # named, because a script never sees a comment line
DEVICES = b"event: devices\ndata: {}\n\n"


class Streams:
    """Any thread may publish. Pages follow in the server's loop."""

    def __init__(self, heartbeat: float = HEARTBEAT, lifetime: float = LIFETIME) -> None:
        self.loop = asyncio.SelectorEventLoop()  # Tornado needs this kind, which is not Windows' default
        self._heartbeat, self._lifetime = heartbeat, lifetime
        self._view = b""
        self._pages = defaultdict[str, list[asyncio.Queue[bytes]]](list)

    def publish(self, view: object) -> None:
        self._send(b"data: " + msgspec.json.encode(view) + b"\n\n")

    def repeat(self) -> None:
        """Send the latest view again, which makes a page drop the history that it holds."""
        self._send(b"")

    def devices_changed(self) -> None:
        """Each page then asks what it may do."""
        self._send(DEVICES)

    def is_full(self, role: str) -> bool:
        return len(self._pages.get(role, ())) >= MOST_PAGES

    async def follow(self, role: str) -> AsyncGenerator[bytes]:
        pages, events, until = self._pages[role], asyncio.Queue[bytes](), self.loop.time() + self._lifetime
        pages[:] = [*pages, events][-MOST_PAGES:]
        try:
            yield self._view + b"retry: 1000\n\n"
            while events in pages and self.loop.time() < until:
                event = PING
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._heartbeat):
                        event = await events.get()
                yield event
        finally:
            pages[:] = [other for other in pages if other is not events]

    async def close(self) -> None:
        """Lets each stream end properly, rather than break off."""
        self._deliver(PING)
        for pages in self._pages.values():
            pages.clear()
        await asyncio.sleep(0.02 if self._pages else 0)

    def _send(self, event: bytes) -> None:
        with suppress(RuntimeError):  # the server has stopped
            self.loop.call_soon_threadsafe(self._deliver, event)

    def _deliver(self, event: bytes) -> None:
        if event.startswith(b"data"):
            self._view = event
        for pages in self._pages.values():
            for events in pages:
                events.put_nowait(event or self._view)
