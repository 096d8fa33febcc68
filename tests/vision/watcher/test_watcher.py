import csv
import itertools
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from tests.support.troubles import PASSING, bands, hunt
from vision import reader
from vision.messages import Away, Back, CameraSettings, Changed, Opened, Rolled, Shown, Uncovered
from vision.reading import Face, Reading
from vision.synth import DICE, KINDS, Die, Rig, Scene, random_scene, render, throw
from vision.synth.render import LINEAR, photograph, radiance
from vision.synth.stage import Stage
from vision.watcher.lid import SHOWING, SHUT
from vision.watcher.watcher import Watcher

RATE = 15
RIGS = sorted((Path(__file__).parents[2] / "frames").glob("rig*"))
RIG = Rig(barrel=0)
LEFT, RIGHT = Die(6, -14, 6, 20), Die(5, 13, -9, 65)
MIA = Scene(RIG, (LEFT, RIGHT))
OPEN = replace(MIA, cup="open")
ELSEWHERE = Scene(RIG, (Die(1, 5, 19, 50), Die(3, -6, -18, 5)))  # 64
NO_CUP, EMPTY = Scene(RIG, cup="none"), Scene(RIG)

rendered = lru_cache(maxsize=64)(render)


def true_reading(scene):
    """What a perfect reader would say."""
    (x, y), scale = scene.rig.centre, scene.rig.scale
    flat = [die for die in scene.dice if not die.tilt and not any(die.smear)]
    faces = tuple(Face(d.pips, x + d.x * scale, y + d.y * scale, d.make.size * scale, d.angle % 90) for d in flat)
    if not scene.dice or scene.light < 0.1:
        return Reading("no-dice", reason="no-dice")
    if len(faces) < len(scene.dice):
        return Reading("unsure", faces, "moving" if any(any(die.smear) for die in scene.dice) else "cocked")
    return Reading("ok", faces) if len(faces) == 2 else Reading("wrong-count", faces, "one-die")


class Slides:
    """Plays pictures to a watcher. A frame goes to the real reader; a scene is read perfectly, unless overruled."""

    def __init__(self, **settings):
        self.watcher = Watcher(CameraSettings(**settings), self.read, reading_time=0)
        self.frames = self.readings = 0
        self.overruled = iter(())
        self.sightings = []

    def read(self, frame, axis, size):
        self.readings += 1
        if not isinstance(self.picture, Scene):
            return reader.read(frame, axis, size)
        return next(self.overruled, None) or true_reading(self.picture)

    def play(self, pictures):
        """What was sighted, as (kind, dice)."""
        before = len(self.sightings)
        for picture in pictures:
            self.picture = picture
            frame = rendered(picture, self.frames % 2) if isinstance(picture, Scene) else picture
            self.sightings += self.watcher.step(frame, self.frames / RATE)
            self.frames += 1
        news = [seen for seen in self.sightings[before:] if not isinstance(seen, Away | Back | Uncovered)]
        return [(type(seen), getattr(seen, "dice", None)) for seen in news]

    def hold(self, picture, seconds=0.5):
        return self.play([picture] * int(seconds * RATE))

    def roll(self, picture, no_cup=NO_CUP):
        return self.hold(no_cup) + self.hold(picture)

    def refuse(self, reason):
        self.overruled = itertools.repeat(Reading("unsure", reason=reason) if reason else None)


def lying(*dice):
    return Scene(RIG, dice)


def shifted(scene, x, y, turn=0):
    return replace(scene, dice=tuple(replace(d, x=d.x + x, y=d.y + y, angle=d.angle + turn) for d in scene.dice))


def tumbling(frames):
    rng = np.random.default_rng(1)
    throws = (throw(rng, rng.integers(1, 7, 2).tolist()) for _ in range(frames))
    return [lying(*(replace(die, tilt=rng.uniform(0, 45), smear=(7, 4)) for die in dice)) for dice in throws]


def pictures_of(rig):
    with (rig / "labels.csv").open() as labels:
        for row in csv.DictReader(labels):
            yield row["kind"], cv2.imread(str(rig / row["file"])), tuple(int(face) for face in row["roll"])


@pytest.fixture
def slides():
    """Mia has just been rolled."""
    slides = Slides()
    assert slides.roll(MIA) == [(Rolled, (2, 1))]
    return slides


@pytest.mark.parametrize("rig", RIGS, ids=lambda rig: rig.name)
def test_the_story_of_a_turn(rig):
    frames = {kind: frame for kind, frame, _ in pictures_of(rig)}
    dice = {kind: roll for kind, _, roll in pictures_of(rig)}
    slides = Slides()
    assert slides.roll(frames["story-roll"], frames["no-cup"]) == [(Rolled, dice["story-roll"])]
    assert slides.hold(frames["story-peek"]) == []
    assert slides.hold(frames["story-nudge"]) == [(Opened, None)]
    assert slides.hold(frames["story-turned"]) == [(Changed, dice["story-turned"])]


def test_each_new_picture_after_no_cup_is_a_roll_and_a_jump_is_none():
    (_, no_cup, _), *others = pictures_of(RIGS[0])
    rolls = [(frame, dice) for kind, frame, dice in others if kind in ("plain", "touching")]
    shaken, jumped = Slides(), Slides()
    jumped.roll(rolls[-1][0], no_cup)
    for frame, dice in rolls:
        assert shaken.roll(frame, no_cup) == [(Rolled, dice)]
        assert jumped.hold(frame) == [(Changed, dice)]


def test_the_demo_stage_plays_rolls_and_a_kept_die(tmp_path):
    stage, slides = Stage(tmp_path / "cup.jpg", seed=1), Slides()

    def watch():
        return slides.hold(cv2.imread(str(tmp_path / "cup.jpg")))

    assert watch() == []
    for faces, dice in [([3, 3], (3, 3)), ([3, 3], (3, 3)), ([1, 2], (2, 1)), ([4], None)]:
        stage.raise_cup()
        assert watch() == []
        stage.set_down(faces)
        assert watch() == [(Rolled, dice)]
    assert slides.sightings[-1].reason == "one-die"
    stage.add_die(6)
    assert watch() == [(Changed, (6, 4))]
    stage.set_lid(is_off=True)
    assert watch() + watch() + watch() == [(Shown, None)]
    stage.set_lid(is_off=False)
    assert watch() == [(Opened, None)]


def test_a_roll_is_told_on_the_third_still_frame_with_a_small_photo(slides):
    slides.hold(NO_CUP)
    assert slides.play([ELSEWHERE] * 2) == []
    assert slides.play([ELSEWHERE]) == [(Rolled, (6, 4))]
    photo = slides.sightings[-1].photo
    assert len(photo) < 30_000
    shown = cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR)
    assert cv2.PSNR(shown, cv2.resize(render(ELSEWHERE), (480, 360))) > 30


def test_the_same_numbers_elsewhere_are_a_new_roll(slides):
    assert slides.roll(lying(replace(LEFT, x=8, y=18), replace(RIGHT, x=-12, y=-14))) == [(Rolled, (2, 1))]


def test_dice_rattled_on_the_window_are_a_roll(slides):
    assert slides.play(tumbling(10)) + slides.hold(ELSEWHERE) == [(Rolled, (6, 4))]


def test_tumbling_is_a_roll_however_brief(slides):
    assert slides.play(tumbling(2)) + slides.hold(ELSEWHERE) == [(Rolled, (6, 4))]


def test_a_die_turned_slowly_by_hand_is_no_roll(slides):
    turning = [lying(LEFT, replace(RIGHT, tilt=tilt, smear=(3, 0))) for tilt in range(5, 90, 5)]
    assert slides.play(turning) + slides.hold(lying(LEFT, replace(RIGHT, pips=4))) == [(Changed, (3, 1))]


def test_a_nudge_and_a_sliding_box_are_nothing(slides):
    assert slides.hold(shifted(MIA, 2, 1, turn=8)) == []
    sliding = [shifted(MIA, 0, step, turn=2 * step) for step in range(12)]
    assert slides.play(sliding) + slides.hold(sliding[-1]) == []


def test_a_peek_is_told_once_the_lid_is_back(slides):
    assert slides.hold(OPEN, 1) == []
    assert slides.hold(MIA) == [(Opened, None)]
    assert slides.sightings[-1].seconds == pytest.approx(1 + SHUT, abs=0.1)


def test_open_dice_are_shown_once_until_the_lid_has_been_back(slides):
    for _ in range(2):
        assert slides.hold(OPEN, 1) == []
        assert slides.hold(OPEN, 5) == [(Shown, None)]
        assert slides.hold(MIA) == [(Opened, None)]


def test_short_openings_do_not_add_up_to_a_lift(slides):
    for _ in range(3):
        assert slides.hold(OPEN, 1) + slides.hold(MIA, 0.2) == []


def test_dice_that_were_out_of_sight_must_lie_open_afresh(slides):
    assert slides.hold(OPEN, 1) + slides.hold(NO_CUP, 1) + slides.hold(OPEN, 1) == []
    assert slides.hold(OPEN, 1) == [(Shown, None)]


def test_unreadable_dice_are_not_shown_while_something_stirs(slides):
    slides.hold(NO_CUP)
    slides.refuse("unclear")
    slides.hold(ELSEWHERE, 1)
    lying_open = replace(ELSEWHERE, cup="open")
    assert slides.play([lying_open, shifted(lying_open, 1, 1), shifted(lying_open, 2, 0)] * RATE) == []


def test_unreadable_dice_are_shown_too(slides):
    slides.hold(NO_CUP)
    slides.refuse("unclear")
    assert slides.hold(ELSEWHERE, 1) == [(Rolled, None)]
    assert slides.hold(replace(ELSEWHERE, cup="open"), 2) == [(Shown, None)]


def test_dice_that_were_never_rolled_are_not_shown():
    slides = Slides()
    assert slides.hold(MIA) + slides.hold(OPEN, 3) == []


def on_glass(room=120, cup=(320, 240), inside=30, rim=200, hand=None, dice=MIA.dice):
    """Mia under an ordinary cup, with the room all round it. `cup` and `hand` are their places, if they are there."""
    backdrop = np.full((480, 640, 3), room, np.uint8)
    if hand:
        cv2.line(backdrop, hand, (640, 480), (60, 80, 110) if room > 60 else (150, 170, 210), 130)
    if cup:
        cv2.circle(backdrop, cup, 170, (rim,) * 3, -1)
        cv2.circle(backdrop, cup, 155, (inside,) * 3, -1)
    return photograph(radiance(Scene(replace(RIG, leds=0), dice), LINEAR[backdrop]), MIA, 0)


@pytest.mark.parametrize("room", [25, 120], ids=["as-dark-as-the-cup", "lit"])
def test_an_ordinary_cup_that_is_off_shows_the_dice_once_no_hand_is_near(room):
    slides = Slides()
    assert slides.roll(on_glass(room), on_glass(room, cup=None, dice=())) == [(Rolled, (2, 1))]
    assert slides.hold(on_glass(room, cup=None), 0.5) + slides.hold(on_glass(room, cup=None, hand=(330, 250)), 3) == []
    assert slides.hold(on_glass(room, cup=None), 1) == []
    assert slides.hold(on_glass(room, cup=None), 1) == [(Shown, None)]


@pytest.mark.parametrize(
    "change",
    [{"cup": (320, 270), "inside": 100, "hand": (480, 330)}, {"cup": (335, 255)}, {"inside": 60}, {"room": 250}],
    ids=["tipped", "pushed", "translucent", "lights-up"],
)
def test_an_ordinary_cup_that_stays_over_the_dice_shows_nothing(change):
    slides = Slides()
    assert slides.roll(on_glass(), on_glass(cup=None, dice=())) == [(Rolled, (2, 1))]
    assert (Shown, None) not in slides.hold(on_glass(**change), 4)


def test_a_dark_cup_that_fades_into_a_darkened_room_shows_nothing():
    slides = Slides()
    assert slides.roll(on_glass(rim=30), on_glass(cup=None, dice=())) == [(Rolled, (2, 1))]
    assert (Shown, None) not in slides.hold(on_glass(30, rim=30), 4)


def test_a_lid_that_jogs_the_dice_as_it_comes_off_is_told_at_once(slides):
    jogged = lying(replace(LEFT, x=-9, y=2), replace(RIGHT, x=10, y=-3))
    slides.play([shifted(jogged, -1, 1), shifted(jogged, -1, 0)] + [shifted(jogged, -2, 0)] * 10)
    slides.sightings.clear()
    slides.refuse("unclear")
    slides.play([jogged, replace(jogged, cup="open", rig=replace(RIG, room=(250, 250, 250)))])
    assert slides.sightings == [Uncovered()]


@pytest.mark.parametrize("twist", [0, 30, -75, 130, 180])
def test_a_cup_raised_and_put_back_is_no_roll(slides, twist):
    places = [complex(die.x, die.y) * np.exp(1j * np.radians(twist)) + 1 for die in MIA.dice]
    dice = [replace(d, x=at.real, y=at.imag, angle=d.angle + twist) for d, at in zip(MIA.dice, places, strict=True)]
    assert slides.roll(lying(*dice)) == [(Opened, None)]


@pytest.mark.parametrize("refusal", [None, "unclear"])
@pytest.mark.parametrize("change", [{"light": 0.35}, {"light": 1.6}, {"glare": 15}, {"blur": 2.5}, {"spill": 6}])
def test_light_over_unmoved_dice_is_nothing_even_if_it_hides_them(slides, change, refusal):
    slides.refuse(refusal)
    assert slides.hold(replace(MIA, **change), 1) == []
    slides.refuse(None)
    assert slides.hold(MIA) == []


def test_lights_out_over_unmoved_dice_is_nothing(slides):
    assert slides.hold(replace(MIA, light=0.01), 1) + slides.hold(MIA) == []


@pytest.mark.parametrize("pips", [1, 2, 3, 4, 6])
def test_a_die_turned_on_the_spot_and_unreadable_is_not_vouched_for(slides, pips):
    slides.refuse("unclear")
    assert slides.hold(lying(LEFT, replace(RIGHT, pips=pips)), 1) == [(Changed, None)]


def test_a_new_white_pip_is_not_taken_for_glare():
    slides, four = Slides(), replace(RIGHT, pips=4, make=DICE["red"])
    slides.roll(replace(lying(LEFT, four), light=1.2))
    slides.refuse("unclear")
    assert slides.hold(replace(lying(LEFT, replace(four, pips=5)), light=1.2)) == [(Changed, None)]


def test_dice_that_were_seen_to_slide_are_vouched_for_though_unreadable(slides):
    slides.refuse("unclear")
    assert slides.hold(shifted(MIA, 4, 3), 1) == []


def test_dice_that_jumped_and_are_unreadable_are_not_vouched_for(slides):
    slides.refuse("cocked")
    assert slides.hold(shifted(MIA, 0, 20), 1) == [(Changed, None)]
    assert slides.hold(shifted(MIA, 0, 15), 1) == []
    slides.refuse(None)
    assert slides.hold(MIA, 1) == [(Changed, (2, 1))]


def test_a_roll_that_became_unreadable_is_known_again_when_it_is_put_back(slides):
    slides.refuse("unclear")
    assert slides.hold(shifted(MIA, 0, 20), 1) == [(Changed, None)]
    slides.refuse(None)
    assert slides.roll(MIA) == [(Changed, (2, 1)), (Opened, None)]


def test_an_unreadable_roll_is_a_roll_and_may_become_readable(slides):
    slides.hold(NO_CUP)
    slides.refuse("glare")
    assert slides.hold(replace(ELSEWHERE, glare=19)) == [(Rolled, None)]
    assert slides.sightings[-1].reason == "glare"
    slides.refuse(None)
    assert slides.hold(ELSEWHERE) == [(Changed, (6, 4))]


def test_an_empty_cup_is_no_roll_nor_is_a_jump_from_it_to_dice():
    slides = Slides()
    assert slides.roll(EMPTY) + slides.hold(MIA) == []
    assert slides.roll(ELSEWHERE) == [(Rolled, (6, 4))]
    assert (slides.hold(EMPTY, 1), slides.sightings[-1]) == ([], Away())
    assert slides.play(tumbling(10)) + slides.hold(MIA) == [(Rolled, (2, 1))]


def test_a_ceiling_that_the_reader_is_unsure_of_is_no_cup():
    slides = Slides()
    for scene, dice in [(MIA, (2, 1)), (ELSEWHERE, (6, 4))]:
        slides.refuse("unclear")
        assert slides.hold(NO_CUP, 2) == []
        slides.refuse(None)
        assert slides.hold(scene) == [(Rolled, dice)]


def test_a_lamp_that_was_taken_for_an_unread_die_hides_no_roll():
    slides, lamp = Slides(), replace(NO_CUP, rig=replace(RIG, room=(40, 40, 40)), glare=20)
    slides.refuse("unclear")
    assert slides.hold(lamp, 1) == []
    slides.refuse(None)
    assert slides.hold(replace(lamp, spill=12), 1) == []
    slides.refuse("glare")
    assert slides.hold(replace(MIA, glare=20), 1) == [(Rolled, None)]


def test_a_cup_shaken_in_a_dark_room_is_a_roll(slides):
    assert slides.roll(ELSEWHERE, replace(NO_CUP, rig=replace(RIG, room=(6, 6, 6)))) == [(Rolled, (6, 4))]


@pytest.mark.parametrize("leds", [0, 12])
def test_the_first_roll_in_a_dark_room_counts(leds):
    rig = replace(RIG, room=(0, 0, 0), leds=leds, board_size=0, scratches=0)
    slides = Slides()
    assert slides.roll(render(replace(MIA, rig=rig)), render(replace(NO_CUP, rig=rig))) == [(Rolled, (2, 1))]


def test_dice_in_a_trembling_hand_are_not_at_rest(slides):
    slides.hold(NO_CUP)
    raised = lying(*(replace(die, height=25) for die in ELSEWHERE.dice))
    assert slides.play(render(shifted(raised, 0.6 * (step % 3), 0.4 * (step % 2))) for step in range(15)) == []
    assert slides.hold(ELSEWHERE) == [(Rolled, (6, 4))]


def test_a_die_that_spins_on_is_waited_for(slides):
    flat, other = ELSEWHERE.dice
    spinning = [lying(flat, replace(other, angle=25 * step, tilt=35)) for step in range(9)]
    assert slides.hold(NO_CUP) + slides.play(spinning * 8) == []
    assert slides.hold(ELSEWHERE) == [(Rolled, (6, 4))]


def test_a_blur_that_never_clears_is_an_unreadable_roll_in_the_end(slides):
    slides.hold(NO_CUP)
    slides.refuse("moving")
    assert slides.hold(ELSEWHERE, 2) == []
    assert slides.hold(ELSEWHERE, 2) == [(Rolled, None)]


@pytest.mark.parametrize("misread", range(2))
def test_two_readings_that_disagree_leave_the_dice_unknown(slides, misread):
    slides.hold(NO_CUP)
    slides.play([ELSEWHERE])
    slides.overruled = iter([None] * misread + [true_reading(MIA)])
    assert slides.hold(ELSEWHERE)[-1] == (Changed, None)


def test_one_refused_frame_does_not_cost_the_roll(slides):
    slides.hold(NO_CUP)
    slides.play([ELSEWHERE])
    slides.overruled = iter([Reading("unsure", reason="unclear")])
    assert slides.hold(ELSEWHERE) == [(Rolled, (6, 4))]


@pytest.mark.parametrize("first", [MIA, replace(MIA, light=0.03)], ids=["lit", "nearly-dark"])
def test_dice_that_lay_there_at_the_start_never_count(first):
    slides = Slides()
    assert slides.hold(first, 1) + slides.hold(MIA) + slides.hold(lying(LEFT, replace(RIGHT, pips=2))) == []
    assert slides.roll(ELSEWHERE) == [(Rolled, (6, 4))]


def test_a_flickering_lamp_hides_no_roll(slides):
    slides.hold(NO_CUP)
    assert slides.play([ELSEWHERE, replace(ELSEWHERE, light=0.6)] * 10) == [(Rolled, (6, 4))]


@pytest.mark.parametrize("name", ["hunt", "bands", "upright-bands", "flip", "mirror", "beam", "strobe", "mist"])
@pytest.mark.parametrize("cup", ["box", "ordinary"])
def test_what_happens_to_the_whole_picture_is_no_act(name, cup):
    slides = Slides()
    closed, bare = (render(MIA), NO_CUP) if cup == "box" else (on_glass(), on_glass(cup=None, dice=()))
    assert slides.roll(closed, bare) == [(Rolled, (2, 1))]
    slides.sightings.clear()
    slides.play(PASSING[name](closed, step / 20, 0.5) for step in range(20))
    slides.hold(closed, 1)
    assert slides.sightings == []


@pytest.mark.parametrize("name", ["blackout", "dropout", "dazzle", "portrait", "zoom"])
def test_a_camera_that_loses_the_dice_for_a_while_accuses_nobody(name):
    slides, closed = Slides(), on_glass()
    assert slides.roll(closed, on_glass(cup=None, dice=())) == [(Rolled, (2, 1))]
    assert slides.play(PASSING[name](closed, step / 20, 0.5) for step in range(20)) + slides.hold(closed, 1) == []


def test_play_goes_on_under_bands_that_never_stop():
    slides = Slides()
    pictures = [on_glass(cup=None, dice=())] * 15 + [on_glass()] * 15 + [on_glass(cup=None)] * 25
    told = slides.play(bands(picture, step / 24, 0.3) for step, picture in enumerate(pictures))
    assert told == [(Rolled, (2, 1)), (Shown, None)]


def test_a_lift_is_seen_in_a_picture_that_was_turned_over(slides):
    closed, lying_open = (cv2.flip(render(scene), -1) for scene in (MIA, OPEN))
    assert slides.hold(closed) + slides.hold(lying_open, 2) == [(Shown, None)]


def test_a_window_beside_the_middle_fits_again_when_the_picture_is_turned_back():
    slides, rig = Slides(window=(0.4, 0.5, 0.4)), replace(RIG, centre=(256, 240))
    closed, lying_open = (render(replace(scene, rig=rig)) for scene in (MIA, OPEN))
    assert slides.roll(closed, replace(NO_CUP, rig=rig)) == [(Rolled, (2, 1))]
    assert {kind for kind, _ in slides.hold(cv2.flip(closed, -1), 2) + slides.hold(closed, 1)} <= {Changed}
    assert slides.hold(lying_open, 2) == [(Shown, None)]


def test_a_die_that_turns_while_the_lens_hunts_is_noticed_afterwards(slides):
    turned = lying(LEFT, replace(RIGHT, pips=4))
    assert slides.hold(hunt(render(MIA), 0.5, 0.5)) + slides.hold(hunt(render(turned), 0.5, 0.5)) == []
    assert slides.hold(turned) == [(Changed, (3, 1))]


def test_dice_that_turned_with_the_cup_are_found_without_a_reading(slides):
    slides.hold(NO_CUP)
    readings = slides.readings
    slides.play([lying(*(replace(die, x=-die.y, y=die.x, angle=die.angle + 90) for die in MIA.dice))] * 3)
    assert (slides.readings, slides.sightings[-2]) == (readings, Back())


def test_tiny_dice_are_found_though_their_size_is_not_known():
    rig = replace(RIG, scale=1.7, leds=0, board_size=0, scratches=0)
    slides, frame = Slides(), render(replace(MIA, rig=rig))
    assert slides.roll(frame, replace(NO_CUP, rig=rig)) == [(Rolled, (2, 1))]


def test_a_still_picture_is_not_read_again(slides):
    readings = slides.readings
    assert slides.hold(MIA, 10) == []
    assert slides.readings == readings


def test_only_the_window_is_watched():
    slides, outside = Slides(window=(0.5, 0.5, 0.38)), Die(2, 58, 0)
    assert slides.roll(render(lying(LEFT, RIGHT, outside))) == [(Rolled, (2, 1))]
    readings = slides.readings
    assert (slides.hold(MIA), slides.readings) == ([], readings)


def test_the_windows_centre_shows_dice_that_lean_alike():
    leaning = render(lying(Die(4, 25, 0, 90, tilt=30), Die(2, 17, 19, 90, tilt=30)))
    slides = Slides(window=(0.5, 0.5, 0.38))
    assert (slides.roll(leaning), slides.sightings[-1].reason) == ([(Rolled, None)], "cocked")


def test_a_camera_above_sees_the_top_faces():
    assert Slides(seen_from="above").roll(MIA) == [(Rolled, (6, 5))]


def test_what_is_sent_and_when_does_not_depend_on_the_faces():
    def timeline(left, right):
        slides, scene = Slides(), lying(replace(LEFT, pips=left), replace(RIGHT, pips=right))
        turn = [NO_CUP, scene, replace(scene, cup="open"), shifted(scene, 2, 0), NO_CUP, scene]
        told = [[kind for kind, _ in slides.play([picture])] for picture in turn for _ in range(7)]
        return told, [seen for seen in slides.sightings if isinstance(seen, Opened)]

    first, *others = (timeline(*pips) for pips in [(6, 5), (1, 1), (2, 3), (4, 4)])
    assert [kinds for kinds in first[0] if kinds] == [[Rolled], [Opened], [Opened]]
    assert all(other == first for other in others)


def test_when_dice_are_shown_does_not_depend_on_the_faces():
    def frames_until_shown(left, right):
        slides, scene = Slides(), lying(replace(LEFT, pips=left), replace(RIGHT, pips=right))
        slides.roll(scene)
        return [slides.play([replace(scene, cup="open")]) for _ in range(2 * RATE)].index([(Shown, None)])

    (frames,) = {frames_until_shown(*pips) for pips in [(6, 5), (1, 1), (2, 3), (4, 4)]}
    assert frames / RATE == pytest.approx(SHOWING, abs=0.1)


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_leaves_the_watcher_stuck(seed):
    rng, slides = np.random.default_rng(seed), Slides()
    junk = [np.zeros((480, 640, 3), np.uint8), rng.integers(256, size=(90, 50, 3), dtype=np.uint8)]
    junk += [random_scene(rng, kind) for kind in rng.choice(list(KINDS), 8)]
    for index in rng.integers(len(junk), size=30):
        slides.play([junk[index]] * rng.integers(1, 9))
    slides.hold(NO_CUP)
    assert slides.hold(MIA) == [(Rolled, (2, 1))]


@pytest.mark.parametrize(
    "mistake", [Reading("unsure", reason="unclear"), Reading("wrong-count", (Face(1, 320, 240, 64, 0),), "one-die")]
)
def test_an_empty_cup_is_no_roll_even_if_the_reader_takes_the_reflection_for_a_die(mistake):
    slides = Slides()
    slides.hold(NO_CUP)
    slides.overruled = itertools.repeat(mistake)
    assert slides.hold(EMPTY) == []
    slides.refuse(None)
    assert slides.roll(MIA) == [(Rolled, (2, 1))]


def test_dice_that_are_away_come_back_or_are_rolled(slides):
    slides.sightings.clear()
    slides.roll(MIA), slides.roll(ELSEWHERE), slides.hold(replace(ELSEWHERE, cup="open"))
    assert [type(seen) for seen in slides.sightings] == [Away, Back, Opened, Away, Rolled, Uncovered]
