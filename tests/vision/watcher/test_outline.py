"""The cup's rim, drawn as a ring in a room that is as dark as the cup's inside."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.reading import Face
from vision.watcher.frames import Shot
from vision.watcher.outline import Outline, middle_of_rim

SIZE = 60  # pixels
DICE = (Face(1, 330, 300, SIZE, 0), Face(1, 385, 255, SIZE, 0))  # against the wall
MIDDLE = 300 + 220j


def shot(has_cup=True, size=(640, 480)):
    frame = np.full((*size[::-1], 3), 60, np.uint8)
    if has_cup:
        cv2.circle(frame, (int(MIDDLE.real), int(MIDDLE.imag)), 145, (150, 150, 150), 12)
    for die in DICE:
        cv2.rectangle(frame, (die.x - 30, die.y - 30), (die.x + 30, die.y + 30), (230, 230, 230), -1)
        cv2.circle(frame, (die.x, die.y), 6, (20, 20, 20), -1)
    return Shot(frame, None)


@pytest.mark.parametrize("size", [(640, 480), (854, 480)])
def test_the_rim_gives_the_cups_middle(size):
    assert middle_of_rim(shot(size=size), DICE) == pytest.approx(MIDDLE, abs=SIZE / 3)
    assert middle_of_rim(shot(has_cup=False, size=size), DICE) is None


def test_a_cup_that_is_read_as_one_large_die_is_not_gone():
    outline = Outline(shot(), DICE, MIDDLE, [])
    assert outline.is_gone(shot(has_cup=False), DICE)
    assert not outline.is_gone(shot(), [replace(DICE[0], size=5 * SIZE)])
