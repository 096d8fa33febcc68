"""The known ways in which today's code differs from a release, each with the release's fault that is its reason."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from benchmarks.releases.compare import POSITION, Difference, Json

MENDS = ("next", "previous", "carried")
RESULT = ("winner", "places", "recap winner", "recap places", "history winner", "statistics wins")
SCORE = ("penalties", "pot", "recap players", "recap pot")


class Kind(NamedTuple):
    what: str
    fault: str
    fits: Callable[[Difference], object]


def explain(difference: Difference) -> Kind | None:
    """The first kind that fits."""
    return next((kind for kind in KINDS if kind.fits(difference)), None)


def did(one: Difference, *commands: str) -> bool:
    return any(command["do"] in commands for command in one.commands)


def this_round(one: Difference) -> list[Json]:
    """The commands since the round of the recap began, or else that of the latest verdict."""
    before = one.views[max(len(one.views) - 2, 0)]
    number = one.round or (before["verdict"] or before)["round"]
    return one.commands[next((at for at, shown in enumerate(one.views) if shown["round"] >= number), 0) :]


def has(one: Difference, *commands: str) -> bool:
    return any(command["do"] in commands for command in this_round(one))


def rules(one: Difference) -> Json:
    return one.commands[0]["rules"]


def with_the_pi(one: Difference) -> bool:
    return any(player["level"] for player in one.views[-1]["players"])


def a_bid_took_a_last_life(one: Difference) -> bool:
    out = [sum(player["lives"] == 0 for player in shown["players"]) for shown in one.views]
    bids = (command["do"] in ("bid", *MENDS) or "bid" in command for command in one.commands[1:])
    return rules(one)["own_up"] and any(bid and new > old for bid, (old, new) in zip(bids, pairwise(out), strict=True))


def is_a_bids_verdict(one: Difference) -> bool:
    verdict = one.new and {"verdict": one.new, "recap round": one.round and one.new["verdict"]}.get(one.about)
    return bool(verdict) and verdict["why"] in ("social", "owned-up")


def overpaid(one: Difference) -> bool:
    return any(player["lives"] == 0 and player["penalties"] > 1 for shown in one.views for player in shown["players"])


def entered_then_mended(one: Difference) -> bool:
    moves = [command["do"] for command in this_round(one)]
    return "enter" in moves and any(mend in moves[moves.index("enter") :] for mend in ("carried", "previous"))


def mended_without_a_camera(one: Difference) -> bool:
    return has(one, "next") and any(told.get("unseen") or told == {"do": "roll"} for told in this_round(one))


def only_the_claims(one: Difference) -> bool:
    return one.about == "recap round" and (one.old or {}).get("verdict") == (one.new or {}).get("verdict")


def pressed_early(one: Difference) -> bool:
    return any(command.get("early") for command in this_round(one))


def has_no_verdict(one: Difference) -> bool:
    return not one.views[-1]["verdict"] and one.about.startswith("statistics")


def plain(record: list[Json]) -> list[Json]:
    fields = ("withheld", "turned", "reason")
    return [{key: value for key, value in command.items() if key not in fields} for command in record]


def is_first_release(one: Difference) -> bool:
    return "mends" not in one.views[0]


PLAY = (*POSITION, "verdict", "penalties", "pot", "asking", "rolls", "trail", "refused", "question")
OFFERS = tuple(f"old offer of {mend}" for mend in MENDS)
SECOND_RELEASE = "As in c3e1b0e already"
KINDS = [
    Kind(
        "A social or owning up that takes a last life has a verdict, and counts as a round",
        "Its bid vanished, and the round was called void",
        lambda one: (
            is_a_bids_verdict(one)
            or (one.about.startswith(("history rounds", "statistics")) and a_bid_took_a_last_life(one))
        ),
    ),
    Kind(
        "A verdict stays on the page through the Pi's blind bid",
        "The Pi's bid wiped it",
        lambda one: one.about == "verdict" and not one.old and with_the_pi(one),
    ),
    Kind(
        "A verdict leaves the page when the next round is voided",
        'An old verdict stood beside "Nobody pays"',
        lambda one: one.about == "verdict" and not one.new and one.today["round"] > one.old["round"] + 1,
    ),
    Kind(
        "A mend in the next round doesn't bring a verdict, or a question about a lift, back to the page",
        '"Only carried" took back more than the landing',
        lambda one: (
            has(one, "carried", "previous")
            and not one.new
            and (one.old == "was-lift" or (one.about == "verdict" and one.today["round"] > one.old["round"]))
        ),
    ),
    Kind(
        "Lives set by hand are payments: they change penalties and the pot, and break no tie",
        "A penalty that was taken back still decided the winner and the pot",
        lambda one: one.about in (*SCORE, *RESULT) and did(one, "lives"),
    ),
    Kind(
        "Nobody pays more into the pot than they have",
        "The pot got two coins from a player with one",
        lambda one: one.about in ("pot", "recap pot") and one.new < one.old and overpaid(one),
    ),
    Kind(
        "A latecomer ties with those who have as many lives",
        "The latecomer won",
        lambda one: one.about in RESULT and did(one, "join"),
    ),
    Kind(
        "Who sat out the whole game doesn't win it",
        "They could",
        lambda one: one.about in RESULT and did(one, "sit-out"),
    ),
    Kind(
        "A game with payments and no verdict counts in the statistics",
        "A game won on a penalty by hand gave no win",
        lambda one: has_no_verdict(one) and not any(one.old) and one.views[-1]["pot"] + did(one, "lives"),
    ),
    Kind(
        "The Pi asks for a bid that it doesn't know",
        "It bid below one that was said",
        lambda one: one.about == "asking" and one.new == "bid" and with_the_pi(one),
    ),
    Kind(
        "Each question stays open until it is answered, and no longer",
        "Questions vanished, or closed each other",
        lambda one: one.about == "question" and (one.new == "whose-roll" or (has(one, "confirm") and has(one, "next"))),
    ),
    Kind(
        "A second landing for the Pi is not asked about, since the Pi forgets no bid",
        "The cup was only carried to the Pi",
        lambda one: one.about == "question" and one.old == "whose-roll" and with_the_pi(one),
    ),
    Kind(
        "The recap has a mended round's bids as if the mend had been prompt",
        "A late `next` invented a bluff",
        lambda one: only_the_claims(one) and (has(one, *MENDS) or pressed_early(one)),
    ),
    Kind(
        "The fairness count takes the rounds as mended, with the latest reading of each roll",
        "A late `next` invented a bluff",
        lambda one: (
            one.about == "statistics faces"
            and (did(one, *MENDS, "see", "enter") or any("early" in c for c in one.commands))
        ),
    ),
    Kind(
        "In the recap a bid that was passed on has the dice that its lift showed, and is listed if it was spoken",
        "The recap didn't show a pass as a pass",
        lambda one: only_the_claims(one) and has(one, "pass"),
    ),
    Kind(
        "Dice or a bid entered for a landing go with it in `carried` and `previous`, not onto the roll before",
        '"Only carried" changed more than the landing meant',
        lambda one: one.about in (*PLAY, *OFFERS) and entered_then_mended(one),
    ),
    Kind(
        "`carried` after an early bid leaves the bid its dice",
        '"Only carried" dropped the real roll too',
        lambda one: one.about in PLAY and one.commands[-1]["do"] == "carried" and pressed_early(one),
    ),
    Kind(
        "With no camera, `next` is about the latest turn, also where its roll was tapped in",
        "Not every turn could be given to another player",
        lambda one: one.about in (*PLAY, *OFFERS) and mended_without_a_camera(one),
    ),
    Kind(
        "After `next`, both of the next player's rolls are used up",
        "They were offered a third",
        lambda one: one.about == "rolls" and one.new > one.old and has(one, "next"),
    ),
    Kind(
        "A record says which rolls it withholds, why one was not read, and that a die was turned",
        SECOND_RELEASE,
        lambda one: one.about == "record" and is_first_release(one) and plain(one.new) == plain(one.old),
    ),
    Kind(
        "A leaver has played the game, and a game in which nothing happened counts for nobody",
        SECOND_RELEASE,
        lambda one: (
            is_first_release(one) and ((one.about == "statistics games" and did(one, "leave")) or has_no_verdict(one))
        ),
    ),
    Kind(
        "A landing after one that was never read uses up no roll",
        SECOND_RELEASE,
        lambda one: is_first_release(one) and one.about == "rolls" and one.new < one.old,
    ),
]
