import numpy as np
import pytest

from hearing.listener import Listener
from hearing.terms import RATE, Heard
from hearing.utterances import FRAME, LONGEST, Finder
from tests.hearing.sounds import hiss, hum, pcm

NOTHING = np.zeros(0, np.float32)


def found(*parts, step=RATE):
    sound, finder = np.concatenate(parts), Finder()
    return [one for at in range(0, len(sound), step) for one in finder.step(sound[at : at + step], 1)]


def test_a_voice_is_found_with_its_edges():
    (utterance,) = found(hiss(2), hum(0.5), hiss(1))
    assert 1.0 < len(utterance.sound) / RATE < 1.4


@pytest.mark.parametrize(("pause", "utterances"), [(0.25, 1), (0.7, 2)])
def test_a_short_pause_keeps_five_and_three_together(pause, utterances):
    assert len(found(hiss(2), hum(0.3), hiss(pause), hum(0.3), hiss(1))) == utterances


@pytest.mark.parametrize("sound", [hiss(1, 0), hiss(0.5, 0.2), hum(0.02)], ids=["silence", "rattle", "click"])
def test_what_is_no_voice_is_not_found(sound):
    assert found(hiss(2), sound, hiss(1)) == []


def test_a_steady_drone_becomes_the_room():
    assert len(found(hum(20))) == len(found(hum(5))) <= 1


def test_the_size_of_the_steps_makes_no_difference():
    parts = hiss(1), hum(0.5), hiss(1)
    assert np.array_equal(found(*parts, step=77)[0].sound, found(*parts)[0].sound)


def test_talk_without_a_pause_is_cut_into_pieces_that_the_model_takes():
    pieces = found(hiss(1), *[hum(0.2), hiss(0.2)] * 40, hiss(1))
    assert max(len(piece.sound) for piece in pieces) <= LONGEST * FRAME
    assert sum(len(piece.sound) for piece in pieces) >= 16 * RATE


def test_an_utterance_has_the_tag_that_its_voice_ended_in():
    finder = Finder()
    assert finder.step(hum(0.3), 1) + finder.step(np.concatenate([hum(0.3), hiss(0.1)]), 2) == []
    assert [one.tag for one in finder.step(hiss(1), 3)] == [2]


def test_a_gap_ends_the_utterance_in_hand():
    finder = Finder()
    finder.step(hum(0.5), 7)
    assert [one.tag for one in finder.step(NOTHING, 0)] == [7]


def test_nothing_said_while_no_bid_is_due_reaches_the_model():
    finder = Finder()
    finder.step(np.concatenate([hiss(2), hum(0.5, level=0.9)]), 0)
    (utterance,) = finder.step(np.concatenate([hum(0.5), hiss(1)]), 1)
    assert utterance.sound.max() <= 0.1


@pytest.mark.parametrize(("text", "heard"), [("53", [Heard(7, 53)]), ("53 or 54", [Heard(7, None)]), ("cheers", [])])
def test_the_listener_tells_values_and_doubts_and_nothing_of_other_talk(text, heard):
    listener = Listener(lambda sound, words: [(text, 0.9, True)])
    assert listener.step(pcm(hum(0.5), hiss(1)), 7, "en") == heard
