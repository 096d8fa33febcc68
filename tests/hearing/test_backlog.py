import pytest

from hearing import backlog as module
from hearing.backlog import GAP, Backlog
from hearing.terms import BACKLOG, HEADER, RATE

SECOND = bytes(2 * RATE)


@pytest.fixture
def backlog(clock, monkeypatch):
    monkeypatch.setattr(module, "LULL", 0)
    return Backlog(clock)


def tags(backlog, count):
    return [HEADER.unpack_from(backlog.take())[0] for _ in range(count)]


def test_sound_comes_out_in_order_with_its_tag_and_language(backlog):
    assert backlog.put(b"ab", 1, "de") and backlog.put(b"cd", 2, "en") and backlog.wait()
    assert [backlog.take(), backlog.take()] == [HEADER.pack(1, b"de", 2) + b"ab", HEADER.pack(2, b"en", 2) + b"cd"]


def test_a_lull_is_a_gap(backlog):
    assert backlog.take() == GAP


def test_too_much_is_dropped_and_what_follows_is_not_spliced_on(backlog):
    kept = [tag for tag in range(1, 20) if backlog.put(SECOND, tag, "en")]
    assert kept == list(range(1, BACKLOG))
    assert tags(backlog, 1) == [1]
    assert backlog.put(SECOND, 99, "en")
    assert tags(backlog, len(kept) + 1) == [*kept[1:], 0, 99]


@pytest.mark.parametrize("waits", [(BACKLOG + 1, 0), (BACKLOG - 1, 2)])
def test_stale_sound_gives_way_to_a_gap(backlog, clock, waits):
    backlog.put(SECOND, 1, "en")
    clock.now += waits[0]
    backlog.put(SECOND, 2, "en")
    clock.now += waits[1]
    assert tags(backlog, 2) == [0, 2]


def test_a_closed_backlog_takes_nothing(backlog):
    backlog.close()
    assert (backlog.put(SECOND, 1, "en"), backlog.wait()) == (False, False)
