"""What the history and the statistics need of one game. It is worked out once, and stored beside the game."""

from collections import Counter

from msgspec import Struct

from companion.archive.dice import Faces, count_faces
from companion.archive.played import Played, is_bluff
from companion.referee.names import name_key, shown_name
from companion.referee.state import Row

SUMMARY_FORMAT = 4  # raise it when `summarise` changes, and the stored summaries are worked out anew


class Tally(Struct, frozen=True):
    """One player's counts. Bids and bluffs are known only from games with the recap on."""

    name: str
    games: int = 0
    wins: int = 0
    lifts: int = 0
    catches: int = 0
    bids: int = 0
    bluffs: int = 0
    bluffs_through: int = 0


class Summary(Struct, frozen=True):
    """One game, finished or abandoned. It holds nothing of a roll that is still secret."""

    format: int
    players: list[str]  # seated at the end
    names: list[str]  # all in its rows, even one that was changed or taken back
    ended: int | None  # seq of the row that finished it
    winner: str | None
    rounds: int
    counts: bool  # a round was judged, or somebody paid
    recap: bool
    tallies: list[Tally]  # leavers too, but nobody who was deleted
    faces: Faces


def summarise(rows: list[Row]) -> Summary:
    played = Played(rows)
    rules, names, winner = played.rules, played.names, played.finish.winner if played.finish else None
    disclosed, counts = bool(played.finish and rules.recap), [Counter[str]() for _ in names]
    for one in played.rounds.values():
        if (verdict := one.verdict) and verdict.lifter is not None and verdict.why in ("holds", "bluff"):
            counts[verdict.lifter].update(lifts=1, catches=int(verdict.why == "bluff"))
        for claim in one.claims if disclosed else ():
            if (bluff := is_bluff(rules, claim)) is not None:
                through = one.got_through(rules, claim)
                counts[claim.player].update(bids=1, bluffs=int(bluff), bluffs_through=int(through))
    # In format 1, who came back got a second seat. They played one game, under the name as spelt last.
    last = {name_key(name): player for player, name in enumerate(names) if isinstance(name, str)}.values()
    rounds = sum(bool(one.verdict) for one in played.rounds.values())
    return Summary(
        format=SUMMARY_FORMAT,
        players=[shown_name(names[seat.id]) for seat in rows[-1].state.game.seated],
        names=sorted({name for row in rows for name in row.state.names if isinstance(name, str)}),
        ended=played.ended,
        winner=None if winner is None else shown_name(names[winner]),
        rounds=rounds,
        counts=bool(rounds or any(account.penalties for account in played.score)),
        recap=disclosed,
        tallies=[
            Tally(name, int(player in last), int(player == winner), **counts[player])
            for player, name in enumerate(names)
            if isinstance(name, str)
        ],
        faces=count_faces(played),
    )
