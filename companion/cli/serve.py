"""`mia serve`: runs the table until a signal comes."""

import signal
import sys
import threading
from collections.abc import Callable

import segno

from companion.app import Options, Service
from companion.box import system


def run(options: Options) -> int:
    with Service(options) as service:
        until_signal(service, lambda: _announce(service))
    return 0


def until_signal(service: Service, announce: Callable[[], None]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    announced = service.addresses(), service.pairing.link
    announce()
    system.tell_systemd("READY=1")
    while not stopping.wait(1):
        service.look_after()
        if announced != (latest := (service.addresses(), service.pairing.link)):  # Wi-Fi may come up after the table
            announced = latest
            announce()
    system.tell_systemd("STOPPING=1")


def _announce(service: Service) -> None:
    addresses = service.addresses()
    link = addresses[0] + service.pairing.link
    print(f"Mia Companion is at {' or '.join(addresses)}")
    print(f"To pair a tablet, open {link} on it")
    print(f"A tablet's microphone needs {service.secure_addresses()[0]}")
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(link).terminal(compact=True, border=2)
    sys.stdout.flush()
