"""Runs the listener in a child process, and replaces the child when it ends or hangs.

Imports neither numpy nor the extra, so that the table's process stays small.
"""

import json
import logging
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from hearing.backlog import Backlog
from hearing.terms import LANGUAGES, Fault

__all__ = ["LANGUAGES", "ListeningProcess"]

log = logging.getLogger(__name__)

COMMAND = [sys.executable, "-P", "-m", "hearing.child"]
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}
# In seconds. Starting has no limit, as it may fetch the model.
ANSWER = 30
RESTART = 0.5
RETRY = 30  # after a child that never came to listen
STOP = 0.4  # that stopping waits for the supervising thread


class ListeningProcess:
    """The listener as the table sees it. Any thread may call it.

    `on_heard(tag, value)` has None for a bid that it is unsure of. `on_fault` gets each change of `Fault`, and None
    once it listens. Both are called from one background thread, and should return soon.
    """

    def __init__(
        self,
        on_heard: Callable[[int, int | None], None],
        on_fault: Callable[[str | None], None],
        model_folder: Path | None = None,
    ) -> None:
        self._on_heard, self._on_fault, self._folder = on_heard, on_fault, model_folder
        self._fault: Fault | None = None
        self._backlog = Backlog()
        self._child: subprocess.Popen[bytes] | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._supervise, name="hearing", daemon=True)

    def start(self) -> None:
        """The child starts with the first sound."""
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._backlog.close()
        if child := self._child:
            child.kill()
        if self._thread.is_alive():
            self._thread.join(STOP)

    def feed(self, sound: bytes, tag: int, language: str) -> bool:
        """Never waits. False if the sound was dropped, as too much is waiting.

        The tag comes back with what is heard. With 0, or a language that isn't offered, nothing is recognised.
        """
        if language not in LANGUAGES:
            tag, language = 0, LANGUAGES[0]
        return self._backlog.put(sound, tag, language)

    def _supervise(self) -> None:
        while self._backlog.wait():
            self._tell("starting")
            try:
                fault = self._run_child()
            except OSError as error:
                log.warning("Can't start the listening process: %s", error)
                fault = "stopped"
            soon = self._fault is None or fault == "starting"
            self._tell(fault)
            self._stopping.wait(RESTART if soon else RETRY)

    def _run_child(self) -> Fault:
        # With -P, this path: the child must import this very package, and no folder named "hearing" where it starts.
        path = os.pathsep.join(filter(None, [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]))
        child = self._child = subprocess.Popen(
            [*COMMAND, *([str(self._folder)] if self._folder else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, **ENVIRONMENT, "PYTHONPATH": path},
            # Ctrl-C is for the parent. Each of these is ignored on the other's system.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        reader = threading.Thread(target=_read, args=(child, replies), name="hearing-pipe", daemon=True)
        with suppress(queue.Empty, OSError), child:  # waits for it to end, so there is never a second one
            reader.start()
            try:
                state = None if self._stopping.is_set() else replies.get()
                if state != "listening":
                    return state or "stopped"
                self._tell(None)
                self._relay(child, replies)
            finally:
                child.kill()
                reader.join()
        return "stopped"

    def _relay(self, child: subprocess.Popen[bytes], replies: queue.SimpleQueue[Any]) -> None:
        assert child.stdin is not None
        while child.poll() is None:
            child.stdin.write(self._backlog.take())
            child.stdin.flush()
            if (heard := replies.get(timeout=ANSWER)) is None:
                return
            for tag, value in heard:
                self._call(self._on_heard, tag, value)

    def _tell(self, fault: Fault | None) -> None:
        if fault != self._fault:
            self._fault = fault
            self._call(self._on_fault, fault)

    def _call(self, callback: Callable[..., None], *arguments: object) -> None:
        try:
            if not self._stopping.is_set():
                callback(*arguments)
        except Exception:
            log.exception("A report of the listener was dropped")


def _read(child: subprocess.Popen[bytes], replies: queue.SimpleQueue[Any]) -> None:
    """Queues the child's replies, and None once it has ended."""
    with suppress(ValueError):  # a line cut short by a kill
        for line in child.stdout or ():
            replies.put(json.loads(line))
    replies.put(None)
