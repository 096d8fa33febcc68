"""waitress, set up so that no number of watchers can shut out the table's own tablet."""

import logging
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import TcpWSGIServer

from web.guard import MOST_BODY_BYTES
from web.streams import MOST_PAIRED, MOST_WATCHERS

SPARE_THREADS = 12  # never held by a stream
MOST_CONNECTIONS = 300


class Server(TcpWSGIServer):
    active_channels: Any
    effective_port: int | str
    trigger: Any
    _map: dict[int, Any]

    def __init__(self, app: Flask, host: str, port: int) -> None:
        """Raises OSError if the port can't be had."""
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._thread = threading.Thread(target=self.run, name="web", daemon=True)
        super().__init__(
            app,
            host=host,
            port=port,
            threads=MOST_WATCHERS + MOST_PAIRED + SPARE_THREADS,
            connection_limit=MOST_CONNECTIONS + 100,
            max_request_body_size=4 * MOST_BODY_BYTES,  # the app answers smaller ones with a clear error
            max_request_header_size=16_384,
            outbuf_high_watermark=262_144,
            channel_request_lookahead=1,  # so that a closed page is noticed at the next write
            asyncore_use_poll=True,
            log_socket_errors=False,
        )

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Closes the sockets in the server's own thread, which then ends."""
        self.task_dispatcher.shutdown(timeout=1)
        self.trigger.pull_trigger(lambda: wasyncore.close_all(self._map))
        self._thread.join(0.3)

    def handle_accept(self) -> None:
        """At its limit waitress stops accepting, so make room by closing the connection that has idled longest."""
        if len(self.active_channels) >= MOST_CONNECTIONS:
            idle = [
                channel for channel in self.active_channels.values() if not (channel.requests or channel.will_close)
            ]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).will_close = True
        super().handle_accept()
