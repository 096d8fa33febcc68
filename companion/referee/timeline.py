"""A starting state, and the list of what has happened since. Whoever changes the list, the rules run over it again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from companion.game.legal import ANSWERS
from companion.game.state import Game, Line, Listed, Verdict
from companion.referee.entries import Entry, Landing, Move, Ruling, apply, is_pi_move
from companion.refusals import Refused

MOST_ENTRIES = 64  # older ones are final, so that a round which lasts all night costs no more with each move


@dataclass(slots=True)
class Roll:
    """A landing, as the rules took it."""

    index: int
    landing: Landing
    before: Game
    turn: list["Roll"]  # all of its turn
    extra: bool  # one more than the rules allow
    ended_by: int | None = None  # the index of its turn's bid or stand

    @property
    def player(self) -> int:
        return self.before.round.turn

    @property
    def is_pis(self) -> bool:
        return self.before.seat(self.player).level is not None

    @property
    def is_hidden(self) -> bool:
        return self.before.round.phase == "bidding"


class Timeline(Listed, frozen=True, dict=True):
    """The round in play; and before it the latest verdict's, for as long as that stands."""

    start: Game
    entries: tuple[Entry, ...] = ()
    last_id: int = 0

    @cached_property
    def games(self) -> tuple[Game, ...]:
        """The game before each entry, and after the last."""
        return tuple(accumulate(self.entries, _step, initial=self.start))

    @property
    def game(self) -> Game:
        return self.games[-1]

    @cached_property
    def rolls(self) -> list[Roll]:
        rolls: list[Roll] = []
        for index, entry in enumerate(self.entries):
            if isinstance(entry, Landing):
                before, rules = self.games[index], self.start.rules
                cup = before.round.cup
                on_trust = "free-roll" in rules.specials.values()  # to check it would tell the table the dice
                extra = bool(cup and cup.rolls >= rules.rolls and before.round.phase == "bidding")
                turn = rolls[-1].turn if rolls and cup else []
                rolls.append(Roll(index, entry, before, turn, extra and not (entry.free or on_trust)))
                turn.append(rolls[-1])
            elif rolls and isinstance(entry, Move) and entry.do in ("bid", "stand"):
                for roll in rolls[-1].turn:
                    roll.ended_by = index
        return rolls

    @property
    def cup(self) -> Roll | None:
        """The latest roll of this turn."""
        return self.rolls[-1] if self.game.round.cup and self.rolls else None

    @cached_property
    def latest(self) -> int | None:
        """The index of the last landing or move."""
        return self.before(len(self.entries))

    @cached_property
    def judged(self) -> tuple[int, Verdict | None]:
        """The standing verdict, and the index of the first entry after it."""
        for index in range(len(self.games) if self.start.wrote or self._spans_rounds else 0)[::-1]:
            for line in self.games[index].wrote:
                if isinstance(line, Verdict):
                    return index, line
        return 0, None

    @property
    def verdict(self) -> Verdict | None:
        return self.judged[1]

    def move_at(self, index: int | None) -> Move | None:
        entry = None if index is None else self.entries[index]
        return entry if isinstance(entry, Move) else None

    def before(self, index: int) -> int | None:
        """The index of the landing or move before that one."""
        return next((at for at in reversed(range(index)) if isinstance(self.entries[at], Landing | Move)), None)

    def lines(self, index: int = 0) -> Iterator[Line]:
        """What the entries wrote in the log, from that one on."""
        return (line for game in self.games[index + 1 :] for line in game.wrote)

    def add(self, entry: Entry) -> "Timeline":
        """With whatever must have happened before it. Raises Refused."""
        timeline = self
        if isinstance(entry, Landing):
            timeline = self._before_landing(entry)
            earlier = timeline.game.round.cup and next(filter(_is_landing, reversed(timeline.entries)), None)
            free = isinstance(earlier, Landing) and (entry.again or not earlier.read)
            entry = entry if entry.free == free else replace(entry, free=free)
        elif isinstance(entry, Move) and entry.do == "believe" and self.cup:  # the cup was shaken for the Pi already
            return self.until(self.cup.turn[0].index)._with(entry).run(self.entries[self.cup.turn[0].index :])
        elif isinstance(entry, Move) and entry.do in ANSWERS:
            timeline = self.before_answer()
        elif isinstance(entry, Move) and entry.implied and not self.game.round.cup:
            timeline = self._with(Landing(self.last_id + 1, 0))
        return timeline._with(entry)

    def end_turn(self) -> "Timeline":
        """The player in turn has rolled and bid, or stood, whatever was registered."""
        return self.add(implied_move(self.game))

    def once_spoken(self) -> "Timeline":
        """With spoken bids, a person who has rolled has said one too."""
        now = self.game.round
        has_rolled = now.cup and now.phase == "bidding" and not is_pi_move(self.game, "bid")
        return self.end_turn() if has_rolled and self.game.rules.rolls_pass_the_turn else self

    def before_answer(self) -> "Timeline":
        """The Pi may answer a bid although the cup is shaken for it already."""
        first, now = self.cup.turn[0] if self.cup else None, self.game.round
        unanswered = now.phase == "bidding" and now.claim and not now.believed
        if first and first.is_pis and unanswered and is_pi_move(first.before, "lift"):
            return self.until(first.index).run(one for one in self.entries[first.index :] if not _is_landing(one))
        return self.once_spoken()

    def numbered(self, last_id: int) -> "Timeline":
        return _made(self.games, self.entries, last_id)

    def until(self, index: int) -> "Timeline":
        return _made(self.games[: index + 1], self.entries[:index], self.last_id)

    def run(self, entries: Iterable[Entry]) -> "Timeline":
        """Add entries that stood in another list. A person's bid or answer must fit; the rest may have lapsed."""
        timeline = self
        for entry in entries:
            try:
                timeline = timeline.add(entry)
            except Refused:
                if isinstance(entry, Move) and entry.do not in ("stand", "believe"):
                    if entry.by_pi:
                        break
                    raise
        return timeline

    def edited(self, entries: list[Entry]) -> "Timeline":
        """That list in place of this one. Raises Refused."""
        same = shared(self.entries, entries)
        return self.until(same).run(entries[same:])

    def changing(self, index: int, **changes: object) -> "Timeline":
        return self.until(index).run((replace(self.entries[index], **changes), *self.entries[index + 1 :]))

    def trimmed(self, *, keeps_verdict: bool) -> "Timeline":
        """Less what has become final."""
        first, (since, verdict) = max(len(self.entries) - MOST_ENTRIES, 0), self.judged
        stands = verdict and not self.game.round.after_void and (keeps_verdict or not self._has_moved_on(since))
        if verdict or self._spans_rounds:
            number = verdict.round if verdict and stands else self.game.round.number
            first = max(first, next((at for at, game in enumerate(self.games) if game.round.number >= number), 0))
        if not first and (stands or not verdict):
            return self
        return _made(
            (replace(self.games[first], wrote=()), *self.games[first + 1 :]), self.entries[first:], self.last_id
        )

    @property
    def _spans_rounds(self) -> bool:
        return self.start.round.number != self.game.round.number

    def _has_moved_on(self, since: int) -> bool:
        """A verdict stands until the next bid or finished turn. It outlasts a blind bid of the Pi's, made at once."""
        moves = (entry for entry in self.entries[since:] if isinstance(entry, Move))
        seen_and_bid = (
            roll for roll in self.rolls if roll.index >= since and roll.ended_by and not roll.landing.unseen
        )
        return bool(self.game.round.results or any(not move.by_pi for move in moves) or any(seen_and_bid))

    def _before_landing(self, landing: Landing) -> "Timeline":
        timeline, game = self, self.game
        if landing.player not in game.playing:
            return self if landing.again else self.once_spoken()
        if game.round.turn != landing.player:
            while timeline.entries and _is_filler(timeline.entries[-1]):
                timeline = timeline.until(len(timeline.entries) - 1)
        for _ in game.playing:
            if timeline.game.round.turn == landing.player:
                return timeline
            timeline = timeline.end_turn()
        raise Refused("not-now")

    def _with(self, entry: Entry) -> "Timeline":
        last_id = max(self.last_id, getattr(entry, "id", 0))
        return _made((*self.games, _step(self.game, entry)), (*self.entries, entry), last_id)


def implied_move(game: Game) -> Move:
    return Move("stand" if game.rules.open else "bid", implied=True)


def shared(one: Iterable[object], other: Iterable[object]) -> int:
    """How many items at the start of both are the very same."""
    count = 0
    for ours, theirs in zip(one, other, strict=False):
        if ours is not theirs:
            break
        count += 1
    return count


def is_ruling(entry: Entry, *kinds: type) -> bool:
    return isinstance(entry, Ruling) and isinstance(entry.command, kinds)


def _is_landing(entry: Entry) -> bool:
    return isinstance(entry, Landing)


def _is_filler(entry: Entry) -> bool:
    """It is there only to bring the turn round."""
    return (isinstance(entry, Landing) and not entry.seen) or (
        isinstance(entry, Move) and entry.implied and entry.value is None
    )


def _step(game: Game, entry: Entry) -> Game:
    return apply(replace(game, wrote=()), entry)


def _made(games: tuple[Game, ...], entries: tuple[Entry, ...], last_id: int) -> Timeline:
    timeline = Timeline(games[0], entries, last_id)
    vars(timeline)["games"] = games
    return timeline
