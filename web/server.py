"""Tornado serves HTTP and HTTPS. Flask answers each request in a few threads, and an open stream holds none."""

import asyncio
import logging
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from typing import cast

from flask import Flask
from tornado.http1connection import HTTP1Connection
from tornado.httpserver import HTTPServer
from tornado.iostream import StreamClosedError
from tornado.web import Application, RequestHandler, stream_request_body
from tornado.wsgi import WSGIContainer
from werkzeug.test import run_wsgi_app

from web.guard import most_bytes
from web.streams import FOLLOWS, Streams

THREADS = 8  # for POST, and as many for the rest: a move never queues behind those who only look
# Seconds
PATIENCE = 30  # with a client that neither sends nor reads
SLOW_DOWN = 0.25  # for which a client that is told to wait gets no reply, as it may ask again at once
STOP_WITHIN = 1


class Server:
    """The web server, in a thread of its own. Its owner calls `start` and `stop`."""

    def __init__(self, app: Flask, streams: Streams) -> None:
        logging.getLogger("tornado").setLevel(logging.ERROR)  # each certificate warning is a failed handshake
        self._streams = streams
        self._reads, self._posts = ThreadPoolExecutor(THREADS, "read"), ThreadPoolExecutor(THREADS, "post")
        handler = {"app": app, "streams": streams, "reads": self._reads, "posts": self._posts}
        self._routes = Application([(".*", _Handler, handler)], log_function=lambda _: None)
        self._sockets: list[tuple[list[socket.socket], ssl.SSLContext | None]] = []
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def add(self, sockets: list[socket.socket], secure: ssl.SSLContext | None = None) -> None:
        self._sockets.append((sockets, secure))

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._streams.loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join(STOP_WITHIN)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._streams.loop) as runner:
            runner.run(self._serve())
        for threads in (self._reads, self._posts):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _serve(self) -> None:
        servers = []
        for sockets, secure in self._sockets:
            limits = {"idle_connection_timeout": PATIENCE, "body_timeout": PATIENCE, "max_header_size": 16_384}
            servers.append(HTTPServer(self._routes, ssl_options=secure, **limits))
            servers[-1].add_sockets(sockets)
        await self._stopping.wait()
        await self._streams.close()
        for server in servers:
            server.stop()
            await server.close_all_connections()


@stream_request_body
class _Handler(RequestHandler):
    """Hands a request to Flask. If the route asks for it, the reply goes on as a stream of events."""

    def initialize(self, app: Flask, streams: Streams, reads: ThreadPoolExecutor, posts: ThreadPoolExecutor) -> None:
        self._app, self._streams = app, streams
        self._threads = posts if self.request.method == "POST" else reads
        self._body = bytearray()

    def data_received(self, chunk: bytes) -> None:
        """Of a body that is too large, only enough is kept for Flask to refuse it."""
        if len(self._body) <= most_bytes(self.request.path):
            self._body += chunk

    def compute_etag(self) -> None:
        """Flask's headers stand as they are."""

    async def get(self) -> None:
        connection = cast(HTTP1Connection, self.request.connection)
        if self.request.method == "GET" and connection.stream.closed():  # sent ahead, by a client that has gone
            return self.detach().close()
        self.request.body, self.request.host = bytes(self._body), "localhost"  # Flask checks the Host header itself
        environ = WSGIContainer(self._app).environ(self.request) | {"CONTENT_LENGTH": str(len(self._body))}
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        environ[FOLLOWS] = follows = list[str]()
        with suppress(StreamClosedError, TimeoutError, asyncio.CancelledError):  # the client or the server has gone
            asked = self._threads.submit(run_wsgi_app, self._app, environ, buffered=True)
            body, status, headers = await asyncio.wrap_future(asked)
            if "Retry-After" in headers:
                await asyncio.sleep(SLOW_DOWN)
            self.set_status(int(status[:3]))
            for name in ("Server", "Content-Type", "Date"):
                self.clear_header(name)
            for name, value in headers:
                self.add_header(name, value)
            if not follows:
                return await self._send(b"".join(body))
            async with aclosing(self._streams.follow(follows[0])) as events:
                async for event in events:
                    await self._send(event)
            return None
        return self.detach().close()  # with whatever it had asked ahead

    head = post = put = patch = delete = options = get

    async def _send(self, data: bytes) -> None:
        self.write(data)
        async with asyncio.timeout(PATIENCE):
            await self.flush()
