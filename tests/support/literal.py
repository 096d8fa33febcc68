"""Takes a table's events at face value. A slip looks like legal play if the same events are a legal round."""

from companion.game import play
from companion.game.legal import ANSWERS, mover
from companion.game.rounds import roll_limit
from companion.refusals import Refused


def move(game, name, value=None):
    return play.move(game, name, value)


class Literal:
    """The rulebook alone, with no referee: each landing is a roll, and each press a move."""

    def __init__(self, game):
        self.game = game

    @property
    def is_legal(self):
        return self.game is not None

    def landing(self, dice):
        """Dice that were not read may be shaken again."""
        if self.game and self.game.round.cup and self.game.round.cup.dice:
            self._speak()
        cup = self.game and self.game.round.cup
        if cup and cup.dice and cup.rolls >= roll_limit(self.game):
            self.game = None
        self._then(lambda game: play.roll(game, 1, dice, counts=not cup or bool(cup.dice)))

    def press(self, name, value=None):
        if name in ANSWERS:
            self._speak()
        self._then(lambda game: move(game, name, value))

    def cup_off(self):
        """Where lifts are pressed, the dice lie open only after LIFT."""
        if self.game and self.game.round.phase == "bidding" and self.game.round.begun:
            if self.game.rules.lifts == "seen":
                self.press("lift")
            else:
                self.game = None

    def _speak(self):
        game = self.game
        if game and game.rules.rolls_pass_the_turn and game.round.cup and not game.seat(mover(game, "bid")).level:
            self.press("bid")

    def _then(self, step):
        try:
            self.game = self.game and step(self.game)
        except Refused:
            self.game = None
