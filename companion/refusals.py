"""Why the rules or the referee refuse a command."""

from companion.errors import MiaError

SENTENCES = {
    "bad-mix": "These rules don't go together: {problem}.",
    "no-game": "No game has been started.",
    "game-over": "The game is over.",
    "game-on": "That has to wait until the game is over.",
    "round-on": "That has to wait until the round is over.",
    "stale": "The game has moved on since that was sent.",
    "not-in-rules": "The rules in force have no such move.",
    "not-now": "That move is not open now.",
    "roll-first": "The cup is waiting for a roll.",
    "no-bid-left": "No bid is left to make, so nobody rolls.",
    "nothing-to-lift": "There is no bid to lift.",
    "dice-away": "The dice have not come to rest.",
    "too-late": "Too late: the next roll has come to rest.",
    "owned-up": "An owned-up roll can't be lifted or passed.",
    "no-such-bid": "There is no {value}: a roll is read higher die first.",
    "too-low": "{value} does not beat {to_beat}.",
    "pass-value": "A pass needs a value only where the rules say that it must be higher.",
    "own-dice": "Dice that come back to their roller can't be passed again.",
    "enter-first": "First enter what the table is asked for.",
    "enter-bid-first": "Enter the bid first.",
    "cannot-be": "With those dice, no bid gives that answer.",
    "nothing-to-correct": "There is nothing to correct.",
    "no-such-turn": "That turn can no longer be changed.",
    "nothing-to-undo": "There is nothing to undo.",
    "camera-only": "Only the camera may say what lies under the cup, and only the microphone what was heard.",
    "other-microphone": "Another device is the table's microphone.",
    "other-camera": "Another device is the table's camera.",
    "not-the-camera": "The table is set to another camera. Choose a phone in its set-up.",
    "too-fast": "That arrives faster than the table can take it.",
    "not-allowed": "A guest may only move and answer for their own seat.",
    "seat-taken": "Another phone is {name}.",
    "seated": "This phone already has a seat in the game.",
    "pi-move": "That move is the Pi's.",
    "pi-rules": "The Pi plays only games with a hidden roll.",
    "seats": "A game takes {least} to {most} players.",
    "too-few": "Two players must stay in play.",
    "bad-name": "A name has 1 to {most} characters, on one line.",
    "same-name": "There is already a player called {name}.",
    "no-such-player": "Nobody here is called {name}.",
    "bad-order": "The new order must name every player once.",
    "bad-lives": "Lives go from 0 to {most}.",
    "bad-rule": "A rule has 1 to {most} characters.",
    "no-such-rule": "There is no such made-up rule.",
    "too-many": "The limit of {most} is reached.",
    "no-change": "That is already so.",
    "no-recap": "This game was played without a recap.",
}


class Refused(MiaError):
    """The rules don't allow the command now. `kind` is a key of SENTENCES."""

    def __init__(self, kind: str, **details: object) -> None:
        super().__init__(kind, SENTENCES[kind].format(**details), **details)
