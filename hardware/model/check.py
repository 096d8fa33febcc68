"""Measures the meshes that OpenSCAD makes: `python check.py [NAME=VALUE ...]`, with overrides as for its -D.

Needs openscad, and `pip install trimesh manifold3d rtree scipy`.
"""

import itertools
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import trimesh
from numpy.typing import NDArray

Points = NDArray[np.float64]
Parts = dict[str, trimesh.Trimesh]
Sizes = dict[str, float]
Findings = Iterator[tuple[bool, str]]

MODEL = Path(__file__).resolve().with_name("mia.scad")
PRINTED = ["tray", "cover", "bezel", "mask", "foot", "cup", "lid", "flap"]
OTHERS = ["open-flap", "gasket", "window", "pad", "floor", "pi", "bank", "camera", "leds", "controls"]
SIZES = ["cup_bore", "dial_hole", "dice_z", "die", "eye_height", "eye_reach", "led_radius", "led_z", "lens_z"]
NEIGHBOUR = 450  # mm from the player's eyes to the next person's
TALLER = 80


def openscad(source: str, suffix: str, folder: Path, overrides: list[str]) -> Path:
    script, output = folder / "part.scad", folder / f"part.{suffix}"
    script.write_text(f"include <{MODEL}>\n{source}\n")
    defines = [f"-D{setting}" for setting in ['part="none"', *overrides]]
    run = subprocess.run(["openscad", "--hardwarnings", *defines, "-o", output, script], capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return output


def build(overrides: list[str]) -> tuple[Parts, Sizes]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        parts = {
            part: trimesh.load_mesh(openscad(f'placed("{part}");', "stl", folder, overrides))
            for part in PRINTED + OTHERS
        }
        echo = openscad(f"echo([{', '.join(SIZES)}]);", "echo", folder, overrides).read_text()
    return parts, dict(zip(SIZES, json.loads(re.sub("^ECHO: ", "", echo)), strict=True))


def circle(radius: float, z: float, count: int) -> Points:
    angles = np.radians(1 + np.arange(count) * 360 / count)  # a degree off the meshes' edges
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles), np.full(count, z)])


def disc(radius: float, z: float) -> Points:
    return np.vstack([circle(radius * ring / 5, z, 15 * ring) for ring in range(1, 6)])


def in_sight(points: Points, eye: Points, parts: Parts, opaque: list[str]) -> NDArray[np.bool_]:
    seen = np.ones(len(points), bool)
    for name in opaque:
        hits, rays, _ = parts[name].ray.intersects_location(points, eye - points)
        if len(rays):
            nearer = np.linalg.norm(hits - points[rays], axis=1) < np.linalg.norm(eye - points[rays], axis=1)
            seen[rays[nearer]] = False
    return seen


def solids(parts: Parts, sizes: Sizes) -> Findings:
    for name in PRINTED:
        size = " x ".join(f"{length:.0f}" for length in parts[name].extents)
        yield parts[name].is_volume and parts[name].body_count == 1, f"the {name} is one solid, {size} mm"
    # A closed surface's Euler number counts the holes right through it.
    tray, cover = (1 - parts[name].euler_number // 2 for name in ("tray", "cover"))
    yield tray == 0, f"the tray has {tray} holes"
    expected = 7 if sizes["dial_hole"] else 6
    yield cover == expected, f"the cover has {cover} holes, for the window, the controls and the thumb screws"


def clashes(parts: Parts) -> Findings:
    found = [
        f"{one} and {other}"
        for one, other in itertools.combinations(parts, 2)
        if {one, other} != {"flap", "open-flap"} and parts[one].intersection(parts[other]).volume > 0.5
    ]
    yield not found, f"parts that overlap: {', '.join(found) or 'none'}"


def light(parts: Parts, sizes: Sizes) -> Findings:
    opaque = ["cover", "bezel", "mask", "gasket", "pad", "foot"]
    floor = disc(sizes["cup_bore"] / 2 - 0.5, sizes["dice_z"])
    seen = in_sight(floor, np.array([0, 0, sizes["lens_z"]]), parts, opaque)
    yield seen.all(), f"the lens sees {seen.mean():.0%} of the cup's floor"
    leds = circle(sizes["led_radius"], sizes["led_z"], 24)
    lit = np.mean([in_sight(floor, led, parts, opaque) for led in leds], axis=0).min()
    yield lit >= 0.5, f"the darkest spot on it sees {lit:.0%} of the LEDs"


def secrecy(parts: Parts, sizes: Sizes) -> Findings:
    top = sizes["dice_z"] + sizes["die"]
    centres, anywhere = disc((sizes["cup_bore"] - sizes["die"]) / 2, top), disc(sizes["cup_bore"] / 2 - 0.5, top)
    player = np.array([0, -sizes["eye_reach"], sizes["eye_height"]])
    opaque = ["cup", "lid", "open-flap"]
    seen = in_sight(centres, player, parts, opaque)
    yield seen.all(), f"the player sees a die at {seen.mean():.0%} of the places where it can lie"
    seats = [
        player + np.array([NEIGHBOUR * np.cos(angle), NEIGHBOUR * np.sin(angle), taller])
        for angle in np.radians(np.arange(0, 181, 15))
        for taller in (0, TALLER)
    ]
    leaked = max(in_sight(anywhere, seat, parts, opaque).mean() for seat in seats)
    yield leaked == 0, f"the best placed neighbour sees {leaked:.1%} of the dice's tops"


def main() -> int:
    parts, sizes = build(sys.argv[1:])
    findings = [*solids(parts, sizes), *clashes(parts), *light(parts, sizes), *secrecy(parts, sizes)]
    for passed, words in findings:
        print(f"{'ok' if passed else 'FAILED':8}{words}")
    return 0 if all(passed for passed, _ in findings) else 1


if __name__ == "__main__":
    sys.exit(main())
