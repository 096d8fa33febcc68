"""A rendered film as a phone's stream, played an act at a time."""

import csv
import itertools

from tests.support.phone import RATE, Phone, at_rest, jpeg
from tests.support.tables import FILMS, eventually
from vision.films import Film


class Hands:
    """Plays the film's acts in turn. Between two, the cup stands as it was left."""

    def __init__(self, film):
        self._acts = csv.DictReader((FILMS / f"{film}.csv").read_text().splitlines())
        self._pictures = (picture for _, picture in Film(FILMS / f"{film}.mp4"))
        self._shown = 1
        self.phone = Phone(at_rest(next(self._pictures)))

    def do(self, what, dice):
        act = next(self._acts)
        assert (act["act"], int(act["dice"])) == (what, dice)
        pictures = list(itertools.islice(self._pictures, round(float(act["end"]) * RATE) - self._shown))
        self._shown += len(pictures)
        done = self.phone.sent + len(pictures)
        self.phone.frames = itertools.chain([jpeg(picture) for picture in pictures], at_rest(pictures[-1]))
        assert eventually(lambda: self.phone.sent > done)
