"""The real model on espeak-ng's voice. It shows that the parts fit; benchmarks/hearing.py says how well it hears."""

import json
import queue

import numpy as np
import pytest

from companion.cli import doctor, main
from hearing.process import ListeningProcess
from hearing.terms import RATE
from tests.support.voices import need_hearing, say, silence, write_wav

SAID = {
    "en": {
        "fifty-three": 53,
        "sixty-five": 65,
        "thirty-two": 32,
        "four hundred": 44,
        "Mia": 21,
        "Mexico": 21,
        "eighty-four": None,
        "forty": None,
        "ninety-five": None,
        "I don't believe you": None,
    },
    # The model makes out little of espeak-ng's German and Dutch.
    "de": {"einundzwanzig": 21, "vierundachtzig": None},
    "nl": {"Mexico": 21, "vierentachtig": None},
}


@pytest.fixture(autouse=True)
def model(monkeypatch):
    return need_hearing(monkeypatch)


@pytest.mark.parametrize("language", SAID)
def test_mia_listen_hears_the_bids_and_nothing_else(tmp_path, capsys, language):
    sound = np.concatenate([part for phrase in SAID[language] for part in (silence(1.5), say(phrase, language))])
    assert main(["listen", "--json", "--language", language, str(write_wav(tmp_path / "bids.wav", sound))]) == 0
    heard = [json.loads(line)["bid"] for line in capsys.readouterr().out.splitlines()]
    assert list(filter(None, heard)) == list(filter(None, SAID[language].values()))


def test_the_listening_process_hears_only_when_a_bid_is_due_and_leaves_no_trace(model, tmp_path, monkeypatch, capfd):
    said = {0: say("sixty-two"), 7: say("fifty-three")}
    for variable in "HOME", "TMPDIR", "XDG_CACHE_HOME":
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    files, reports = sorted(model.iterdir()), queue.SimpleQueue()
    listener = ListeningProcess(lambda *heard: reports.put(heard), reports.put, model.parent)
    listener.start()
    try:
        listener.feed(b"\0\0", 0, "en")
        assert [reports.get(timeout=120), reports.get(timeout=120)] == ["starting", None]
        for tag, phrase in said.items():
            sound = np.concatenate([phrase, silence(1)]).tobytes()
            assert all(listener.feed(sound[at : at + RATE], tag, "en") for at in range(0, len(sound), RATE))
        assert reports.get(timeout=120) == (7, 53)
    finally:
        listener.stop()
    assert (list(tmp_path.iterdir()), sorted(model.iterdir())) == ([], files)
    assert "53" not in "".join(capfd.readouterr())


def test_the_doctor_finds_the_model_whole(model):
    assert doctor._hearing(model.parent).result == "ok"
