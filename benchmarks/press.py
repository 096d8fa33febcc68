"""From letting go of BID on a mock pin to the new view arriving at each of 30 streams, on loopback."""

import multiprocessing
import re
import selectors
import socket
import statistics
import sys
import tempfile
import time
from multiprocessing.connection import Connection
from pathlib import Path

from companion.app import Options, Service
from companion.referee import commands as do

PAGES, PRESSES = 30, 500


def pages(port: int, pipe: Connection) -> None:
    """In a process of its own. Is told a seq, and answers with when each page saw it."""
    selector = selectors.DefaultSelector()
    for _ in range(PAGES):
        page = socket.create_connection(("127.0.0.1", port))
        page.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        page.recv(1)
        selector.register(page, selectors.EVENT_READ, page)
    while seq := pipe.recv():
        pipe.send("ready")
        arrived: dict[socket.socket, float] = {}
        while len(arrived) < PAGES:
            for key, _ in selector.select(10) or sys.exit("A page never got the view"):
                if re.search(rb'\{"seq":%d,.*\n\n' % seq, key.data.recv(65536)):
                    arrived[key.data] = time.monotonic()
        pipe.send(list(arrived.values()))


def main() -> None:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    slowest = []
    with tempfile.TemporaryDirectory() as data, Service(Options(Path(data), "none", "mock", "127.0.0.1", 0)) as service:
        context.Process(target=pages, args=(service.port, theirs), daemon=True).start()
        table, pin = service.table, service.referee.mock_pins.pin(service.referee.settings.pins.bid)
        table.set_camera(None)
        table.submit(do.New(("Ann", "Ben", "Cat", "Dan"), "mexicali"))
        for _ in range(PRESSES):
            table.sight((5, 4), None, shaken=True)
            ours.send(table.view.seq + 1)
            ours.recv()
            pin.drive_low()
            time.sleep(0.05)
            released = time.monotonic()
            pin.drive_high()
            slowest.append((max(ours.recv()) - released) * 1000)
        ours.send(None)
    median, high = statistics.median(slowest), statistics.quantiles(slowest, n=100)[98]
    print(f"{PRESSES} presses, to the last of {PAGES} pages: median {median:.1f} ms, 99% {high:.1f} ms")


if __name__ == "__main__":
    main()
