import csv
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.readings import CHANGES, is_true_of, outcome, with_each_face
from vision.reader import networks, read, search
from vision.reader.board import without_the_board
from vision.reader.networks import VERDICTS, Place
from vision.reader.reasons import objection
from vision.reader.search import Doubt
from vision.synth import DICE, KINDS, Die, Make, Rig, Scene, render, sample, samples

FRAMES = Path(__file__).parents[2] / "frames"
LABELS = {
    f"{sheet.parent.name}/{row['file']}": row
    for sheet in sorted(FRAMES.glob("*/labels.csv"))
    for row in csv.DictReader(sheet.read_text().splitlines())
}
BACKLIT = "rig9/03.jpg"  # a translucent die whose far face shows more plainly than its near one
LEFT, RIGHT = Die(3, -17, 8, 20), Die(4, 16, -9, 65)
PAIR = Scene(dice=(LEFT, RIGHT))


def seen(*dice, **conditions):
    return read(render(Scene(dice=dice, **conditions)))


@pytest.fixture
def ten_makes(monkeypatch):
    """The makes among which the seeds below choose. Each of those frames was once read wrongly."""
    monkeypatch.setattr(samples, "DICE", dict(list(DICE.items())[:10]))


@pytest.mark.parametrize("name", LABELS)
def test_path_traced_frames_are_read_and_no_change_makes_them_wrong(name):
    frame, must = cv2.imread(str(FRAMES / name)), LABELS[name]["must"]
    faces = [int(face) for face in LABELS[name]["faces"].split()]
    assert outcome(read(frame), faces, must) in (
        ["right", "refused"] if must == "either" or name == BACKLIT else ["right"]
    )
    assert "WRONG" not in [outcome(read(change(frame)), faces, must) for change in CHANGES.values()]


def share_read(also):
    """Of the frames with two flat dice at rest, and no LED on the window. None may be wrong, and no reason untrue."""
    were_read = []
    for seed in range(120):
        drawn = sample(np.random.default_rng(seed), also=also)
        reading = read(drawn.frame)
        assert outcome(reading, list(drawn.faces), drawn.must) != "WRONG", seed
        assert is_true_of(drawn.scene, reading), (seed, reading.reason)
        if KINDS[drawn.kind] == "read" and not drawn.scene.glare:
            were_read.append(reading.status == "ok")
    return np.mean(were_read)


def test_generated_frames_of_all_conditions():
    assert share_read(also=0) > 0.97


def test_generated_frames_with_hardships_piled_on():
    assert share_read(also=2) > 0.8


@pytest.mark.parametrize("make", DICE)
def test_every_face_of_every_make_edge_to_edge(make):
    for pips in (1, 2, 3):
        reading = seen(Die(pips, -8, 18, 0, DICE[make]), Die(7 - pips, 8, 18, 0, DICE[make]))
        assert (reading.status, reading.pips) == ("ok", [pips, 7 - pips])


@pytest.mark.parametrize("make", ["white", "black", "red", "big-one"])
@pytest.mark.parametrize("angle", [0, 25, 45])
def test_upright_twos_and_threes(make, angle):
    upright = replace(DICE[make], upright=(2, 3))
    reading = seen(Die(2, -17, 8, angle, upright), Die(3, 16, -9, angle + 70, upright))
    assert (reading.status, reading.pips) == ("ok", [2, 3])


@pytest.mark.parametrize("make", ["white", "black"])
def test_a_five_whose_large_pips_nearly_touch(make):
    assert seen(Die(5, -17, 8, 20, replace(DICE[make], pip_radius=0.13, pip_spread=0.22)), RIGHT).pips == [4, 5]


@pytest.mark.parametrize("make", ["white", "red"])
def test_a_numeral_letter_or_logo_is_refused_and_only_its_own_field_says_so(make):
    readings = [seen(replace(LEFT, make=replace(DICE[make], symbols=(symbol,) * 6)), RIGHT) for symbol in "123456AKQJ*"]
    assert {(reading.status, reading.reason, *reading.pips) for reading in readings} == {("unsure", "unclear", 4)}
    assert sum(reading.numerals for reading in readings) >= 8  # named only on good evidence, and fonts differ by OpenCV


@pytest.mark.parametrize("symbol", "68")
def test_a_bold_symbol_and_its_loops_are_no_pips(symbol):
    for seed, make in enumerate(DICE.values()):
        assert seen(replace(LEFT, make=replace(make, symbols=(symbol,) * 6, seed=seed)), RIGHT).status != "ok", seed


def test_print_beside_a_sure_pair_is_not_called_a_die_with_numerals():
    assert not seen(LEFT, RIGHT, Die(1, 8, 22, make=Make(symbols=("A",) * 6))).numerals


def test_the_other_faces_of_a_die_with_a_logo_are_read():
    make = Make(symbols=("", "", "", "", "", "*"))
    assert [seen(Die(pips, -17, 8, 20, make), RIGHT).status for pips in range(1, 7)] == ["ok"] * 5 + ["unsure"]


@pytest.mark.parametrize("make", ["white", "black"])
def test_every_face_costs_the_same_looks(monkeypatch, make):
    """The moment of "ready" must not hint at the roll, and the networks take most of the time."""
    run, looks = networks.run, []
    monkeypatch.setattr(networks, "run", lambda name, picture: looks[-1].append(name) or run(name, picture))
    for pips in range(1, 7):
        looks.append([])
        assert seen(Die(pips, -17, 8, 20, DICE[make]), RIGHT, rig=Rig(board_size=0)).status == "ok"
    assert looks == [["finder", "judge", "gauge", "judge", "gauge"]] * 6


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_glossy_die_that_fills_the_picture(pips):
    make = replace(DICE["black"], pip=(190, 190, 190), pip_radius=0.12, gloss=0.5, dent=0.8)
    reading = read(
        render(Scene(Rig(scale=20, leds=0, board_size=0, scratches=0), (Die(pips, 0, 0, 10, make),), "none"))
    )
    assert (reading.reason, reading.pips) == ("one-die", [pips])


@pytest.mark.parametrize(("found", "status"), [(0.2, "unsure"), (0.7, "unsure"), (0.99, "wrong-count")])
def test_a_two_that_is_faint_on_one_copy_is_read_if_another_shows_it_well(monkeypatch, found, status):
    place = Place(320 + 240j, 75, 1)
    monkeypatch.setattr(search, "find", lambda _, side, __: [(0.2 if side == search.USUAL else found, place)])
    assert seen(Die(2, 0, 0)).status == status


def test_a_tilt_is_measured_again_before_it_counts():
    frame = render(PAIR)
    (first, second), _ = search.search(frame)
    askew = replace(first, place=replace(first.place, lean=first.place.lean + 0.6j))
    assert objection(frame, [askew, second], [], 320 + 240j) is None


@pytest.mark.parametrize("blur", [4, 6, 8])
def test_soft_focus_is_not_called_movement(blur):
    assert seen(LEFT, RIGHT, blur=blur).reason in (None, "unclear")


def test_faces_say_where_the_dice_lie():
    rig = Rig(barrel=0)
    for die, face in zip(PAIR.dice, sorted(seen(*PAIR.dice, rig=rig).faces, key=lambda face: face.x), strict=True):
        assert (face.x, face.y) == pytest.approx((320 + die.x * rig.scale, 240 + die.y * rig.scale), abs=3)
        assert face.size == pytest.approx(die.make.size * rig.scale, rel=0.08)
        assert face.angle == pytest.approx(die.angle, abs=4)


@pytest.mark.parametrize(
    ("scene", "status", "reason"),
    [
        (Scene(), "no-dice", "no-dice"),
        (Scene(cup="none"), "no-dice", "no-dice"),
        (Scene(dice=(LEFT,)), "wrong-count", "one-die"),
        (Scene(dice=(LEFT, RIGHT, Die(1, 8, 20))), "wrong-count", "too-many"),
        (Scene(dice=(LEFT, Die(5, -14, 10, 65, height=16))), "unsure", "stacked"),
        (Scene(dice=(LEFT, Die(4, 24, 0, 90, tilt=34))), "unsure", "cocked"),
        (Scene(dice=(LEFT, Die(4, 24, 0, -90, tilt=34))), "unsure", "cocked"),
        (Scene(dice=(LEFT, replace(RIGHT, smear=(6, 3)))), "unsure", "moving"),
        (Scene(dice=(LEFT, RIGHT, Die(5, 8, 22, smear=(6, 3)))), "unsure", "unclear"),
        (replace(PAIR, glare=18), "unsure", "glare"),
        (replace(PAIR, light=0.005), "unsure", "dark"),
    ],
)
def test_refusals_give_their_reason(scene, status, reason):
    reading = read(render(scene))
    assert (reading.status, reading.reason, reading.dice("below")) == (status, reason, None)


@pytest.mark.parametrize("dice", [[(4, 25, 0, 90)], [(4, 25, 0, 90), (2, 17, 19, 90)]], ids=["alone", "two alike"])
def test_the_leds_ring_shows_a_tilt_that_no_other_die_does(dice):
    assert seen(*(Die(*die) for die in dice)).status != "unsure"
    assert seen(*(Die(*die, tilt=30) for die in dice)).reason == "cocked"


@pytest.mark.parametrize("yaw", [0, 15, -20])
@pytest.mark.parametrize("slant", [20, 35, 55, 60, 70])
def test_from_low_in_front_the_near_sides_are_not_taken_for_the_tops(slant, yaw):
    rig = Rig(scale=6, distance=200, barrel=0, leds=0, board_size=0, slant=(-slant, 0))
    reading = seen(Die(6, -14, 0, yaw), Die(3, 14, 0, yaw), rig=rig, cup="none")
    assert (reading.status, reading.pips) == (("ok", [3, 6]) if slant < 45 else ("unsure", []))


@pytest.mark.parametrize("pips", range(1, 7))
def test_small_dice_of_a_known_size_cost_one_search(monkeypatch, pips):
    run, looks = networks.run, []
    monkeypatch.setattr(networks, "run", lambda name, picture: looks.append(name) or run(name, picture))
    frame = render(Scene(Rig(scale=3.3, board_size=0), (replace(LEFT, pips=pips), RIGHT)))
    assert (read(frame, size=53).pips, looks.count("finder")) == (sorted([pips, RIGHT.pips]), 1)


@pytest.mark.parametrize(("make", "index", "pips"), [("black", 52, 2), ("black", 54, 1), ("upright", 60, 1)])
def test_a_black_one_or_two_that_the_finder_barely_sees_is_read(make, index, pips):
    scene = with_each_face(np.random.default_rng((900, len(make), index)), make)[pips - 1]
    assert read(render(scene, index)).pips == sorted(die.pips for die in scene.dice)


def test_an_unsure_reading_keeps_its_sure_face():
    assert seen(LEFT, replace(RIGHT, smear=(6, 3))).pips == [LEFT.pips]


@pytest.mark.parametrize("board", [(40, 70, 20), (20, 20, 110), (110, 50, 20), (60, 60, 60), (15, 15, 15)])
@pytest.mark.parametrize("place", [(0, 0), (14, 12), (5, -22)])
def test_the_camera_boards_reflection_is_no_die(board, place):
    reading = seen(LEFT, rig=Rig(board=board, board_at=place, board_size=16))
    assert (reading.reason, reading.pips) == ("one-die", [LEFT.pips])


def test_a_reflection_with_no_rim_to_its_lens_is_still_not_read_as_a_one():
    assert seen(LEFT, rig=Rig(board=(100, 100, 100), board_at=(14, 12), board_size=16)).pips == [LEFT.pips]


@pytest.mark.parametrize("light", [0.5, 1, 1.6])
def test_a_reflection_with_no_rim_does_not_stop_a_pair_from_being_read(light):
    assert seen(LEFT, RIGHT, rig=Rig(board=(80, 80, 80), board_at=(6, 20), board_size=14), light=light).status == "ok"


@pytest.mark.parametrize(("nothing", "one", "is_dropped"), [(0.4, 0.6, True), (0, 1, True), (0.05, 0.05, False)])
def test_a_doubt_is_not_taken_for_the_board_if_the_judge_saw_more_pips(nothing, one, is_dropped):
    frame = render(Scene(Rig(barrel=0, board_size=16)))
    doubts = [Doubt(Place(320 + 240j, 75, 1), (nothing, one, *[0] * (len(VERDICTS) - 2)))]
    assert without_the_board(frame, {}, doubts, in_a_box=True) == ([], [] if is_dropped else doubts)


@pytest.mark.parametrize(("size", "status"), [(14, "ok"), (11, "unsure")])
def test_dice_in_a_box_are_of_about_one_size(size, status):
    large, small = replace(LEFT, make=Make(size=18)), replace(RIGHT, make=replace(DICE["black"], size=size))
    assert seen(large, small).status == status


@pytest.mark.parametrize("seed", [(100, 1756), (100, 2508)])
def test_the_cup_is_no_die_with_two_dice_for_its_pips(ten_makes, seed):
    drawn = sample(np.random.default_rng(seed))
    assert read(drawn.frame).pips == list(drawn.faces)


@pytest.mark.parametrize("pips", [2, 4])
def test_a_crumb_in_the_middle_is_no_pip(pips):
    frame = render(Scene(Rig(board_at=(20, 20)), (Die(pips, 0, 0, 30, DICE["black"]), Die(6, -22, -8))))
    reading = read(cv2.circle(frame, (320, 240), 4, (110, 160, 190), cv2.FILLED))
    assert reading.pips in ([6], [pips, 6])


def test_two_crumbs_do_not_make_a_one_a_three():
    frame = render(Scene(Rig(board_at=(20, 20)), (Die(1, 0, 0, 0, DICE["green"]), Die(6, -22, -8))))
    for corner in [(301, 221), (339, 259)]:
        cv2.circle(frame, corner, 4, DICE["green"].pip, cv2.FILLED)
    assert read(frame).pips in ([6], [1, 6])


TEMPTING = {  # each with its seed and its number of further hardships
    "the board's lens on a pip": ((66, 12075), 0),
    "a crumb like a pip": ((31, 20009), 0),
    "an LED as a pip, the others lost in the light of the room": ((34, 2200), 2),
    "LEDs on two centre pips": ((34, 4795), 2),
    "two LEDs make a four a six": ((34, 7355), 2),
    "a third die under the LEDs": ((34, 2709), 2),
    "a part of a three as a two": ((34, 9878), 2),
}


@pytest.mark.parametrize("name", TEMPTING)
def test_frames_that_tempt_a_wrong_reading(ten_makes, name):
    seed, also = TEMPTING[name]
    drawn = sample(np.random.default_rng(seed), also=also)
    assert outcome(read(drawn.frame), list(drawn.faces), drawn.must) != "WRONG"


@pytest.mark.parametrize(
    "seed",
    [(36, 8463), (39, 6003), (51, 6758)],
    ids=["a crumb as a black one", "an LED beside a corner pip", "two blue LEDs as a two"],
)
def test_tempting_frames_with_todays_makes(seed):
    drawn = sample(np.random.default_rng(seed), also=2)
    assert outcome(read(drawn.frame), list(drawn.faces), drawn.must) != "WRONG"


@pytest.mark.parametrize(("seed", "also"), [((38, 2618), 0), ((53, 4928), 2)])
def test_two_faces_of_a_cocked_black_die_are_no_two(seed, also):
    assert read(sample(np.random.default_rng(seed), also=also).frame).status != "ok"


def test_the_boards_reflection_round_one_pip_of_a_black_two_is_no_one():
    assert read(sample(np.random.default_rng((54, 2066))).frame).status != "ok"


def test_a_pip_beside_the_dice_may_be_a_third_die():
    frame = render(PAIR)
    assert read(frame).status == "ok"
    assert read(cv2.circle(frame, (350, 340), 7, (225, 225, 225), cv2.FILLED)).status != "ok"


def test_a_dark_pip_in_blown_out_white_may_be_a_third_die():
    frame = render(
        Scene(dice=(replace(LEFT, make=DICE["blue"]), replace(RIGHT, make=DICE["blue"])), cup="none", light=1.6)
    )
    assert read(frame).status == "ok"
    assert read(cv2.circle(frame, (350, 350), 7, (30, 30, 30), cv2.FILLED)).status != "ok"


@pytest.mark.parametrize(("make", "pips"), [("black", 2), ("black", 4), ("white", 3), ("white", 5)])
@pytest.mark.parametrize("cup", ["closed", "none"])
def test_a_reflected_led_neither_adds_nor_hides_a_centre_pip(make, pips, cup):
    turn = np.random.default_rng(Rig().seed).random() * 2 * np.pi / Rig().leds
    under_led = Die(pips, 24 * np.cos(turn), 24 * np.sin(turn), 10, DICE[make])
    assert seen(under_led, Die(6, -5, 0, 30, DICE[make]), glare=24, light=1.3, cup=cup).status == "unsure"


def test_the_leds_ring_is_found_against_the_light_of_the_room():
    scene = Scene(dice=(Die(5, 18, 3), Die(6, -5, 0, 30)), cup="none", glare=18, light=1.1)
    assert read(render(scene)).reason == "glare"


def test_a_window_too_white_to_show_the_leds_is_glare():
    turn = np.random.default_rng(Rig().seed).random() * 2 * np.pi / Rig().leds
    under_led = Die(5, 24 * np.cos(turn), 24 * np.sin(turn), 10)
    assert seen(under_led, Die(6, -5, 0, 30), glare=24, light=1.6, cup="none").reason == "glare"


@pytest.mark.parametrize("size", [(4000, 3000), (320, 240)])
def test_any_size_is_read_in_its_own_pixels(size):
    reading = read(cv2.resize(render(PAIR), size, interpolation=cv2.INTER_LINEAR))
    assert reading.pips == [3, 4]
    assert min(face.x for face in reading.faces) / size[0] == pytest.approx(0.375, abs=0.01)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000), (5000, 2), (7, 9), (480, 640)])
def test_noise_and_odd_shapes_hold_no_dice(shape):
    assert read(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)).faces == ()


def test_a_reading_depends_on_its_frame_alone():
    frames = [render(PAIR), render(Scene(dice=(LEFT,)))[40:400, 100:]] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, frames)) == [read(frames[0]), read(frames[1])] * 4
    assert np.array_equal(frames[0], render(PAIR))
