"""The one way from a state to the outside. Every key is named here, so a new field of the state stays private."""

from typing import Any

import msgspec

from companion.game import hidden
from companion.game.cup import cup_state, roll_limit
from companion.game.history import Row
from companion.game.legal import asking, correctable_bid, is_pi_move, legal, mover
from companion.game.rules import BID_SPECIALS, value_of
from companion.game.state import Bidding, Claim, Game, Lifted, Notice, Open, Over, Result, Seat, Trying, Verdict

View = dict[str, Any]

_NO_GAME: View = {
    **dict.fromkeys(("game", "rules", "round", "turn", "bid", "claim", "to_beat", "lifter", "offer"), None),
    **dict.fromkeys(("cup_reason", "dice", "verdict", "asking", "undo", "winner", "press"), None),
    **{key: [] for key in ("players", "bids", "own_ups", "passes", "results", "notices", "pi_moves", "corrects")},
    **{"made_rules": [], "rule_makers": [], "phase": "no-game", "actions": ["new"], "over": False},
    **{"direction": 1, "voided": 0, "rolls": 0, "roll_limit": 0, "roll_off": 0, "believed": False},
}


def view(head: Row | None, seq: int, *, blind: bool = False) -> View:
    """What everyone may know. `blind` says that the camera is off."""
    if head is None:
        return {**_NO_GAME, "seq": seq, "cup": "offline" if blind else "waiting"}
    game, phase, cup = head.state, head.state.round.phase, head.state.round.cup
    moves = legal(game, blind=blind)
    undo = head.back and {"do": head.back.move.do, "player": head.back.move.player, "value": head.back.move.value}
    shown = {
        "seq": seq,
        "game": head.game,
        "rules": msgspec.to_builtins(game.rules, str_keys=True),
        "phase": phase.__struct_config__.tag,
        "round": game.round.number,
        "voided": game.round.voided,
        "players": [_player(seat) for seat in game.seats],
        "direction": game.direction,
        "turn": None if game.over else game.round.turn,
        "cup": "offline" if blind else cup_state(game),
        "cup_reason": cup.reason if cup else None,
        "rolls": cup.rolls if cup else 0,
        "roll_limit": roll_limit(game),
        **_bidding(game, moves),
        "dice": list(cup.dice) if cup and cup.dice and isinstance(phase, Open | Trying) else None,
        "results": results(phase.results) if isinstance(phase, Open) else [],
        "roll_off": phase.roll_off if isinstance(phase, Open) else 0,
        "asking": asking(game),
        "corrects": ["dice"] * bool(game.appeal) + ["bid"] * correctable_bid(game),
        "actions": moves + ["undo"] * bool(undo) + ["rematch"] * (game.over and len(game.seats) > 1) + ["new"],
        "pi_moves": [do for do in moves if do != "roll" and is_pi_move(game, do)],
        "undo": undo,
        "verdict": game.verdict and verdict_view(game, game.verdict),
        "notices": _notices(game),
        "made_rules": [{"player": rule.player, "text": rule.text} for rule in game.made_rules],
        "rule_makers": list(game.rule_makers),
        "over": game.over,
        "winner": phase.winner if isinstance(phase, Over) else None,
    }
    return {**shown, "press": _press(shown)}


def verdict_view(game: Game, verdict: Verdict) -> View:
    claim, lifted = verdict.claim, verdict.why in ("holds", "bluff")
    test = against = None
    if lifted and claim and claim.value:
        by_previous = claim.previous and game.rules.tests_previous(claim.value)
        test = "exact" if game.rules.tests_exactly(claim.value) else "previous" if by_previous else "at-least"
        against = claim.previous if by_previous else claim.value
    return {
        "bid": claim and claim.value,
        "roll": verdict.dice and value_of(verdict.dice),
        "holds": verdict.why == "holds" if lifted else None,
        "loser": verdict.loser,
        "penalty": verdict.penalty,
        "whole_drink": verdict.whole_drink,
        "why": verdict.why,
        "test": test,
        "against": against,
        "round": verdict.round,
        "bidder": claim and claim.player,
        "lifter": verdict.lifter,
        "dice": verdict.dice and list(verdict.dice),
        "results": results(verdict.results),
    }


def results(turns: tuple[Result, ...]) -> list[View]:
    return [{"player": turn.player, "roll": turn.roll, "roll_off": turn.roll_off} for turn in turns]


def _player(seat: Seat) -> View:
    return {
        "name": seat.name,
        "lives": seat.lives,
        "penalties": seat.penalties,
        "whole_drinks": seat.whole_drinks,
        "level": seat.level,
        "sitting_out": seat.sitting_out,
    }


def _bidding(game: Game, moves: list[str]) -> View:
    rules, claim, phase, to_beat = game.rules, game.claim, game.round.phase, hidden.to_beat(game)
    bids = hidden.bids_left(game) if isinstance(phase, Bidding) else ()
    higher = "pass" in moves and rules.pass_ == "higher"
    return {
        "bid": claim and claim.value,
        "claim": claim and _claim(game, claim),
        "to_beat": to_beat,
        "lifter": phase.lifter if isinstance(phase, Lifted) else mover(game, "lift") if "lift" in moves else None,
        "believed": isinstance(phase, Bidding) and phase.believed,
        "bids": list(bids),
        "own_ups": [value for value in bids if rules.owns_up(value, to_beat)] if rules.own_up else [],
        "passes": list(hidden.passes_left(game)) if higher else [],
        "offer": rules.lowest_plain_bid(to_beat) if bids else None,
    }


def _press(shown: View) -> View | None:
    """What BID does while the dial is untouched. It never acts for the Pi, nor hurries it."""
    moves = () if "lift" in shown["pi_moves"] else set(shown["actions"]) - set(shown["pi_moves"])
    if "stand" in moves:
        return {"do": "stand", "value": None}
    if "bid" in moves:
        return {"do": "bid", "value": shown["offer"]} if shown["offer"] else None
    unseen_roll = "roll" in moves and shown["cup"] == "offline" and not shown["asking"]
    return {"do": "roll", "value": None} if unseen_roll else None


def _claim(game: Game, claim: Claim) -> View:
    special = game.rules.special(claim.value)
    return {
        "player": claim.player,
        "roller": claim.roller,
        "previous": claim.previous,
        "passed": claim.passed,
        "effect": "owned-up" if claim.owned_up else special if special in BID_SPECIALS else None,
    }


def _notices(game: Game) -> list[View]:
    notices = [*(game.verdict.notices if game.verdict else ()), *game.round.notices]
    if wanted := asking(game):
        notices.append(Notice("enter-dice" if wanted == "dice" else "enter-bid"))
    return [{"kind": notice.kind, "player": notice.player} for notice in notices]
