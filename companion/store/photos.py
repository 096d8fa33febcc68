"""The rolls' photos: a JPEG file each, named by the row that brought it, within a cap."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

MOST_BYTES = 50_000_000
MOST_UNSAVED = 8


class Photos:
    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._unsaved: dict[int, bytes] = {}
        self._sizes: dict[int, int] = {}  # oldest first
        with suppress(OSError):
            found = (entry for entry in os.scandir(folder) if entry.name.removesuffix(".jpg").isdecimal())
            self._sizes = dict(sorted((int(entry.name.removesuffix(".jpg")), entry.stat().st_size) for entry in found))
        self._total = sum(self._sizes.values())

    def __contains__(self, seq: object) -> bool:
        return seq in self._sizes or seq in self._unsaved

    def add(self, seq: int, jpeg: bytes) -> None:
        """On a disk that takes no write, the latest few are kept in memory."""
        while self._sizes and self._total + len(jpeg) > self._most_bytes:
            self._remove(next(iter(self._sizes)))
        try:
            self._folder.mkdir(exist_ok=True)
            with self._path(seq).open("wb") as file:
                file.write(jpeg)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            self._remove(seq)
            self._unsaved = dict([*self._unsaved.items(), (seq, jpeg)][-MOST_UNSAVED:])
        else:
            self._sizes[seq] = len(jpeg)
            self._total += len(jpeg)

    def get(self, seq: int) -> bytes | None:
        with suppress(OSError):
            return self._path(seq).read_bytes() if seq in self._sizes else self._unsaved.get(seq)
        return None

    def discard(self, unwanted: Callable[[int], bool]) -> None:
        for seq in [*filter(unwanted, (*self._sizes, *self._unsaved))]:
            self._remove(seq)

    def _remove(self, seq: int) -> None:
        self._total -= self._sizes.pop(seq, 0)
        self._unsaved.pop(seq, None)
        with suppress(OSError):
            self._path(seq).unlink()

    def _path(self, seq: int) -> Path:
        return self._folder / f"{seq}.jpg"
