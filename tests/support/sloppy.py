"""A sloppy table. Its players know who really rolled, bid and lifted, and reach the referee only through mock pins and
the camera's sightings. What really happened is kept as a second game, played without a slip."""

import random
from collections import Counter

from companion.game.cup import may_roll_again

from companion.box import controls
from companion.box.sightings import Sightings
from companion.game import hidden, open_rolls
from companion.game.legal import asking, objection
from companion.game.play import apply
from companion.game.rules import PRESETS
from companion.game.seating import new_game
from companion.game.switches import parse_rules
from companion.referee import commands as do
from companion.referee.public import Choice
from companion.table import Table
from tests.support import chance
from tests.support.mending import accuses, agrees, fewest_taps, scores
from tests.support.rig import Rig
from tests.support.tables import Clock
from vision.messages import Away, Health, Opened, Rolled, Uncovered

# The share of the chances for each slip at which it is made.
RATES = {
    "forgets BID": 0.04,
    "presses before the cup is down": 0.04,
    "presses after the next player took the cup": 0.04,
    "taps twice": 0.04,
    "presses firmly": 0.04,
    "dials the wrong bid": 0.02,
    "carries the cup, and the dice slide": 0.04,
    "forgets LIFT": 0.05,
    "jostles the cup after a verdict": 0.05,
    "tilts a die, and shakes again": 0.03,
    "shakes again after a restart": 0.01,
}
ANSWERS_AT_ONCE = 0.5  # of the rounds; in the others the table ignores a question until the verdict
TAPS_A_SLIP = 3
ROUNDS_A_GAME = 25  # where nobody is ever out
RULE_SETS = {**{preset: preset for preset in PRESETS}, "mia, spoken bids": {"bids": "spoken"}}
HARMLESS = ("taps twice", "presses firmly")  # these leave nothing to mend
MISTIMED = {"presses before the cup is down", "presses after the next player took the cup"}
MENDING = ("accused", "not mended")
FAILURES = ("wrong, unasked", "clean, but asked", *MENDING)


class SloppyTable:
    def __init__(self, store, rules, seed):
        self.rng, self.typed, self.rules = random.Random(seed), rules, parse_rules(rules)
        self.counts, self.store, self.table = Counter(), store, Table(store)
        self.rig = Rig(self.table, Clock())
        self.camera = Sightings(self.table, clock=self.rig.clock)
        self.camera(Health(None))
        self.slips, self.marks = [], set()
        self.table.listen(self._watch_the_page)
        self.truth = None

    def play(self, rounds):
        for _ in range(rounds):
            if self.truth is None or self.truth.over or self.truth.round.number > ROUNDS_A_GAME:
                players = tuple(chance.NAMES[: self.rng.randint(2, 5)])
                self.table.submit(do.New(players, self.typed))
                self.truth = new_game(players, self.rules)
            self._round()
        self.rig.box.stop()
        return self.counts

    def _round(self):
        self.slips, self.marks, self.taps, self.late = [], set(), 0, None
        self.attentive, self.began = self.rng.random() < ANSWERS_AT_ONCE, self.store.seq
        number = self.truth.round.number
        if self.truth.verdict and self._slips("jostles the cup after a verdict"):
            self._land(self.truth.verdict.dice or chance.dice(self.rng), looks_legal=self._every_landing_is_a_turn)
            self._react()
        while self.truth.round.number == number and "not mended" not in self.marks:
            self._open_turn() if self.rules.open else self._hidden_turn()
        self._mend()
        if not self.slips and "asked" in self.marks:
            self.marks.add("clean, but asked")
        several = sum(slip not in HARMLESS for slip in self.slips) > 1
        marks = [f"{mark} after several slips" if several and mark in MENDING else mark for mark in self.marks]
        self.counts.update(["rounds", *self.slips, *marks, *["with a slip"] * bool(self.slips)])
        if "not mended" in self.marks:
            self.truth = None

    # Turns

    def _hidden_turn(self):
        if self.truth.claim or self.truth.round.cup:
            if not self.late and self._slips("carries the cup, and the dice slide"):
                cup = self.truth.round.cup or self.truth.claim
                self._land(cup.dice, looks_legal=self._every_landing_is_a_turn)
                self._react()
            if self._answers_the_bid():
                return
        rolls = 1 + (self.rules.rolls > 1 and self.rng.random() < 0.4)
        for _ in range(rolls - 1):
            self._roll()
        if self.rules.bids == "spoken":
            self._roll()
            self.said = self.rng.choice(self.rules.ranking)
        elif not self.late and self._slips("presses before the cup is down"):
            self._roll(press=lambda: self._bid(dials=rolls > 1))
        else:
            self._roll()
            self._bid()

    def _answers_the_bid(self):
        """Lifts, passes or gives in, unless the player believes it."""
        truth, must = self.truth, objection(self.truth, "roll")
        if objection(truth, "lift") or not (must or self.rng.random() < 0.4):
            return False
        self._press_late()
        if not objection(truth, "concede") and self.rng.random() < 0.5:
            self._really(do.Concede())
            self._choose(Choice("concede"))
        elif not objection(truth, "pass") and self.rng.random() < 0.3:
            self._really(do.Pass(value := hidden.passes_left(truth)[0]))
            self._choose(Choice("pass", value))
        else:
            self._lift()
        self._react()
        return True

    def _lift(self):
        self._really(do.Lift())
        if asking(self.truth):
            self._really(do.Enter(bid=self.said))
        if not self._slips("forgets LIFT"):
            self.rig.tap("lift")
        self.camera(Uncovered())
        if self.rules.bids == "spoken" and agrees_on_the_bidder(self.table.view, self.truth):
            self._choose(Choice("enter-bid", self.said))
        self.camera(Opened(0))

    def _open_turn(self):
        turn = self._turn()
        while self._turn() == turn and "not mended" not in self.marks:
            stands = self.rng.random() < 0.5
            if stands and not self.late and self._slips("presses before the cup is down"):
                self._roll(press=self._stand)
            else:
                self._roll()
                if stands:
                    self._stand()

    def _turn(self):
        now = self.truth.round
        return now.number, getattr(now.phase, "results", ())

    # Hands

    def _roll(self, press=None):
        """`press` comes while the dice are still away."""
        dice = chance.dice(self.rng)
        if not press and self._slips("tilts a die, and shakes again"):
            self._land(None)
        elif not press and not self.rules.open and self._slips("shakes again after a restart"):
            self._land(chance.dice(self.rng))
            self.camera(Health("starting"))
            self.camera(Health(None))
        self._really(do.Roll(dice))
        self._land(dice, press)
        self._react()

    def _land(self, dice, press=None, looks_legal=False):
        self.camera(Away())
        self._press_late()
        self.rig.wait(0, then=1.5)
        if press:
            press()
        self.camera(Rolled(dice and (max(dice), min(dice)), None if dice else "cocked"))
        self.rig.wait(0.05, then=2)
        if looks_legal:
            self.marks.add("looks legal")

    def _bid(self, dials=True):
        bids, offer = hidden.bids_left(self.truth), self.rules.lowest_plain_bid(hidden.to_beat(self.truth))
        higher = [bid for bid in bids if bid in self.rules.raises(offer)][:2]
        value = self.rng.choice([offer or bids[-1]] * 3 + [*higher, self.rng.choice(bids)])
        if not dials and self.table.view.offer in bids:  # before the roll, the dial has no bids
            value = self.table.view.offer
        could_roll_again = may_roll_again(self.truth)
        self._really(do.Bid(value))
        if not self.table.view.away and len(bids) > 1 and self._slips("dials the wrong bid"):
            self.marks.add("mistyped")
            self._choose(Choice("bid", self.rng.choice([bid for bid in bids if bid != value])))
            if self.truth.claim and self.rng.random() < 0.6 and not objection(self.truth, "lift"):
                return self._lift()
            return self._mend()  # the next player hears the caller say it
        return self._press(Choice("bid", value), looks_legal=could_roll_again)

    def _stand(self):
        if open_rolls.may_stand(self.truth):
            self._really(do.Stand())
            self._press(Choice("stand"), looks_legal=True)

    def _press(self, choice, looks_legal):
        """BID, as sloppily as may be."""
        if self.table.view.away:
            self._choose(choice)
        elif self._slips("forgets BID"):
            self.marks.update(["looks legal"] * looks_legal)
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
            return self._mend()  # they can't make their move, so they look at the page
        return self.rig.hold(seconds, "bid")

    # The table and the page

    def _really(self, command):
        self.truth = apply(self.truth, command, 0)

    def _slips(self, slip):
        made = self.rng.random() < RATES[slip]
        self.slips += [slip] * made
        return made

    @property
    def _every_landing_is_a_turn(self):
        return self.rules.open or self.rules.bids == "spoken"

    def _watch_the_page(self, view):
        asks_for_a_spoken_bid = view.asking == "bid" and self.rules.bids == "spoken"
        if view.question or (view.asking and not asks_for_a_spoken_bid):
            self.marks.add("asked")
        if accuses(view):
            self.marks.add("accused")

    def _react(self):
        """Open rolls are called with the roller's name, so the table hears a slip at once."""
        self._judge()
        view = self.table.view
        if view.asking or self.rules.open or (view.question and self.attentive):
            self._mend()

    def _judge(self):
        """Whether someone has been charged who shouldn't have been."""
        # With a roll to spare, a forgotten BID beside a mistimed one is the same landings and presses as legal play.
        if self.rules.rolls > 1 and "forgets BID" in self.slips and not MISTIMED.isdisjoint(self.slips):
            self.marks.add("looks legal")
        paid = zip(scores(self.store.head.state), scores(self.truth), strict=True)
        if any(charged[1] > due[1] for charged, due in paid) and not self.marks & {"asked", "mistyped"}:
            self.marks.add("wrong, as legal play" if "looks legal" in self.marks else "wrong, unasked")

    def _mend(self):
        if self.table.view.away:
            return
        self._judge()
        self.late = None
        most = TAPS_A_SLIP * len(self.slips) - self.taps
        found = fewest_taps(self.store.head, self.store.row, self.truth, most)
        if found is None:
            self.marks.add("not mended")
            return
        self.taps += found[0]
        self.counts["taps"] += found[0]
        for command in found[1]:
            self.table.submit(command)
        self.rig.wait(0.05, then=1.5)
        assert agrees(self.store.head.state, self.truth)


def agrees_on_the_bidder(view, truth):
    return view.asking == "bid" and view.claim.player == truth.verdict.claim.player
