"""What a camera and a room's light do by themselves, laid over any film while nobody touches the cup."""

import math
from dataclasses import replace

import cv2
import numpy as np

from tests.support.films import Act

RATE = 15  # frames a second
SPELL, AFTER = 1.6, 1.2  # seconds of trouble, and of calm after it

# Each takes a frame, how far the spell has gone and a strength, both from 0 to 1.


def lit(frame, gain):
    """With `gain` times the light: one number, or one for each pixel or colour."""
    return (frame * np.asarray(gain, np.float32) ** np.float32(1 / 2.2)).clip(0, 255).astype(np.uint8)


def moved(frame, right=0.0, down=0.0, turn=0.0, zoom=1.0):
    height, width = frame.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom) + np.array([[0, 0, right], [0, 0, down]])
    return cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def swing(gone):
    return math.sin(math.pi * gone)


def hunt(frame, gone, strength):
    soft = 0.1 + (4 + 8 * strength) * swing(gone) ** 2
    return cv2.GaussianBlur(moved(frame, zoom=1 + 0.04 * swing(gone)), (0, 0), soft)


def bands(frame, gone, strength, axis=0):
    wave = 0.6 + 0.4 * np.sin(np.arange(frame.shape[axis]) / (12 + 30 * strength) + 29 * gone)
    return lit(frame, np.expand_dims(wave, (1 - axis, 2)))


def beam(frame, gone, strength):
    """Headlights sweep across the room at a slant."""
    down, right = np.ogrid[: frame.shape[0], : frame.shape[1]]
    across = (down + right) / sum(frame.shape[:2]) - 2 * gone + 0.5
    return lit(frame, 1 + (1 + 2 * strength) * np.exp(-((across[..., None] / 0.25) ** 2)))


def torn(frame, gone, strength):
    """A stream loses the end of each picture."""
    frame = frame.copy()
    frame[round(len(frame) * (0.2 + 0.6 * ((7 * gone + strength) % 1))) :] = 128
    return frame


def blocky(frame, gone, strength):
    small = cv2.resize(frame, None, fx=0.5 - 0.3 * strength, fy=0.5 - 0.3 * strength, interpolation=cv2.INTER_AREA)
    small = cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 20])[1], cv2.IMREAD_COLOR)
    return cv2.resize(small, frame.shape[1::-1])


def grainy(frame, gone, strength):
    grain = np.random.default_rng(round(1000 * gone)).standard_normal(frame.shape, np.float32)
    return (frame + (8 + 12 * strength) * grain).clip(0, 255).astype(np.uint8)


PASSING = {
    "hunt": hunt,
    "bands": bands,
    "flip": lambda frame, gone, strength: cv2.rotate(frame, cv2.ROTATE_180),
    "upright-bands": lambda frame, gone, strength: bands(frame, gone, strength, axis=1),
    "beam": beam,
    "mirror": lambda frame, gone, strength: cv2.flip(frame, 1),
    "portrait": lambda frame, gone, strength: cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE),
    "shake": lambda frame, gone, strength: moved(frame, *(8 + 25 * strength) * np.sin([40 * gone, 31 * gone])),
    "zoom": lambda frame, gone, strength: moved(frame, zoom=1 + (0.1 + 0.2 * strength) * swing(gone)),
    "blackout": lambda frame, gone, strength: lit(frame, 0.002 + 0.01 * strength),
    "dazzle": lambda frame, gone, strength: lit(frame, 1 + (3 + 20 * strength) * swing(gone) ** 2),
    "strobe": lambda frame, gone, strength: lit(frame, 2 + strength if math.sin(60 * gone) > 0 else 0.3),
    "colour": lambda frame, gone, strength: lit(frame, np.exp((0.5 + strength) * np.sin(9 * gone + np.arange(3) * 2))),
    "mist": lambda frame, gone, strength: cv2.convertScaleAbs(frame, None, 1 - 0.7 * swing(gone), 110 * swing(gone)),
    "dropout": lambda frame, gone, strength: np.full_like(frame, 128) if 0.2 < gone < 0.4 + strength / 2 else frame,
    "torn": torn,
    "blocky": blocky,
    "grainy": grainy,
}
LASTING = {  # these stay for the rest of the film
    "knock": lambda frame, gone, strength: moved(frame, 10 + 30 * strength, -15, 8 * strength),
    "flipped": PASSING["flip"],
    "banded": bands,
    "dimmer": lambda frame, gone, strength: lit(frame, 1 - (0.4 + 0.3 * strength) * min(2 * gone, 1)),
}
TROUBLES = PASSING | LASTING


def troubled(frames, acts, names, seed):
    """The frames and acts of a film with a spell after each roll, of one of the troubles in `names` after another."""
    rng, spells, new_acts, delay = np.random.default_rng(seed), [], [], 0.0
    for act in acts:
        new_acts.append(replace(act, start=act.start + delay, rest=act.rest + delay, end=act.end + delay))
        if act.is_roll and act.is_flat and act is not acts[-1]:
            name, start = names[(seed + len(spells)) % len(names)], act.end + delay
            spells.append((act.end, name, rng.random()))
            new_acts.append(Act(f"room-{name}", start, start, start + SPELL + AFTER, act.dice))
            delay += SPELL + AFTER
    return _with_spells(frames, spells), new_acts


def _with_spells(frames, spells):
    lasting, count = {}, 0

    def shown(frame):
        for name, strength in lasting.items():
            frame = LASTING[name](frame, max(count / RATE / SPELL, 1), strength)
        return frame

    for at, frame in frames:
        if spells and at >= spells[0][0]:
            (_, name, strength), *spells = spells
            for index in range(round((SPELL + AFTER) * RATE)):
                still, gone = shown(frame), index / RATE / SPELL
                is_on = name not in lasting and (gone < 1 or name in LASTING)
                yield count / RATE, TROUBLES[name](still, gone, strength) if is_on else still
                count += 1
            if name in LASTING:
                lasting.setdefault(name, strength)
        yield count / RATE, shown(frame)
        count += 1
