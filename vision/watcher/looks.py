"""Readings of single shots, and how long this machine takes over one."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from vision import reader
from vision.reading import Face, Reading, Side
from vision.watcher.frames import CELLS, LEAST_DIE, Frame, Shot
from vision.watcher.layouts import UNREAD, distance, mean_size
from vision.watcher.patches import Patch

Reader = Callable[[Frame, complex | None, float | None], Reading]

NO_DICE = Reading("no-dice", reason="no-dice")
USUAL_SIZE = 1 / 8  # of a die, as a share of the picture's shorter side, until one has been read
OTHER_SIZE = 1.12  # the factor by which dice look smaller a centimetre above the glass
FAR_SIZE, FAR_DETAIL = 0.85, 0.5  # the most that dice in a raised cup keep of their size and their detail
STIR = 50  # the detail that may change around unreadable dice at rest, as a multiple of what noise changes
MISSES = 8  # readings in a row without a pair, after which dice of any size are searched for once
FAINTER = 0.25  # the share of one die's detail that the other has at least


@dataclass(frozen=True)
class Look:
    """A shot and what the reader made of it. Where it made out no die, the sharpest new spots stand in for them."""

    shot: Shot
    reading: Reading
    patches: tuple[Patch, ...] = ()
    photo: bytes = b""

    @property
    def is_pair(self) -> bool:
        return self.reading.status == "ok"

    @property
    def is_blank(self) -> bool:
        """No cup, or an empty one."""
        return not self.patches

    @property
    def has_two_places(self) -> bool:
        """One die was read at least, and the other has a place."""
        return bool(self.reading.faces) and len(self.patches) == 2

    @property
    def places(self) -> list[Face]:
        return [patch.face for patch in self.patches]

    def lies_in(self, shot: Shot) -> bool:
        """Nothing has happened that a new reading could tell of."""
        if not self.is_pair and shot.differs(self.shot):
            return False
        return all(patch.lies_in(shot) for patch in self.patches)

    def stays_in(self, shot: Shot, play: float) -> bool:
        """No die has moved by more than `play` die sizes."""
        return all(patch.drift(shot) <= play for patch in self.patches)

    def is_stirred_in(self, shot: Shot) -> bool:
        """Something has moved anywhere in the picture."""
        return bool(shot.change_from(self.shot).sum() > STIR * shot.trace)

    def seen_again(self, shot: Shot, places: Sequence[Face]) -> "Look":
        """The same dice in another light or place."""
        reading = replace(self.reading, faces=tuple(places)) if self.is_pair else self.reading
        return Look(shot, reading, tuple(Patch(place, shot) for place in places), self.photo)


class ShotReader:
    """Calls the reader, and remembers what helps to judge its answers: the bare window and the size of the dice."""

    def __init__(self, read: Reader, seen_from: Side) -> None:
        self._read, self._seen_from = read, seen_from
        self.bare: list[Shot] = []  # the window when it last showed no dice, if it has
        self.die_size: float | None = None  # pixels, when they last lay on the glass
        self._cup: Shot | None = None
        self._misses = 0

    def look(self, shot: Shot, *, again: bool = False) -> Look:
        """`again` is for dice that have lain still since an earlier look."""
        if self.is_bare(shot):
            return Look(shot, NO_DICE)
        reading = self._reading(shot, again)
        if not reading.faces and (reading.reason in ("no-dice", "dark") or self._shows_no_dice(shot)):
            self.bare = [shot]
            return Look(shot, reading)
        if len(reading.faces) < 2 and self._seen_from == "below" and any(map(shot.adds_no_edge_to, self.bare)):
            return Look(shot, NO_DICE)
        places = reading.faces if reading.status != "unsure" else self._with_spots(reading.faces, shot)
        # The photo is made now, so that its time is hidden along with the reading's.
        return Look(shot, reading, tuple(Patch(face, shot) for face in places), shot.photo())

    def is_bare(self, shot: Shot) -> bool:
        """It adds nothing to the bare window, whose scratches and reflections can look like a die."""
        return bool(self.bare) and bool(shot.gain_over(*self.bare).sum() < LEAST_DIE)

    def learn(self, look: Look) -> None:
        """Take note of dice that are at rest."""
        if look.is_pair:
            self._cup, self.die_size = look.shot, mean_size(look.reading.faces)

    def is_other_size(self, look: Look) -> bool:
        if self.die_size is None or not look.reading.faces:
            return False
        return not 1 / OTHER_SIZE < mean_size(look.reading.faces) / self.die_size < OTHER_SIZE

    def is_in_the_air(self, look: Look) -> bool:
        """The dice look far away, and the cup no longer hides what it hid."""
        if self._cup is None or self.die_size is None or not look.reading.faces:
            return False
        return mean_size(look.reading.faces) < FAR_SIZE * self.die_size and look.shot.is_unlike(self._cup)

    def _reading(self, shot: Shot, again: bool) -> Reading:
        """A search for dice of any size takes several times as long, so it is made only where there is cause."""
        picture, axis, size = shot.picture, shot.axis(self._seen_from), self.die_size
        if size is None and not again and self._seen_from == "below":
            reading = self._read(picture, axis, USUAL_SIZE * min(shot.width, shot.height))
            if reading.reason != "no-dice":
                return reading
        size = size if self._misses < MISSES else None
        reading = self._read(picture, axis, size)
        self._misses = self._misses + 1 if size and reading.status != "ok" else 0
        return reading

    def _shows_no_dice(self, shot: Shot) -> bool:
        """For a shot in which the reader is sure of nothing. Dice in a raised cup are small, dim and out of focus."""
        if shot.shows_room(self._cup):
            return True
        if self._cup is None or not shot.is_unlike(self._cup):
            return False
        return bool(shot.gain_over(*self.bare).sum() < FAR_DETAIL * self._cup.gain_over(*self.bare).sum())

    def _with_spots(self, faces: Sequence[Face], shot: Shot) -> list[Face]:
        size = mean_size(faces) if faces else self.die_size or USUAL_SIZE * min(shot.width, shot.height)
        known = self.bare or ([self._cup] if self._cup else [])  # either shows the LEDs and the scratches
        detail = cv2.GaussianBlur(shot.gain_over(*known), (3, 3), 0)
        places = list(faces)
        for cell in np.argsort(detail, axis=None)[::-1].tolist():
            row, column = divmod(cell, CELLS[0])
            if len(places) >= 2 or (places and detail[row, column] <= FAINTER * detail.max()):
                break
            spot = Face(UNREAD, (column + 0.5) * shot.width / CELLS[0], (row + 0.5) * shot.height / CELLS[1], size, 0)
            if all(distance(place, spot) > 1 for place in places) and not self._is_on_window(spot, shot):
                places.append(spot)
        return places

    def _is_on_window(self, spot: Face, shot: Shot) -> bool:
        """The bare window shows it too. A reflection stands out more against a dark cup, and so seems new."""
        return any(Patch(spot, shot).find(bare, spot) for bare in self.bare)


@cache
def plain_reading_time() -> float:
    """Seconds of processor time for a plain picture of two dice. Also loads the reader, whose first run is slow."""
    picture = np.full((480, 640, 3), 40, np.uint8)
    reader.read(picture)
    reader.read(picture, size=USUAL_SIZE * len(picture))
    for x, y in (230, 200), (390, 270):
        cv2.rectangle(picture, (x - 42, y - 42), (x + 42, y + 42), (225, 225, 225), -1)
        for right, down in (-21, -21), (21, -21), (0, 0), (-21, 21), (21, 21):
            cv2.circle(picture, (x + right, y + down), 8, (30, 30, 30), -1, cv2.LINE_AA)
    times = []
    for _ in range(4):
        started = time.thread_time()
        ShotReader(reader.read, "below").look(Shot(picture, None), again=True)
        times.append(time.thread_time() - started)
    return min(times)
