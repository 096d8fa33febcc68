"""Notices that the cup is opened or taken off while the dice stay where they lie."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import cv2
import numpy as np

from vision.messages import Opened, Shown, Sighting, Uncovered
from vision.reading import Face
from vision.watcher.frames import BLOWN, Levels, Mask, Shot, quantile
from vision.watcher.layouts import mean_size
from vision.watcher.outline import Outline, middle_of_rim

Opening = Literal["closed", "ajar", "off"]

CELL = 8  # pixels a side
SHUT = 0.25  # seconds for which the cup must be dark again; a hand that passes over it takes less
SHOWING = 1.2  # seconds for which the dice must lie open with no hand near; gathering them takes less
UNSEEN = 0.5  # seconds without a look at the dice in their places, in which they may have been touched

# A factor and some grey levels on top of it
LIT = 1.2, 4  # by which a cell has gained when light falls on it
PLAINLY_LIT = 1.4, 10  # the same, for a spot to count on its own
WALL = 1.5, 5  # by which the cup's inside may be brighter than it is beside the dice

# In die sizes
FACE, CORNERS, SIDES, BESIDE = 0.4, 0.75, 0.9, 1.2  # radii around a die's centre
GLINT = 0.4  # across the widest spot of light that is no opening
MOUTH = 1.15  # the radius of the cup's far end, at its smallest

# Shares of the mouth
IN_SIGHT = 0.15  # that the dice must leave free
ALL_LIT = 0.8  # of that; a flap or a tipped cup lights half at most

WIDESPREAD = 0.25  # the share of the picture beyond which light is the room's, however it falls
AS_BRIGHT = 0.7  # as the rest of the picture, is an open mouth; light that leaks into a cup is dimmer than the room
DIMMED = 0.6  # the room's gain as a share of the dice's, under which its lights have gone out; party lights swing less


class Lid:
    """Compares shots with one of the closed cup, and says when it is uncovered, shows its dice, and is closed again.

    An ordinary cup, upside down over the dice, counts as a lid.
    """

    def __init__(
        self, closed: Shot, dice: Sequence[Face], bare: Sequence[Shot], opened_at: float | None = None
    ) -> None:
        self._shot, self._dice, self._bare = closed, dice, bare
        self._closed, self._die_size = _cells(closed), mean_size(dice) / CELL
        self._seen: tuple[Shot, Opening, bool] = closed, "closed", False  # the last shot, and if the dice lay open
        self._opened_at = opened_at
        self._lit_at = -math.inf
        self._clear_at = math.inf  # since when the dice have lain open with nothing near
        self._is_off = self._is_shown = False

    def watch(self, shot: Shot, dice: Sequence[Face], now: float, *, at_rest: bool) -> list[Sighting]:
        """Only dice that are known to be `at_rest` count as untouched."""
        if shot is not self._seen[0]:
            opening = self._opening(shot, dice)
            lie_open = opening == "off" and self._outline.is_clear(shot, dice) and not self._has_dimmed(shot, dice)
            self._seen = shot, opening, lie_open
        _, opening, lie_open = self._seen
        if not (at_rest and lie_open):
            self._clear_at = math.inf
        elif self._clear_at > now or now - self._lit_at > UNSEEN:
            self._clear_at = now
        if opening != "closed":
            self._lit_at = now
            self._opened_at = now if self._opened_at is None else self._opened_at
        if opening == "off" and not self._is_off:
            self._is_off = True
            return [Uncovered()]
        if now - self._clear_at >= SHOWING and not self._is_shown:
            self._is_shown = True
            return [Shown()]
        if self._opened_at is not None and now - self._lit_at >= SHUT:
            seconds, self._opened_at = now - self._opened_at, None
            self._is_off = self._is_shown = False
            return [Opened(seconds)]
        return []

    def after_move(self, shot: Shot, dice: Sequence[Face], hidden_at: float | None, have_moved: bool) -> "Lid":
        """The lid to watch once the same roll is at rest again. Light that a pushed cup lets in is no opening."""
        opening = self._opening(shot, dice)
        if opening == "off" and self._outline.is_clear(shot, dice):
            return self
        if hidden_at is not None:
            return Lid(shot, dice, self._bare, hidden_at if self._opened_at is None else self._opened_at)
        if opening == "closed":
            return Lid(shot, dice, self._bare, self._opened_at)
        return Lid(shot, dice, self._bare) if have_moved and not self._is_off else self

    def _opening(self, shot: Shot, dice: Sequence[Face]) -> Opening:
        cells = _cells(shot)
        if cells.shape != self._closed.shape:
            return "closed"
        # A dim ceiling may be no brighter than the cup's inside. A cup that is near has only moved.
        if self._outline.is_gone(shot, dice) and (self._is_off or self._outline.is_clear(shot, dice)):
            return "off"
        # A change of exposure shows in the dice, or in the rest of the picture where the dice are blown out.
        closed = self._closed * max(self._gains(cells, dice, 1 - WIDESPREAD))
        mouth = self._mouth & self._inside & ~self._near(dice, CORNERS)
        is_in_sight = np.count_nonzero(mouth) > IN_SIGHT * np.count_nonzero(self._mouth)
        is_bright = quantile(cells[mouth]) > AS_BRIGHT * quantile(cells[::3, ::3])
        if is_in_sight and is_bright and np.mean(cells[mouth] > _raised(closed[mouth], LIT)) > ALL_LIT:
            return "off"
        spots = (cells > _raised(closed, PLAINLY_LIT)) & self._inside & ~self._near(dice, SIDES)
        glint = max(round(GLINT * self._die_size), 2)
        return "ajar" if cv2.erode(spots.astype(np.uint8), np.ones((glint, glint), np.uint8)).any() else "closed"

    def _has_dimmed(self, shot: Shot, dice: Sequence[Face]) -> bool:
        """A dark cup fades into a room that goes dark, as if it had been taken off."""
        of_room, of_dice = self._gains(_cells(shot), dice)
        return of_room < DIMMED * of_dice

    def _gains(self, cells: Levels, dice: Sequence[Face], share: float = 0.5) -> tuple[float, float]:
        """Since the cup was closed: the gain that this `share` of the picture stays under, and that of the dice."""
        gains = (cells + 1) / (self._closed + 1)
        gains[(cells >= BLOWN) & (self._closed < BLOWN) & ~self._mouth] = BLOWN  # or any factor at all
        return quantile(gains[::3, ::3], share), quantile(gains[self._near(dice, FACE)])

    # These take a while, so they are left until the roll has been told.

    @cached_property
    def _inside(self) -> Mask:
        return self._cup & ~self._near(self._dice, CORNERS)

    @cached_property
    def _cup(self) -> Mask:
        return self._dark_around(self._dice) & (self._shot.window_mask(self._closed.shape[::-1]) > 0)

    @cached_property
    def _middle(self) -> complex:
        return middle_of_rim(self._shot, self._dice) or _middle_of(self._cup)

    @cached_property
    def _mouth(self) -> Mask:
        centre, radius = (int(self._middle.real / CELL), int(self._middle.imag / CELL)), round(MOUTH * self._die_size)
        return cv2.circle(np.zeros(self._closed.shape, np.uint8), centre, radius, (1,), -1) > 0

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self._shot, self._dice, self._middle, self._bare)

    def _dark_around(self, dice: Sequence[Face]) -> Mask:
        """The dice and the dark area that they lie in. On a bare sheet of glass, the room around it is brighter."""
        on_dice = self._near(dice, SIDES)
        beside = np.float32(quantile(self._closed[self._near(dice, BESIDE) & ~on_dice]))
        dark = (self._closed <= _raised(np.asarray(beside), WALL)) | on_dice
        _, parts = cv2.connectedComponents(dark.astype(np.uint8), connectivity=4)
        return np.isin(parts, parts[on_dice])

    def _near(self, dice: Sequence[Face], radius: float) -> Mask:
        mask = np.zeros(self._closed.shape, np.uint8)
        for die in dice:
            cv2.circle(mask, (int(die.x / CELL), int(die.y / CELL)), round(radius * self._die_size), (1,), -1)
        return mask > 0


def _cells(shot: Shot) -> Levels:
    size = max(shot.width // CELL, 1), max(shot.height // CELL, 1)
    return np.asarray(cv2.resize(shot.quarter, size), np.float32)


def _middle_of(area: Mask) -> complex:
    """The pixel that is furthest from the edge of an area of cells. Holes in the area don't count."""
    filled = np.zeros(area.shape, np.uint8)
    cv2.fillPoly(filled, cv2.findContours(area.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], (1,))
    depth = cv2.distanceTransform(np.pad(filled, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.nonzero(depth >= depth.max() - 1)
    return CELL * complex(round(columns.mean()) + 0.5, round(rows.mean()) + 0.5)


def _raised(levels: Levels, by: tuple[float, int]) -> Levels:
    return np.asarray(levels * by[0] + by[1], np.float32)
