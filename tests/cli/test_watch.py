import functools
import itertools
import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from companion.cli import main, watch
from tests.support.tosses import RATE, Tosses
from vision.films import Film, play

PICTURE = Path(__file__).parents[1] / "frames" / "rig0" / "06.jpg"
ROUNDS = Path(__file__).parents[1] / "films" / "rounds0.mp4"


def filmed(path, tosses):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, (640, 480))
    for _, frame in tosses.frames():
        video.write(frame)
    video.release()
    return path


@pytest.fixture(autouse=True)
def on_a_fast_processor(monkeypatch):
    """However busy this machine is."""
    monkeypatch.setattr(watch, "play", functools.partial(play, clock=lambda: 0))
    monkeypatch.setattr(watch, "plain_reading_time", lambda: 0.01)


@pytest.fixture(scope="module")
def toss(tmp_path_factory):
    """A film of one toss from below, and that act."""
    tosses = Tosses(2, "below").perform("roll-toss")
    return filmed(tmp_path_factory.mktemp("films") / "toss.avi", tosses), tosses.acts[0]


def test_json_has_a_line_for_each_sighting(toss, capsys):
    path, act = toss
    assert main(["watch", "--json", str(path)]) == 0
    away, rolled = map(json.loads, capsys.readouterr().out.splitlines())
    assert act.start < away.pop("at") < act.rest < rolled.pop("at")
    assert away == {"event": "away", "dice": None, "reason": None}
    assert rolled == {"event": "rolled", "dice": list(act.dice), "reason": None}


def test_plain_words_from_above_name_the_faces_that_are_seen(toss, capsys):
    path, act = toss
    assert main(["watch", "--from", "above", str(path)]) == 0
    assert capsys.readouterr().out.endswith(f" s  A new roll: {7 - act.dice[1]} and {7 - act.dice[0]}\n")


def test_a_lift_is_printed_without_its_dice(capsys):
    assert main(["watch", "--json", str(ROUNDS)]) == 0
    lines = map(json.loads, capsys.readouterr().out.splitlines())
    assert [line["dice"] for line in lines if line["event"] == "shown"] == [None] * 3
    assert main(["watch", str(ROUNDS)]) == 0
    assert capsys.readouterr().out.count(" s  The dice lie open\n") == 3


def test_a_film_without_a_roll_says_so(tmp_path, capsys):
    assert main(["watch", str(filmed(tmp_path / "still.avi", Tosses(2, "below")))]) == 0
    assert capsys.readouterr().out.startswith("No roll was seen.")


def test_a_long_run_shows_its_progress(toss, capsys):
    seconds = itertools.count(step=0.2)
    frames = list(watch.with_progress(Film(toss[0]), clock=lambda: next(seconds)))
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == pytest.approx(len(frames) / 10, abs=1)
    assert lines[0] == "Watched 1 of 2 seconds"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("missing.mp4", None, "No such file"),
        ("empty.mp4", lambda film: b"", "no film"),
        ("notes.txt", lambda film: b"Mia beats everything.\n" * 500, "no film"),
        ("photo.jpg", lambda film: PICTURE.read_bytes(), "use `mia read`"),
        ("half.avi", lambda film: film[: len(film) // 2], "cut short: it ends after"),
    ],
)
def test_a_bad_file_gets_one_clear_line(toss, tmp_path, name, content, words):
    if content:
        (tmp_path / name).write_bytes(content(toss[0].read_bytes()))
    # In a process of its own, because the decoder can be silenced only before its first use.
    program = "import sys; from companion.cli import main; sys.exit(main())"
    run = subprocess.run([sys.executable, "-c", program, "watch", tmp_path / name], capture_output=True, text=True)
    assert run.returncode == 1
    (line,) = run.stderr.splitlines()
    assert line.startswith(f"{tmp_path / name}: ")
    assert words in line
