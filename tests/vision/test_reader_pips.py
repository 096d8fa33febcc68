"""The check of the pips stands between a mistaken network and a wrong verdict, so it is tested without one."""

import cmath
import itertools

import cv2
import numpy as np
import pytest

from vision.reader.dice import MARGIN
from vision.reader.looks import Pose
from vision.reader.pips import margin
from vision.synth import DICE, Die, Rig, Scene, render

RIG = Rig(barrel=0, board_at=(25, 25))


@pytest.mark.parametrize("make", DICE)
@pytest.mark.parametrize("pips", range(1, 7))
def test_only_the_true_face_has_a_margin(make, pips):
    die = Die(pips, 0, 0, 17 * pips, DICE[make])
    edge = cmath.rect(1, np.radians(die.angle))
    roughly = Pose(321 + 239j, 0.97 * die.make.size * RIG.scale, edge, stretch=0, lean=0, bears=0)
    frame = render(Scene(RIG, (die,)))
    assert [claim for claim in range(1, 7) if margin(frame, roughly, claim) >= MARGIN] == [pips]


def test_the_far_pips_of_a_backlit_die_have_no_margin():
    frame = np.full((200, 200, 3), (130, 140, 190), np.uint8)
    for x, y in itertools.product((75, 125), (75, 100, 125)):
        cv2.circle(frame, (x, y), 8, (50, 50, 130), cv2.FILLED)
    pose = Pose(100 + 100j, 100, 1, stretch=0, lean=0, bears=0)
    assert margin(frame, pose, 6) >= MARGIN
    assert margin(cv2.circle(frame, (100, 100), 10, (200, 205, 200), cv2.FILLED), pose, 6) < MARGIN
