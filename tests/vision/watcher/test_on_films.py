"""The watcher on moving pictures, with the real reader and a clock that the tests set."""

import itertools
from pathlib import Path

import pytest

from tests.support.films import outcomes, read_acts
from tests.support.tosses import Tosses
from vision import reader
from vision.films import Film, play
from vision.messages import Away, Back, CameraSettings, Changed, Opened, Rolled, Shown, Uncovered
from vision.watcher.watcher import Watcher

FILMS = Path(__file__).parents[2] / "films"
SLOW_READING = 0.15  # seconds, about a Zero 2 W's


class Processor:
    """Runs a watcher, and charges `cost(reading)` seconds for each reading."""

    def __init__(self, plain=0, cost=None, seen_from="below"):
        self._cost, self._spent, self.readings = cost or (lambda reading: plain), 0, 0
        self._watcher = Watcher(CameraSettings(seen_from=seen_from), self._read, reading_time=plain)

    def watch(self, frames):
        return list(play(frames, self._watcher.step, clock=lambda: self._spent))

    def _read(self, frame, axis, size):
        reading = reader.read(frame, axis, size)
        self._spent += self._cost(reading)
        self.readings += 1
        return reading


def kinds(act, timeline):
    return [type(seen) for _, seen in act.among(timeline)]


@pytest.mark.parametrize(
    ("name", "plain"), [("film0", 0), ("film0", SLOW_READING), ("deck0", 0), ("deck0", SLOW_READING)]
)
def test_every_act_of_a_film_is_told_rightly(name, plain):
    acts, processor = read_acts(FILMS / f"{name}.csv"), Processor(plain)
    timeline = processor.watch(Film(FILMS / f"{name}.mp4"))
    assert list(outcomes(acts, timeline)) == ["right"] * len(acts)
    assert processor.readings < 4 * len(acts)
    for act in acts:
        told = kinds(act, timeline)
        assert (Uncovered in told) == (act.name in ("open", "uncover", "roll-scoop")), act
        if act.name == "pick-up":
            assert told[:2] == [Away, Back]
        if act.name in ("peek", "bump", "open", "uncover"):
            assert Away not in told
    answers = [type(seen) for _, seen in timeline if isinstance(seen, Away | Back | Rolled | Changed)]
    for before, after in itertools.pairwise(answers):
        assert (before, after) != (Away, Away)
        assert after is not Back or before is Away


@pytest.mark.parametrize("plain", [0, SLOW_READING])
def test_each_lift_of_whole_rounds_is_shown_once_and_no_roll_opens_the_cup(plain):
    acts = read_acts(FILMS / "rounds0.csv")
    timeline = Processor(plain).watch(Film(FILMS / "rounds0.mp4"))
    assert list(outcomes(acts, timeline)) == ["right"] * len(acts)
    assert [kinds(act, timeline).count(Shown) for act in acts] == [act.name == "lift" for act in acts]
    assert not any(Opened in kinds(act, timeline) for act in acts if act.is_roll)


@pytest.mark.parametrize(
    ("seed", "seen_from", "acts"),
    [
        (1, "below", ["roll-hop", "bump", "roll-skid", "turn"]),
        (2, "below", ["roll-toss", "push", "roll-spin", "dim"]),
        (3, "above", ["roll-hand", "cover", "roll-hop", "turn", "turn"]),
        (4, "above", ["roll-toss", "push", "roll-skid", "bump"]),
    ],
)
def test_a_toss_is_a_roll_though_it_never_leaves_the_picture(seed, seen_from, acts):
    tosses = Tosses(seed, seen_from)
    for act in acts:
        tosses.perform(act)
    timeline = Processor(seen_from=seen_from).watch(tosses.frames())
    assert list(outcomes(tosses.acts, timeline)) == ["right"] * len(acts)


def test_ready_comes_at_the_same_moment_however_long_the_faces_take_to_read():
    moments, rolls = set(), set()
    for luck in range(4):
        processor = Processor(SLOW_READING, lambda reading: SLOW_READING * (0.5 + sum(reading.pips) / 10))
        timeline = processor.watch(Tosses(5, "below", luck).perform("roll-toss").frames())
        ((at, roll),) = ((at, seen) for at, seen in timeline if isinstance(seen, Rolled))
        moments.add(at)
        rolls.add(sum(roll.dice))
    assert max(rolls) - min(rolls) >= 5  # more than a frame's worth of reading time
    assert len(moments) == 1


def test_the_wait_follows_the_slowest_recent_reading():
    """Every reading here outlasts the wait that a plain picture would call for. Only the first may show that."""
    moments = set()
    for luck in range(3):
        costs = itertools.chain([0.6], itertools.repeat(0.3 + 0.1 * luck))
        processor = Processor(SLOW_READING, lambda reading, costs=costs: next(costs) if reading.status == "ok" else 0)
        tosses = Tosses(5, "below").perform("roll-toss", 2).perform("roll-toss")
        _, second = (at for at, seen in processor.watch(tosses.frames()) if isinstance(seen, Rolled))
        moments.add(second)
    assert len(moments) == 1


def test_from_above_dice_need_rest_for_two_frames_only():
    tosses = Tosses(4, "above").perform("roll-toss").perform("roll-toss", 1 / 15).perform("roll-toss")
    timeline = Processor(seen_from="above").watch(tosses.frames())
    assert [seen.dice for _, seen in timeline if isinstance(seen, Rolled)] == [act.dice for act in tosses.acts]
