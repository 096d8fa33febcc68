"""`mia listen` and the doctor's look at hearing, without the model. tests/hearing/test_voices.py has it."""

import functools
import itertools
import json

import numpy as np
import pytest

from companion import app
from companion.cli import doctor, listen, main
from hearing import models
from hearing.terms import BACKLOG, RATE, Heard, HearingError

if not models.installed():
    pytest.skip(models.INSTALL, allow_module_level=True)

import soundfile

from hearing.recordings import STRETCH, play


@pytest.fixture(autouse=True)
def fetched(monkeypatch):
    """Every utterance is "53" in English and a muddle in German, at no cost in time. Returns the folders asked for."""

    def guess(sound, words):
        return [("53" if words.language == "en" else "53 oder 54", 0.9, True)]

    folders = []
    monkeypatch.setattr(listen, "fetch", folders.append)
    monkeypatch.setattr("hearing.listener.guesser", lambda place: guess)
    monkeypatch.setattr("hearing.recordings.play", functools.partial(play, clock=lambda: 0))
    return folders


def recorded(path, rate=RATE, channels=1, seconds=3, **how):
    """A hum from 1 to 1.5 s, on the last channel only."""
    time = np.arange(int(seconds * rate)) / rate
    sound = np.zeros((len(time), channels))
    sound[:, -1] = 0.3 * (140 * time % 1 - 0.5) * ((time > 1) & (time < 1.5))
    soundfile.write(path, sound, rate, **how)
    return path


def run(capfd, *arguments):
    return main(["listen", *map(str, arguments)]), *capfd.readouterr()


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("plain.wav", {}),
        ("phone.wav", {"rate": 8000, "subtype": "ULAW"}),
        ("odd.wav", {"rate": 11025, "subtype": "PCM_U8"}),
        ("stereo.wav", {"rate": 44100, "channels": 2}),
        ("studio.wav", {"rate": 96000, "channels": 6, "subtype": "FLOAT"}),
        ("Zoë's bid.flac", {"rate": 48000, "channels": 2, "subtype": "PCM_24"}),
        ("vorbis.ogg", {"rate": 44100}),
        ("opus.ogg", {"rate": 48000, "subtype": "OPUS"}),
        ("memo.mp3", {"rate": 44100, "channels": 2}),
        ("misnamed.txt", {"format": "FLAC"}),
    ],
)
def test_it_opens_what_phones_and_laptops_record(tmp_path, capfd, name, how):
    status, out, err = run(capfd, "--json", recorded(tmp_path / name, **how))
    assert (status, json.loads(out)) == (0, {"at": pytest.approx(2, abs=0.15), "bid": 53})
    assert all(line.startswith("Listened to") for line in err.splitlines())


def test_a_bid_at_the_very_end_is_heard(tmp_path, capfd):
    assert run(capfd, recorded(tmp_path / "cut.wav", seconds=1.5))[1] == "   1.50 s  53\n"


def test_an_unsure_bid_is_null(tmp_path, capfd):
    assert json.loads(run(capfd, "--json", "--language", "DE", recorded(tmp_path / "a.wav"))[1])["bid"] is None


@pytest.mark.parametrize("seconds", [0, 1])
def test_silence_is_said_to_hold_no_bid(tmp_path, capfd, seconds):
    assert run(capfd, recorded(tmp_path / "a.wav", seconds=seconds))[:2] == (0, "No bid was heard.\n")


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("absent.wav", lambda path: None, "No such file"),
        ("folder", lambda path: path.mkdir(), "not a file"),
        ("empty.wav", lambda path: path.touch(), "Give a WAV, FLAC, Ogg or MP3"),
        ("notes.mp3", lambda path: path.write_text("fifty-three\n" * 999), "Give a WAV"),
        ("memo.m4a", lambda path: path.write_bytes(b"\0\0\0\x1cftypM4A " + bytes(999)), "Give a WAV"),
        ("samples.raw", lambda path: path.write_bytes(bytes(999)), "Give a WAV"),
        ("slow.wav", lambda path: recorded(path, rate=10), "too few for speech"),
    ],
)
def test_anything_else_gets_one_line_and_fetches_no_model(tmp_path, capfd, fetched, name, make, words):
    make(tmp_path / name)
    status, out, err = run(capfd, tmp_path / name)
    assert (status, out, err.count("\n"), fetched) == (1, "", 1, [])
    assert name in err and words in err


def test_a_recording_that_breaks_off_says_so(tmp_path, capfd):
    path = recorded(tmp_path / "cut.flac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    status, _, err = run(capfd, path)
    assert (status, err) == (1, f"{path}: The recording is damaged or cut short.\n")


def test_without_a_model_or_the_extra_it_says_why(tmp_path, capfd, monkeypatch):
    def offline(folder):
        raise HearingError("Go online once.")

    monkeypatch.setattr(listen, "fetch", offline)
    assert run(capfd, recorded(tmp_path / "a.wav")) == (2, "", "mia: Go online once.\n")
    monkeypatch.setattr(models, "installed", lambda: False)
    assert run(capfd, tmp_path / "a.wav") == (2, "", f"mia: {models.INSTALL}\n")


def test_a_long_recording_shows_its_progress(capsys):
    stretches = [bytes(20 * RATE)] * 6
    assert list(listen.with_progress(stretches, 60, itertools.count(0, 0.5).__next__)) == stretches
    assert capsys.readouterr() == ("", "Listened to 30 of 60 seconds\n")


def test_a_slow_processor_knows_later_and_drops_what_has_waited_too_long(clock):
    tags = []

    def step(sound, tag):
        tags.append(tag)
        clock.now += len(tags) == 1
        return [Heard(tag, 53)] * (len(tags) == 1)

    assert list(play([bytes(STRETCH)] * 100, step, BACKLOG + 1.05, clock)) == [(pytest.approx(BACKLOG + 1.15), 53)]
    assert tags == [1] + [0] * 10 + [1] * 89 + [0]


def test_listen_and_serve_take_the_models_folder(tmp_path, capfd, fetched, monkeypatch):
    def serve(options):
        with app.Service(options) as service:
            fetched.append(service.referee.listener._folder)

    monkeypatch.setattr("companion.cli.serve.run", serve)
    run(capfd, "--model", tmp_path, recorded(tmp_path / "a.wav"))
    table = ["--camera", "none", "--pins", "none", "--host", "127.0.0.1", "--port", "0", "--secure-port", "0"]
    main(["serve", *table, "--data", str(tmp_path / "data"), "--model", str(tmp_path)])
    assert fetched == [tmp_path, tmp_path]


def test_the_doctor_notes_what_is_missing_and_fails_what_is_broken(tmp_path, monkeypatch):
    def said():
        return " ".join(doctor._hearing(tmp_path)[1:])

    assert said().startswith("note no model yet") and "-m hearing.fetch" in said()
    (place := models.place(tmp_path)).mkdir()
    (place / "encoder.onnx").write_text("weights")
    assert said().startswith("FAIL") and "is damaged" in said()
    models.seal(place)
    monkeypatch.setattr("hearing.listener.guesser", lambda place: 1 / 0)
    assert said().startswith("FAIL the model doesn't load")
    monkeypatch.setattr(models, "installed", lambda: False)
    assert said() == f"note {models.INSTALL}"
