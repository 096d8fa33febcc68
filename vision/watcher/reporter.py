"""Turns what the watcher found into sightings, and remembers what the game has been told."""

from collections.abc import Sequence
from dataclasses import replace

from vision.messages import Away, Back, Changed, Rolled, Sighting
from vision.reading import Face, Reading, Side
from vision.watcher.frames import Shot
from vision.watcher.lid import Lid
from vision.watcher.looks import Look
from vision.watcher.motion import Motion

UNCLEAR = Reading("unsure", reason="unclear")


class Reporter:
    """Collects sightings until they are taken.

    After `Away` it says exactly one of `Rolled`, `Changed` and `Back`. Before the first roll it says no dice.
    """

    def __init__(self, seen_from: Side) -> None:
        self._seen_from = seen_from
        self._sightings: list[Sighting] = []
        self._told: Rolled | Changed | None = None
        self._layout: Sequence[Face] = ()  # of the dice, when they were last readable
        self._lid: Lid | None = None
        self.is_away = False

    def take(self) -> list[Sighting]:
        sightings, self._sightings = self._sightings, []
        return sightings

    def lying(self, shot: Shot, dice: Sequence[Face], now: float) -> None:
        if self._lid:
            self._sightings += self._lid.watch(shot, dice, now, at_rest=True)

    def stirring(self, motion: Motion, shot: Shot, now: float) -> None:
        """Taking the lid off may jog the dice. Only dice that were made out can be seen to do no more than that."""
        if self._lid and motion.is_in_place() and not self.is_away:
            self._sightings += self._lid.watch(shot, motion.places, now, at_rest=len(motion.origin.reading.faces) == 2)

    def moving(self, motion: Motion, now: float) -> None:
        if motion.is_away(now) and not self.is_away:
            self.is_away = True
            self._sightings.append(Away())

    def rested(self, motion: Motion, look: Look, shot: Shot, bare: Sequence[Shot], now: float) -> Look:
        """Returns the look that now stands for the dice."""
        was_away, self.is_away = self.is_away, False
        if motion.vouches_for(look):
            look = motion.origin.seen_again(look.shot, motion.places)
        elif motion.was_roll(look, self._layout):
            self._tell(Rolled, look)
            self._layout = look.reading.faces
            self._lid = Lid(shot, look.places, bare) if self._seen_from == "below" else None
            return look
        is_news = self._revise(look)
        if was_away and not is_news:
            self._sightings.append(Back())
        if look.is_pair:
            self._layout = look.places
        if self._lid:
            self._lid = self._lid.after_move(shot, look.places, motion.hidden_at, was_away or motion.have_both_moved())
            self.lying(shot, look.places, now)
        return look

    def check(self, look: Look, again: Look) -> Look:
        """Weighs a second reading of dice that have not moved. Two that are sure of different dice cancel out."""
        if not again.is_pair or (look.is_pair and again.reading.pips == look.reading.pips):
            return look
        look = replace(again, reading=UNCLEAR) if look.is_pair else again
        self._layout = again.places
        self._revise(look)
        return look

    def _revise(self, look: Look) -> bool:
        told, reading = self._told, look.reading
        if told is None:
            return False
        is_lone, was_lone = reading.reason == "one-die", told.reason == "one-die"
        if reading.dice(self._seen_from) == told.dice and is_lone == was_lone:
            return False
        self._tell(Changed, look)
        return True

    def _tell(self, kind: type[Rolled | Changed], look: Look) -> None:
        self._told = kind(look.reading.dice(self._seen_from), look.reading.reason, look.photo)
        self._sightings.append(self._told)
