"""Wires the parts together."""

import errno
import logging
import math
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.archive.games import Archive
from companion.archive.tonight import Evening
from companion.box import system
from companion.box.box import Box
from companion.box.microphone import Microphone
from companion.box.page_camera import PageCamera
from companion.box.panel import mock_pins, real_pins
from companion.box.presses import Chords
from companion.box.setup import Setup
from companion.box.sightings import Sightings
from companion.config.rule_sets import RuleSets, load_rules
from companion.config.spare_settings import SpareSettings
from companion.errors import BadInput, MiaError, StorageError
from companion.guests import Guests
from companion.player import PiPlayer
from companion.store import DataLock, Store
from companion.table import Table
from hearing.process import ListeningProcess
from vision import sources
from vision.worker.supervisor import CameraProcess
from web.app import create_app
from web.certificate import secure_context
from web.pairing import Pairing
from web.ports import Demo, Ports
from web.server import Server
from web.streams import Streams

log = logging.getLogger(__name__)

SAVE_EVERY = 0.5  # seconds between backups, and between tries at a disk that takes no write
CHECK_EVERY = 24 * 3600  # seconds between readings of the whole database and its backup
SWITCH_EVERY = 0.001  # seconds that long work keeps the interpreter; a move needs it back dozens of times
LAST_ROUND = 2.0  # seconds that stopping waits for the last backup


@dataclass(frozen=True)
class Options:
    """The flags of `mia serve`."""

    data: Path
    camera: str | None  # None leaves it to the settings
    pins: str
    host: str
    port: int
    rules: Path | None = None
    secure_ports: tuple[int, ...] = ()  # for HTTPS: the first that is free
    model: Path | None = None  # None leaves the folder to hearing.models


class Referee:
    """The table with its camera, its box and the Pi's player: everything but the page."""

    def __init__(self, options: Options, store: Store, pair: Callable[[], bool] = lambda: False) -> None:
        self.spare_settings = SpareSettings(options.data, store)
        self.settings = self.spare_settings.in_force(options.camera)
        self.house = load_rules(options.rules) if options.rules else None
        self.table = Table(store, self.house)
        self.mock_pins: Any = mock_pins() if options.pins == "mock" else None
        self.player = PiPlayer(self.table, _pi_secret(store))
        self.camera = CameraProcess(self.settings.camera, Sightings(self.table, before_roll=self.player.hurry))
        self.microphone = Microphone(self.table)
        self.listener = ListeningProcess(self.microphone.on_heard, self.microphone.on_fault, options.model)
        self.microphone.listener = self.listener
        pins = self.settings.pins
        open_pins = None if options.pins == "none" else lambda: self.mock_pins or real_pins(pins.chip)
        chords = Chords(pair) if self.mock_pins else Chords(pair, system.power_off)
        self.box = Box(self.table, open_pins, pins, chords)
        self.setup = Setup(options.data, self.settings, self.table, self.camera, self.box if open_pins else None, store)

    def start(self, stops: ExitStack) -> None:
        self.table.show_camera_kind(kind := sources.kind_of(self.settings.camera.source))
        self.table.set_camera("none" if kind == "none" else "starting")  # a restart is a gap in the view
        for part in (self.box, self.camera, self.listener, self.player):  # the box first: it lights the ring
            stops.callback(part.stop)
            part.start()


class Service:
    """A context manager around all of `mia serve`. Its owner calls `look_after`; the rest runs in threads."""

    def __init__(self, options: Options, demo: Callable[[Referee], Demo] | None = None) -> None:
        self._host = options.host
        sys.setswitchinterval(SWITCH_EVERY)
        with ExitStack() as stops:
            self._lock = lock = DataLock(options.data)
            if not lock.acquire():
                raise BadInput(f"Another Mia Companion is using {options.data}. Stop it, or give another --data.")
            stops.callback(lock.release)
            self.store = Store(options.data)
            stops.callback(self.store.close)
            streams, evening = Streams(), Evening(self.store, system.sure_date)
            self.referee = Referee(options, self.store, lambda: self.pairing.buttons_held())
            self.table = self.referee.table
            self.guests = Guests(self.store, self.table, evening, streams.devices_changed)
            self.pairing: Pairing = Pairing(self.store, self.guests, streams.devices_changed)
            self.archive = Archive(self.store, self.table, evening)
            self.app = create_app(self._ports(demo(self.referee) if demo else None), self.pairing, streams)
            server = Server(self.app, streams)
            server.add(sockets := _listen(options.host, (options.port,), "--port", stops))
            self.port: int = sockets[0].getsockname()[1]
            self.secure_port: int | None = None
            if options.secure_ports:
                sockets = _listen(options.host, options.secure_ports, "--secure-port", stops)
                server.add(sockets, secure_context(options.data, {*system.hosts(options.host), *self._names()}))
                self.secure_port = sockets[0].getsockname()[1]
            self._start_upkeep(stops)
            self.referee.start(stops)
            server.start()
            stops.callback(server.stop)
            self._stops = stops.pop_all()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self._stops.close()

    def addresses(self) -> list[str]:
        return system.addresses(self._host, self.port)

    def secure_addresses(self) -> list[str]:
        return system.addresses(self._host, self.secure_port, "https") if self.secure_port else []

    def look_after(self) -> None:
        """Once a second. It waits its turn at the table, so the watchdog notices a table that hangs."""
        self._show_faults()
        self.referee.microphone.look_after()
        self.guests.look_after()
        system.tell_systemd("WATCHDOG=1")

    def _names(self) -> frozenset[str]:
        return system.own_names() | {name.lower() for name in (*self.referee.settings.host_names, self._host)}

    def _ports(self, demo: Demo | None) -> Ports:
        referee = self.referee
        return Ports(
            table=self.table,
            archive=self.archive,
            rule_sets=RuleSets(self.store, referee.house),
            setup=referee.setup,
            guests=self.guests,
            microphone=referee.microphone,
            camera=PageCamera(referee.camera),
            key=referee.box.key,
            has_buttons=lambda: referee.box.has_pins and not referee.box.fault,
            refusal=MiaError,
            addresses=self.addresses,
            secure_addresses=self.secure_addresses,
            hotspot=system.hotspot,
            host_names=self._names(),
            demo=demo,
            shut_down=system.shut_down if system.can_shut_down() and not demo else None,
        )

    def _start_upkeep(self, stops: ExitStack) -> None:
        """Two threads, so that no long work delays the backup of a game that has just ended."""
        self._restores, self._checked = self.store.restores, -math.inf
        self._show_faults()
        stopping = threading.Event()
        saver = _repeat(self._save, "save", stopping)
        _repeat(self._long_work, "long work", stopping)
        stops.callback(saver.join, LAST_ROUND)
        stops.callback(stopping.set)

    def _save(self) -> None:
        if not self._lock.acquire():  # the folder was deleted, and another table has taken it
            return
        self.store.flush()
        self.store.back_up()
        if self._restores != self.store.restores:
            self._restores = self.store.restores
            self.referee.spare_settings.write_back()
        self.referee.spare_settings.refresh()

    def _long_work(self) -> None:
        with suppress(StorageError):
            self.archive.catch_up()
        if time.monotonic() - self._checked > CHECK_EVERY:
            self._checked = time.monotonic()
            self.store.check_and_back_up()

    def _show_faults(self) -> None:
        self.table.report("moves-lost", self.store.moves_lost)
        self.table.report("not-backed-up", self.store.saving and not self.store.backed_up)
        self.table.report("settings-unreadable", self.referee.spare_settings.in_use)


def _repeat(job: Callable[[], None], name: str, stopping: threading.Event) -> threading.Thread:
    """Runs the job now, every so often, and once more when told to stop."""

    def run() -> None:
        last = False
        while True:
            try:
                job()
            except Exception:  # it must go on: the next round may work
                log.exception("The %s thread failed", name)
            if last:
                return
            last = stopping.wait(SAVE_EVERY)

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


def _pi_secret(store: Store) -> bytes:
    """Kept, so that a restart gives the Pi no second throw of its choices."""
    if store.kept("pi-secret") is None:
        store.keep("pi-secret", secrets.token_hex(32))
    return bytes.fromhex(store.kept("pi-secret"))


def _listen(host: str, ports: tuple[int, ...], flag: str, stops: ExitStack) -> list[socket.socket]:
    for port in ports:
        try:
            return [stops.enter_context(one) for one in system.listen(host, port)]
        except (socket.gaierror, UnicodeError):
            raise BadInput(f'"{host}" is no address of this computer. Give another --host.') from None
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
    raise BadInput(f"Can't listen on {host} port {port}: {cause}. Give another {flag}.")
