"""Plays the cup for the demo, by writing pictures to the file that an image-file camera watches."""

import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.synth.render import render
from vision.synth.samples import throw
from vision.synth.scene import Die, Rig, Scene

RIG = Rig(board_size=0, scratches=0)  # a good build: its reflection is masked and its window is new
ROOM_AROUND = 25  # millimetres between the centres of two dice
ELSEWHERE = 10  # millimetres from where either die lay before


class Stage:
    """Starts with an empty cup. The picture's format follows the suffix of `path`."""

    def __init__(self, path: Path, seed: int | None = None) -> None:
        self._path = path
        self._rng = np.random.default_rng(seed)
        self._scene = Scene(RIG)
        self._show(self._scene)

    def raise_cup(self) -> None:
        """Take the cup off the window. After half a second, setting it down is a roll."""
        self._show(Scene(RIG, cup="none"))

    def set_down(self, top_faces: Sequence[int]) -> None:
        """Put the cup back with one or two dice, clearly elsewhere than before."""
        self._place(top_faces, beside=())

    def set_lid(self, *, is_off: bool) -> None:
        """Leave the dice as they lie. Whatever is set down next is under the lid again."""
        self._show(replace(self._scene, cup="open" if is_off else "closed"))

    def add_die(self, top_face: int) -> None:
        """Put a kept die back beside the one that lies there, with no shake."""
        self._place([top_face], beside=self._scene.dice)

    def _place(self, top_faces: Sequence[int], beside: tuple[Die, ...]) -> None:
        if len(top_faces) + len(beside) > 2 or not all(1 <= face <= 6 for face in top_faces):
            raise ValueError("The cup holds at most two dice, each showing 1 to 6")
        while True:
            dice = throw(self._rng, [7 - face for face in top_faces], beside=beside)
            moved = all(_apart(die, old) >= ELSEWHERE for die in dice[len(beside) :] for old in self._scene.dice)
            if moved and (len(dice) < 2 or _apart(*dice) >= ROOM_AROUND):
                break
        self._scene = replace(self._scene, dice=dice)
        self._show(self._scene)

    def _show(self, scene: Scene) -> None:
        draft = self._path.with_name(f".{self._path.name}")
        draft.write_bytes(cv2.imencode(self._path.suffix, render(scene))[1].tobytes())
        for _ in range(50):
            with suppress(PermissionError):  # Windows, while the camera's process is reading the file
                draft.replace(self._path)
                return
            time.sleep(0.01)
        draft.replace(self._path)


def _apart(one: Die, other: Die) -> float:
    return math.dist((one.x, one.y), (other.x, other.y))
