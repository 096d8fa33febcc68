"""Set-up's steps and verdict, on a camera that shows what the test says."""

import json
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.box import roll_check, system
from companion.box.roll_check import Objection
from companion.box.setup import Setup
from companion.config import settings
from companion.errors import MiaError
from companion.referee import commands as do
from companion.store import Store
from companion.table import Table
from vision.messages import CameraError, CameraSettings, ListedCamera, Snapshot

WINDOW = (0.5, 0.5, 0.4)


class Camera:
    """Stands in for the camera's process."""

    def __init__(self):
        self.settings, self.device, self.error = CameraSettings(), "/dev/video0", None
        self.shot = Snapshot(b"", [], "no-dice", "no-dice", None)

    def show(self, **changes):
        self.shot = replace(self.shot, **{"reason": None, "advice": None} | changes)

    def snapshot(self):
        return self._unless_failing(self.shot)

    def focus(self):
        self.settings = self._unless_failing(replace(self.settings, focus=12))
        return self.settings

    def lock_exposure(self):
        return self._unless_failing(replace(self.settings, exposure=80))

    def configure(self, settings):
        self.settings = settings

    def cameras(self):
        return ListedCamera("/dev/video0", "Built-in"), ListedCamera("/dev/video2", "Acme")

    def _unless_failing(self, answer):
        if self.error:
            raise self.error
        return answer


class Person:
    def __init__(self, data, table, box=None, flag=None):
        self.camera = Camera()
        self.setup = Setup(data, settings.in_force(data, flag), table, self.camera, box, table._store)

    def do(self, do, **fields):
        return self.setup.step(json.dumps({"do": do, **fields}).encode())

    def roll(self, *values, tap=None):
        for value in values:
            self.camera.show(pips=sorted(7 - face for face in divmod(value, 10)))
            status = self.do("test-roll", dice=divmod(tap or value, 10))
        return status

    def steps(self):
        return {step.name: step.done for step in self.setup.look().steps}


@pytest.fixture
def person(tmp_path, table):
    return Person(tmp_path, table)


def test_a_camera_with_no_controls_gets_ready_with_three_rolls(person):
    assert person.steps() == {"camera": True, "picture": False, "rolls": False}
    assert not person.roll(65, 21, 43).ready  # a seven proves nothing
    assert person.setup.look().untried_pairs == [3]
    assert person.roll(31).ready
    person.camera.error = CameraError("Unplugged", "not-found")
    status = person.setup.look()
    assert (status.ready, status.picture, status.trouble.kind) == (False, None, "not-found")


def test_a_camera_with_controls_needs_them_set_and_reset_undoes_every_step(tmp_path, table):
    box = SimpleNamespace(fault=None, used=Counter(bid=2, lift=1))
    person = Person(tmp_path, table, box)
    person.camera.show(can_focus=True, can_expose=True, window=WINDOW, reason="no-dice")
    person.do("find-window")
    assert not person.roll(65, 21, 31).ready
    person.do("focus")
    assert person.do("lock-exposure").ready
    assert settings.load(tmp_path).camera == CameraSettings(window=WINDOW, focus=12, exposure=80)
    assert list(person.steps().values()) == [True] * 7
    person.camera.show(pips=[], reason="no-dice", advice="no-dice")
    person.do("reset")
    assert [name for name, done in person.steps().items() if done] == ["camera"]
    assert settings.load(tmp_path).camera == person.camera.settings == CameraSettings()


def test_a_control_that_the_camera_only_claims_stops_being_a_step(person):
    person.camera.show(can_focus=True, can_expose=True)
    for cause, stays in (("needs-dice", True), ("no-focus", False)):
        person.camera.error = CameraError("It can't", cause)
        with pytest.raises(MiaError) as refusal:
            person.do("focus")
        person.camera.error = None
        assert (refusal.value.reply()["cause"], "focus" in person.steps()) == (cause, stays)


@pytest.mark.parametrize(("on_a_pi", "is_a_step"), [(True, True), (False, False)])
def test_buttons_that_cannot_be_reached_matter_only_on_a_pi(tmp_path, table, monkeypatch, on_a_pi, is_a_step):
    monkeypatch.setattr(system, "is_raspberry_pi", lambda: on_a_pi)
    person = Person(tmp_path, table, SimpleNamespace(fault="no GPIO", used=Counter()))
    assert (person.roll(65, 21, 31).ready, "buttons" in person.steps()) == (True, is_a_step)


@pytest.mark.parametrize(("advice", "ready"), [("no-dice", True), ("dark", False), ("far", False), ("glare", False)])
def test_a_picture_that_turns_bad_takes_the_verdict_back(person, advice, ready):
    person.roll(65, 21, 31)
    person.camera.show(advice=advice)
    assert person.setup.look().ready == ready


def test_a_window_that_is_moved_off_the_dice_takes_the_verdict_back_until_they_are_seen(person):
    assert person.roll(65, 21, 31).ready
    person.camera.show(pips=[], reason="no-dice", advice="no-dice")
    assert not person.do("window", window=(0.1, 0.1, 0.1)).ready
    person.camera.show(pips=[1, 2])
    assert person.do("window", window=WINDOW).ready


@pytest.mark.parametrize(
    ("meanwhile", "ready"),
    [({}, True), ({"seen_from": "above"}, False), ({"window": WINDOW}, False), ({"source": "1"}, False)],
)
def test_a_restart_keeps_the_verdict_unless_the_settings_were_edited(tmp_path, meanwhile, ready):
    with closing(Store(tmp_path)) as store:
        person = Person(tmp_path, Table(store))
        person.camera.error = CameraError("It can't", "no-focus")
        with pytest.raises(MiaError):
            person.do("focus")
        person.camera.error = None
        person.camera.show(can_focus=True)
        assert person.roll(65, 21, 31).ready
    settings.save(tmp_path, settings.Settings(camera=CameraSettings(**meanwhile)))
    with closing(Store(tmp_path)) as store:
        person = Person(tmp_path, Table(store))
        person.camera.show(can_focus=True, reason="no-dice", advice="no-dice")
        assert person.setup.look().ready == ready


@pytest.mark.parametrize(
    "step",
    [
        {"do": "side", "side": "above"},
        {"do": "window", "window": WINDOW},
        {"do": "camera", "source": "none"},
        {"do": "stream", "source": "phone.test/video"},
        {"do": "focus"},
        {"do": "reset"},
    ],
    ids=lambda step: step["do"],
)
def test_a_step_that_cannot_be_saved_takes_no_effect(person, tmp_path, table, step):
    person.do("lock-exposure")
    before = person.roll(65, 21, 31), person.camera.settings, table.view
    (tmp_path / f"{settings.FILE_NAME}.draft").mkdir()
    with pytest.raises(MiaError, match="storage"):
        person.do(**step)
    assert (person.setup.look(), person.camera.settings, table.view) == before


def test_a_streams_name_and_password_have_fields_of_their_own(person, tmp_path, store):
    status = person.do("stream", source="https://phone.test/video", name="ann", password="hunter2%ab/")
    assert settings.load(tmp_path).camera.source == "https://ann:hunter2%25ab%2F@phone.test/video"
    assert "hunter2" not in repr((status, store.kept("set-up")))


def test_a_wrong_tap_is_mended_by_tapping_again_by_removing_it_or_by_rolling_on(person):
    assert person.roll(65, tap=64).objection == Objection("mismatch")
    assert [roll.finding for roll in person.roll(65).rolls] == ["right"]
    status = person.roll(21, tap=65)
    assert status.objection == Objection("wrong-side")
    assert [roll.dice for roll in person.do("drop-test", number=status.rolls[-1].number).rolls] == [(6, 5)]
    person.roll(44, tap=41)
    assert person.roll(21, 31).objection == Objection("mismatch")  # no right roll has shown a four yet
    assert person.roll(42).ready


def test_dice_that_are_wrong_twice_never_pass_and_one_roll_counts_once(person):
    assert len(person.roll(65, 65, 65).rolls) == 1
    person.roll(21, tap=31), person.roll(42, tap=43)
    assert not person.roll(65, 21, 31, 42, 53).ready


def test_a_camera_above_is_caught_and_passes_once_it_is_set_so(person):
    assert person.roll(65, tap=21).objection == Objection("wrong-side")
    assert person.do("side", side="above").rolls == ()
    person.roll(65, tap=21), person.roll(21, tap=65)
    assert person.roll(64, tap=31).ready


def test_numerals_and_a_face_that_is_never_read_are_warned_of(person):
    def miss(seen, top, reason="unclear", advice="unclear"):
        person.camera.show(pips=[seen], reason=reason, advice=advice)
        return person.do("test-roll", dice=top).objection

    person.roll(65, 21, 31)
    assert miss(2, [5, 1]) is miss(2, [1, 5]) is miss(3, [4, 1], "cocked", None) is None
    assert miss(4, [3, 1]) == Objection("face", 6)
    assert not person.setup.look().ready
    person.do("clear-tests")
    assert miss(2, [5, 1], advice="numerals") == Objection("numerals")


@pytest.mark.parametrize(
    ("top", "pips", "finding"),
    [((6, 4), [1, 3], "right"), ((6, 4), [1, 2], "mismatch"), ((6, 1), [1, 6], "no-proof"), ((6, 4), [], "unreadable")],
)
def test_what_a_test_roll_shows(top, pips, finding):
    assert roll_check.judge(top, pips, "below") == finding


def test_a_picked_camera_is_remembered_and_another_starts_afresh(person, tmp_path):
    person.do("focus"), person.roll(65)
    assert len(person.do("camera", source="/dev/video0").rolls) == 1  # the one that auto had found
    assert settings.load(tmp_path).camera == CameraSettings("/dev/video0", focus=12)
    assert person.do("camera", source="/dev/video2").rolls == ()
    assert settings.load(tmp_path).camera == person.camera.settings == CameraSettings("/dev/video2")
    person.camera.error = CameraError("Off", "off")
    assert person.do("camera", source="none").ready


@pytest.mark.parametrize("step", ["camera", "stream"])
@pytest.mark.parametrize("source", ["/home/ann/private.jpg", "file:///home/ann/private.jpg", "C:\\private.jpg", ""])
def test_the_page_cannot_point_the_camera_at_a_file(person, step, source):
    with pytest.raises(MiaError):
        person.do(step, source=source)
    assert person.camera.settings == CameraSettings()


def test_a_source_from_the_command_line_is_not_saved(tmp_path, table):
    status = Person(tmp_path, table, flag="http://ann:hunter2@phone.test/video").do("window", window=WINDOW)
    assert (status.cameras.name, status.cameras.by_flag) == ("http://phone.test", True)
    assert settings.load(tmp_path).camera == CameraSettings(window=WINDOW)


def test_a_damaged_settings_file_is_not_blamed_on_the_command_line(tmp_path, table, store):
    (tmp_path / settings.FILE_NAME).write_text("[camera")
    assert not Setup(tmp_path, settings.Settings(), table, Camera(), None, store).look().cameras.by_flag


def test_set_up_is_closed_during_a_game_even_one_that_begins_while_the_camera_works(person, table):
    person.camera.snapshot = lambda: table.submit(do.New(("Ann", "Ben"))) and person.camera.shot
    for forbidden in (person.setup.look, person.setup.look, lambda: person.do("reset")):
        with pytest.raises(MiaError, match="until the game is over"):
            forbidden()


def test_the_table_hears_of_every_picture(person, table, monkeypatch):
    heard = []
    monkeypatch.setattr(table, "note_live_picture", lambda: heard.append(True))
    person.do("test-roll", dice=[6, 5])
    assert len(heard) == 2  # the roll's, and the reply's
