"""What the dice did between one rest and the next, and whether that was a roll."""

from collections.abc import Sequence

from vision.reading import Face, Side
from vision.watcher.activity import Activity
from vision.watcher.frames import Shot
from vision.watcher.layouts import EXACT, UNREAD, is_at, is_unmoved, same_layout
from vision.watcher.looks import Look
from vision.watcher.tracks import CREEP, Track
from vision.watcher.twist import find_twisted

AWAY = 0.1  # seconds before dice count as away; a knock is over sooner

# Die sizes from its place, beyond which a die that only slid was thrown too, if the other turned over.
# A knock on a cup moves both dice, but a finger on the open table moves only one.
THROWN: dict[Side, float] = {"below": 0.6, "above": EXACT}


class Motion:
    """The evidence gathered since the dice lay as in `origin`. Before the first frame, that is a blank look.

    It says when a reading is worth its time, and afterwards whether the dice were rolled.
    """

    def __init__(self, origin: Look, now: float, seen_from: Side) -> None:
        self.origin = origin
        self._seen_from = seen_from
        self.latest = origin  # the last reading
        self.hidden_at: float | None = None  # when the dice left, if the window was then seen without them
        self._tracks = [Track(patch) for patch in origin.patches]
        self._left_at: float | None = None  # since when no die has been in its place
        self._activity = Activity(origin.shot, now)
        self._empty_cup: Shot | None = None  # the last picture without dice, if it came in one jump

    @property
    def places(self) -> list[Face]:
        """Where the dice were last seen."""
        return [track.place for track in self._tracks]

    @property
    def shot_before(self) -> Shot:
        return self._activity.before

    def follow(self, shot: Shot, now: float) -> None:
        self._activity.follow(shot, now)
        for track in self._tracks:
            track.follow(shot, now)
        # A spot that stands in for an unread die may be a lamp, which never leaves.
        dice = [track for track in self._tracks if track.place.pips != UNREAD] or self._tracks
        if not all(track.has_left() for track in dice):
            self._left_at = None
        elif self._left_at is None:
            self._left_at = now

    def note(self, look: Look, now: float) -> None:
        """Take note of a reading."""
        self.latest = look
        self._activity.note_reading(now, is_final=not look.is_pair)
        if not look.is_blank:
            return
        for track in self._tracks:
            track.give_up_if_unread(now)
        if self.hidden_at is None and not look.shot.is_blind():
            self.hidden_at = self._left_at
        if self._activity.jumps <= 1:
            self._empty_cup, self._activity.jumps = look.shot, 0

    def is_worth_reading(self, bare: Sequence[Shot], now: float) -> bool:
        """Dice that are being followed can wait: a reading in a pause of their slide would lose them.

        A die that was found again by its looks is not waited for: the wait would tell that it shows its old face.
        """
        are_followed = all(track.was_never_lost() for track in self._tracks)
        if are_followed and any(track.is_sliding(now) for track in self._tracks):
            return False
        return self._activity.has_calmed(bare, now)

    def is_in_place(self) -> bool:
        return len(self._tracks) == 2 and not any(track.has_left() for track in self._tracks)

    def have_both_moved(self) -> bool:
        """As when the cup is pushed or the camera knocked. A peek may jog one."""
        return all(track.has_left() or track.shift > CREEP for track in self._tracks)

    def is_away(self, now: float) -> bool:
        return self._left_at is not None and now - self._left_at >= AWAY

    def is_undone(self) -> bool:
        """All is as it was, which takes no reading to see."""
        is_home = bool(self._tracks) and all(track.is_home for track in self._tracks)
        return is_home and (self.origin.is_pair or not self._activity.shot.differs(self.origin.shot))

    def found_in(self, shot: Shot) -> Look | None:
        """The old pair in its new place, if it only slid or turned with the cup. That takes no reading."""
        if not self.origin.is_pair:
            return None
        if all(track.has_only_slid(shot) for track in self._tracks):
            return self.origin.seen_again(shot, self.places)
        places = find_twisted(self.origin.patches, self.origin.shot, shot)
        return self.origin.seen_again(shot, places) if places else None

    def vouches_for(self, look: Look) -> bool:
        """A pair that can't be read just now is the pair that was read before, and nothing says otherwise."""
        return (
            self.origin.is_pair
            and not look.is_pair
            and all(any(is_at(old, face) for old in self.places) for face in look.reading.faces)
            and all(track.shows_same_face(self.origin.shot, look) for track in self._tracks)
        )

    def was_roll(self, look: Look, layout: Sequence[Face]) -> bool:
        """Whatever moved both dice is a roll, however brief, unless it left them as they were in `layout`."""
        return not (
            self._was_one_jump(look)
            or self._kept_a_die(look)
            or same_layout(layout, look.reading.faces)
            or all(patch.lies_in(self.origin.shot) for patch in look.patches)
        )

    def _kept_a_die(self, look: Look) -> bool:
        """One die was left alone, or both were only pushed."""
        if self._seen_from == "above":  # where the hand that turns one die may hide the other
            for old in self.origin.reading.faces:
                if any(is_unmoved(old, new) for new in look.reading.faces):
                    return True
        has_turned = self.origin.is_pair and look.is_pair and look.reading.pips != self.origin.reading.pips
        followed = (track for track in self._tracks if track.was_followed(look))
        return any(not has_turned or track.shift <= THROWN[self._seen_from] for track in followed)

    def _was_one_jump(self, look: Look) -> bool:
        """From one picture of the cup straight to the next, as only an image file can."""
        return self._activity.jumps <= 1 and (self._empty_cup is None or self._empty_cup.shows_same_cup(look.shot))
