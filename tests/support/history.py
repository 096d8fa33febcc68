"""A data folder that has seen many games."""

from contextlib import closing

from companion.referee import commands as do
from companion.referee.history import advance
from companion.store.file import File
from companion.store.tables import StoredRow, write_rows

REGULARS = [f"Player {number}" for number in range(1, 61)]
FIRST_STARTED, MINUTES_APART = 1_700_000_000, 15


def fill(data, games, rng):
    """Finished games of three players with three lives, half of them with the recap. Returns the number of rows."""
    head = None
    with closing(File(data)) as file, file.writing() as db:
        for number in range(games):
            rows = list(_game(head, rng))
            head = rows[-1]
            write_rows(db, map(StoredRow.of, rows), {head.game: FIRST_STARTED + 60 * MINUTES_APART * number})
    return head.seq


def _game(head, rng):
    def after(command):
        nonlocal head
        head = advance(head, command, head.seq + 1 if head else 1, {}.get)
        return head

    yield after(do.New(tuple(rng.sample(REGULARS, 3)), {"lives": 3, "recap": rng.random() < 0.5}))
    while not head.state.game.over:
        for bid in (41, 54, 65)[: rng.randint(1, 3)]:
            yield after(do.Roll((rng.randint(1, 6), rng.randint(1, 6))))
            yield after(do.Bid(bid))
        yield after(do.Lift())
