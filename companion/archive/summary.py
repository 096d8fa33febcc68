"""What the history and the statistics need of one game. It is worked out once, and stored beside the game."""

from collections import Counter, defaultdict

from msgspec import Struct

from companion.archive.dice import Faces, count_faces
from companion.archive.played import Played
from companion.referee import commands as do
from companion.referee.names import name_key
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
    played, state = Played(rows), rows[-1].state
    disclosed, counts = bool(played.finish and played.rules.recap), defaultdict[str, Counter[str]](Counter)
    counts[name_key(played.winner or "")].update(wins=1)
    for bid in (claim for one in played.rounds for claim in one.claims if disclosed):
        if bid.bluff is not None:
            counts[name_key(bid.player)].update(bids=1, bluffs=int(bid.bluff), bluffs_through=int(bid.got_through))
    verdicts = [one.verdict for one in played.rounds if one.verdict]
    for lift in (verdict for verdict in verdicts if verdict.holds is not None):
        counts[name_key(lift.lifter or "")].update(lifts=1, catches=int(not lift.holds))
    # In format 1, who came back got a second seat. They played one game, under the name as spelt last.
    spelt = {name_key(name): name for name in state.names if isinstance(name, str)}
    return Summary(
        format=SUMMARY_FORMAT,
        players=[played.names[seat.id] for seat in state.game.seated],
        names=sorted({name for row in rows for name in row.state.names if isinstance(name, str)}),
        ended=played.ended,
        winner=played.winner,
        rounds=len(verdicts),
        counts=bool(verdicts or any(account.penalties for account in played.score)),
        recap=disclosed,
        tallies=[Tally(name, games=1, **counts[key]) for key, name in spelt.items()],
        faces=count_faces(played, {row.seq for row in rows if isinstance(row.command, do.Roll | do.See)}),
    )
