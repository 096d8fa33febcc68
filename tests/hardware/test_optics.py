"""Traces rays through the model's sizes, with refraction, and holds optics.md to the result."""

import json
import re
from math import asin, radians, sin, tan
from types import SimpleNamespace

import pytest
from scipy.optimize import brentq

from tests.hardware.pages import number, table, text

SOURCE = text("model/dimensions.scad")
SIZE = SimpleNamespace(**{name: float(value) for name, value in re.findall(r"^(\w+) = ([\d.]+);", SOURCE, re.M)})
CAMERAS = {
    name: SimpleNamespace(angle=angle, nearest=nearest, distance=distance, height=height)
    for name, angle, nearest, distance, height in map(json.loads, re.findall(r'^ +(\[".*\]),$', SOURCE, re.M))
}
ACRYLIC = 1.49  # refractive index
LINES = 480
WINDOW_TOP = SIZE.cup_floor + SIZE.cup_recess + SIZE.rubber
# Each sheet of acrylic, from and to, in millimetres under the dice.
SHEETS = [(0, SIZE.cup_floor), (WINDOW_TOP, WINDOW_TOP + SIZE.window_thickness)]
CUP = SIZE.cup_bore + 2 * SIZE.cup_play


def sideways(angle, start, end):
    """How far a ray moves outwards while it rises from one depth to another."""
    acrylic = sum(max(0, min(start, bottom) - max(end, top)) for top, bottom in SHEETS)
    return (start - end - acrylic) * tan(angle) + acrylic * tan(asin(sin(angle) / ACRYLIC))


def circle_seen(camera):
    return 2 * sideways(radians(camera.angle / 2), camera.distance, 0)


def circle_free_of_glare(camera, led_radius=SIZE.led_radius):
    def mirrored(surface, led):
        angle = brentq(lambda a: sideways(a, camera.distance, surface) + sideways(a, led, surface) - led_radius, 0, 1.5)
        return 2 * sideways(angle, camera.distance, 0)

    edges = SIZE.led_drop - SIZE.led_width / 2, SIZE.led_drop + SIZE.led_width / 2
    return min(mirrored(surface, led) for sheet in SHEETS for surface in sheet for led in edges)


@pytest.mark.parametrize("name", CAMERAS)
def test_the_whole_cup_is_in_view_in_focus_and_free_of_glare(name):
    camera = CAMERAS[name]
    seems_nearer = (SIZE.cup_floor + SIZE.window_thickness) * (1 - 1 / ACRYLIC)
    assert circle_seen(camera) >= CUP + 4
    assert camera.distance - seems_nearer >= camera.nearest
    assert circle_free_of_glare(camera) >= CUP + 4


@pytest.mark.parametrize("name", CAMERAS)
def test_a_small_ready_made_ring_would_glare(name):
    assert circle_free_of_glare(CAMERAS[name], led_radius=35) < SIZE.cup_bore


def test_the_page_gives_the_models_figures_for_every_camera():
    deck_to_dice = WINDOW_TOP + SIZE.window_thickness + SIZE.rubber - SIZE.squeeze
    expected = {
        name: {
            "View": camera.angle,
            "Nearest focus": camera.nearest,
            "Lens to dice": camera.distance,
            "Circle seen": round(circle_seen(camera)),
            "Free of glare": round(circle_free_of_glare(camera)),
            "A die's edge": round(SIZE.die / circle_seen(camera) * LINES),
            "Box height": SIZE.base + SIZE.post + camera.height + camera.distance - deck_to_dice,
        }
        for name, camera in CAMERAS.items()
    }
    rows = table("optics.md", "Camera distance")
    assert len(rows) == 3
    assert {row["camera"]: {key: number(row[key]) for key in expected[row["camera"]]} for row in rows} == expected


def test_the_page_gives_the_models_sizes():
    given = {row["In the model"]: number(row["Size"]) for row in table("optics.md", "Sizes")}
    assert given == {name: getattr(SIZE, name) for name in given}
    assert {"cup_bore", "led_radius", "led_drop"} <= set(given)
