"""What may be done now: the rules' word on the game as that command would find it. It gives the view's `actions`."""

from companion.game import hidden, legal
from companion.game.legal import ANSWERS, Objection
from companion.game.rounds import after
from companion.game.rules import BID_SPECIALS, MIA
from companion.game.state import Game
from companion.referee import entries, mends
from companion.referee.questions import uncovered
from companion.referee.timeline import Timeline
from companion.refusals import Refused


def early_press(timeline: Timeline) -> int | None:
    """The index of a bid or a stand that was pressed while the dice were away, if they have not come back."""
    index = timeline.latest
    move = timeline.move_at(index)
    return index if move and move.early else None


def settled(timeline: Timeline) -> Timeline:
    """A landing after an early bid was the bidder's own, if anything but a bid comes next."""
    cup = timeline.cup
    bid = timeline.move_at(mends.pressed_before(timeline, cup)) if cup and cup.is_hidden else None
    return mends.give_to_previous(timeline, cup) if cup and bid and bid.early else timeline


def unheard(timeline: Timeline) -> Timeline:
    """Without a bid that has just been heard, so that a tap can take its place."""
    index = timeline.latest
    move = timeline.move_at(index)
    return timeline.until(index).run(timeline.entries[index + 1 :]) if index and move and move.heard else timeline


def facing(timeline: Timeline, move: str) -> Game:
    """The game in which that move would be made."""
    if move == "bid":
        return unheard(timeline).game
    if move not in ANSWERS or not timeline.game.round.cup:
        return timeline.game
    cache = vars(timeline)
    if "facing" not in cache:
        cache["facing"] = settled(timeline).before_answer().game
    game: Game = cache["facing"]
    return game


def mover(timeline: Timeline, move: str) -> int | None:
    """Whose move that would be, if it is one player's."""
    if timeline.game.over or move not in ("roll", "bid", "stand", *ANSWERS):
        return None
    return legal.mover(facing(timeline, move), move)


def is_pi_move(timeline: Timeline, move: str) -> bool:
    player = mover(timeline, move)
    return player is not None and timeline.game.seat(player).level is not None


def unbid_lifter(timeline: Timeline, *, blind: bool) -> int:
    """Who may lift the latest roll, whose bid nobody registered. Raises Refused."""
    if kind := _before_a_bid(timeline, blind=blind):
        raise Refused(kind)
    game = timeline.end_turn().game
    if entries.is_pi_move(game, "lift"):
        raise Refused("pi-move")
    return legal.mover(game, "lift")


def own_ups(game: Game) -> tuple[int, ...]:
    """Nobody taps a plain bid where bids are spoken, so one that is tapped after a spoken one is lower."""
    rules, claim, to_beat = game.rules, game.round.claim, hidden.to_beat(game)
    if rules.bids == "spoken" and claim and claim.value is None and to_beat != MIA:
        to_beat = rules.ranking[-2]
    return tuple(value for value in rules.ranking if rules.own_up and rules.owns_up(value, to_beat))


def bids(game: Game) -> tuple[int, ...]:
    """Where bids are spoken, only those are tapped that do something, or that the Pi makes or must beat."""
    rules, turn, left = game.rules, game.round.turn, hidden.bids_left(game)
    if rules.bids != "spoken" or game.seat(turn).level or game.seat(after(game, turn)).level:
        return left
    acts = {*own_ups(game), *(value for value in left if rules.special(value) in BID_SPECIALS)}
    return tuple(value for value in left if value in acts or (value == MIA and (rules.specials or rules.own_up)))


def plays_on(timeline: Timeline) -> bool:
    """Whether the next round may begin before this lift has its answer; see waiting.py."""
    game = timeline.game
    return game.round.phase == "lifted" and (game.rules.lifts == "seen" or mends.told(timeline).open)


def objection(timeline: Timeline, move: str, *, blind: bool = False) -> Objection:
    """For a move of the rules, or a word from the camera. `blind`: the camera is off, so a bid needs no roll."""
    game, waits = timeline.game, early_press(timeline) is not None
    if waits and move in ("roll", "see", "back"):
        return None
    if game.over:
        return "game-over"
    match move:
        case "bid":
            untapped = game.rules.bids == "spoken" and not bids(game)
            return "not-in-rules" if untapped else _before_a_bid(unheard(timeline), blind=blind)
        case "roll" if plays_on(timeline):
            return None
        case "stand" if timeline.cup and timeline.cup.landing.apart:
            return "not-now"
        case "believe" if not is_pi_move(timeline, move):
            return "not-now"
        case "see" | "back":
            return None if timeline.cup and move == "see" else "not-now"
        case "opened":
            return None if game.round.phase == "bidding" and game.round.claim and not game.round.cup else "not-now"
        case "uncovered":
            again = uncovered(timeline) is not None or is_pi_move(timeline, "lift")
            return objection(timeline, "lift") or ("not-now" if again else None)
    against = legal.objection(facing(timeline, move), move)
    # The Pi can wait for the dice; people may have seen them.
    return against or ("dice-away" if waits and move in ANSWERS and is_pi_move(timeline, move) else None)


def _before_a_bid(timeline: Timeline, *, blind: bool) -> Objection:
    cup = timeline.cup
    against = legal.objection(timeline.game, "bid") or ("roll-first" if cup and cup.landing.apart else None)
    return None if blind and against == "roll-first" else against
