"""One die, followed from frame to frame without the reader."""

import math
from dataclasses import replace

from vision.reading import Face
from vision.watcher.frames import Shot
from vision.watcher.glare import is_untouched
from vision.watcher.layouts import UNREAD, distance, is_at
from vision.watcher.looks import Look
from vision.watcher.patches import Patch

# In seconds
BLINK = 0.1  # for which a sliding die may be lost: one frame
SEARCH = 0.25  # for which a lost die is searched for
HIDDEN = 0.35  # out of sight, after which the cup may have been anywhere
PAUSE = 0.25  # for which a sliding die may stop before it slides on

# In die sizes
CREEP = 0.12  # in one frame, beyond which a die slides
FAR = 0.5  # from its place, beyond which a die is really moving


class Track:
    """Follows one die from frame to frame for as long as it slides.

    A die that tumbles, is raised or is covered gets lost, and is then only looked for in its old place.
    """

    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self.place = self._before = patch.face
        self.is_home = True  # in its old place, with the same pips
        self.lost_at: float | None = None
        self._earlier_losses = 0.0  # seconds
        self._slid_at = -math.inf
        self._is_given_up = False

    def give_up_if_unread(self, now: float) -> None:
        """For when no die is in sight. A spot that stood in for one may be an edge or a lamp, which stay."""
        if self.place.pips == UNREAD:
            self._is_given_up, self.is_home = True, False
            self.lost_at = now if self.lost_at is None else self.lost_at

    def follow(self, shot: Shot, now: float) -> None:
        if self._is_given_up:
            return
        lost_for = 0.0 if self.lost_at is None else now - self.lost_at
        self.is_home = self.patch.lies_in(shot)
        found = self.patch.face if self.is_home else None
        if found is None and self._earlier_losses + lost_for < SEARCH:
            found = self.patch.find(shot, self._expected())
        if found is None and self.lost_at is None and self.patch.lies_in(shot, self.place):
            found = self.place  # by its pips alone: its outline changes when the lid comes off
        if found:
            self._slid_at = now if distance(self.place, found) > CREEP else self._slid_at
            self._before, self.place, self.lost_at = self.place, found, None
            self._earlier_losses += lost_for
        elif self.lost_at is None:
            self._before, self.lost_at = self.place, now

    def is_sliding(self, now: float) -> bool:
        """Never said of an unread spot, which can seem to run along an edge for ever."""
        return self.place.pips != UNREAD and now - self._slid_at < PAUSE

    def was_never_lost(self) -> bool:
        return self.lost_at is None and self._earlier_losses < BLINK

    def has_left(self) -> bool:
        return self.lost_at is not None or self.shift > FAR

    @property
    def shift(self) -> float:
        """Die sizes from its old place."""
        return distance(self.patch.face, self.place)

    def was_followed(self, look: Look) -> bool:
        """This die did not tumble: it was in sight throughout, and is one of those now at rest."""
        is_at_rest = not look.is_pair or any(is_at(self.place, face) for face in look.reading.faces)
        return self._stayed_in_sight() and is_at_rest

    def has_only_slid(self, shot: Shot) -> bool:
        return self._stayed_in_sight() and self.patch.lies_in(shot, self.place)

    def shows_same_face(self, earlier: Shot, look: Look) -> bool:
        return (
            self.is_home
            or any(is_at(self.place, face) for face in look.reading.faces)
            or self.has_only_slid(look.shot)
            or is_untouched(self.patch.face, earlier, look.shot)
        )

    def _stayed_in_sight(self) -> bool:
        may_be_lost = HIDDEN if self.is_home or self.place.pips == UNREAD else BLINK
        return self.lost_at is None and self._earlier_losses < may_be_lost

    def _expected(self) -> Face:
        """Half its last step further on, so that the search covers both going on and stopping."""
        place, before = self.place, self._before
        x, y = place.x + (place.x - before.x) / 2, place.y + (place.y - before.y) / 2
        return replace(place, x=x, y=y, angle=place.angle + (place.angle - before.angle) / 2)
