"""The listener on synthetic voices, and what it costs. Needs espeak-ng, and `pip install piper-tts`.

The recordings of numbers that docs/hearing.md also reports on say no "Mia", no double and no sentence. These do.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import soxr
from huggingface_hub import hf_hub_download

from hearing import process
from hearing.fetch import fetch
from hearing.listener import Listener, guesser
from hearing.model.mel import mel
from hearing.terms import HEADER, RATE

LEVEL = 0.05
PIPER = {"john": "en_US/john/medium/en_US-john-medium", "cori": "en_GB/cori/high/en_GB-cori-high"}
ESPEAK = {"en": ["en-gb+m3", "en-us+f3"], "de": ["de+m3", "de+f3"], "nl": ["nl+m3", "nl+f3"]}
# Each phrase is followed by its value, if it has one.
PHRASES = {
    "en": {
        "numbers": "Thirty-two. 32|Forty-three. 43|Fifty-one. 51|Fifty-four. 54|Sixty-one. 61|Sixty-five. 65",
        "two digits": "Three two. 32|Four one. 41|Five three. 53|Five two. 52|Six three. 63|Six five. 65",
        "Mia, Mexico": "Mia. 21|Mia! 21|Mia? 21|That's Mia. 21|Mexico! 21|I got Mexico. 21",
        "doubles": "Double ones. 11|Double twos. 22|Double threes. 33|Double fours. 44|Double fives. 55|"
        "A pair of sixes. 66",
        "hundreds": "One hundred. 11|Two hundred. 22|Three hundred. 33|Four hundred. 44|Five hundred. 55|"
        "Six hundred. 66",
        "sentences": "I've got a fifty-three. 53|Let's say sixty-four. 64|Forty-two, believe it or not. 42|"
        "Oh dear, only thirty-one. 31|This time it's double fives. 55|I have six two for you. 62",
        "no bid": "Eighty-four.|Fifteen.|Forty.|Ninety-five.|Sixteen.|Thirty-five.|Seven hundred.|Your turn.|Who, me?|"
        "I don't believe you.|Two more beers, please.|You have three lives.|Over here.|Oh dear.|Bye for now.|Yeah.|"
        "Give me a second.|May I look?",
    },
    "de": {
        "numbers": "Dreiundfünfzig. 53|Einundvierzig. 41|Zweiundsechzig. 62|Zweiunddreißig. 32|Fünfundsechzig. 65",
        "names": "Mäxchen! 21|Meier. 21|Viererpasch. 44|Sechserpasch. 66|Zweierpasch. 22",
        "sentences": "Ich habe dreiundvierzig. 43|Das sind vierundsechzig. 64|Leider nur einunddreißig. 31",
        "no bid": "Vierundachtzig.|Fünfzehn.|Fünfunddreißig.|Du bist dran.|Das glaube ich nicht.|Noch zwei Bier.",
    },
    "nl": {
        "numbers": "Drieënvijftig. 53|Eenenveertig. 41|Tweeënzestig. 62|Tweeëndertig. 32|Vijfenzestig. 65",
        "names": "Mexico! 21|Mex. 21|Dubbel vier. 44|Zeshonderd. 66|Tweehonderd. 22",
        "sentences": "Ik heb drieënveertig. 43|Dat is vierenzestig. 64|Helaas maar eenendertig. 31",
        "no bid": "Vierentachtig.|Vijftien.|Vijfendertig.|Jij bent.|Dat geloof ik niet.|Nog twee bier.",
    },
}
Voice = Callable[[str], np.ndarray]


def espeak(name: str, text: str) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["espeak-ng", "-v", name, "-s", "150", "-w", path := Path(folder, "said.wav"), text], check=True)
        return soxr.resample(*soundfile.read(path), RATE)


def piper(name: str) -> Voice:
    from piper import PiperVoice

    hf_hub_download("rhasspy/piper-voices", f"en/{PIPER[name]}.onnx.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", f"en/{PIPER[name]}.onnx"))
    return lambda text: soxr.resample(
        np.concatenate([part.audio_float_array for part in voice.synthesize(text)]), voice.config.sample_rate, RATE
    )


def at_level(sound: np.ndarray, decibels: float = 0) -> np.ndarray:
    return sound * LEVEL * 10 ** (decibels / 20) / np.sqrt(np.mean(sound**2))


def in_a_room(said: np.ndarray, crowd: np.ndarray, rng: np.random.Generator) -> bytes:
    """With an echo 6 dB down that dies away in 0.45 s, a hiss, and some of the crowd."""
    time = np.arange(RATE // 2) / RATE
    echo = rng.normal(size=len(time)) * 10 ** (-3 * time / 0.45) * (time > 0.005)
    echo *= 0.5 / np.linalg.norm(echo)
    echo[0] = 1
    dry = np.pad(at_level(said), (RATE, 3 * RATE // 2))
    sound = np.fft.irfft(np.fft.rfft(dry) * np.fft.rfft(echo, len(dry)), len(dry))
    sound += rng.normal(0, LEVEL / 50, len(sound)) + np.resize(np.roll(crowd, rng.integers(len(crowd))), len(sound))
    return (sound.clip(-1, 1) * 32767).astype("<i2").tobytes()


def voices(seed: int, verbose: bool) -> None:
    rng, guess, pipers = np.random.default_rng(seed), guesser(fetch()), [piper(name) for name in PIPER]
    talk = np.concatenate(
        [at_level(voice(text)) for voice in pipers for text in PHRASES["en"]["no bid"].split("|")[7:]]
    )
    rooms = {"quiet": np.zeros(1), "loud": at_level(sum(np.roll(talk, n * len(talk) // 8) for n in range(8)), -10)}
    engines = {(one, "espeak-ng"): [partial(espeak, name) for name in names] for one, names in ESPEAK.items()}
    for (language, engine), speakers in ({("en", "Piper"): pipers} | engines).items():
        listeners = {room: Listener(guess) for room in rooms}
        for room, crowd in rooms.items():  # it learns the room's level before a bid is due
            listeners[room].step(in_a_room(talk[: 5 * RATE], crowd, rng), 0, language)
        for kind, phrases in PHRASES[language].items():
            counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
            for phrase, voice in ((phrase, voice) for phrase in phrases.split("|") for voice in speakers):
                text, value = (phrase, None) if kind == "no bid" else (phrase[:-3], int(phrase[-2:]))
                said = voice(text)
                for room, crowd in rooms.items():
                    heard = {one.value for one in listeners[room].step(in_a_room(said, crowd, rng), 1, language)}
                    result = "WRONG" if heard - {value, None} else "right" if value in heard or not value else "untold"
                    counts[room][result] += 1
                    if verbose and result != "right":
                        print(f"    {room} {result}: {text} {heard or ''}")
            told = [f"{room} {n['right']} of {n.total()} right, {n['WRONG']} WRONG" for room, n in counts.items()]
            print(f"{language} {engine:10}{kind:12}", "; ".join(told), flush=True)


def plain_whisper_tiny() -> Callable[[np.ndarray], object]:
    """Only its encoder, on the 30 s window. Decoding would add to that."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    encoder = onnxruntime.InferenceSession(hf_hub_download("Xenova/whisper-tiny", "onnx/encoder_model.onnx"), options)
    return lambda sound: encoder.run(None, {"input_features": mel(sound, 3000).T[None]})


def cost(seed: int) -> None:
    """In turns, on the same bids. The memory is the listening process's peak, after long talk too; Linux only."""
    rng, listener, plain, voice = (
        np.random.default_rng(seed),
        Listener(guesser(fetch())),
        plain_whisper_tiny(),
        piper("john"),
    )
    bids = [in_a_room(voice(phrase[:-3]), np.zeros(1), rng) for phrase in PHRASES["en"]["numbers"].split("|")]
    ours, theirs = [], []
    for sound in bids * 3:
        began = time.thread_time()
        listener.step(sound, 1, "en")
        between = time.thread_time()
        plain(np.frombuffer(sound, "<i2").astype(np.float32) / 32768)
        ours.append(between - began)
        theirs.append(time.thread_time() - between)
    bid, yardstick = statistics.median(ours), statistics.median(theirs)
    print(f"A bid takes {bid * 1000:.0f} ms: {bid / yardstick:.2f} of whisper-tiny's encoder on 30 s.")

    talk = in_a_room(voice(PHRASES["en"]["no bid"].replace(".|", " and ").replace("|", " ")), np.zeros(1), rng)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(process.COMMAND, env=os.environ | process.ENVIRONMENT, **pipes) as child:
        assert json.loads(child.stdout.readline()) == "listening"
        for at in range(0, len(sound := b"".join([*bids, talk] * 3)), RATE):
            child.stdin.write(HEADER.pack(1, b"en", len(sound[at : at + RATE])) + sound[at : at + RATE])
            child.stdin.flush()
            child.stdout.readline()
        peak = Path(f"/proc/{child.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    print(f"The listening process takes at most {int(peak) * 1024 / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("voices", "cost"))
    parser.add_argument("--seed", type=int, default=0, help="of the noise; Piper's own differs from run to run")
    parser.add_argument("-v", action="store_true", help="list each phrase that isn't right")
    args = parser.parse_args()
    sys.exit(voices(args.seed, args.v) if args.measure == "voices" else cost(args.seed))
