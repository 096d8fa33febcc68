"""Tells a roll from everything else that happens to the cup. Frames and times go in, sightings come out.

    Lying ── a die stirs ──> Moving ── a reading finds dice ──> Settling ── they stay put ──> Lying
                               ^────────────── they move again ────┘

Every transition is in `Watcher._next` and `_after_reading`. docs/watcher.md has the method.
"""

import math
from dataclasses import dataclass, replace

from vision import reader
from vision.messages import CameraSettings, Sighting
from vision.watcher.frames import Frame, Shot
from vision.watcher.lens import Lens
from vision.watcher.looks import NO_DICE, Look, Reader, ShotReader, plain_reading_time
from vision.watcher.motion import Motion
from vision.watcher.reporter import Reporter
from vision.watcher.waits import UNNOTICED, Waits

# Seconds from a reading to its sighting, in which the dice must stay put
WOBBLE_WAIT = 0.1  # for a pair that wobbles
LONGEST_WAIT = 3.0  # for a blur, which may be a die that spins, and for a cup that seems to be in the air

SECOND_LOOK = 0.15  # seconds after a reading or a sighting, when exposure and focus have caught up

# Die sizes by which dice at rest may seem to move
STEADY = 0.015  # less than a hand trembles
WOBBLY = 0.25  # under a camera that is held by hand


@dataclass(frozen=True)
class Lying:
    """The dice are at rest, and the game knows of them."""

    look: Look
    check_at: float = math.inf  # when to read them once more
    seen: Shot | None = None  # the last shot in which they were found so


@dataclass(frozen=True)
class Moving:
    """The dice are in motion or out of sight."""

    motion: Motion


@dataclass(frozen=True)
class Settling:
    """The dice have been read, and count if they stay put until `due`."""

    motion: Motion
    look: Look
    due: float
    play: float = STEADY
    retry_at: float = math.inf  # when to give a refused reading another try
    needs_calm: bool = False  # the dice were not all found, so anything that moves may be one

    def holds_in(self, shot: Shot) -> bool:
        return self.look.stays_in(shot, self.play) and not (self.needs_calm and self.look.is_stirred_in(shot))


State = Lying | Moving | Settling


class Watcher:
    """Follows one unbroken run of frames. After a gap, make a new one: it takes what lies there for no roll.

    For one thread. `reading_time` is the seconds that a plain reading takes; by default it is measured.
    """

    def __init__(self, settings: CameraSettings, read: Reader = reader.read, reading_time: float | None = None) -> None:
        self._settings = settings
        self._waits = Waits(plain_reading_time() if reading_time is None else reading_time)
        self._reader = ShotReader(read, settings.seen_from)
        self._reporter = Reporter(settings.seen_from)
        self._lens = Lens(settings.window)
        self._state: State | None = None

    def step(self, frame: Frame, now: float) -> list[Sighting]:
        """Take the next BGR frame. `now` is in seconds on a monotonic clock."""
        shot = self._lens.shot(frame)
        state = self._state or Moving(Motion(Look(shot, NO_DICE), -math.inf, self._settings.seen_from))
        self._waits.note_frame(now)
        if isinstance(state, Lying) and state.seen and now < state.check_at and shot.repeats(state.seen):
            shot = state.seen  # of which all is known
        elif mended := self._lens.mended(shot, at_rest=isinstance(state, Lying)):
            shot = mended
        else:
            return []
        if not isinstance(state, Lying):
            self._follow(state.motion, shot, now)
        self._state = self._next(state, shot, now)
        return self._reporter.take()

    def _look(self, shot: Shot, now: float, *, again: bool = False) -> Look:
        look = self._reader.look(shot, again=again)
        if look.is_pair:
            self._waits.note_pair(now)
        return look

    def _follow(self, motion: Motion, shot: Shot, now: float) -> None:
        motion.follow(shot, now)
        self._reporter.stirring(motion, shot, now)

    def _next(self, state: State, shot: Shot, now: float) -> State:
        match state:
            case Lying(look, seen=seen) if shot is not seen and not look.lies_in(shot):
                motion = Motion(look, now, self._settings.seen_from)
                self._follow(motion, shot, now)
                return self._next(Moving(motion), shot, now)
            case Lying(look, check_at):
                self._reporter.lying(shot, look.places, now)
                if now >= check_at:
                    return Lying(self._reporter.check(look, self._look(shot, now, again=True)))
                return Lying(look, check_at, shot)

            case Settling(motion, look, due, play) if not state.holds_in(shot):
                if play < WOBBLY and self._may_wobble(look) and look.stays_in(shot, WOBBLY):
                    return replace(state, play=WOBBLY, due=max(due, now + WOBBLE_WAIT))
                return self._next(Moving(motion), shot, now)
            case Settling(motion, look, due) if now >= due:
                self._reader.learn(look)
                look = self._reporter.rested(motion, look, shot, self._reader.bare, now)
                return Lying(look, now + SECOND_LOOK)
            case Settling(motion, retry_at=retry_at) if now >= retry_at:
                look = self._look(shot, now, again=True)
                is_settled = look.is_pair or look.is_blank
                return self._after_reading(motion, look, now) if is_settled else replace(state, retry_at=math.inf)
            case Settling():
                return state

            case Moving(motion) if motion.is_undone():
                if not self._reporter.is_away:
                    return Lying(motion.origin)
                look = motion.origin.seen_again(shot, motion.origin.places)  # the lid may have come off meanwhile
                return Settling(motion, look, now + self._waits.unread, WOBBLY)
            case Moving(motion) if motion.is_worth_reading(self._reader.bare, now):
                if found := motion.found_in(shot):
                    return Settling(motion, found, now + self._waits.unread, WOBBLY)
                after = self._after_reading(motion, self._look(shot, now), now)
                return self._next(after, shot, now) if isinstance(after, Settling) and now >= after.due else after
            case Moving(motion):
                self._reporter.moving(motion, now)
                return state

    def _after_reading(self, motion: Motion, look: Look, now: float) -> Moving | Settling:
        earlier = motion.latest if motion.latest is not motion.origin else None
        motion.note(look, now)
        if look.is_blank:
            return Moving(motion)
        if look.reading.reason == "moving" or self._reader.is_in_the_air(look):
            return Settling(motion, look, now + LONGEST_WAIT, retry_at=now + SECOND_LOOK, needs_calm=not look.is_pair)
        if not look.is_pair:
            retries = look.reading.status == "unsure" and SECOND_LOOK + self._waits.short <= self._waits.long
            # What has lain still from one reading to the next is at rest, though a hand moves beside it.
            has_lain = earlier is not None and earlier.has_two_places and earlier.stays_in(look.shot, STEADY)
            retry_at = now + SECOND_LOOK if retries else math.inf
            return Settling(motion, look, now + self._waits.long, retry_at=retry_at, needs_calm=not has_lain)
        if self._reader.is_other_size(look):
            return Settling(motion, look, now + self._waits.long)
        if self._settings.seen_from == "above" and look.stays_in(motion.shot_before, STEADY):
            return Settling(motion, look, now)  # they are no secret, and may be snatched up again at once
        wait = self._waits.short  # in a longer one, dice that settle creep further
        return Settling(motion, look, now + wait, STEADY * max(wait / UNNOTICED, 1))

    def _may_wobble(self, look: Look) -> bool:
        """Dice that never hold quite still are at rest all the same, if they can't be in a cup in someone's hand."""
        is_on_table = self._settings.seen_from == "above" or self._reader.die_size is not None
        return look.is_pair and is_on_table and not self._reader.is_other_size(look)
