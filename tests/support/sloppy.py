"""A sloppy table. Its players know who really rolled, bid and lifted, and reach the referee only through mock pins, the
camera's sightings and what the page offers. What really happened is kept as a second game, played by the rulebook."""

import random
from collections import Counter
from contextlib import suppress

from msgspec.structs import replace

from companion.box import controls
from companion.box.sightings import Sightings
from companion.game import hidden, open_rolls, play
from companion.game.legal import mover, objection
from companion.game.rules import BID_SPECIALS, PRESETS
from companion.game.state import Claim, Verdict
from companion.game.switches import parse_rules
from companion.player.seat import ANSWERING, PiPlayer
from companion.referee import commands as do
from companion.referee.public import Choice
from companion.refusals import Refused
from companion.table import Table
from tests.support import chance
from tests.support.literal import Literal, move
from tests.support.mending import WITH_A_VALUE, Truth, Turn, accuses, agrees, fewest_taps, scores
from tests.support.rig import Rig
from tests.support.tables import Clock
from vision.messages import Away, Health, Opened, Rolled, Shown, Uncovered

# The share of the chances for each slip at which it is made, and the taps in which it must be mended.
SLIPS = {
    "forgets BID": (0.04, 3),
    "presses before the cup is down": (0.04, 2),
    "presses after the next player took the cup": (0.04, 2),
    "taps twice": (0.04, 0),
    "presses firmly": (0.04, 0),
    "dials the wrong bid": (0.02, 3),
    "carries the cup, and the dice slide": (0.04, 2),
    "forgets LIFT": (0.05, 2),
    "lifts unseen by the camera": (0.02, 2),
    "taps the wrong answer": (0.02, 2),
    "rolls before answering": (0.1, 0),
    "jostles the cup after a verdict": (0.05, 2),
    "tilts a die, and shakes again": (0.03, 2),
    "shakes again after a restart": (0.01, 2),
}
ANSWERS_AT_ONCE = 0.5  # of the rounds; in the others the table ignores a question until the verdict
SPARE_TAPS = 4  # past which a round counts as not mended at all
ROUNDS_A_GAME = 25  # where nobody is ever out
ONE_TAP = {"bids": "spoken", "lifts": "seen", "reveal": True}
NO_TAP = {**ONE_TAP, "bids": "heard"}
# The share of bids that the listener hears rightly, and as another value, by the room; see docs/hearing.md.
EARS = {"quiet": (0.878, 0.009), "loud": (0.746, 0.005)}
# The rules, and whether the Pi has a seat.
TABLES = {
    **{preset: (preset, False) for preset in PRESETS},
    "mia, spoken bids": ({"bids": "spoken"}, False),
    "mia, with the Pi": ("mia", True),
    "mexicali, with the Pi": ("mexicali", True),
    "mia, one tap": (ONE_TAP, False),
    "maexchen, one tap": ({"preset": "maexchen", **ONE_TAP}, False),
    "mexicali, one tap": ({"preset": "mexicali", **ONE_TAP}, False),
    "mia, one tap, with the Pi": (ONE_TAP, True),
    "mia, by ear": (NO_TAP, False),
    "mexicali, by ear": ({"preset": "mexicali", **NO_TAP}, False),
    "mia, by ear, with the Pi": (NO_TAP, True),
}
FAILURES = ("wrong, unasked", "clean, but asked", "accused", "too many taps", "not mended")


class SloppyTable:
    def __init__(self, store, rules, has_pi, seed, sloppiness=1, room="quiet"):
        """`sloppiness` multiplies the rate of every slip."""
        self.rng, self.typed, self.rules = random.Random(seed), rules, parse_rules(rules)
        self.has_pi, self.sloppiness, self.spoken = has_pi, sloppiness, self.rules.rolls_pass_the_turn
        self.heard_rightly, self.misheard = EARS[room]
        self.counts, self.store, self.table = Counter(), store, Table(store)
        self.rig = Rig(self.table, Clock())
        self.pi = PiPlayer(self, b"%d" % seed, self.rig.clock)
        self.camera = Sightings(self.table, self.pi.hurry, self.rig.clock)
        self.camera(Health(None))
        self.slips, self.marks, self.truth, self.last_entry = [], set(), None, 0
        self.table.listen(self._watch_the_page)

    def play(self, rounds):
        for _ in range(rounds):
            if self.truth is None or self.game.over or self.game.round.number > ROUNDS_A_GAME:
                players = chance.NAMES[: self.rng.randint(2, 5)]
                if self.has_pi:
                    players[self.rng.randrange(len(players))] = do.Entrant("Pi", 2)
                self.table.submit(do.New(tuple(players), self.typed))
                self.truth, self.turn = Truth(self.store.head.state.game), None
            self._round()
        self.rig.box.stop()
        return self.counts

    @property
    def game(self):
        return self.truth.game

    def _round(self):
        self.slips, self.marks, self.taps, self.late, self.due = [], set(), 0, None, 0
        self.attentive, self.literal = self.rng.random() < ANSWERS_AT_ONCE, Literal(self.store.head.state.game)
        self.unshaken, self.number = None, self.game.round.number
        self.last_entry = self.store.head.state.timeline.last_id
        if self.truth.verdict and not self.game.round.begun and self._slips("jostles the cup after a verdict"):
            self._land_by_accident(self.truth.verdict.dice or chance.dice(self.rng))
        while self._goes_on():
            self._open_turn() if self.rules.open else self._hidden_turn()
        self._mend()
        if not self.slips and "asked" in self.marks and "misheard" not in self.marks:
            self.marks.add("clean, but asked")
        if self.taps > self._allowed_taps():
            self.marks.add("too many taps")
        slips = sum(bool(SLIPS[slip][1]) for slip in self.slips)
        self.counts.update(["rounds", *self.slips, *self.marks, *["with a slip", "with several"][:slips]])
        self.counts.update(actions=self.taps)
        if "not mended" in self.marks:
            self.truth = None

    def _goes_on(self):
        return self.game.round.number == self.number and not self.marks & {"not mended", "void"}

    # Turns

    def _hidden_turn(self):
        now = self.game.round
        if not now.cup:
            if now.claim and not self.late and self._slips("carries the cup, and the dice slide"):
                self._land_by_accident(now.claim.dice)
            if not self._goes_on() or self.game.round.claim != now.claim or self._answers_the_bid():
                return
        rolls = (not self.game.round.cup) + (self.rules.rolls > 1 and self.rng.random() < 0.4)
        is_pi = self.game.seat(now.turn).level
        if rolls and not (self.spoken or is_pi or self.late) and self._slips("presses before the cup is down"):
            for _ in range(rolls - 1):
                self._roll()
            self._roll(press=lambda: self._bid(dials=rolls > 1))
            return
        for _ in range(rolls):
            self._roll()
        if is_pi:
            self._wait_for_the_pi(lambda: self.game.round.cup is None)
        elif self._goes_on() and self.game.round.cup:
            self._bid()

    def _answers_the_bid(self):
        """Lifts, passes or gives in, unless the player believes it."""
        game, must = self.game, objection(self.game, "roll")
        if objection(game, "lift"):
            return False
        if game.seat(mover(game, "lift")).level:
            if must or self.rng.random() < 0.7:  # else the cup is shaken without waiting
                self._press_late()
                self._wait_for_the_pi(lambda: self.game is not game or self.table.view.believed)
            return self.game is not game or not self._goes_on()
        if not (must or self.rng.random() < 0.4):
            return False
        self._press_late()
        if not objection(game, "concede") and self.rng.random() < 0.5:
            self._really(move, "concede")
            self._choose(Choice("concede"))
        elif not objection(game, "pass") and self.rng.random() < 0.3:
            self._really(move, "pass", value := hidden.passes_left(game)[0])
            self._choose(Choice("pass", value))
        else:
            self._lift()
        self._react()
        return True

    def _lift(self):
        self._really(move, "lift")
        is_seen = self.rules.lifts == "pressed" or not self._slips("lifts unseen by the camera")
        if not is_seen or (self.rules.lifts == "pressed" and not self._slips("forgets LIFT")):
            self.counts["actions"] += 1
            self.literal.press("lift")
            self.rig.tap("lift")
            self.due += self.table.view.refusal is not None  # they will press it again
        if is_seen:
            self.camera(Uncovered())
            self.literal.cup_off()
            self.camera(Shown())
        self.camera(Opened(0))
        self.due += self.spoken  # the one answer is no mend
        if self.table.view.decide and self.spoken:
            self._answer_sloppily()

    def _answer_sloppily(self):
        if self._slips("taps the wrong answer"):
            self.marks.add("mistyped")
            with suppress(Refused):
                self.table.submit(do.Enter(holds=self.truth.verdict.why != "holds"))
                self.taps += 1
        elif not (self.game.over or self.has_pi) and self._slips("rolls before answering"):
            self._roll()

    def _open_turn(self):
        turn = self.game.round.results
        while self.game.round.results == turn and self._goes_on():
            stands = self.rng.random() < 0.5
            if stands and not self.late and self._slips("presses before the cup is down"):
                self._roll(press=self._stand)
            else:
                self._roll()
                if stands:
                    self._stand()

    # Hands

    def _roll(self, press=None):
        """`press` comes while the dice are still away."""
        dice, game = chance.dice(self.rng), self.game
        turn = self.turn = self.turn if game.round.cup else Turn(game.round.turn)
        if not press and self._slips("tilts a die, and shakes again"):
            self._land(None, turn)
        elif not (press or self.rules.open) and self._slips("shakes again after a restart"):
            self._land(chance.dice(self.rng), turn)
            self.camera(Health("starting"))
            self.camera(Health(None))
        if self.game is game:  # else the Pi has answered at the first landing
            self.unshaken = game
            self._really(play.roll, 0, (max(dice), min(dice)))
            self._land(dice, turn, press)
            self._react()

    def _land_by_accident(self, dice):
        self._land(dice, None)
        if self.has_pi and self.rng.random() < 0.5:
            self._let_the_pi_move()
        self._react()

    def _land(self, dice, turn, press=None):
        self.camera(Away())
        self._press_late()
        self.rig.wait(0, then=1.5)
        if press:
            press()
        dice, seq = dice and (max(dice), min(dice)), self.store.seq
        self.camera(Rolled(dice, None if dice else "cocked"))
        if any(isinstance(self.store.row(at + 1).command, do.Roll) for at in range(seq, self.store.seq)):
            self.truth.turns[self.store.head.state.timeline.last_id] = turn
            self.literal.landing(dice)
        self.rig.wait(0.05, then=2)

    def _bid(self, dials=True):
        bids, offer = hidden.bids_left(self.game), self.rules.lowest_plain_bid(to_beat := hidden.to_beat(self.game))
        higher = [bid for bid in bids if bid in self.rules.raises(offer)][:2]
        value = self.rng.choice([offer or bids[-1]] * 3 + [*higher, self.rng.choice(bids)])
        if not dials and self.table.view.offer in bids:  # before the roll, the dial has no bids
            value = self.table.view.offer
        self._really(move, "bid", value)
        self.turn.bid = value
        does_something = self.rules.special(value) in BID_SPECIALS or self.rules.owns_up(value, to_beat)
        if self.rules.bids == "heard":
            self._say(value)
            is_offered = self.rules.leaves_nothing(value) or self.rules.owns_up(value, to_beat)
            does_something = is_offered and self.table.view.bid != value
        if self.spoken and not does_something:
            self.due += self.table.view.asking == "bid"  # the Pi's question is no mend
            self._react()
        elif not self.table.view.away and len(bids) > 1 and not self.spoken and self._slips("dials the wrong bid"):
            self.marks.add("mistyped")
            self._choose(Choice("bid", self.rng.choice([bid for bid in bids if bid != value])))
            if self._goes_on() and self.rng.random() < 0.6:
                self._answers_the_bid()
            self._mend()  # the next player hears the caller say it
        else:
            self._press(Choice("bid", value))

    def _say(self, value):
        """A table that attends to the page overrides a misheard bid; any other only once it is stuck."""
        luck, view = self.rng.random(), self.table.view
        if luck < self.misheard:
            self.marks.add("misheard")
            self.due += WITH_A_VALUE
            value = self.rng.choice([other for other in self.rules.ranking if other != value])
        if view.listens and luck < self.misheard + self.heard_rightly:
            self.table.remark(do.Heard(value, view.listens))
            if self.table.view.bid == value:
                self.literal.press("bid", value)
            if luck < self.misheard and (self.attentive or "roll" not in self.table.view.actions):
                self._mend()

    def _stand(self):
        if open_rolls.may_stand(self.game):
            self._really(move, "stand")
            self._press(Choice("stand"))

    def _press(self, choice):
        """BID, as sloppily as may be."""
        if self.table.view.away:
            self._choose(choice)
        elif self._slips("forgets BID"):
            pass
        elif self._slips("presses after the next player took the cup"):
            self.late = choice
        else:
            self._choose(choice, seconds=0.9 if self._slips("presses firmly") else 0.1)
            if self._slips("taps twice"):
                self.rig.tap("bid")
            self.rig.wait(0.05, then=1.5)
            self._react()

    def _press_late(self):
        late, self.late = self.late, None
        if late:
            self._choose(late)
            self.rig.wait(0.05, then=1.5)

    def _choose(self, choice, seconds=0.1):
        """Dials it, if the dial has it, and presses BID."""
        view = self.table.view
        options = controls.choices(view)
        if choice != view.press and choice in options:
            self.rig.turn(options.index(choice) - (options.index(view.press) if view.press in options else -1) or 0)
        elif choice != view.press and not (view.away and view.cup == "waiting"):
            self.due += 1
            return self._mend()  # they can't make their move, so they look at the page
        self.counts["actions"] += 1
        self.literal.press(choice.do, choice.value)
        return self.rig.hold(seconds, "bid")

    # The Pi, for which this stands in as the table

    def pi_peek(self):
        return self.table.pi_peek()

    def submit_for_pi(self, command, at):
        """What it says is what it has really done, if that was its move."""
        _, dice = self.table.pi_peek()
        self.table.submit_for_pi(command, at)
        name, value, cup = command.do, getattr(command, "value", None), self.game.round.cup
        self.literal.press(name, value)
        game = self.unshaken if name != "bid" and cup else self.game
        is_its_move = not objection(game, name) and game.seat(mover(game, name)).level and self._goes_on()
        if name == "bid" and not (is_its_move and cup.dice == dice and value in hidden.bids_left(game)):
            self.truth.is_void = True
        elif name != "believe" and is_its_move:
            self.truth.game = game
            self._really(move, name, value)

    def _let_the_pi_move(self):
        if self.pi.step():
            self.rig.wait(0, then=ANSWERING)
            self.pi.step()
        if self.truth.is_void:
            self._mend()

    def _wait_for_the_pi(self, has_moved):
        """If it says nothing, the table looks at the page."""
        for _ in range(4):
            if has_moved() or not self._goes_on():
                return self._react()
            seq = self.store.seq
            self._let_the_pi_move()
            if self.store.seq == seq or self.table.view.round != self.game.round.number:
                self._mend()
        self.marks.add("not mended")
        return None

    # The table and the page

    def _really(self, step, *arguments):
        game = step(replace(self.game, wrote=()), *arguments)
        verdict = next((line for line in game.wrote if isinstance(line, Verdict)), None)
        self.truth.bids += [line.value for line in game.wrote if isinstance(line, Claim)]
        self.truth.game, self.truth.verdict = game, verdict or self.truth.verdict

    def _slips(self, slip):
        made = self.rng.random() < SLIPS[slip][0] * self.sloppiness
        self.slips += [slip] * made
        return made

    def _allowed_taps(self):
        return self.due + sum(SLIPS[slip][1] for slip in self.slips)

    def _is_asked(self, view):
        """About this round, not the one before."""
        return view.question and view.question.entry > self.last_entry

    def _watch_the_page(self, view):
        if self._is_asked(view) or (view.asking and not self.spoken):
            self.marks.add("asked")
        if accuses(view):
            self.marks.add("accused")

    def _react(self):
        """Open rolls are called with the roller's name, so the table hears a slip at once."""
        self._judge()
        view = self.table.view
        has_said_it = not (self.spoken and view.phase == "bidding" and self.game.round.cup)
        if (view.asking and has_said_it) or self.rules.open or (self._is_asked(view) and self.attentive):
            self._mend()
        elif agrees(self.store.head.state, self.truth):
            self.literal = Literal(self.store.head.state.game)

    def _judge(self):
        """Whether someone has been charged who shouldn't have been."""
        paid = zip(scores(self.store.head.state.game), scores(self.game), strict=True)
        if any(charged[0] > due[0] for charged, due in paid) and not self.marks & {"asked", "mistyped"}:
            why = "misheard" if "misheard" in self.marks else "as legal play" if self.literal.is_legal else "unasked"
            self.marks.add(f"wrong, {why}")

    def _mend(self):
        if self.table.view.away or "not mended" in self.marks:
            return
        self._judge()
        self.late = None
        most = self._allowed_taps() + SPARE_TAPS - self.taps
        answers = not self.spoken or (
            self.attentive and self._is_asked(self.table.view)
        )  # a spoken game's lift names its players anyway
        found = fewest_taps(self.store.head, self.store.row, self.truth, most, answers_questions=answers)
        if found is None:
            self.marks.add("not mended")
            return
        self.taps += found[0]
        for command in found[1]:
            self.table.submit(command)
        self.rig.wait(0.05, then=1.5)
        assert agrees(self.store.head.state, self.truth)
        if self.truth.is_void:
            self.truth = Truth(self.store.head.state.game)
            self.marks.add("void")
        self.literal = Literal(self.store.head.state.game)
