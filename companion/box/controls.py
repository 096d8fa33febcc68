"""What BID and the dial mean, and what the light shows. All of it is read from the public view."""

from companion.referee import commands as do
from companion.referee.public import Choice, View

Light = str  # a pattern that repeats, one character for each BEAT: lit at "#"
BEAT = 0.1  # seconds
OFF, ON, BLINK, FLICKER, DOUBLE_BLINK, WINK = ".", "#", "#####.....", "#.", "#.#....", "#########."
STEADY = (OFF, ON)

_MENDS = ("confirm", "carried", "previous", "next")
_WITHOUT_VALUE: tuple[do.Command, ...] = (
    *(do.Roll(), do.Stand(), do.Concede(), do.Try()),
    *(do.Confirm(), do.Carried(), do.Previous(), do.Next()),
)


def command(choice: Choice) -> do.Command:
    match choice:
        case Choice("bid", int(value)):
            return do.Bid(value)
        case Choice("pass", value):
            return do.Pass(value)
        case Choice("holds"):
            return do.Enter(holds=True)
        case Choice("enter-bid", value):
            return do.Enter(bid=value)
        case Choice("enter-dice", int(value)):
            return do.Enter(dice=divmod(value, 10))
    return next(plain for plain in _WITHOUT_VALUE if plain.do == choice.do)


def lift(view: View) -> do.Command:
    """What LIFT does. Where BID says that the bid holds, LIFT says that it doesn't; unless it is needed to lift."""
    is_free = view.rules and (view.rules.lifts == "seen" or "lift" not in view.actions)
    if view.press == Choice("holds") and is_free:
        return do.Enter(holds=False)
    return do.Lift(unbid="lift" not in view.actions and bool(view.unbid_lifter))


def choices(view: View) -> list[Choice]:
    """What the dial goes round."""
    moves = set(view.actions) - set(view.pi_moves)
    mends = [Choice(move) for move in _MENDS if move in moves]
    if view.asking == "dice" and view.rules:
        return [*(Choice("enter-dice", value) for value in view.rules.ranking), *mends]
    if view.asking:
        return [*(Choice("enter-bid", value) for value in view.enterable), *mends]
    found = [Choice("bid", value) for value in view.bids if "bid" in moves]
    if "pass" in moves:
        found += [Choice("pass", value) for value in view.passes or [None]]
    found += [Choice(move) for move in ("concede", "try") if move in moves] + mends
    if "roll" in moves and view.cup == "waiting":
        found.append(Choice("roll"))  # the camera missed it
    return found


def turn_dial(view: View, choice: Choice | None, steps: int) -> Choice | None:
    options = choices(view)
    if not options:
        return None
    start = choice or view.press
    if start in options:
        return options[(options.index(start) + steps) % len(options)]
    return options[0 if steps > 0 else -1]


def light(view: View) -> Light:
    if view.dial:
        return WINK
    if view.asking or view.question or view.cup == "unreadable":
        return BLINK
    return ON if view.cup == "ready" else OFF


def is_lit(pattern: Light, now: float) -> bool:
    return pattern[int(now / BEAT) % len(pattern)] == "#"
