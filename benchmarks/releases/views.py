"""Runs under a release, as evening.py does. Prints random games, with the keys of the view that each line changed."""

import json
import tempfile
from pathlib import Path

from evening import Evening

# Of the first 900, those with a recap and 21 to 45 lines that show none of the release's faults.
SEEDS = (29, 36, 37, 58, 60, 62, 115, 156, 194, 232, 240, 280, 322, 341, 373, 509, 513, 521, 547, 554, 564, 610, 613)
SEEDS += (663, 680, 689, 728, 760, 785, 832, 851)


def lines(evening):
    before = {}
    for seq, command in enumerate(evening.archive.record(evening.game(slips=0.3)).splitlines(), 1):
        view = evening.views.get(seq)  # an undo can bring a reading with it, and then only the two together are shown
        if view and view["verdict"]:
            del view["verdict"]["photo"], view["verdict"]["read"]
        yield json.loads(command), view and {key: value for key, value in view.items() if before.get(key, ()) != value}
        before = view or before


if __name__ == "__main__":
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as data:
            print(json.dumps(list(lines(evening := Evening(Path(data), seed))), separators=(",", ":")))
            evening.store.close()
