"""`mia serve`: runs the table until a signal comes."""

import signal
import sys
import threading
import time
from collections.abc import Callable

import segno

from companion.app import Options, Service
from companion.box import system

ASLEEP = 30  # seconds between two ticks that are meant to be one apart


def run(options: Options) -> int:
    with Service(options) as service:
        until_signal(service, lambda: _announce(service, options.host))
    return 0


def until_signal(service: Service, announce: Callable[[], None]) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    announced = service.addresses(), service.pairing.link
    announce()
    system.tell_systemd("READY=1")
    notice_sleep = sleep_watch()
    while not stopping.wait(1):
        notice_sleep()
        service.look_after()
        if announced != (latest := (service.addresses(), service.pairing.link)):  # Wi-Fi may come up after the table
            announced = latest
            announce()
    system.tell_systemd("STOPPING=1")


def sleep_watch(date: Callable[[], float] = time.time) -> Callable[[], None]:
    """To be called every second. Only the date runs on during sleep everywhere; a Pi's jumps, and it never sleeps."""
    last = date()

    def tick() -> None:
        nonlocal last
        before, last = last, date()
        if last - before > ASLEEP and not system.is_raspberry_pi():
            minutes = max(round((last - before) / 60), 1)
            print(f"This computer seems to have slept for {minutes} min. The game goes on; turn sleep off", flush=True)

    return tick


def _announce(service: Service, host: str) -> None:
    addresses = service.addresses()
    link = addresses[0] + service.pairing.link
    print(f"Mia Companion is at {' or '.join(addresses)}")
    print(f"To pair a tablet, open {link} on it")
    print(f"A tablet's microphone needs {service.secure_addresses()[0]}")
    for line in system.advice_for_host(host):
        print(line)
    if (sys.stdout.encoding or "").lower().startswith("utf"):
        segno.make_qr(link).terminal(compact=True, border=2)
    sys.stdout.flush()
