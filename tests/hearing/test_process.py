"""The supervisor with a child that does as its sound says, and the real child without a model."""

import io
import json
import queue
import subprocess
import sys

import pytest

from hearing import child, models, process
from hearing.process import ListeningProcess
from hearing.terms import HearingError

OBEDIENT = """
import json, sys, time
from hearing.terms import HEADER
print(json.dumps("listening"), flush=True)
while header := sys.stdin.buffer.read(HEADER.size):
    tag, _, length = HEADER.unpack(header)
    sound = sys.stdin.buffer.read(length)
    if sound == b"crash":
        sys.exit(1)
    if sound == b"hang":
        time.sleep(600)
    print("{broken" if sound == b"babble" else json.dumps([[tag, json.loads(sound)]] if sound else []), flush=True)
"""


@pytest.fixture
def listening(monkeypatch):
    """Starts a supervisor of that program. Returns it, and a function that waits for its next reports."""
    started = []
    monkeypatch.setattr(process, "RESTART", 0)

    def start(program=OBEDIENT, python=sys.executable, on_heard=None, folder=None):
        monkeypatch.setattr(process, "COMMAND", [python, "-c", program])
        reports = queue.SimpleQueue()
        started.append(ListeningProcess(on_heard or (lambda *heard: reports.put(heard)), reports.put, folder))
        started[-1].start()
        return started[-1], lambda count: [reports.get(timeout=60) for _ in range(count)]

    yield start
    for listener in started:
        listener.stop()


def test_what_is_heard_comes_back_with_its_tag(listening):
    listener, reports = listening()
    assert listener.feed(b"53", 1 << 40, "en") and listener.feed(b"null", -1, "de")
    assert reports(4) == ["starting", None, (1 << 40, 53), (-1, None)]


def test_a_language_that_is_not_offered_is_not_listened_to(listening):
    listener, reports = listening()
    listener.feed(b"53", 7, "tlh")
    assert reports(3)[-1] == (0, 53)


@pytest.mark.parametrize("fault", [b"crash", b"hang", b"babble"])
def test_a_child_that_fails_is_replaced(listening, monkeypatch, fault):
    monkeypatch.setattr(process, "ANSWER", 0.1 if fault == b"hang" else 60)
    listener, reports = listening()
    listener.feed(fault, 1, "en")
    assert reports(3) == ["starting", None, "stopped"]
    monkeypatch.setattr(process, "ANSWER", 60)
    listener.feed(b"53", 2, "en")
    assert reports(3) == ["starting", None, (2, 53)]


@pytest.mark.parametrize(
    ("program", "fault"),
    [("print('\"no-model\"')", "no-model"), ("print('\"not-installed\"')", "not-installed"), ("exit(1)", "stopped")],
)
def test_a_child_that_never_listens_says_why(listening, program, fault):
    listener, reports = listening(program)
    listener.feed(b"53", 1, "en")
    assert reports(2) == ["starting", fault]


def test_a_child_that_cannot_be_started_is_a_fault(listening, tmp_path):
    listener, reports = listening(python=str(tmp_path / "absent"))
    listener.feed(b"53", 1, "en")
    assert reports(2) == ["starting", "stopped"]


def test_the_child_is_given_the_models_folder(listening, tmp_path):
    listener, reports = listening("import json, sys; print(json.dumps(sys.argv[1]))", folder=tmp_path)
    listener.feed(b"53", 1, "en")
    assert reports(2)[-1] == str(tmp_path)


def test_a_report_that_raises_stops_nothing(listening):
    heard = queue.SimpleQueue()
    listener, _ = listening(on_heard=lambda tag, value: (heard.put(value), 1 / 0))
    listener.feed(b"53", 1, "en")
    listener.feed(b"54", 1, "en")
    assert [heard.get(timeout=60), heard.get(timeout=60)] == [53, 54]


def test_stopping_ends_a_hung_child_and_takes_no_more_sound(listening):
    listener, reports = listening()
    listener.feed(b"hang", 1, "en")
    reports(2)
    listener.stop()
    assert listener._child.wait(60) != 0
    assert not listener.feed(b"53", 1, "en")


def unfetchable(folder):
    raise HearingError("Go online once.")


@pytest.mark.parametrize(
    ("installed", "fetch", "state"),
    [(False, None, "not-installed"), (True, unfetchable, "no-model"), (True, lambda folder: None, "starting")],
)
def test_the_child_without_a_model(monkeypatch, tmp_path, installed, fetch, state):
    monkeypatch.setattr(models, "installed", lambda: installed)
    monkeypatch.setattr(child, "fetch", fetch)
    child.main(tmp_path, io.BytesIO(), replies := io.BytesIO())
    assert json.loads(replies.getvalue()) == state


def test_the_tables_process_loads_nothing_heavy_for_hearing():
    program = "import sys, hearing.process; print({'numpy', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
