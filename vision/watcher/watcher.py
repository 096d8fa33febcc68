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
from vision.watcher.looks import NO_DICE, Look, Reader, ShotReader, plain_reading_time
from vision.watcher.motion import Motion
from vision.watcher.reporter import Reporter

# Seconds from a reading to its sighting, in which the dice must stay put
SHORT_WAIT = 0.05  # for a pair: one more frame
WOBBLE_WAIT = 0.1  # more, for a pair that wobbles
LONG_WAIT = 0.3  # for dice that are unreadable, alone, or of another size than before
LONGEST_WAIT = 3.0  # for a blur, which may be a die that spins, and for a cup that seems to be in the air

SECOND_LOOK = 0.15  # seconds after a reading or a sighting, when exposure and focus have caught up
UNNOTICED = 0.25  # seconds of waiting that hold up no player

# Multiples of the time for a plain reading
SLOW_READING = 2.5  # the most that a pair in the box takes
SLOWEST_READING = 4  # what a refusal may take, or a pair with the room in view

# Die sizes by which dice at rest may seem to move
STEADY = 0.015  # less than a hand trembles
WOBBLY = 0.25  # under a camera that is held by hand


@dataclass(frozen=True)
class Lying:
    """The dice are at rest, and the game knows of them."""

    look: Look
    check_at: float = math.inf  # when to read them once more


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
        # Some faces take longer to read than others, so every sighting waits as long as the slowest would.
        plain = plain_reading_time() if reading_time is None else reading_time
        slowest = SLOWEST_READING * plain
        self._short_wait = max(SHORT_WAIT, SLOW_READING * plain, min(slowest, UNNOTICED))
        self._long_wait = max(LONG_WAIT, slowest)
        self._has_time_to_retry = SECOND_LOOK + slowest <= LONG_WAIT
        self._reader = ShotReader(read, settings.seen_from)
        self._reporter = Reporter(settings.seen_from)
        self._state: State | None = None

    def step(self, frame: Frame, now: float) -> list[Sighting]:
        """Take the next BGR frame. `now` is in seconds on a monotonic clock."""
        shot = Shot(frame, self._settings.window)
        state = self._state or Moving(Motion(Look(shot, NO_DICE), -math.inf, self._settings.seen_from))
        if not isinstance(state, Lying):
            self._follow(state.motion, shot, now)
        self._state = self._next(state, shot, now)
        return self._reporter.take()

    def _follow(self, motion: Motion, shot: Shot, now: float) -> None:
        motion.follow(shot, now)
        self._reporter.stirring(motion, shot, now)

    def _next(self, state: State, shot: Shot, now: float) -> State:
        match state:
            case Lying(look) if not look.lies_in(shot):
                motion = Motion(look, now, self._settings.seen_from)
                self._follow(motion, shot, now)
                return self._next(Moving(motion), shot, now)
            case Lying(look, check_at):
                self._reporter.lying(shot, look.places, now)
                return Lying(self._reporter.check(look, self._reader.look(shot))) if now >= check_at else state

            case Settling(motion, look, due, play) if not state.holds_in(shot):
                if play < WOBBLY and self._may_wobble(look) and look.stays_in(shot, WOBBLY):
                    return replace(state, play=WOBBLY, due=max(due, now + WOBBLE_WAIT))
                return self._next(Moving(motion), shot, now)
            case Settling(motion, look, due) if now >= due:
                self._reader.learn(look)
                look = self._reporter.rested(motion, look, shot, self._reader.bare, now)
                return Lying(look, now + SECOND_LOOK)
            case Settling(motion, retry_at=retry_at) if now >= retry_at:
                look = self._reader.look(shot)
                is_settled = look.is_pair or look.is_blank
                return self._after_reading(motion, look, now) if is_settled else replace(state, retry_at=math.inf)
            case Settling():
                return state

            case Moving(motion) if motion.is_undone():
                if not self._reporter.is_away:
                    return Lying(motion.origin)
                look = motion.origin.seen_again(shot, motion.origin.places)  # the lid may have come off meanwhile
                return Settling(motion, look, now + self._short_wait, WOBBLY)
            case Moving(motion) if motion.is_worth_reading(self._reader.bare, now):
                if followed := motion.followed_into(shot):
                    return Settling(motion, followed, now + self._short_wait, WOBBLY)
                return self._after_reading(motion, self._reader.look(shot), now)
            case Moving(motion):
                motion.note_unrest(shot, now)
                self._reporter.moving(motion, now)
                return state

    def _after_reading(self, motion: Motion, look: Look, now: float) -> Moving | Settling:
        earlier = motion.latest if motion.latest is not motion.origin else None
        motion.note(look, now)
        if look.is_blank and not motion.was_emptied(look):
            return Moving(motion)
        if look.reading.reason == "moving" or self._reader.is_in_the_air(look):
            return Settling(motion, look, now + LONGEST_WAIT, retry_at=now + SECOND_LOOK, needs_calm=not look.is_pair)
        if not look.is_pair:
            retries = look.reading.status == "unsure" and not look.is_blank and self._has_time_to_retry
            # What has lain still from one reading to the next is at rest, though a hand moves beside it.
            has_lain = earlier is not None and earlier.has_two_places and earlier.stays_in(look.shot, STEADY)
            retry_at = now + SECOND_LOOK if retries else math.inf
            return Settling(motion, look, now + self._long_wait, retry_at=retry_at, needs_calm=not has_lain)
        if self._reader.is_other_size(look):
            return Settling(motion, look, now + self._long_wait)
        return Settling(motion, look, now + self._short_wait)

    def _may_wobble(self, look: Look) -> bool:
        """Dice that never hold quite still are at rest all the same, if they can't be in a cup in someone's hand."""
        is_on_table = self._settings.seen_from == "above" or self._reader.die_size is not None
        return look.is_pair and is_on_table and not self._reader.is_other_size(look)
